"""What the bot does unasked: watching for its removal, and finishing erasures."""

import logging

import discord
from discord.ext import commands, tasks

from bot.client import Checkwright
from bot.removals import Removals
from bot.store.engine import Unavailable

log = logging.getLogger(__name__)


class Upkeep(commands.Cog):
    """Listens for servers coming and going, and erases what is due at the start and hourly."""

    def __init__(self, bot: Checkwright) -> None:
        self.bot = bot
        self.removals = Removals(bot.database)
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

    @tasks.loop(hours=1)
    async def erase_what_is_due(self) -> None:
        """Erase the servers whose time has come, and whatever a crash left half erased."""
        days = self.bot.settings.erase_after_removal_days
        try:
            if days is not None:
                await self.removals.begin_due_erasures(days, self.bot.runs_server)
            await self.bot.eraser.finish_all()
            log.debug("Nothing more is due to be erased")
        except Unavailable as error:
            log.warning("Could not finish erasing, and will try again in an hour: %s", error)
