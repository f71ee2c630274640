"""Storing a group roll as it changes, ending it, and announcing the end."""

from dataclasses import replace

from bot.play.core import secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Mention, Notice, Piece
from bot.play.groups import lookup
from bot.play.groups.kinds import kind_of
from bot.store.rolls import GroupRoll, GroupStatus


def save(ctx: Context, group: GroupRoll, *, announce: bool = True) -> GroupRoll:
    """Store a changed group roll. It ends if everyone who was asked has now rolled."""
    if group.is_open and group.invited_only and not group.yet_to_roll:
        group = end(ctx, group, "complete")
        if announce:
            ctx.outbox.add(announcement(ctx, group))
        return group
    ctx.outbox.redraw(group.id)
    return ctx.store.put(group)


def end(ctx: Context, group: GroupRoll, status: GroupStatus) -> GroupRoll:
    """End a group roll, let its kind work out the result, and store it."""
    group = kind_of(group).settle(ctx, replace(group, status=status))
    ctx.outbox.redraw(group.id)
    return ctx.store.put(group)


def announcement(ctx: Context, group: GroupRoll) -> Notice:
    """Say how a group roll ended. An edit notifies nobody, and may be far up the channel."""
    pieces: list[Piece] = ["The ", ctx.link(group.id, lookup.title(group))]
    if group.status == "cancelled":
        pieces.append(" is cancelled, with no result.")
    else:
        pieces += kind_of(group).describe_ending(ctx, group)
    starter = group.starter.user_id
    if group.status == "complete" and starter and starter != ctx.user:
        pieces = [Mention(starter, ping=True), " ", *pieces]  # a long ending may be cut short
    return Notice(*pieces, private=secrecy.is_unannounced(group.visibility))
