"""`/fight`: the tracker of turns and wounds. Attacks are lines of `/r`."""

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import suggest
from bot.cogs.dispatch import write
from bot.cogs.finding import InADm
from bot.cogs.options import WHO, Option, slash
from bot.play.fights import tracker


class Fight(commands.Cog):
    @slash(
        "GM: start a fight or change who is in it, or post its board again",
        WHO.saying("Who comes in, such as: everyone, ninja x3, Raptor"),
        Option("allies", "NPCs who fight on the heroes' side", suggester=suggest.who),
        Option("remove", "Who leaves the fight, such as: ninja 2", suggester=suggest.who),
        Option(
            "initiative",
            "Set initiative by hand, such as: Bruno 25, ninjas 12",
            needed_by=lambda game: game.fighting and game.fighting.initiative(),
        ),
        in_a_dm=InADm.FOLLOWS,
        needed_by=lambda game: game.fighting,
    )
    async def fight(self, interaction: Interaction, **options: str | None) -> None:
        await write(interaction, tracker.start_or_change, tracker.FightRequest.typed(**options))
