"""`/log`: the table's rolls."""

from functools import partial

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import suggest
from bot.cogs.dispatch import read, read_heavy, write
from bot.cogs.finding import InADm
from bot.cogs.options import FORMAT, Option, slash
from bot.play.log import export, pages, revealing, stats, voiding
from rules.frozen import replace

ROLLER = Option(
    "who", "Only this player or character", suggester=suggest.at_the_table(pages.suggest_rollers)
)
ENTRY = Option(
    "entry",
    "Which roll: pick a suggestion, or type its # from /log show",
    suggester=suggest.at_the_table(pages.suggest_rolls),
).required
SECRET_ENTRY = replace(
    ENTRY, suggester=suggest.at_the_table(partial(pages.suggest_rolls, only_secrets=True))
)


class Log(commands.GroupCog, group_name="log", group_description="This table's rolls"):
    @slash("See the rolls, and the secrets that you were told", ROLLER, in_a_dm=InADm.FOLLOWS)
    async def show(self, interaction: Interaction, who: str | None) -> None:
        await read(interaction, pages.show, who)

    @slash("Get the log as a file", replace(FORMAT, default="json"), in_a_dm=InADm.FOLLOWS)
    async def export(self, interaction: Interaction, format: str) -> None:
        await read_heavy(interaction, export.export, format, interaction.filesize_limit)

    @slash(
        "See how the dice have fallen, and whether that is unusual", ROLLER, in_a_dm=InADm.FOLLOWS
    )
    async def stats(self, interaction: Interaction, who: str | None) -> None:
        await read_heavy(interaction, stats.stats, who)

    @slash(
        "Show the table a secret or private roll, after confirming",
        SECRET_ENTRY,
        in_a_dm=InADm.FOLLOWS,
    )
    async def reveal(self, interaction: Interaction, entry: str) -> None:
        await write(interaction, revealing.reveal_entry, entry)

    @slash("GM: strike out a mistaken roll", ENTRY, in_a_dm=InADm.FOLLOWS)
    async def void(self, interaction: Interaction, entry: str) -> None:
        await write(interaction, voiding.void, entry)
