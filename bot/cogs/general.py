"""`/r`, `/me`, `/roll`, `/help` and `/privacy`: the commands that belong to no one game."""

from typing import Literal

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import callers, finding, suggest
from bot.cogs.access import Access
from bot.cogs.dispatch import read, write
from bot.cogs.guard import responder
from bot.cogs.manual import draw_topic
from bot.cogs.options import slash
from bot.cogs.queries import query
from bot.play.characters import which_game
from bot.play.checks import my_character, one_line
from bot.play.rolls import free_rolls
from bot.play.table import privacy, waiting_elsewhere
from bot.store.engine import Unavailable
from rules.errors import Refusal


class General(commands.Cog):
    @slash(
        "Roll anything from one line",
        text="Such as: climb 10 for the sea wall, or 2d6+3 fire",
        suggesters={"text": suggest.line},
    )
    async def r(self, interaction: Interaction, text: str) -> None:
        # It may turn out to be blind. A public "thinking" would then show a number that was taken.
        await write(interaction, one_line.roll, text, private="take" in text.lower())

    @slash("Your character's panel: roll skills, answer open rolls, change counters")
    async def me(self, interaction: Interaction, character: str | None = None) -> None:
        here = callers.caller_of(interaction)
        if not here.place.direct:
            await read(interaction, my_character.show, character)
            return
        wait = responder(interaction).wait
        tables = await wait(query(interaction, here, waiting_elsewhere.tables_that_wait))
        visible = await wait(Access(interaction).visible_among(tables))
        try:
            caller = await finding.caller_for(interaction)
        except Refusal:
            if character:
                raise
            caller = here  # a GM who has lost one table may still play at others
        await read(interaction, waiting_elsewhere.show, character, visible, caller=caller)

    @slash(
        "Roll any dice, such as damage",
        dice="Such as 2d6+3, d%, 4d6kh3 or 1d10!",
        purpose="What it is for",
        private="Only you see it",
    )
    async def roll(
        self, interaction: Interaction, dice: str, purpose: str | None = None, private: bool = False
    ) -> None:
        request = free_rolls.FreeRollRequest.typed(dice=dice, purpose=purpose, private=private)
        await write(interaction, free_rolls.free_roll, request, private=private)

    @slash("How to start, and each game's rules", topic="What to read about")
    async def help(self, interaction: Interaction, topic: str = "start") -> None:
        finding_game = query(interaction, callers.caller_of(interaction), which_game.game_in_play)
        try:
            game = await responder(interaction).wait(finding_game)
        except Unavailable:
            game = None  # the manual needs no database
        await responder(interaction).send(draw_topic(topic, game))


class Privacy(commands.GroupCog, group_name="privacy", group_description="Your DMs and your data"):
    @slash("Allow or stop secrets by DM", setting="Allow them, or stop them")
    async def dms(self, interaction: Interaction, setting: Literal["allow", "stop"]) -> None:
        await write(interaction, privacy.set_dms, setting == "allow", private=True)

    @slash("Erase your sheets and your name, after confirming")
    async def forget(self, interaction: Interaction) -> None:
        await write(interaction, privacy.ask_to_forget, private=True)
