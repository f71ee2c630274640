"""A stored question to one user, and the things that can wait for their answer."""

import re
from collections.abc import Iterable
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
class PendingAttack:
    """An attack that waits for a number which only someone's sheet can give."""

    kind: Literal["attack"]
    game: str
    made_by: Person
    actor: Actor
    target: Actor | None
    options: dict[str, str]
    """Those of its line."""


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
    """A reset of the table, the erasing of the user, the end of the fight, or none of them."""

    kind: Literal["reset", "forget", "end fight", "nothing"]


Pending = (
    PendingCheck
    | PendingEntry
    | PendingHelp
    | PendingAttack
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
            if isinstance(answer, PendingAttack):
                named = (answer.made_by, answer.actor, answer.target)
                users |= {someone.user_id for someone in named if someone}
            if isinstance(answer, PendingCommand):
                users |= _users_in(answer.options.values())
        return users


def _users_in(values: Iterable[object]) -> set[int | None]:
    """Return each user whom a command's options name or mention."""
    users: set[int | None] = set()
    for value in values:
        if isinstance(value, Person):
            users.add(value.user_id)
        elif isinstance(value, str):
            mentioned = map(int, re.findall(r"<@!?([0-9]{1,19})>", value))
            users.update(user for user in mentioned if user.bit_length() < 64)
    return users
