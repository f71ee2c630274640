"""`/rise`: Rise's commands."""

from functools import partial
from typing import Any

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import options, shared, suggest
from bot.cogs.finding import InADm
from bot.cogs.options import Option, slash
from bot.play.core.suggestions import Suggestion
from rules.rise.check import Kind
from rules.rise.dv import NAMED_DVS
from rules.rise.odds import parse_helpers, rise_odds
from rules.rise.request import RiseRequest

DV = Option(
    "dv",
    "A number, or a name from Easy to Impossible",
    field="difficulty",
    suggester=suggest.fixed([Suggestion(named.name, named.label) for named in NAMED_DVS]),
)
KIND = Option("kind", "An action can be retried; information gets one try", Kind)
FREE_ACTION = Option("free_action", "A free action: once a round for each purpose", bool)


class Rise(commands.GroupCog, group_name="rise", group_description="Checks in Rise"):
    @slash(
        "Roll d10 + modifier against a DV",
        options.SKILL.required,
        DV,
        options.MODIFIER,
        options.BONUS,
        options.PURPOSE,
        KIND,
        FREE_ACTION,
        options.TIME.saying("How long it takes, if a high roll may speed it up: 10 min"),
        options.CHARACTER,
        in_a_dm=InADm.FOLLOWS_FOR_OTHERS,
    )
    async def check(self, interaction: Interaction, **typed: Any) -> None:
        await shared.make_check(interaction, RiseRequest.typed, **typed)

    @slash(
        "Help an ally's next check, for +2",
        options.ALLY,
        options.SKILL.required,
        DV.saying("The DV of your ally's check. Your own DV is 5 lower"),
        options.MODIFIER,
        options.BONUS,
        options.PURPOSE,
        KIND,
        FREE_ACTION,
        options.CHARACTER,
        in_a_dm=InADm.FOLLOWS_FOR_OTHERS,
    )
    async def help(self, interaction: Interaction, **typed: Any) -> None:
        await shared.give_help(interaction, RiseRequest.typed, **typed)

    opposed = shared.opposed_command(RiseRequest.typed, [FREE_ACTION])

    call = shared.call_command(
        RiseRequest.typed, [DV], [KIND, FREE_ACTION, options.TIME, options.MAX_HELPERS]
    )

    hidden = shared.hidden_command(RiseRequest.typed, [DV], [options.AGAINST])

    @slash(
        "See a check's exact odds, privately",
        DV.required,
        options.SKILL,
        options.MODIFIER,
        options.BONUS,
        Option("helpers", "The helpers' modifiers, such as: +2, +4", default=""),
        options.CHARACTER,
        options.PURPOSE_OF_ODDS,
    )
    async def odds(self, interaction: Interaction, helpers: str, **typed: Any) -> None:
        with_helpers = partial(rise_odds, helpers=parse_helpers(helpers))
        await shared.show_odds(interaction, RiseRequest.typed, with_helpers, **typed)
