"""Asking Discord whether a user could be at a table that they are not typing in.

DMs reach shard 0 only, so the table's server may be in another process's cache. Nothing is
remembered between interactions, since access can be taken away at any time.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, TypeVar

import discord
from discord.abc import GuildChannel
from discord.utils import utcnow

from bot.client import Interaction
from bot.cogs.callers import name_of
from bot.play.core.context import Caller
from bot.play.table.from_a_dm import WAY_OUT
from bot.store.tables import Table
from bot.ui.destination import allows_posting, allows_writing
from bot.ui.responder import DELIVERY_ERRORS, code_of
from rules.errors import Refusal
from rules.frozen import replace

T = TypeVar("T")
Channel = GuildChannel | discord.Thread

UNKNOWN_CHANNEL = 10003
UNKNOWN_SERVER = 10004
UNKNOWN_MEMBER = 10007
OUT_OF_REACH = "A table that I can't reach"
NO_ANSWER = (
    "I could not confirm that you can still see that table, so I did nothing. "
    "Try again, or use the command in its channel."
)
BOT_CANNOT_VIEW = (
    "I lack the View Channel permission at that table, so I can't confirm from here that you can "
    "see it. Give me that permission, or use the command in its channel."
)
BOT_NOT_IN_THREAD = (
    "I am not in that private thread, so I can't reach it from here. "
    "Mention me in it once to let me in, or use the command there."
)
BOT_NOT_IN_SERVER = (
    "I am not a member of that table's server, though my commands may be installed there. "
    "Use the command in its channel, or ask whoever hosts me for my invite link."
)
BOT_CANNOT_POST = (
    "I can't post at that table, so I changed nothing. There I need View Channel, "
    "Send Messages and Embed Links, and a thread must not be locked. "
    "The command still works if you type it in that channel."
)
USER_CANNOT_WRITE = (
    "You can't send messages in that table's channel right now, so I posted nothing and changed "
    "nothing."
)


class Unconfirmed(Refusal):
    """Discord has not said whether the user can see a table."""


class Access:
    """One interaction's questions to Discord. They go side by side, and each is asked once."""

    def __init__(self, interaction: Interaction) -> None:
        self._client = interaction.client
        self._user = interaction.user.id
        self._pressed_message_id = interaction.message.id if interaction.message else None
        self._asked: dict[tuple[object, ...], asyncio.Task[Any]] = {}

    async def caller_at(self, table: Table) -> Caller:
        """Return the user as a caller at a table, or refuse if they can't see it."""
        try:
            return await self._once(self._caller_at, table.table_id, table)
        except DELIVERY_ERRORS as error:
            is_absent = code_of(error) == UNKNOWN_SERVER
            raise Unconfirmed(BOT_NOT_IN_SERVER if is_absent else NO_ANSWER) from None

    async def manages(self, server_id: int, channel_id: int) -> bool | None:
        """Say whether the user can see and manage a channel. `None` if Discord would not say."""
        try:
            guild = await self._guild(server_id)
            member, channel = await _member(guild, self._user), await _channel(guild, channel_id)
        except (*DELIVERY_ERRORS, Refusal):
            return None
        if member is None or channel is None:
            return None
        rights = _rights(channel, member)
        if not rights.view_channel and channel.id in self._client.hidden_channel_ids:
            return None
        return rights.view_channel and rights.manage_channels

    async def visible_among(self, tables: Sequence[Table]) -> list[Table]:
        """Return the tables that the user can see."""
        refusals = await self._refusals(tables)
        return [table for table, refusal in zip(tables, refusals, strict=True) if not refusal]

    async def to_offer(self, tables: Sequence[Table], seconds: float | None = None) -> list[Table]:
        """Return the tables that the user may choose from.

        One that is in doubt stays, without its name. If it were left out, a command that names
        no table could go to the other campaign.
        """
        offered = []
        for table, refusal in zip(tables, await self._refusals(tables, seconds), strict=True):
            if refusal is None:
                offered.append(table)
            elif isinstance(refusal, Unconfirmed):
                offered.append(replace(table, label=OUT_OF_REACH))
        return offered

    async def _refusals(
        self, tables: Sequence[Table], seconds: float | None = None
    ) -> list[Refusal | None]:
        """Return why the user can't be at each table, or `None` where they can."""

        async def refusal_at(table: Table) -> Refusal | None:
            try:
                await asyncio.wait_for(self.caller_at(table), seconds)
            except TimeoutError:
                return Unconfirmed(NO_ANSWER)
            except Refusal as refusal:
                return refusal
            return None

        return await asyncio.gather(*map(refusal_at, tables))

    def _once(
        self, ask: Callable[..., Coroutine[Any, Any, T]], about: object, *args: object
    ) -> Awaitable[T]:
        """Start to ask a question, unless that has been done, and return its answer to come."""
        if (ask, about) not in self._asked:
            self._asked[ask, about] = task = asyncio.create_task(ask(*args))
            # Nobody may be left to read its error, once another question has settled the matter.
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return self._asked[ask, about]

    async def _caller_at(self, table: Table) -> Caller:
        server_id, home_id = table.server_id, table.place.home_id
        guild = await self._once(self._guild, server_id, server_id)
        asking_for_member = self._once(_member, server_id, guild, self._user)
        asking_for_bot = self._once(self._bot_in, server_id, guild)
        asking_for_home = self._once(_channel, home_id, guild, home_id)
        asking_for_channel = self._once(_channel, table.channel_id, guild, table.channel_id)

        member = await asking_for_member
        if member is None:
            raise Refusal(f"You are no longer in that table's server. {WAY_OUT}")
        home = await asking_for_home
        if home is None:
            raise Unconfirmed(BOT_CANNOT_VIEW)
        rights = _rights(home, member)
        if not rights.view_channel and home.id in self._client.hidden_channel_ids:
            raise Unconfirmed(BOT_CANNOT_VIEW)  # Discord gives such a channel false permissions
        if not rights.view_channel:
            raise _out_of_sight()
        bot, channel = await asking_for_bot, await asking_for_channel
        if bot is None:
            raise Unconfirmed(BOT_NOT_IN_SERVER)
        if channel is None:
            bot_sees_home = _rights(home, bot).view_channel
            raise Unconfirmed(BOT_NOT_IN_THREAD if bot_sees_home else BOT_CANNOT_VIEW)
        is_private = isinstance(channel, discord.Thread) and channel.is_private()
        if isinstance(channel, discord.Thread) and is_private and not rights.manage_threads:
            await _require_thread_member(channel, member)
        return Caller(
            member.id,
            name_of(member),
            table,
            manages_channel=False,
            at=utcnow(),
            in_private_thread=is_private,
            is_away=True,
            why_not_post=_why_not_post(channel, user=rights, bot=_rights(home, bot)),
            pressed_message_id=self._pressed_message_id,
        )

    async def _guild(self, server_id: int) -> discord.Guild:
        guild = self._client.get_guild(server_id)
        if guild and not guild.unavailable:
            return guild
        try:
            return await self._client.fetch_guild(server_id, with_counts=False)
        except discord.Forbidden:
            raise Unconfirmed(BOT_NOT_IN_SERVER) from None

    async def _bot_in(self, guild: discord.Guild) -> discord.Member | None:
        assert self._client.user is not None
        return guild.me or await _member(guild, self._client.user.id)


