"""The one gate between what is stored and what somebody may see.

No other module compares visibilities. Whatever shows a roll reads it through `see`, and whatever
shows a group roll's difficulty reads it through `check_as_seen`. A game's refusals and questions
go by `check_as_players_know_it`.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from bot.store.people import Actor, Person
from bot.store.rolls import Audience, GroupRoll, Injury, Record, UsedHelp, Visibility
from bot.store.tables import scene_title
from rules.base.amendments import Correction
from rules.base.check import C, Check
from rules.base.result import Result, SumResult, SymbolResult
from rules.frozen import replace


class Viewer(NamedTuple):
    """Someone who looks at a roll, and whether they are a GM of its table now."""

    user: int | None
    is_gm: bool = False


PUBLIC = Viewer(None)
"""The viewer who stands for anyone who can read the channel."""


class Access(IntEnum):
    """How much of a roll a viewer may know."""

    NOTHING = 0
    WHO = 1
    """The viewer may know that a character rolled a skill, but nothing that depends on the dice."""
    ROLL = 2
    """The viewer may know the dice and the verdict, but nothing that measures the difficulty."""
    ALL = 3


_PLAYERS_ACCESS = {
    Visibility.OPEN: Access.ALL,
    Visibility.SECRET_DIFFICULTY: Access.ROLL,
    Visibility.BLIND: Access.WHO,
    Visibility.COVERED: Access.WHO,
    Visibility.HIDDEN: Access.NOTHING,
    Visibility.PRIVATE: Access.NOTHING,
}


# What a visibility means for the players


def is_public(visibility: Visibility) -> bool:
    """Say whether players may know everything, the difficulty included."""
    return _PLAYERS_ACCESS[visibility] is Access.ALL


def verdict_is_public(visibility: Visibility) -> bool:
    """Say whether players may know the dice and the verdict."""
    return _PLAYERS_ACCESS[visibility] >= Access.ROLL


def only_difficulty_is_secret(visibility: Visibility) -> bool:
    """Say whether players see their dice and verdict, but not what they rolled against."""
    return _PLAYERS_ACCESS[visibility] is Access.ROLL


def is_blind(visibility: Visibility) -> bool:
    """Say whether players know of the roll, while only the GM sees how it went."""
    return visibility is Visibility.BLIND


def is_covered(visibility: Visibility) -> bool:
    """Say whether a roll is to be shown once the other side has rolled."""
    return visibility is Visibility.COVERED


def is_unannounced(visibility: Visibility) -> bool:
    """Say whether players must not learn even that the roll took place."""
    return _PLAYERS_ACCESS[visibility] is Access.NOTHING


def verdict_is_withheld(visibility: Visibility) -> bool:
    """Say whether the player is never to learn the verdict. A covered one is shown in the end."""
    return visibility in (Visibility.BLIND, Visibility.HIDDEN)


def visibility_of_help(visibility: Visibility) -> Visibility:
    """Return the visibility for help with a roll that has this visibility.

    It is the same, except that help with a covered roll is open, since it gives no entrant's total
    away.
    """
    return Visibility.OPEN if visibility is Visibility.COVERED else visibility


def gms_to_trust(visibility: Visibility, gms: tuple[int, ...]) -> tuple[int, ...]:
    """Return the GMs who may see a new roll's secrets, or none if the roll is public.

    Someone who becomes a GM later is not trusted with the roll.
    """
    return () if is_public(visibility) else gms


# What one viewer may know


def access(subject: Record | GroupRoll, viewer: Viewer) -> Access:
    """Return how much of a roll or a group roll this viewer may know."""
    if _is_trusted(subject, viewer):
        return Access.ALL
    return _PLAYERS_ACCESS[visibility_now(subject)]


def visibility_now(subject: Record | GroupRoll) -> Visibility:
    """Return a roll's or group roll's present visibility, which is open once it is revealed.

    The rules still go by the visibility that it was made with.
    """
    return Visibility.OPEN if subject.revealed_by else subject.visibility


def knows_of(subject: Record | GroupRoll, viewer: Viewer) -> bool:
    """Say whether a viewer may know that a roll or group roll took place."""
    return access(subject, viewer) > Access.NOTHING


def parts_of_log(viewer: Viewer, table_id: int, roller: int | None) -> list[dict[str, object]]:
    """Return the filters that find every record that a viewer might see in a table's log.

    Each filter maps columns to values. With `roller`, they find only that user's rolls. The records
    that they find must still go through `see`.
    """
    own: list[Audience] = [Audience.ROLLER]
    anyones = [Audience.TABLE]
    if viewer.is_gm:
        anyones += [Audience.GMS, Audience.GMS_AND_ROLLER]
    else:
        own.append(Audience.GMS_AND_ROLLER)
    whose = {} if roller is None else {"user_id": roller}
    parts: list[dict[str, object]] = [{"audience": one, **whose} for one in anyones]
    if roller in (None, viewer.user):
        parts += [{"audience": one, "user_id": viewer.user} for one in own]
    return [{"table_id": table_id, **part} for part in parts]


def _is_trusted(subject: Record | GroupRoll, viewer: Viewer) -> bool:
    if viewer.user not in subject.trusted_gms:
        return False
    if subject.visibility is Visibility.PRIVATE:
        return True
    # A covered total is kept from GMs too, since their NPCs are in the contest.
    return viewer.is_gm and subject.visibility is not Visibility.COVERED


def check_as_seen(group: GroupRoll, viewer: Viewer) -> Check:
    """Return a group roll's check, without its stakes if this viewer may not know them."""
    if access(group, viewer) is Access.ALL:
        return group.check
    return group.check.without_stakes()


