"""Stored documents about rolls: each character's own, and those that several people answer."""

from datetime import datetime
from enum import StrEnum
from typing import Literal

from pydantic import Field

from bot.store.people import Actor, Person
from bot.store.tables import Help, SkillHistory, Task
from rules.check import Marks
from rules.contest import Decision
from rules.games import AnyCheck
from rules.model import Model
from rules.result import Result


class Veil(StrEnum):
    """What is kept from whom. `bot.play.secrecy` gives these their meaning."""

    OPEN = "open"
    DIFFICULTY = "secret-difficulty"
    BLIND = "blind"
    COVERED = "covered"
    HIDDEN = "hidden"
    PRIVATE = "private"


class UsedHelp(Help):
    worth: int = 0
    over_limit: bool = False


class Before(Model):
    """What a roll replaced, so that it can be judged afresh or struck out."""

    task: Task | None = None
    marks: Marks = Field(default_factory=Marks)
    skill: SkillHistory = Field(default_factory=SkillHistory)
    latest: tuple[str, ...] = ()


class Record(Model):
    """One character's roll."""

    id: str
    table_id: int
    at: datetime
    scene: int
    round: int
    actor: Actor
    rolled_by: Person | None = None
    check: AnyCheck | None = None
    """`None` for a free roll, which has a `formula` and a `purpose` of its own."""
    formula: str | None = None
    purpose: str | None = None
    result: Result
    notes: tuple[str, ...] = ()
    veil: Veil = Veil.OPEN
    keepers: tuple[int, ...] = ()
    """Who was GM when a secret was rolled."""
    anchor: str | None = None
    """The call or first attempt that this belongs to. It stands in for a missing purpose."""
    group_id: str | None = None
    attempt: int = 1
    helps: tuple[UsedHelp, ...] = ()
    ally: Actor | None = None
    together: tuple[str, ...] = ()
    """Both records of two simultaneous tasks."""
    corrected_from: tuple[int, ...] = ()
    told: str | None = None
    voided: bool = False
    before: Before = Field(default_factory=Before)

    @property
    def user_id(self) -> int | None:
        return self.actor.user_id

    @property
    def card_id(self) -> str:
        return self.together[0] if self.together else self.id


class Entrant(Model):
    actor: Actor
    any_character: bool = False
    """Named as a user, so they answer with whichever character they are playing."""
    modifier: int | None = None
    acting: bool = False
    """On the side that rolls a contest's `skill`."""
    record_id: str | None = None
    excused: bool = False

    @property
    def awaited(self) -> bool:
        return self.record_id is None and not self.excused


GroupKind = Literal["call", "contest", "kept", "party", "hidden"]
GroupStatus = Literal["open", "complete", "closed", "cancelled"]


class GroupRoll(Model):
    """A call, contest, kept total, party check or hidden check, and who is in it."""

    id: str
    table_id: int
    home_id: int
    """Where it can be found: its table, or for a kept total the channel and all its threads."""
    scene: int
    kind: GroupKind
    status: GroupStatus = "open"
    starter: Person
    check: AnyCheck
    versus: str | None = None
    veil: Veil = Veil.OPEN
    keepers: tuple[int, ...] = ()
    max_helpers: int | None = None
    invited_only: bool = False
    entrants: tuple[Entrant, ...] = ()
    decision: Decision | None = None
    notes: tuple[str, ...] = ()

    @property
    def awaited(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.awaited]
