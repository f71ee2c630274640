"""The errors that players are meant to read."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from rules.boxes import Box


class Refusal(Exception):
    """A request that cannot be carried out: why not, and something that would work.

    Both are plain text, so they may quote what a user typed. This is not a `ValueError`,
    which lets it pass through pydantic's validators unwrapped.
    """

    def __init__(self, reason: str, example: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.example = example


@dataclass(frozen=True)
class Meaning:
    """One answer to a question, as the changes that would make the command say so."""

    label: str
    spelling: str | None = None
    """What to put in place of the text that is in doubt."""
    options: Mapping[str, str | int | bool | None] = field(default_factory=dict)
    """Other values for some of the command's options, by their fields' names."""
    command: str | None = None
    """Another command to run, with only those options."""
    settles: str | None = None
    """The name of a doubt that this answer settles. The command then finds it in its answers."""
    value: str = ""
    """What the command finds under that name."""
    boxes: tuple[Box, ...] = ()
    """The boxes of a form that is filled in to give this answer.

    If the answer settles no doubt, each box sets the option of its name.
    """


class Unsure(Refusal):
    """A command or press that is not carried out on a guess. An answer runs it again.

    `typed` is the text that is in doubt. `asked_of` holds the ids of the users who may answer, if
    that is not the user who gave the command.
    """

    def __init__(
        self,
        question: str,
        meanings: Sequence[Meaning],
        typed: str = "",
        example: str | None = None,
        asked_of: Sequence[int] = (),
    ) -> None:
        super().__init__(question, example)
        self.meanings = meanings
        self.typed = typed
        self.asked_of = asked_of


def spellings(names: Sequence[str]) -> list[Meaning]:
    """Return a meaning for each name that the text in doubt may have been meant as."""
    return [Meaning(name, spelling=name) for name in names]


def accepts(read: Callable[[str], object], text: str) -> bool:
    """Say whether `read` finds something in a text. A refusal counts as finding nothing."""
    with suppress(Refusal):
        return bool(read(text))
    return False
