"""Who is acting, and at which table."""

from typing import Any

import discord
from discord.utils import utcnow

from bot.client import HIDDEN_CHANNEL, Interaction
from bot.play.core.context import Caller
from bot.store.people import Person
from bot.store.tables import Table
from rules.errors import Refusal
from rules.text import MAX_NAME, tidy

User = discord.Member | discord.User

THREAD_TYPES = (
    discord.ChannelType.news_thread.value,
    discord.ChannelType.public_thread.value,
    discord.ChannelType.private_thread.value,
)


def person(user: User) -> Person:
    """Return the user that an option picked, or refuse a bot."""
    if user.bot:
        raise Refusal("That is a bot. Pick one of the people at the table.")
    return Person(user_id=user.id, name=name_of(user))


def caller_of(interaction: Interaction) -> Caller:
    """Return who sent an interaction, at the table where they sent it."""
    data: Any = interaction.data
    channel = data["channel"]
    if "id" not in channel:
        raise Refusal("I can't tell which channel this is, so I did nothing. Try another channel.")
    table_id = int(channel["id"])
    is_thread = channel.get("type") in THREAD_TYPES
    table = Table(
        table_id=table_id,
        server_id=interaction.guild_id or table_id,
        parent_id=int(channel["parent_id"]) if is_thread else None,
        direct=interaction.guild_id is None,
        label=_label(channel, interaction.guild),
    )
    manages = table.direct or interaction.permissions.manage_channels
    return Caller(
        interaction.user.id,
        name_of(interaction.user),
        table,
        manages,
        utcnow(),
        manages_server=table.direct or interaction.permissions.manage_guild,
        in_private_thread=channel.get("type") == discord.ChannelType.private_thread.value,
        pressed_message_id=interaction.message.id if interaction.message else None,
    )


def anywhere(interaction: Interaction) -> Caller:
    """Return who sent an interaction, at no table. That is enough to answer them privately."""
    nowhere = Table(table_id=0, server_id=0)
    return Caller(interaction.user.id, "", nowhere, manages_channel=False, at=utcnow())


def name_of(user: User) -> str:
    """Return what a user is called, in the server if they are in one."""
    return tidy(user.display_name)[:MAX_NAME] or user.name


def _label(channel: dict[str, Any], guild: discord.Guild | None) -> str:
    """Return a table's label. It is empty if Discord withholds the name, so the last one stays."""
    name = channel.get("name")
    if not name or channel.get("flags", 0) & HIDDEN_CHANNEL:
        return ""
    server = guild.name if guild else None
    return tidy(f"#{name} · {server}" if server else f"#{name}")
