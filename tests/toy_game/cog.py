"""`/toy`: the toy game's commands. A real game's would be a module in `bot/cogs/`."""

from typing import Literal

from discord.ext import commands

from bot.cogs import options, shared, suggest
from bot.cogs.finding import InADm
from bot.cogs.options import Option, slash
from bot.play.core import suggestions
from tests.toy_game.rules import TOY, MoveRequest, move_odds

STAT = Option(
    "stat",
    "Nerve, Brawn or Guile",
    field="skill",
    suggester=suggest.fixed(suggestions.of_names(TOY.skills.attributes)),
).required
VISIBILITY = Option("visibility", "Whether players see their results", Literal["open", "blind"])


class Toy(commands.GroupCog, group_name="toy", group_description="Moves in the toy game"):
    @slash("Make a move", STAT, options.MODIFIER, options.BONUS, options.PURPOSE)
    async def move(self, interaction, **typed):
        await shared.make_check(interaction, MoveRequest.typed, **typed)

    @slash("GM: ask for a move", STAT, options.WHO, VISIBILITY, in_a_dm=InADm.FOLLOWS)
    async def call(self, interaction, **typed):
        await shared.start_call(interaction, MoveRequest.typed, **typed)

    @slash(
        "GM: make a move for players in secret",
        STAT,
        options.WHO,
        options.REVEAL,
        in_a_dm=InADm.NEEDS_A_TABLE,
    )
    async def hidden(self, interaction, **typed):
        await shared.start_hidden(interaction, MoveRequest.typed, **typed)

    @slash("See a move's odds", STAT, options.MODIFIER)
    async def odds(self, interaction, **typed):
        await shared.show_odds(interaction, MoveRequest.typed, move_odds, **typed)
