"""`/sheet`: making, changing and moving characters."""

from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.client import Interaction
from bot.cogs import finding, suggest
from bot.cogs.dispatch import download, read, read_heavy, write
from bot.cogs.finding import InADm
from bot.cogs.options import FORMAT, GAME, Option, slash
from bot.cogs.queries import query
from bot.play.characters import party_sheets, sheet_form, sheet_pages, sheet_transfer, sheets
from bot.play.characters.files import limits, reading
from bot.store.questions import AttachedFile
from rules.frozen import replace

NAME = Option("name", "The character's name", suggester=suggest.at_the_table(sheets.suggest_names))
NAME_TO_CHANGE = replace(NAME, suggester=suggest.at_the_table(sheets.suggest_changeable))
NPC = Option("npc", "An NPC, whose sheet only you can see", bool)
ITS_GAME = GAME.saying("Which game, if the name is in more than one")


class Sheet(commands.GroupCog, group_name="sheet", group_description="Your characters"):
    @slash(
        "Create or update a character, and play them here",
        GAME.required,
        NAME_TO_CHANGE.required,
        Option("values", "Skills and numbers: Climb +4, Awareness 2, Str 3"),
        Option(
            "start",
            "RPGmello: symbols that every peril starts with",
            needed_by=lambda game: game.has_symbols,
        ),
        NPC,
        in_a_dm=InADm.FOLLOWS,
    )
    async def set(self, interaction: Interaction, **typed: Any) -> None:
        await write(interaction, sheets.set_sheet, sheets.SheetRequest.typed(**typed))

    @slash(
        "Change a whole sheet in a form, or paste in a stat block",
        NAME_TO_CHANGE.saying(
            "Which character (default: your current one). A new name creates a character"
        ),
        GAME.saying("Which game, for a new character or a name that is in more than one"),
        NPC,
        in_a_dm=InADm.FOLLOWS,
    )
    async def edit(
        self, interaction: Interaction, name: str | None, game: str | None, npc: bool | None
    ) -> None:
        await read(interaction, sheet_form.open_form, name, game, npc)

    @slash(
        "See a sheet",
        NAME.saying("Which character (default: your current one)"),
        ITS_GAME,
        in_a_dm=InADm.FOLLOWS,
    )
    async def show(self, interaction: Interaction, name: str | None, game: str | None) -> None:
        await read(interaction, sheets.show, name, game)

    @slash("List your characters in this server", in_a_dm=InADm.FOLLOWS)
    async def list_(self, interaction: Interaction) -> None:
        await read(interaction, sheet_pages.first_page_of_all)

    @slash("Choose whom you play at this table", NAME.required, ITS_GAME, in_a_dm=InADm.FOLLOWS)
    async def use(self, interaction: Interaction, name: str, game: str | None) -> None:
        await write(interaction, sheets.use, name, game)

    @slash(
        "Rename a character",
        NAME.required,
        Option("new_name", "Their new name").required,
        ITS_GAME,
        in_a_dm=InADm.FOLLOWS,
    )
    async def rename(
        self, interaction: Interaction, name: str, new_name: str, game: str | None
    ) -> None:
        await write(interaction, sheets.rename, name, new_name, game)

    @slash(
        "Take values off a sheet",
        NAME_TO_CHANGE.required,
        Option("values", "The skills or saved rolls to remove, such as: Climb, axe").required,
        ITS_GAME,
        in_a_dm=InADm.FOLLOWS,
    )
    async def unset(
        self, interaction: Interaction, name: str, values: str, game: str | None
    ) -> None:
        await write(interaction, sheets.unset, name, values, game)

    @slash(
        "Delete a character. I send a backup file that you can import again",
        NAME.required,
        ITS_GAME,
        in_a_dm=InADm.FOLLOWS,
    )
    async def delete(self, interaction: Interaction, name: str, game: str | None) -> None:
        await write(interaction, party_sheets.delete_and_offer, name, game)

    @slash(
        "Load characters from a CSV, xlsx, ods or JSON file",
        Option("file", "A name column, and a column for each skill", discord.Attachment).required,
        GAME.saying("Which game, if the file does not say"),
        Option("npc", "Make them all NPCs", bool),
        Option("party", "GM: they are this table's party, for the players to claim", bool),
        in_a_dm=InADm.FOLLOWS,
    )
    async def import_(
        self,
        interaction: Interaction,
        file: AttachedFile,
        game: str | None,
        npc: bool | None,
        party: bool | None,
    ) -> None:
        store = party_sheets.import_party if party else sheet_transfer.import_sheets
        heavy, user = interaction.client.heavy, interaction.user.id
        with heavy.admitting(user):
            limits.check_bytes(file.size)
            data = await download(interaction, file)
            caller = await finding.caller_for(interaction)
            games = await query(interaction, caller, lambda ctx: ctx.games)
            read_file = partial(reading.read_file, data, game, npc, games)
            imported, notes = await heavy.run(user, read_file)
            await write(interaction, store, imported, notes)

    @slash(
        "Get your characters as a file",
        replace(FORMAT, default="csv"),
        NAME.saying("Only this character"),
        GAME.saying("Only this game"),
        in_a_dm=InADm.FOLLOWS,
    )
    async def export(
        self, interaction: Interaction, format: str, name: str | None, game: str | None
    ) -> None:
        await read_heavy(interaction, sheet_transfer.export_sheets, format, name, game)
