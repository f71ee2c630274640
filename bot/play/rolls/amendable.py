"""Which amendments a roll allows. This decides its buttons, and is checked again on a press."""

from dataclasses import dataclass

from bot.play.characters import actors, state
from bot.play.core import secrecy
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.rolls import retries, situations
from bot.store.rolls import Record
from rules.base.amendments import Amendment, Rolled
from rules.base.check import Check
from rules.base.result import Faces


@dataclass(frozen=True)
class Amend(Button):
    """Change a roll in one of the ways that its game allows, such as Correct or Stunt."""

    ID = "amend"

    amendment: str
    record_id: str


def as_rolled(ctx: Context, record: Record, check: Check, *, by_gm: bool) -> Rolled:
    """Describe a roll for the rules to amend."""
    return Rolled(
        check=check,
        faces=record.result.dice,
        fallen=_fallen_dice(record),
        known_check=secrecy.check_as_players_know_it(check, record.visibility),
        known_result=secrecy.result_as_players_know_it(record),
        situation=situations.situation_of(ctx, record.actor, check.game, record.visibility),
        amended_by=tuple(revision.amendment for revision in record.revisions),
        verdict_is_a_clue=secrecy.only_difficulty_is_secret(record.visibility),
        by_gm=by_gm,
        character_is_deleted=actors.is_deleted(ctx, record.actor, check.game),
    )


def buttons(ctx: Context, record: Record) -> list[Amend]:
    """Return a button for each way in which a roll can still be changed, by its player or a GM."""
    check = record.check
    if check is None or record.voided or record.table_id != ctx.table_id:
        return []
    if record.scene != ctx.table.scene:
        return []
    in_time = [one for one in ctx.game_of(check).amendments if is_in_time(ctx, record, one)]
    if not in_time:
        return []
    rolled = as_rolled(ctx, record, check, by_gm=True)
    return [
        Amend(amendment.KEY, record.id, label=amendment.LABEL, emoji=amendment.EMOJI)
        for amendment in in_time
        if amendment.why_not(rolled) is None
    ]


def is_in_time(ctx: Context, record: Record, amendment: Amendment) -> bool:
    """Say whether there is still time to make an amendment to a roll.

    An actor's latest roll is always in time, since no later roll depends on it. An older roll that
    was made with no difficulty can be given one until its task is tried again.
    """
    if state.is_latest(ctx, record):
        return True
    if not amendment.SETS_STAKES:
        return False
    as_first_rolled = record.revisions[0].result if record.revisions else record.result
    if as_first_rolled is None or as_first_rolled.outcome is not None:
        return False
    task = retries.task_of(ctx, record)
    return task is not None and task.last_attempt_id == record.id


def _fallen_dice(record: Record) -> Faces:
    """Return the dice most recently rolled for a record, even if an amendment set them aside.

    This keeps a second correction from being a reroll.
    """
    results = [revision.result for revision in record.revisions if revision.result]
    for result in reversed([*results, record.result]):
        if result.dice:
            return result.dice
    return ()
