"""The one gate between what is stored and what somebody may see.

Cards, boards, the log, the export, statistics and suggestions all read records through `see`.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from bot.store.people import Actor, Person
from bot.store.rolls import GroupRoll, Record, UsedHelp, Veil
from rules.result import Result


class Viewer(NamedTuple):
    user: int | None
    is_gm: bool = False


PUBLIC = Viewer(None)
"""Whoever can read the channel."""


class Sight(IntEnum):
    NOTHING = 0
    WHO = 1
    """That a character rolled a skill, and nothing that depends on the dice."""
    ROLL = 2
    """The dice and the verdict, and nothing that measures the difficulty."""
    ALL = 3


_PLAYERS_SEE = {
    Veil.OPEN: Sight.ALL,
    Veil.DIFFICULTY: Sight.ROLL,
    Veil.BLIND: Sight.WHO,
    Veil.COVERED: Sight.WHO,
    Veil.HIDDEN: Sight.NOTHING,
    Veil.PRIVATE: Sight.NOTHING,
}


def sight(subject: Record | GroupRoll, viewer: Viewer) -> Sight:
    if subject.veil is Veil.PRIVATE:
        trusted = viewer.user in subject.keepers
    else:
        # A covered total is kept from GMs too, since their NPCs are in the contest.
        trusted = viewer.is_gm and viewer.user in subject.keepers
        trusted = trusted and subject.veil is not Veil.COVERED
    return Sight.ALL if trusted else _PLAYERS_SEE[subject.veil]


def verdict_is_public(record: Record) -> bool:
    return sight(record, PUBLIC) >= Sight.ROLL


@dataclass(frozen=True)
class Seen:
    """A record, less whatever its viewer may not know."""

    id: str
    at: datetime
    sight: Sight
    veil: Veil
    game: str | None
    type: str
    actor: Actor
    rolled_by: Person | None
    ally: Actor | None
    skill: str | None
    formula: str | None
    purpose: str | None
    attempt: int
    notes: tuple[str, ...]
    modifiers: tuple[int, ...]
    """Each modifier that it has had, if it was corrected."""
    helps: tuple[UsedHelp, ...]
    result: Result | None
    voided: bool


@dataclass(frozen=True)
class Told:
    """All that a player learns of a hidden check that they passed."""

    id: str
    at: datetime
    actor: Actor
    text: str


def see(record: Record, viewer: Viewer) -> Seen | None:
    level, check = sight(record, viewer), record.check
    if level is Sight.NOTHING:
        return None
    result, helps = record.result if level >= Sight.ROLL else None, record.helps
    if level < Sight.ALL:
        helps = tuple(used.but(worth=0) for used in helps)
        result = result and _without_difficulty(result, record)
    corrected = record.corrected_from
    # What a player chose is no secret, and a blind roll has no result to explain it.
    declared = check.declared() if check and level is Sight.WHO else ()
    return Seen(
        id=record.id,
        at=record.at,
        sight=level,
        veil=record.veil,
        game=check.GAME if check else None,
        type=check.log_type if check else "roll",
        actor=record.actor,
        rolled_by=record.rolled_by,
        ally=record.ally,
        skill=check.skill if check else None,
        formula=record.formula,
        purpose=check.purpose if check else record.purpose,
        attempt=record.attempt,
        notes=(*declared, *record.notes),
        modifiers=(*corrected, check.modifier or 0) if check and corrected else (),
        helps=helps,
        result=result,
        voided=record.voided,
    )


def told(record: Record, viewer: Viewer) -> Told | None:
    if record.told is None or viewer.user != record.user_id:
        return None
    return Told(record.id, record.at, record.actor, record.told)


def _without_difficulty(result: Result, record: Record) -> Result:
    """Built from what is allowed, so that a field added to `Result` starts out hidden."""
    is_help = record.ally is not None
    return Result(
        dice=result.dice,
        sides=result.sides,
        # Help counts only if the helper met the difficulty, so its worth is a clue too.
        parts=tuple(part for part in result.parts if not part.is_help),
        total=None if record.helps else result.total,
        hand=result.hand and result.hand.but(need=()),
        outcome=None if is_help else result.outcome,
        mishap=result.mishap,
        notes=() if is_help else result.notes,
    )
