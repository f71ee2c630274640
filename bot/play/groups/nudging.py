"""Whom a group roll waits for, and the `Nudge` button that reminds them."""

from datetime import datetime, timedelta
from math import ceil

from bot.play.characters import seats
from bot.play.core.context import Context
from bot.play.core.replies import Line, Mention, Notice, Piece
from bot.play.groups import entries, lookup
from bot.play.groups.lookup import GroupButton
from bot.store.rolls import GroupRoll
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import counted

QUIET_TIME = timedelta(minutes=10)
MOST_PINGS = 50


class Nudge(GroupButton):
    """The button that pings the users whom a group roll waits for."""

    ID = "nudge"
    LABEL = "Nudge"
    STYLE = "primary"


def users_waited_for(ctx: Context, group: GroupRoll) -> list[int]:
    """Return the players whom a group roll waits for, and the GMs if an NPC needs a number."""
    users = [entrant.actor.user_id for entrant in entries.waited_for(ctx, group)]
    if group.left_to_the_gm:
        users += ctx.gms
    return [user for user in dict.fromkeys(users) if user]


def users_to_ping(ctx: Context, group: GroupRoll) -> list[int]:
    """Return the users whom a group roll waits for, and who may be pinged.

    They are GMs, users who were named one by one, and users who can be taken to see this table.
    """
    named = {entrant.actor.user_id for entrant in group.entrants if entrant.was_named}
    named |= set(ctx.gms)
    users = users_waited_for(ctx, group)
    return [user for user in users if user in named or seats.is_present(ctx, user)]


def _others(ctx: Context, group: GroupRoll) -> list[int]:
    return [user for user in users_to_ping(ctx, group) if user != ctx.user]


def button_for(ctx: Context, group: GroupRoll) -> list[Nudge]:
    """Return `Nudge` in a list, if the caller may press it and there is someone else to ping."""
    if lookup.may_close(ctx, group) and _others(ctx, group):
        return [Nudge(group.id)]
    return []


def nudge(ctx: Context, button: Nudge) -> Notice:
    """Ping those who have yet to roll."""
    group = lookup.load_open(ctx, button.group_id)
    if not lookup.may_close(ctx, group):
        raise Refusal("Only the GM, or whoever started it, can nudge.")
    link = ctx.link(group.card_id, lookup.title(group))
    notice = reminder(ctx, ["The ", link], _others(ctx, group), group.nudged_at)
    ctx.store.put(replace(group, nudged_at=ctx.caller.at))
    return notice


def reminder(ctx: Context, what: Line, users: list[int], nudged_at: datetime | None) -> Notice:
    """Return a notice that pings `users` to say that `what` is waiting for them.

    Refuse if there are no users, or if the last nudge, at `nudged_at`, was too recent.
    """
    if not users:
        raise Refusal("There is nobody left to nudge.")
    if nudged_at and ctx.caller.at < nudged_at + QUIET_TIME:
        minutes = ceil((nudged_at + QUIET_TIME - ctx.caller.at) / timedelta(minutes=1))
        raise Refusal(f"They have just been nudged. Try again in {counted(minutes, 'minute')}.")
    pieces: list[Piece] = ["⏳ ", *what, " is waiting for"]
    for user in users[:MOST_PINGS]:
        pieces += [" ", Mention(user, ping=True)]
    return Notice(*pieces)
