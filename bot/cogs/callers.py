"""Who is acting, and at which table."""

import discord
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


def person(user: User) -> Person:
    """Return the user that an option picked, or refuse a bot."""
    if user.bot:
        raise Refusal("That is a bot. Pick one of the people at the table.")
    return Person(user_id=user.id, name=_name(user))


def caller_of(interaction: Interaction) -> Caller:
    """Return who sent an interaction, at the table where they sent it."""
    channel, table_id = interaction.channel, interaction.channel_id or 0
    place = Table(
        table_id=table_id,
        server_id=interaction.guild_id or table_id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        direct=interaction.guild_id is None,
        label=_label(interaction),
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
    home = guild.get_channel(home_id) or await guild.fetch_channel(home_id)
    permissions = home.permissions_for(member)
    if not permissions.view_channel:
        return None
    if table.parent_id and not permissions.manage_threads:
        thread = guild.get_thread(table.table_id) or await guild.fetch_channel(table.table_id)
        if isinstance(thread, discord.Thread) and thread.is_private():
            try:
                await thread.fetch_member(member.id)
            except discord.NotFound:
                return None
    return member


def _name(user: User) -> str:
    return tidy(user.display_name)[:MAX_NAME] or user.name


def _label(interaction: Interaction) -> str:
    """Empty where Discord withholds the channel's name, so that the last known one stays."""
    name = getattr(interaction.channel, "name", None)
    if not name or name == HIDDEN_CHANNEL_NAME:
        return ""
    server = interaction.guild.name if interaction.guild else None
    return tidy(f"#{name} · {server}" if server else f"#{name}")
