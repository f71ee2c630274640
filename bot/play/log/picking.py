"""Choosing one roll from the log, as the `entry` option does."""

from itertools import islice

from bot.play.core import secrecy, suggestions
from bot.play.core.context import Context
from bot.play.core.secrecy import VisibleRoll
from bot.play.core.suggestions import RECENT, Suggestion
from bot.play.log.pages import SEARCH_DEPTH
from bot.play.rolls import records
from bot.store.rolls import Record


def pick_roll(ctx: Context, typed: str) -> Record:
    """Return the roll that was picked, by its id, its # or a part of its suggestion."""
    record = ctx.store.get(Record, suggestions.as_id(typed))
    if record and record.table_id == ctx.table_id and secrecy.knows_of(record, ctx.viewer()):
        return record
    return records.load(ctx, suggestions.pick(typed, suggest(ctx, SEARCH_DEPTH), "entry"))


def suggest(ctx: Context, most: int = RECENT, *, only_secrets: bool = False) -> list[Suggestion]:
    """Suggest the latest rolls that the caller may see, leaving out the voided."""
    viewer = ctx.viewer()
    seen = (secrecy.see(record, viewer) for record in records.log_for_caller(ctx))
    standing = (roll for roll in seen if roll and not roll.voided)
    if only_secrets:
        standing = (roll for roll in islice(standing, SEARCH_DEPTH) if roll.shows_a_secret)
    return [Suggestion(roll.id, _label(roll), aliases=()) for roll in islice(standing, most)]


def _label(roll: VisibleRoll) -> str:
    label = f"{roll.actor}: {roll.skill or roll.formula}"
    if roll.result and roll.result.total is not None:
        label += f" · {roll.result.total}"
    if roll.purpose:
        label += f" · {roll.purpose}"
    return label
