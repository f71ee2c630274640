"""`/prep`: a GM's saved checks."""

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import suggest
from bot.cogs.dispatch import write
from bot.cogs.finding import InADm
from bot.cogs.options import Option, slash
from bot.play.table import prep


class Prep(commands.Cog):
    @slash(
        "GM: list your saved checks, or run one",
        Option(
            "name",
            "Which to run; leave out to list them",
            suggester=suggest.at_the_table(prep.suggest),
        ),
        in_a_dm=InADm.FOLLOWS,
    )
    async def prep(self, interaction: Interaction, name: str | None) -> None:
        await write(interaction, prep.list_or_run, name)
