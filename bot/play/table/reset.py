"""`/table reset`: wiping a table."""

from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.table import erasing
from bot.store.erasing import Erasure
from bot.store.prompts import PendingChoice
from bot.store.tables import GmPost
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
    erasing.begin(ctx, Erasure(of="table", subject_id=ctx.table_id))
    return Notice(ctx.person, " has reset this table. Its log and state are gone.")


def _require_authority(ctx: Context) -> None:
    """Refuse anyone but a GM or a channel manager.

    It goes by the index of GMs, so that a table whose own row is damaged can still be reset.
    """
    own_gms = ctx.store.ids(GmPost, "user_id", table_id=ctx.table_id)
    gms = own_gms or ctx.store.ids(GmPost, "user_id", table_id=ctx.home_id)
    if not (ctx.user in gms or ctx.caller.manages_channel):
        raise Refusal("Only a GM, or someone who can manage the channel, can reset the table.")
