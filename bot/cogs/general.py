"""`/roll`, `/help` and `/privacy`"""

from typing import Literal

from discord.ext import commands

from bot.client import Interaction
from bot.cogs.guard import responder
from bot.cogs.options import slash
from bot.cogs.road import play
from bot.play import free_rolls, privacy
from bot.ui.manual import draw_topic
from rules.expression import parse_expression


class General(commands.Cog):
    @slash(
        "Roll any dice, such as damage",
        dice="Such as 2d6+3, d%, 4d6kh3 or 1d10!",
        purpose="What it is for",
        private="Only you see it",
    )
    async def roll(
        self, interaction: Interaction, dice: str, purpose: str | None = None, private: bool = False
    ) -> None:
        expression = parse_expression(dice).retyped(purpose=purpose)
        await play(interaction, free_rolls.free_roll, expression, private, private=private)

    @slash("How to start, and each game's rules", topic="What to read about")
    async def help(self, interaction: Interaction, topic: str = "start") -> None:
        await responder(interaction).send(draw_topic(topic))


class Privacy(commands.GroupCog, group_name="privacy", group_description="Your DMs and your data"):
    @slash("Allow or stop secrets by DM", setting="Allow them, or stop them")
    async def dms(self, interaction: Interaction, setting: Literal["allow", "stop"]) -> None:
        await play(interaction, privacy.set_dms, setting == "allow", private=True)

    @slash("Erase your sheets and your name, after confirming")
    async def forget(self, interaction: Interaction) -> None:
        await play(interaction, privacy.ask_to_forget, private=True)
