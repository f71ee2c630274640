"""`/prep`: a GM's saved checks."""

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import suggest
from bot.cogs.dispatch import write
from bot.cogs.options import slash
from bot.play.table import prep


class Prep(commands.Cog):
    @slash(
        "GM: list your saved checks, or run one",
        name="Which to run; leave out to list them",
        suggesters={"name": suggest.saved},
    )
    async def prep(self, interaction: Interaction, name: str | None = None) -> None:
        await write(interaction, prep.list_or_run, name, private=True)
