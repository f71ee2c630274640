"""Stopping DMs, and erasing a user."""

from bot.play.characters import seats
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.table import erasing
from bot.store.erasing import Erasure
from bot.store.people import Setting
from bot.store.prompts import PendingChoice


def set_dms(ctx: Context, allowed: bool) -> Notice:
    """Allow or stop secrets by DM, from every table."""
    stopped = Setting(owner_id=ctx.user, name=seats.DMS_STOPPED)
    if allowed:
        ctx.store.discard(stopped)
        return Notice("The GMs of tables where you sit can send you secrets by DM.", private=True)
    ctx.store.put(stopped)
    return Notice("You will get no more DMs. Your secrets wait in /log show.", private=True)


def ask_to_forget(ctx: Context) -> Notice:
    """Say what forgetting erases, and ask for confirmation."""
    text = (
        "This deletes your sheets, seats and saved checks in every server, for good, and takes "
        "your name off your rolls. Messages already posted stay, and so does being a GM. "
        "To keep your sheets, use /sheet export first."
    )
    return prompts.confirm(ctx, text, "Forget me", PendingChoice(kind="forget"))


def forget(ctx: Context) -> Notice:
    """Erase the caller's sheets and seats, and take their name off everything else."""
    erasing.begin(ctx, Erasure(of="user", subject_id=ctx.user))
    return Notice("Your sheets, seats and name are erased.", private=True)
