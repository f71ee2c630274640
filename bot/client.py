"""The Discord client, and what its commands share."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.hosting.erasing import Eraser, Removals, shard_of
from bot.hosting.limits import HeavyWork, Throttle
from bot.play.core.context import GamesOnOffer
from bot.settings import Settings
from bot.store.database import Database
from bot.store.people import Setting
from bot.store.transaction import Transaction
from bot.ui.draw import draw_refusal
from bot.ui.redraws import Redraws
from bot.ui.responder import DELIVERY_ERRORS, Responder
from bot.ui.secret_dms import SecretDms
from rules.base.dice import Dice
from rules.errors import Refusal
from rules.games import CUSTOM, GAMES, Games

log = logging.getLogger(__name__)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
HIDDEN_CHANNEL = 1 << 17
"""The flag on a channel that the bot can't view, whose name and permissions are then false."""


def invite_link(application_id: int) -> str:
    """Return the address that adds the bot to a server, with the rights that it needs."""
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


class Tree(app_commands.CommandTree["Checkwright"]):
    """The command tree, which answers even a command that it can't dispatch."""

    def keep_to(self, games: Games) -> None:
        """Take other games' groups away, and declare every remaining command for these games."""
        if GAMES.keys() <= games.keys():
            return  # the commands were declared for every game to begin with
        for key in GAMES.keys() - games.keys():
            self.remove_command(key)
        for command in list(self.walk_commands()):
            if isinstance(command, app_commands.Command):
                holder = command.parent or self
                holder.remove_command(command.name)
                if fitted := command.extras["declare"](games):
                    fitted.binding = command.binding
                    holder.add_command(fitted)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Refuse a command that never reached its guard, as when Discord's copy is out of date."""
        log.warning("Could not dispatch interaction %s", interaction.id, exc_info=error)
        is_command = interaction.type is discord.InteractionType.application_command
        if is_command and not isinstance(error, app_commands.CommandInvokeError):
            stale = Refusal(
                "That command has changed, so nothing was rolled. Reload Discord and try again."
            )
            with suppress(*DELIVERY_ERRORS):
                await Responder(interaction).send(draw_refusal(stale))


class Checkwright(commands.AutoShardedBot):
    """The bot: its connection to Discord, its database, its games and its dice."""

    tree: Tree

    def __init__(self, settings: Settings, dice: Dice, cogs: Sequence[type[commands.Cog]]) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=settings.shard_count or 1,
            shard_ids=list(settings.shard_ids or range(settings.shard_count or 1)),
        )
        self.database = Database(settings.database_url)
        self.settings = settings
        games = {key: game for key, game in GAMES.items() if key in settings.games}
        self.offer = GamesOnOffer(games, allows_custom=CUSTOM in settings.games)
        self.dice = dice
        self.heavy = HeavyWork()
        self.removals = Removals(self.database)
        self.eraser = Eraser(self.database, dice)
        self.throttle = Throttle(settings.rate_limit)
        self.redraws = Redraws(has_other_processes=settings.shard_ids is not None)
        self.secret_dms = SecretDms(self)
        self.in_hand: set[asyncio.Task[object]] = set()
        self.stopping = False
        self.clock_error = 0.0
        """How many seconds this machine's clock has been found to be ahead of Discord's."""
        self.hidden_channel_ids: set[int] = set()
        self._cog_types = cogs
        self._watch_raw_events()

    def _watch_raw_events(self) -> None:
        """Keep three things that discord.py drops from Discord's events.

        An interaction's own account of its channel goes in `interaction.data["channel"]`. It has
        the true name of a channel that the bot can't view, and the id of one of an unknown kind.
        A shard's list of servers becomes the event `servers_listed`, since the cache keeps those
        that were left while the shard was away. The flags of channels fill `hidden_channel_ids`.
        """
        parsers = self._connection.parsers
        parse = dict(parsers)

        def on_interaction(event: dict[str, Any]) -> None:
            event.setdefault("data", {})["channel"] = event.get("channel", {})
            parse["INTERACTION_CREATE"](event)

        def on_ready(event: dict[str, Any]) -> None:
            parse["READY"](event)
            server_ids = {int(guild["id"]) for guild in event["guilds"]}
            self.dispatch("servers_listed", server_ids, *event.get("shard", (0, 1)))

        def on_channels(name: str, event: dict[str, Any]) -> None:
            for channel in event.get("channels", [event]):
                self.hidden_channel_ids.discard(int(channel["id"]))
                if channel.get("flags", 0) & HIDDEN_CHANNEL:
                    self.hidden_channel_ids.add(int(channel["id"]))
            parse[name](event)

        parsers.update(INTERACTION_CREATE=on_interaction, READY=on_ready)
        for name in ("GUILD_CREATE", "CHANNEL_CREATE", "CHANNEL_UPDATE"):
            parsers[name] = partial(on_channels, name)

    def runs_server(self, server_id: int) -> bool:
        """Say whether a server belongs to one of this process's shards."""
        return shard_of(server_id, self.shard_count) in (self.shard_ids or ())

    async def setup_hook(self) -> None:
        """Open the database and load the commands, before connecting."""
        await asyncio.to_thread(self.database.open)
        await self.load_commands()
        # Exactly one process has shard 0.
        if 0 in (self.shard_ids or ()):
            await self._register_commands()
        log.info("Invite the bot to a server: %s", invite_link(self.application_id or 0))

    async def load_commands(self) -> None:
        """Fill the command tree with what the games on offer need."""
        for cog in self._cog_types:
            await self.add_cog(cog(self), override=True)
        self.tree.keep_to(self.declared_for)

    @property
    def declared_for(self) -> Games:
        """The games that the commands must serve. The fullest starter stands for a server's own."""
        custom = {CUSTOM: GAMES["fifth"]} if self.offer.allows_custom else {}
        return {**self.offer.games, **custom}

    async def finish(self, patience: float) -> None:
        """Turn new commands away, and let those in hand finish."""
        self.stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while self.in_hand:  # turning one away takes a reply too
                    await asyncio.wait(self.in_hand)

    async def close(self) -> None:
        """Disconnect from Discord, and then from the database."""
        await super().close()
        await asyncio.to_thread(self.heavy.close)
        await asyncio.to_thread(self.database.close)

    async def _register_commands(self) -> None:
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        fingerprint = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        current = Setting(owner_id=self.application_id or 0, name="commands", value=fingerprint)

        def is_unchanged(store: Transaction) -> bool:
            with store.skipping_unreadable():
                return store.get(Setting, current.owner_id, current.name) == current

        if await self.database.read(is_unchanged) and await self._still_registered():
            return
        await self.tree.sync()
        await self.database.write(current.owner_id, lambda store: store.put(current))
        log.info("Registered %d commands with Discord", len(payload))

    async def _still_registered(self) -> bool:
        """Ask Discord for its commands, which another program with this token may have replaced."""
        try:
            registered = await self.tree.fetch_commands()
        except discord.HTTPException:
            return True
        return {c.name for c in registered} == {c.name for c in self.tree.get_commands()}


Interaction = discord.Interaction[Checkwright]