async def _member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MEMBER:
            raise
        return None


async def _channel(guild: discord.Guild, channel_id: int) -> Channel | None:
    """Return a channel or thread, or `None` if the bot has no access to it."""
    try:
        return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except discord.Forbidden:
        return None
    except discord.NotFound as error:
        if error.code != UNKNOWN_CHANNEL:
            raise
        raise Refusal(f"That table's channel has been deleted. {WAY_OUT}") from None


def _rights(home: Channel, member: discord.Member) -> discord.Permissions:
    """Return a member's rights in a channel and its threads. A timeout leaves only reading.

    A channel's own method would clear Embed Links along with Send Messages, which its threads
    do not need.
    """
    assert isinstance(home, GuildChannel)
    return GuildChannel.permissions_for(home, member)


async def _require_thread_member(thread: discord.Thread, member: discord.Member) -> None:
    try:
        await thread.fetch_member(member.id)
    except discord.NotFound:
        raise _out_of_sight() from None
    except discord.Forbidden:
        raise Unconfirmed(BOT_NOT_IN_THREAD) from None


def _out_of_sight() -> Refusal:
    return Refusal(f"You can no longer see that table's channel. {WAY_OUT}")


def _why_not_post(
    channel: Channel, *, user: discord.Permissions, bot: discord.Permissions
) -> str | None:
    in_thread = isinstance(channel, discord.Thread)
    is_locked = isinstance(channel, discord.Thread) and channel.locked
    if not allows_posting(bot, in_thread=in_thread) or (is_locked and not bot.manage_threads):
        return BOT_CANNOT_POST
    if not allows_writing(user, in_thread=in_thread) or (is_locked and not user.manage_threads):
        return USER_CANNOT_WRITE
    return None
