"""`/log`: the table's rolls."""

from dataclasses import replace
from functools import partial

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import suggest
from bot.cogs.dispatch import read, read_heavy, write
from bot.cogs.options import FORMAT, Option, slash
from bot.play.log import export, pages, revealing, stats, voiding

ROLLER = Option(
    "who", "Only this player or character", suggester=suggest.at_the_table(pages.suggest_rollers)
)
ENTRY = Option(
    "entry",
    "Pick it from the suggestions, or give its # from /log show",
    suggester=suggest.at_the_table(pages.suggest_rolls),
).required
SECRET_ENTRY = replace(
    ENTRY, suggester=suggest.at_the_table(partial(pages.suggest_rolls, only_secrets=True))
)


class Log(commands.GroupCog, group_name="log", group_description="This table's rolls"):
    @slash("See the rolls, and the secrets that you were told", ROLLER)
    async def show(self, interaction: Interaction, who: str | None) -> None:
        await read(interaction, pages.show, who)

    @slash("Get the log as a file", replace(FORMAT, default="json"))
    async def export(self, interaction: Interaction, format: str) -> None:
        await read_heavy(interaction, export.export, format, interaction.filesize_limit)

    @slash("See how the dice have fallen, and whether that is unusual", ROLLER)
    async def stats(self, interaction: Interaction, who: str | None) -> None:
        await read_heavy(interaction, stats.stats, who)

    @slash("Show the table a secret or private roll, after confirming", SECRET_ENTRY)
    async def reveal(self, interaction: Interaction, entry: str) -> None:
        await write(interaction, revealing.ask_about_entry, entry, private=True)

    @slash("GM: strike out a mistaken roll", ENTRY)
    async def void(self, interaction: Interaction, entry: str) -> None:
        # The reply is usually public, but voiding a hidden check must not show even a "thinking".
        await write(interaction, voiding.void, entry, private=True)
