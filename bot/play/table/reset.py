"""`/table reset`: wiping a table."""

from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.store.people import Seat
from bot.store.prompts import PendingChoice, Prompt
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import CharacterState, GmPost, HiddenAttempt, Posted, Table, Task
from rules.errors import Refusal

TABLE_STATE = (
    GmPost,
    Seat,
    CharacterState,
    Task,
    HiddenAttempt,
    Prompt,
    Posted,
    GroupRoll,
    Record,
    Table,
)


def ask_to_reset(ctx: Context) -> Notice:
    """Say what a reset deletes, and ask for confirmation."""
    _require_authority(ctx)
    text = (
        "This deletes the table's log, GMs, seats, tasks and open rolls for good. Sheets stay. "
        "To keep a copy of the log, use /log export first."
    )
    return prompts.confirm(ctx, text, "Reset", PendingChoice(kind="reset"))


def reset(ctx: Context) -> Notice:
    """Delete everything that is stored for this table."""
    _require_authority(ctx)
    for kind in TABLE_STATE:
        ctx.store.delete(kind, table_id=ctx.table_id)
    return Notice(ctx.person, " has reset this table. Its log and state are gone.")


def _require_authority(ctx: Context) -> None:
    if not (ctx.is_gm or ctx.caller.manages_channel):
        raise Refusal("Only a GM, or someone who can manage the channel, can reset the table.")