def check_as_players_know_it(check: C, visibility: Visibility) -> C:
    """Return a check, without its stakes unless they are public.

    Refusals and questions must go by this version, so that they give nothing away.
    """
    return check if is_public(visibility) else check.without_stakes()


def result_as_players_know_it(record: Record) -> Result | None:
    """Return as much of a roll's result as the players may see, or `None` if that is nothing.

    Only this much may decide which buttons the roll has.
    """
    return _visible_result(record, record.result, access(record, PUBLIC))


@dataclass(frozen=True, kw_only=True)
class VisibleRoll:
    """A record, less whatever its viewer may not know."""

    id: str
    at: datetime
    scene: int
    scene_name: str | None
    group_id: str | None
    access: Access
    visibility: Visibility
    revealed_by: Person | None
    game: str | None
    type: str
    actor: Actor
    rolled_by: Person | None
    ally: Actor | None
    target: Actor | None
    goal_name: str
    skill: str | None
    formula: str | None
    purpose: str | None
    attempt: int
    notes: tuple[str, ...]
    modifiers: tuple[int, ...]
    """Each modifier that the roll has had, if it was corrected."""
    helps: tuple[UsedHelp, ...]
    shows_help: bool
    """Whether the viewer sees what the help with this roll was worth."""
    injuries: tuple[Injury, ...]
    result: Result | None
    earlier: tuple[tuple[str, Result], ...]
    """The key of each amendment to the roll, with the result that the amendment replaced."""
    voided: bool
    repeats_dice: bool
    """Whether the roll reuses an earlier record's dice, as for each further target of an attack."""
    told: str | None = None
    """What the GM told the viewer after the roll. `see` leaves this out; `secret_told` gives it."""

    @property
    def is_whole(self) -> bool:
        """Whether the viewer may know everything about the roll."""
        return self.access is Access.ALL

    @property
    def shows_a_secret(self) -> bool:
        """Whether the viewer sees more of the roll than the table does."""
        return self.is_whole and not is_public(self.visibility)

    @property
    def scene_title(self) -> str:
        """The title of the scene in which the roll was made, as in `Scene 2: The docks`."""
        return scene_title(self.scene, self.scene_name)

    @property
    def is_blind(self) -> bool:
        """Whether only the GM is to see how the roll went."""
        return is_blind(self.visibility)

    @property
    def is_covered(self) -> bool:
        """Whether the roll is to be shown only once the other side has rolled."""
        return is_covered(self.visibility)

    @property
    def is_unannounced(self) -> bool:
        """Whether the roll is a hidden check or a private roll."""
        return is_unannounced(self.visibility)


