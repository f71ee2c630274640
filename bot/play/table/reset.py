"""`/table reset`: wiping a table."""

from dataclasses import replace

from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.table import erasing
from bot.store.erasing import Erasure
from bot.store.prompts import PendingChoice
from rules.errors import Refusal


def ask_to_reset(ctx: Context) -> Notice:
    """Say what a reset deletes, and ask for confirmation."""
    _require_authority(ctx)
    text = (
        "This deletes the table's log, GMs, seats, tasks, open rolls and saved checks for good. "
        "Players' and GMs' sheets stay. To keep a copy of the log, use /log export first."
    )
    return prompts.confirm(ctx, text, "Reset", PendingChoice(kind="reset"))


def reset(ctx: Context) -> Notice:
    """Stop play at this table, and delete everything that is stored for it."""
    _require_authority(ctx)
    ctx.save_table(replace(ctx.own_table, is_being_erased=True))
    erasing.begin(ctx, Erasure(of="table", subject_id=ctx.table_id))
    return Notice(ctx.person, " has reset this table. Its log and state are gone.")


def _require_authority(ctx: Context) -> None:
    if not (ctx.is_gm or ctx.caller.manages_channel):
        raise Refusal("Only a GM, or someone who can manage the channel, can reset the table.")
