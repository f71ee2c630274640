"""`/log`: the table's rolls."""

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import suggest
from bot.cogs.dispatch import read, read_heavy, write
from bot.cogs.options import FileFormat, slash
from bot.play.log import export, pages, revealing, stats, voiding

ONE_ROLLER = "Only this player or character"
WHICH_ROLL = "Pick it from the suggestions, or give its # from /log show"


class Log(commands.GroupCog, group_name="log", group_description="This table's rolls"):
    @slash(
        "See the rolls, and the secrets that you were told",
        who=ONE_ROLLER,
        suggesters={"who": suggest.roller},
    )
    async def show(self, interaction: Interaction, who: str | None = None) -> None:
        await read(interaction, pages.show, who)

    @slash("Get the log as a file")
    async def export(self, interaction: Interaction, format: FileFormat = "json") -> None:
        await read_heavy(interaction, export.export, format, interaction.filesize_limit)

    @slash(
        "See how the dice have fallen, and whether that is unusual",
        who=ONE_ROLLER,
        suggesters={"who": suggest.roller},
    )
    async def stats(self, interaction: Interaction, who: str | None = None) -> None:
        await read_heavy(interaction, stats.stats, who)

    @slash(
        "Show the table a secret or private roll, after confirming",
        entry=WHICH_ROLL,
        suggesters={"entry": suggest.secret_entry},
    )
    async def reveal(self, interaction: Interaction, entry: str) -> None:
        await write(interaction, revealing.ask_about_entry, entry, private=True)

    @slash(
        "GM: strike out a mistaken roll",
        entry=WHICH_ROLL,
    )
    async def void(self, interaction: Interaction, entry: str) -> None:
        # The reply is usually public, but voiding a hidden check must not show even a "thinking".
        await write(interaction, voiding.void, entry, private=True)