@dataclass(frozen=True)
class ToldSecret:
    """All that a player learns of a hidden check that they passed."""

    id: str
    at: datetime
    actor: Actor
    text: str


def see(record: Record, viewer: Viewer) -> VisibleRoll | None:
    """Return what this viewer may know of a roll, or `None` if they may not know of it at all."""
    level = access(record, viewer)
    if level is Access.NOTHING:
        return None
    check = record.check
    result = _visible_result(record, record.result, level)
    earlier = []
    for revision in record.revisions:
        replaced = revision.result and _visible_result(record, revision.result, level)
        if replaced and level < Access.ALL:
            replaced = replace(replaced, verdict=None)  # two verdicts would box the difficulty in
        if replaced:
            earlier.append((revision.amendment, replaced))
    helps = record.helps
    if not _shows_help(record, level):
        helps = tuple(replace(used, worth=0) for used in helps)
    choices, modifiers = _visible_choices(record, level)
    return VisibleRoll(
        id=record.id,
        at=record.at,
        scene=record.scene,
        scene_name=record.scene_name,
        group_id=record.group_id,
        access=level,
        visibility=visibility_now(record),
        revealed_by=record.revealed_by,
        game=record.game,
        type=record.log_type,
        actor=record.actor,
        rolled_by=record.rolled_by,
        ally=record.ally,
        target=record.target,
        goal_name=check.goal_name if check else "",
        skill=check.skill if check else None,
        formula=record.formula,
        purpose=check.purpose if check else record.purpose,
        attempt=record.attempt,
        notes=(*choices, *record.notes),
        modifiers=modifiers,
        helps=helps,
        shows_help=_shows_help(record, level),
        injuries=record.injuries if level >= Access.ROLL else (),
        result=result,
        earlier=tuple(earlier),
        voided=record.voided,
        repeats_dice=record.roll_ids[0] != record.id,
    )


def secret_told(record: Record, viewer: Viewer) -> ToldSecret | None:
    """Return what the GM told this viewer after a hidden check, if anything."""
    if record.told is None or viewer.user != record.user_id:
        return None
    return ToldSecret(record.id, record.at, record.actor, record.told)


def _shows_help(record: Record, level: Access) -> bool:
    is_a_clue = record.check is None or record.check.HELP_IS_A_CLUE
    return level >= (Access.ALL if is_a_clue else Access.ROLL)


def _visible_result(record: Record, result: Result, level: Access) -> Result | None:
    """Return as much of a result as may be seen at this level.

    It is built up from what is allowed, so that a field added to a result starts out hidden.
    """
    if level is Access.ALL:
        return result
    if level < Access.ROLL:
        return None
    shows_help = _shows_help(record, level)
    parts = tuple(part for part in result.parts if shows_help or not part.is_help)
    dice_alone: Result
    if isinstance(result, SymbolResult):
        hand = replace(result.hand, need=())
        dice_alone = SymbolResult(dice=result.dice, sides=result.sides, parts=parts, hand=hand)
    else:
        total = None if record.helps and not shows_help else result.total
        dice_alone = SumResult(
            manner=result.manner,
            dice=result.dice,
            rolled=result.rolled,
            sides=result.sides,
            parts=parts,
            total=total,
            mishap=result.mishap,
        )
    if record.ally and not shows_help:
        return dice_alone
    return replace(dice_alone, verdict=result.verdict, notes=result.notes)


def _visible_choices(record: Record, level: Access) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """Return notes on what the roller added to a roll, and the modifiers that it has had."""
    modifiers = _modifiers_it_has_had(record)
    if record.check is None or level >= Access.ROLL:
        return (), modifiers  # the result explains the choices
    if not record.actor.npc:
        return record.check.describe_choices(), modifiers
    # An NPC's numbers are the GM's secret, for as long as its roll is.
    if record.revisions:
        return ("The GM has amended this roll.",), ()
    return (), ()


def _modifiers_it_has_had(record: Record) -> tuple[int, ...]:
    corrected = [one.check for one in record.revisions if one.amendment == Correction.KEY]
    if not corrected or record.check is None:
        return ()
    return tuple(check.modifier.value for check in (*corrected, record.check) if check.modifier)
