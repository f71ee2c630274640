"""The buttons on a board that amend the presser's own entry in it."""

from bot.play.core.buttons import Amend, AmendEntry
from bot.play.core.context import Context
from bot.play.groups import lookup
from bot.play.groups.kinds import kind_of
from rules.errors import Refusal


def entries_to_amend(ctx: Context, button: AmendEntry) -> list[Amend]:
    """Return a button for each entry that the caller may amend: their own, or for a GM any."""
    group = lookup.load(ctx, button.group_id)
    rolls = [one for one in lookup.rolls_in(ctx, group).values() if one.table_id == ctx.table_id]
    if not ctx.is_gm:
        rolls = [record for record in rolls if record.user_id == ctx.user]
    if not rolls:
        raise Refusal(f"You have no roll in this {kind_of(group).NAME} to change.")
    return [Amend(button.amendment, record.id, label=str(record.actor)) for record in rolls]
