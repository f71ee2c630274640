"""The errors that players are meant to read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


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
    """One thing that a command may have meant, as the changes that would make it say so."""

    label: str
    spelling: str | None = None
    """What to put in place of the text that is in doubt."""
    confirms: str | None = None
    """A doubt that is then settled. The command finds it in its caller's `confirmed`."""
    options: Mapping[str, str | int | bool | None] = field(default_factory=dict)
    """Other values for some of its options, by their fields' names."""
    command: str | None = None
    """Another command to run, with only those options."""


class Unsure(Refusal):
    """A command that is not carried out on a guess. Its user is asked, and one tap runs it again.

    `typed` is the text that is in doubt. Where there is no command to run again, as in a form,
    it is shown as any other refusal is.
    """

    def __init__(
        self,
        question: str,
        meanings: Sequence[Meaning],
        typed: str = "",
        example: str | None = None,
    ) -> None:
        super().__init__(question, example)
        self.meanings = meanings
        self.typed = typed


def spellings(names: Sequence[str]) -> list[Meaning]:
    """Return a meaning for each name that the text in doubt may have been meant as."""
    return [Meaning(name, spelling=name) for name in names]
