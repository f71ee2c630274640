"""`/table link`: making another channel play at this table, and giving it back its own."""

from bot.play.core import links, questions
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice, TableName
from bot.store.tables import ChannelLink, GmPost
from rules.errors import Refusal

MAX_LINKS = 25
WARNING = (
    "That channel will share this table's GM, scene, effects and unfinished rolls. Anyone who "
    "can read either channel can read the shared log, including earlier rolls. Secret rolls stay "
    "secret. That channel's own game, and those of its threads, are paused until you unlink it. "
    "Threads with their own GM are not affected."
)


def link(ctx: Context, channel_id: int, manages_it: bool | None) -> Notice:
    """Make another channel play at this table, after a warning.

    `manages_it` says whether the caller can manage that channel, or is `None` if Discord would not
    say.
    """
    if ctx.caller.table.direct:
        raise Refusal("A DM can't be linked. Use this in your table's channel.")
    ctx.require_gm("link a channel")
    if ctx.campaign_id != ctx.table_id or ctx.own_table.linked_thread:
        raise Refusal(
            "This thread shares another channel's game. Run this command in that game's main "
            "channel."
        )
    if channel_id in (ctx.table_id, ctx.root_id):
        raise Refusal("That is this table's own channel. Pick another.")
    if manages_it is None:
        raise Refusal(
            "I could not confirm that you can manage that channel. "
            "I need the View Channel permission there."
        )
    if not manages_it:
        raise Refusal("To link a channel, you need the Manage Channels permission there.")
    _require_free(ctx, channel_id)
    if len(links.channels_linked_to(ctx.store, ctx.table_id)) >= MAX_LINKS:
        raise Refusal(f"A table can have at most {MAX_LINKS} linked channels.")
    questions.confirm(ctx, "link", WARNING, "Link")
    ctx.store.put(
        ChannelLink(channel_id=channel_id, server_id=ctx.server_id, table_id=ctx.table_id)
    )
    return Notice(
        TableName(channel_id),
        " is now linked to ",
        TableName(ctx.table_id),
        ". They share one GM, scene and log.",
    )


def _require_free(ctx: Context, channel_id: int) -> None:
    """Refuse a channel that is part of a link already, or that someone else runs."""
    existing = ctx.store.get(ChannelLink, channel_id)
    if existing and existing.table_id == ctx.table_id:
        raise Refusal("That channel is already linked to this table.")
    if existing and existing.table_id:
        raise Refusal("That channel is linked to another table. Remove that link first.")
    if links.channels_linked_to(ctx.store, channel_id):
        raise Refusal("Other channels are linked to that one. Remove those links first.")
    if ctx.store.ids(GmPost, "user_id", table_id=channel_id) - set(ctx.gms):
        raise Refusal("That channel has another GM. It can be linked once they step down there.")


def unlink(ctx: Context, channel_id: int, manages_it: bool | None) -> Notice:
    """Remove a channel's link, so that it has its own table again.

    The caller must be a GM of the linked table, or manage that channel, as `manages_it` says.
    """
    existing = ctx.store.get(ChannelLink, channel_id)
    table_id = existing.table_id if existing else None
    if table_id is None or table_id not in (ctx.table_id, ctx.root_id):
        raise Refusal("That channel is not linked to this table. /table show lists those that are.")
    if not (manages_it or ctx.user in ctx.gms_at(table_id)):
        raise Refusal("Only the GM, or someone who can manage that channel, can remove its link.")
    ctx.store.put(ChannelLink(channel_id=channel_id, server_id=ctx.server_id))
    return Notice(
        TableName(channel_id),
        " is unlinked and has its own game again. Rolls made while it was linked stay in the log "
        "of ",
        TableName(table_id),
        ".",
    )


def describe(ctx: Context) -> list[Line]:
    """Return a line for each channel that is linked to this table, or to its channel."""
    return [
        [TableName(channel_id), " plays at ", TableName(table_id)]
        for table_id in dict.fromkeys((ctx.root_id, ctx.table_id))
        for channel_id in links.channels_linked_to(ctx.store, table_id)
    ]
