"""A stored question to one user, and the things that can wait for their answer."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.store.documents import AnyCheck, Document
from bot.store.people import Actor, Person
from bot.store.tables import HelpTarget


@dataclass(frozen=True, kw_only=True)
class PendingCheck:
    """A check of someone's own, which is about to be rolled."""

    kind: Literal["check"]
    actor: Actor
    check: AnyCheck
    second: AnyCheck | None = None
    """A second task, made at the same time."""
    retry_of: str | None = None


@dataclass(frozen=True, kw_only=True)
class PendingEntry:
    """A roll that is about to be made in a group roll."""

    kind: Literal["entry"]
    actor: Actor
    check: AnyCheck
    group_id: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PendingHelp:
    """A helper's roll that is about to be made."""

    kind: Literal["help"]
    actor: Actor
    check: AnyCheck
    ally: Actor
    target: HelpTarget
    call_id: str | None = None
    """The call or contest that the ally has yet to roll in."""
    failed_id: str | None = None
    """The ally's failed attempt, which they will try again."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PendingLine:
    """A line that was given to `/r`, and the game that it is to be read in."""

    kind: Literal["line"]
    game: str
    line: str


@dataclass(frozen=True, kw_only=True)
class PendingCommand:
    """A whole command, as it would be if it meant one thing and not another."""

    kind: Literal["command"]
    command: str
    options: dict[str, str | int | bool | Person | None]
    """By their fields' names."""
    confirmed: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PendingScene:
    """A new scene that would cancel open rolls."""

    kind: Literal["scene"]
    name: str | None = None


@dataclass(frozen=True, kw_only=True)
class PendingReveal:
    """A roll or a group roll that is about to be shown to the table."""

    kind: Literal["reveal"]
    subject_id: str


@dataclass(frozen=True, kw_only=True)
class PendingChoice:
    """A reset of the table, the erasing of the user, or neither."""

    kind: Literal["reset", "forget", "nothing"]


Pending = (
    PendingCheck
    | PendingEntry
    | PendingHelp
    | PendingLine
    | PendingCommand
    | PendingScene
    | PendingReveal
    | PendingChoice
)


@dataclass(frozen=True, kw_only=True)
class Prompt(Document):
    """A question put to one user. Each answer is stored ready to be carried out."""

    id: str
    table_id: int
    user_id: int
    answers: tuple[Annotated[Pending, Field(discriminator="kind")], ...]

    def users_named(self) -> set[int | None]:
        """Return everyone whom it names, for erasing them."""
        users: set[int | None] = {self.user_id}
        for answer in self.answers:
            if isinstance(answer, PendingCheck | PendingEntry | PendingHelp):
                users.add(answer.actor.user_id)
            if isinstance(answer, PendingHelp):
                users.add(answer.ally.user_id)
            if isinstance(answer, PendingCommand):
                users |= {one.user_id for one in answer.options.values() if isinstance(one, Person)}
        return users
