"""Asking Discord whether a user could be at a table that they are not typing in.

DMs reach shard 0 only, so the table's server may be in another process's cache. Nothing is
remembered between interactions, since access can be taken away at any time.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import discord
from discord.abc import GuildChannel
from discord.utils import utcnow

from bot.client import Interaction
from bot.cogs.callers import HIDDEN_CHANNEL_NAME, name_of
from bot.play.core.context import Caller
from bot.play.table.from_a_dm import WAY_OUT
from bot.store.tables import Table
from bot.ui.responder import DELIVERY_ERRORS, allows_posting
from rules.errors import Refusal

Channel = GuildChannel | discord.Thread

UNKNOWN_CHANNEL = 10003
UNKNOWN_MEMBER = 10007
OUT_OF_REACH = "A table that I can't reach"
BOT_CANNOT_VIEW = (
    "I lack the View Channel permission at that table, so I can't confirm from here that you can "
    "see it. Give me that permission, or use the command in its channel."
)


class Unconfirmed(Refusal):
    """Discord has not said whether the user can see a table."""


class Access:
    """One interaction's questions to Discord. Each is asked once, however many tables need it."""

    def __init__(self, interaction: Interaction) -> None:
        self._client = interaction.client
        self._user = interaction.user.id
        self._members: dict[int, tuple[discord.Member, discord.Member | None]] = {}
        self._channels: dict[int, Channel] = {}
        self._gone_from: set[int] = set()
        self._unanswered: set[int] = set()

    async def caller_at(self, table: Table) -> Caller:
        """Return the user as a caller at a table, or refuse if they can't see it."""
        if table.table_id not in self._unanswered:
            with suppress(*DELIVERY_ERRORS):
                return await self._caller_at(table)
        self._unanswered.add(table.table_id)
        raise Unconfirmed(
            "I could not confirm that you can still see that table, so I did nothing. "
            "Try again, or use the command in its channel."
        )

    async def visible_among(self, tables: Iterable[Table]) -> list[Table]:
        """Return the tables that the user can see."""
        visible = []
        for table in tables:
            with suppress(Refusal):
                await self.caller_at(table)
                visible.append(table)
        return visible

    async def to_offer(self, tables: Iterable[Table], seconds: float | None = None) -> list[Table]:
        """Return the tables that the user may choose from, as far as there is time to ask.

        One that is in doubt stays, without its name. If it were left out, a command that names
        no table could go to the other campaign.
        """
        offered = []
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                for table in tables:
                    try:
                        await self.caller_at(table)
                    except Unconfirmed:
                        offered.append(replace(table, label=OUT_OF_REACH))
                    except Refusal:
                        continue
                    else:
                        offered.append(table)
        return offered

    async def _caller_at(self, table: Table) -> Caller:
        member, bot = await self._members_of(table.server_id)
        home = await self._channel(member.guild, table.parent_id or table.table_id)
        permissions = home.permissions_for(member)
        if not permissions.view_channel and home.name == HIDDEN_CHANNEL_NAME:
            raise Unconfirmed(BOT_CANNOT_VIEW)  # Discord gives such a channel false permissions
        channel = await self._channel(member.guild, table.table_id)
        if not permissions.view_channel or await _is_shut_out(channel, member, permissions):
            raise Refusal(f"You can no longer see that table's channel. {WAY_OUT}")
        return Caller(
            member.id,
            name_of(member),
            table,
            manages_channel=False,
            at=utcnow(),
            in_private_thread=isinstance(channel, discord.Thread) and channel.is_private(),
            is_away=True,
            bot_can_post=bot is not None and _can_post(home.permissions_for(bot), channel),
        )

    async def _members_of(self, server_id: int) -> tuple[discord.Member, discord.Member | None]:
        """Return the user and the bot, as members of a server."""
        if server_id not in self._members and server_id not in self._gone_from:
            guild = self._client.get_guild(server_id)
            if guild is None or guild.unavailable:
                guild = await self._client.fetch_guild(server_id, with_counts=False)
            member = await _member(guild, self._user)
            if member is None:
                self._gone_from.add(server_id)
            else:
                assert self._client.user is not None
                bot = guild.me or await _member(guild, self._client.user.id)
                self._members[server_id] = (member, bot)
        if server_id in self._gone_from:
            raise Refusal(f"You are no longer in that table's server. {WAY_OUT}")
        return self._members[server_id]

    async def _channel(self, guild: discord.Guild, channel_id: int) -> Channel:
        if channel_id not in self._channels:
            try:
                cached = guild.get_channel_or_thread(channel_id)
                self._channels[channel_id] = cached or await guild.fetch_channel(channel_id)
            except discord.Forbidden:
                raise Unconfirmed(BOT_CANNOT_VIEW) from None
            except discord.NotFound as error:
                if error.code != UNKNOWN_CHANNEL:
                    raise
                raise Refusal(f"That table's channel has been deleted. {WAY_OUT}") from None
        return self._channels[channel_id]


async def _member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MEMBER:
            raise
        return None


async def _is_shut_out(
    channel: Channel, member: discord.Member, permissions: discord.Permissions
) -> bool:
    """A private thread is seen only by its members, and by those who manage threads."""
    if not isinstance(channel, discord.Thread) or not channel.is_private():
        return False
    if permissions.manage_threads:
        return False
    try:
        await channel.fetch_member(member.id)
    except discord.NotFound:
        return True
    return False


def _can_post(rights: discord.Permissions, channel: Channel) -> bool:
    if not isinstance(channel, discord.Thread):
        return allows_posting(rights, in_thread=False)
    return allows_posting(rights, in_thread=True) and (rights.manage_threads or not channel.locked)
