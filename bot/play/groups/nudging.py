"""Whom a group roll waits for, and the `Nudge` button that reminds them."""

from datetime import timedelta
from math import ceil

from bot.play.core.context import Context
from bot.play.core.replies import Mention, Notice, Piece
from bot.play.groups import entries, lookup
from bot.play.groups.kinds import kind_of
from bot.play.groups.lookup import GroupButton
from bot.store.people import Actor
from bot.store.rolls import GroupRoll
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import counted

QUIET_TIME = timedelta(minutes=10)
MOST_PINGS = 50


class Nudge(GroupButton):
    """Ping those that it waits for."""

    ID = "nudge"
    LABEL = "Nudge"
    STYLE = "primary"


def waited_for(ctx: Context, group: GroupRoll) -> list[Actor]:
    """Return those who were asked and have yet to roll. A call to all asks the whole party."""
    if group.invited_only or not kind_of(group).IS_FOR_EVERYONE:
        return [entrant.actor for entrant in group.yet_to_roll]
    have_rolled = [entrant.actor.user_id for entrant in group.entrants]
    party = [entrant.actor for entrant in entries.still_to_come(ctx, group)]
    return [actor for actor in party if actor.user_id not in have_rolled]


def users_waited_for(ctx: Context, group: GroupRoll) -> list[int]:
    """Return their players, and the GMs if an NPC waits for its number."""
    users = [actor.user_id for actor in waited_for(ctx, group)]
    if group.left_to_the_gm:
        users += ctx.gms
    return [user for user in dict.fromkeys(users) if user]


def button_for(ctx: Context, group: GroupRoll) -> list[Nudge]:
    """Offer the button, if the caller may press it and there is anyone else to ping."""
    if lookup.may_close(ctx, group) and _others(ctx, group):
        return [Nudge(group.id)]
    return []


def nudge(ctx: Context, button: Nudge) -> Notice:
    """Ping those who have yet to roll."""
    group = lookup.load_open(ctx, button.group_id)
    if not lookup.may_close(ctx, group):
        raise Refusal("Only the GM, or whoever started it, can nudge.")
    users = _others(ctx, group)
    if not users:
        raise Refusal("It waits for nobody else.")
    if group.nudged_at and ctx.caller.at < group.nudged_at + QUIET_TIME:
        minutes = ceil((group.nudged_at + QUIET_TIME - ctx.caller.at) / timedelta(minutes=1))
        raise Refusal(f"They have just been nudged. Try again in {counted(minutes, 'minute')}.")
    ctx.store.put(replace(group, nudged_at=ctx.caller.at))
    pieces: list[Piece] = ["⏳ The ", ctx.link(group.id, lookup.title(group)), " is waiting for"]
    for user in users[:MOST_PINGS]:
        pieces += [" ", Mention(user, ping=True)]
    return Notice(*pieces)


def _others(ctx: Context, group: GroupRoll) -> list[int]:
    if ctx.caller.in_private_thread and not group.invited_only:
        return []  # a ping could bring the channel's other players into the thread
    return [user for user in users_waited_for(ctx, group) if user != ctx.user]
