"""Which amendments a roll allows, for its buttons and for when one is pressed."""

from bot.play.characters import state
from bot.play.core import secrecy
from bot.play.core.buttons import Amend
from bot.play.core.context import Context
from bot.play.rolls import situations
from bot.store.rolls import Record
from rules.amendments import Rolled
from rules.check import Check
from rules.games import game_of
from rules.result import Faces


def as_rolled(ctx: Context, record: Record, check: Check, *, by_gm: bool) -> Rolled:
    """Describe a roll for the rules to amend."""
    return Rolled(
        check=check,
        faces=record.result.dice,
        fallen=_fallen_dice(record),
        known_check=secrecy.check_as_players_know_it(check, record.visibility),
        known_result=secrecy.result_as_players_know_it(record),
        situation=situations.situation_of(ctx, record.actor, check.GAME, record.visibility),
        amended_by=tuple(revision.amendment for revision in record.revisions),
        verdict_is_a_clue=secrecy.only_difficulty_is_secret(record.visibility),
        by_gm=by_gm,
    )


def buttons(ctx: Context, record: Record) -> list[Amend]:
    """Return a button for each way in which a roll can still be changed, by its player or a GM."""
    check = record.check
    if check is None or record.voided or record.table_id != ctx.table_id:
        return []
    if record.scene != ctx.table.scene or not state.is_latest(ctx, record):
        return []
    rolled = as_rolled(ctx, record, check, by_gm=True)
    return [
        Amend(amendment.KEY, record.id, label=amendment.LABEL, emoji=amendment.EMOJI)
        for amendment in game_of(check).amendments
        if amendment.why_not(rolled) is None
    ]


def _fallen_dice(record: Record) -> Faces:
    """Dice that a correction set aside come back, so that correcting twice is no reroll."""
    results = [revision.result for revision in record.revisions if revision.result]
    for result in reversed([*results, record.result]):
        if result.dice:
            return result.dice
    return ()
