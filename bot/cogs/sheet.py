"""`/sheet`: making, changing and moving characters."""

from functools import partial

import discord
from discord.ext import commands

from bot.client import Interaction
from bot.cogs.dispatch import read, read_heavy, write
from bot.cogs.guard import responder
from bot.cogs.options import FileFormat, slash
from bot.play.characters import party_sheets, sheet_form, sheet_pages, sheet_transfer, sheets
from bot.play.characters.files import limits, reading
from bot.ui.responder import DELIVERY_ERRORS
from rules.errors import Refusal

IF_AMBIGUOUS = "Which game, if the name is in more than one"


async def _download(file: discord.Attachment) -> bytes:
    limits.check_bytes(file.size)
    try:
        return await file.read()
    except DELIVERY_ERRORS:
        raise Refusal("Discord would not give me that file. Attach it again.") from None


class Sheet(commands.GroupCog, group_name="sheet", group_description="Your characters"):
    @slash(
        "Create or update a character, and play them here",
        values="Skills and numbers: Climb +4, Awareness 2, Str 3",
        start="RPGmello: symbols that every peril starts with",
    )
    async def set(
        self,
        interaction: Interaction,
        game: str,
        name: str,
        values: str | None = None,
        start: str | None = None,
        npc: bool | None = None,
    ) -> None:
        request = sheets.SheetRequest.typed(
            game=game, name=name, values=values, start=start, npc=npc
        )
        await write(interaction, sheets.set_sheet, request, private=True)

    @slash(
        "Change a whole sheet in a form, or paste in a stat block",
        name="Whose; the one that you play here if left out. A new name makes a character",
        game="Which game, for a new character or a name that is in more than one",
    )
    async def edit(
        self, interaction: Interaction, name: str | None = None, game: str | None = None
    ) -> None:
        await read(interaction, sheet_form.open_form, name, game)

    @slash("See a sheet", name="Whose; the one that you play here if left out", game=IF_AMBIGUOUS)
    async def show(
        self, interaction: Interaction, name: str | None = None, game: str | None = None
    ) -> None:
        await read(interaction, sheets.show, name, game)

    @slash("List your characters in this server")
    async def list_(self, interaction: Interaction) -> None:
        await read(interaction, sheet_pages.first_page_of_all)

    @slash("Choose whom you play at this table", game=IF_AMBIGUOUS)
    async def use(self, interaction: Interaction, name: str, game: str | None = None) -> None:
        await write(interaction, sheets.use, name, game, private=True)

    @slash("Rename a character", new_name="Their new name", game=IF_AMBIGUOUS)
    async def rename(
        self, interaction: Interaction, name: str, new_name: str, game: str | None = None
    ) -> None:
        await write(interaction, sheets.rename, name, new_name, game, private=True)

    @slash("Take values off a sheet", values="The skills, or start: Climb, Swim", game=IF_AMBIGUOUS)
    async def unset(
        self, interaction: Interaction, name: str, values: str, game: str | None = None
    ) -> None:
        await write(interaction, sheets.unset, name, values, game, private=True)

    @slash("Delete a character; you get a copy to undo it with", game=IF_AMBIGUOUS)
    async def delete(self, interaction: Interaction, name: str, game: str | None = None) -> None:
        await write(interaction, party_sheets.delete_and_offer, name, game, private=True)

    @slash(
        "Load characters from a CSV, xlsx, ods or JSON file",
        file="A name column, and a column for each skill",
        game="Which game, if the file does not say",
        npc="Make them all NPCs",
        party="GM: they are this table's party, for the players to claim",
        suggesters={"party": None},
    )
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        game: str | None = None,
        npc: bool | None = None,
        party: bool = False,
    ) -> None:
        store = party_sheets.import_party if party else sheet_transfer.import_sheets
        wait = responder(interaction).wait
        heavy, user = interaction.client.heavy, interaction.user.id
        with heavy.admitting(user):
            data = await wait(_download(file))
            read_file = partial(reading.read_file, data, game, npc)
            imported, notes = await wait(heavy.run(user, read_file))
            await write(interaction, store, imported, notes, private=True)

    @slash("Get your characters as a file", name="Only this character", game="Only this game")
    async def export(
        self,
        interaction: Interaction,
        format: FileFormat = "csv",
        name: str | None = None,
        game: str | None = None,
    ) -> None:
        await read_heavy(interaction, sheet_transfer.export_sheets, format, name, game)
