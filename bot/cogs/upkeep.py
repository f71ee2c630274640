"""What the bot does unasked: watching for its removal, and finishing erasures."""

import asyncio
import logging

import discord
from discord.ext import commands, tasks

from bot.client import Checkwright
from bot.store.engine import Unavailable

log = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 5


class Upkeep(commands.Cog):
    """Listens for servers coming and going, and erases what is due at the start and hourly."""

    def __init__(self, bot: Checkwright) -> None:
        self.bot = bot
        self.removals = bot.removals
        self._shards_unheard = set(bot.shard_ids or ())

    async def cog_unload(self) -> None:
        """Stop. An erasure that is cut short goes on at the next start."""
        self.erase_what_is_due.cancel()

    @commands.Cog.listener()
    async def on_servers_listed(self, server_ids: set[int], shard: int, shard_count: int) -> None:
        """Compare a shard's servers with those known. Nothing is due until all have been."""
        await self.removals.compare(server_ids, shard, shard_count)
        self._shards_unheard.discard(shard)
        if not self._shards_unheard and not self.erase_what_is_due.is_running():
            self.erase_what_is_due.start()

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Note an invitation. Just after connecting, discord.py calls one becoming available."""
        await self.removals.note_joined(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Note a removal. discord.py has another event for an outage."""
        await self.removals.note_removed(guild.id)

    @commands.Cog.listener()
    async def on_erasure_interrupted(self) -> None:
        """Go on with it now, and not at the next hour."""
        if not self.bot.stopping:
            self.erase_what_is_due.restart()

    @tasks.loop(hours=1)
    async def erase_what_is_due(self) -> None:
        """Erase the servers whose time has come, and whatever has been left half erased."""
        days = self.bot.settings.erase_after_removal_days
        while not self.bot.stopping:
            try:
                if days is not None:
                    await self.removals.begin_due_erasures(days, self.bot.runs_server)
                await self.bot.eraser.finish_all()
            except Unavailable as error:
                log.warning("Could not finish erasing, and will go on trying: %s", error)
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)
            else:
                log.debug("Nothing more is due to be erased")
                return
