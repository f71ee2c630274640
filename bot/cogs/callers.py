"""Who is acting, and at which table."""

from typing import Any

import discord
from discord.abc import GuildChannel
from discord.utils import utcnow

from bot.client import Interaction
from bot.play.core.context import Caller
from bot.store.people import Person
from bot.store.tables import Table
from bot.ui.responder import DELIVERY_ERRORS
from rules.errors import Refusal
from rules.text import MAX_NAME, tidy

User = discord.Member | discord.User

HIDDEN_CHANNEL_NAME = "___hidden___"
UNKNOWN_MEMBER = 10007
THREAD_TYPES = (
    discord.ChannelType.news_thread.value,
    discord.ChannelType.public_thread.value,
    discord.ChannelType.private_thread.value,
)
BOT_CANNOT_VIEW = (
    "I lack the View Channel permission at that table, so I can't confirm from here that you can "
    "see it. Give me that permission, or use the command in its channel."
)


def person(user: User) -> Person:
    """Return the user that an option picked, or refuse a bot."""
    if user.bot:
        raise Refusal("That is a bot. Pick one of the people at the table.")
    return Person(user_id=user.id, name=_name(user))


def caller_of(interaction: Interaction) -> Caller:
    """Return who sent an interaction, at the table where they sent it."""
    data: Any = interaction.data
    channel = data["channel"]
    if "id" not in channel:
        raise Refusal("I can't tell which channel this is, so I did nothing. Try another channel.")
    table_id = int(channel["id"])
    is_thread = channel.get("type") in THREAD_TYPES
    place = Table(
        table_id=table_id,
        server_id=interaction.guild_id or table_id,
        parent_id=int(channel["parent_id"]) if is_thread else None,
        direct=interaction.guild_id is None,
        label=_label(channel.get("name"), interaction.guild),
    )
    manages = place.direct or interaction.permissions.manage_channels
    return Caller(interaction.user.id, _name(interaction.user), place, manages, utcnow())


async def verified_caller(interaction: Interaction, table: Table) -> Caller:
    """Return the caller at a table that they are not typing in, if Discord says that they could."""
    try:
        member = await _member_who_can_see(interaction, table)
    except DELIVERY_ERRORS as error:
        if getattr(error, "code", None) == UNKNOWN_MEMBER:
            raise Refusal(
                "You are no longer in that table's server, so you can't run it."
            ) from None
        raise Refusal(
            "I could not confirm that you can still see that table, so I did nothing. "
            "Use the command in its channel, where only you will see the reply."
        ) from None
    if member is None:
        raise Refusal("You can no longer see that table's channel, so you can't run it.")
    return Caller(member.id, _name(member), table, manages_channel=False, at=utcnow())


async def _member_who_can_see(interaction: Interaction, table: Table) -> discord.Member | None:
    # DMs reach shard 0 only, so the server may be in another process's cache.
    guild = interaction.client.get_guild(table.server_id)
    if guild is None or guild.unavailable:
        guild = await interaction.client.fetch_guild(table.server_id, with_counts=False)
    member = await guild.fetch_member(interaction.user.id)
    home_id = table.parent_id or table.table_id
    home = await _channel(guild, home_id)
    permissions = home.permissions_for(member)
    if not permissions.view_channel and home.name == HIDDEN_CHANNEL_NAME:
        raise Refusal(BOT_CANNOT_VIEW)  # Discord gives such a channel false permissions
    if not permissions.view_channel:
        return None
    if table.parent_id and not permissions.manage_threads:
        thread = await _channel(guild, table.table_id)
        if isinstance(thread, discord.Thread) and thread.is_private():
            try:
                await thread.fetch_member(member.id)
            except discord.NotFound:
                return None
    return member


async def _channel(guild: discord.Guild, channel_id: int) -> GuildChannel | discord.Thread:
    try:
        return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except discord.Forbidden:
        raise Refusal(BOT_CANNOT_VIEW) from None


def _name(user: User) -> str:
    return tidy(user.display_name)[:MAX_NAME] or user.name


def _label(name: str | None, guild: discord.Guild | None) -> str:
    """Empty where Discord withholds the channel's name, so that the last known one stays."""
    if not name or name == HIDDEN_CHANNEL_NAME:
        return ""
    server = guild.name if guild else None
    return tidy(f"#{name} · {server}" if server else f"#{name}")
