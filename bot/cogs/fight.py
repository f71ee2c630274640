"""`/fight`: the tracker of turns and wounds. Attacks are lines of `/r`."""

from discord.ext import commands

from bot.client import Interaction
from bot.cogs.dispatch import write
from bot.cogs.finding import InADm
from bot.cogs.options import WHO, slash
from bot.play.fights import tracker


class Fight(commands.Cog):
    @slash(
        "GM: start a fight or add to it, or post its board again",
        WHO.saying("Who comes in, such as: everyone, ninja x3, Raptor"),
        in_a_dm=InADm.FOLLOWS,
        needed_by=lambda game: game.fighting,
    )
    async def fight(self, interaction: Interaction, who: str | None) -> None:
        await write(interaction, tracker.start_or_add, who)
