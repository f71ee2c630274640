"""`/game`: the games that a server can play, and those that it adds from files."""

from functools import partial

import discord
from discord.ext import commands

from bot.client import Interaction
from bot.cogs import finding, suggest
from bot.cogs.dispatch import download, read_heavy, write
from bot.cogs.finding import InADm
from bot.cogs.options import Option, slash
from bot.cogs.queries import query
from bot.play.table import game_files
from bot.store.questions import AttachedFile
from rules.errors import Refusal
from rules.from_file import reading


class Game(commands.GroupCog, group_name="game", group_description="This server's games"):
    @slash(
        "List the games, or see one game's rules, odds and file",
        Option("name", "Which game", suggester=suggest.game),
        in_a_dm=InADm.FOLLOWS,
    )
    async def show(self, interaction: Interaction, name: str | None) -> None:
        await read_heavy(interaction, game_files.show, name)

    @slash(
        "GM: add a game from a TOML file, or replace one",
        Option("file", "The game's file; leave it out to paste the text", discord.Attachment),
        in_a_dm=InADm.FOLLOWS,
    )
    async def add(self, interaction: Interaction, file: AttachedFile | None) -> None:
        gm, heavy = await finding.caller_for(interaction), interaction.client.heavy
        await query(interaction, gm, game_files.require_may_add)
        if file:
            reading.require_small(file.size)
            text = reading.text_of(await download(interaction, file))
        else:
            text = await query(interaction, gm, game_files.pasted_text)
        try:
            with heavy.admitting(gm.user):
                game = await heavy.run(gm.user, partial(reading.read_game, text))
            await query(interaction, gm, game_files.require_room_for, game)
        except Refusal as refusal:
            raise refusal if file else game_files.offer_to_edit(refusal, text) from None
        await write(interaction, game_files.add, game)

    @slash(
        "Remove a game that this server added",
        Option(
            "name", "Which game", suggester=suggest.at_the_table(game_files.suggest_own)
        ).required,
        in_a_dm=InADm.FOLLOWS,
    )
    async def remove(self, interaction: Interaction, name: str) -> None:
        await write(interaction, game_files.remove, name)
