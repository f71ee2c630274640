"""`/dino`: Dino-Pirates' commands."""

from typing import Any, Literal

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import options, shared, suggest
from bot.cogs.dispatch import write
from bot.cogs.finding import InADm
from bot.cogs.options import Option, slash
from bot.play.checks import making
from rules.dino.odds import dino_odds
from rules.dino.request import DinoRequest
from rules.dino.stunts import parse_stunt
from rules.dino.taking import TakeChoice

DIFFICULTY = Option("difficulty", "The total to meet, such as 15")
TAKE = Option("take", "Take 5, 10 or 20, or insist on rolling", TakeChoice)
CHALLENGES = Option(
    "other_challenges",
    "Other challenges, besides Fast Task and Done With Style; each adds 5 to the Difficulty",
    int,
)
FAST = Option("fast", "How many Fast Tasks; +5 Difficulty each", int)
STYLE = Option("style", "Done With Style: +5 Difficulty, for +2 on an interaction", bool)
PRESSURE = Option("pressure", "Nobody takes 10 on this check", bool)
MISHAP = Option("mishap", "Failing by this much is a mishap; 1 for any failure, 0 for none", int)


class Dino(
    commands.GroupCog, group_name="dino", group_description="Checks in Dino-Pirates of Ninja Island"
):
    @slash(
        "Roll d20 + modifiers against a Difficulty",
        options.SKILL.required,
        DIFFICULTY,
        options.MODIFIER,
        options.BONUS,
        options.PURPOSE,
        TAKE,
        CHALLENGES,
        FAST,
        STYLE,
        MISHAP,
        options.TIME,
        Option("stunt", "A second skill that supports this check", suggester=suggest.skill),
        Option("stunt_modifier", "That skill's bonus, in place of your sheet's"),
        options.CHARACTER,
        in_a_dm=InADm.FOLLOWS_FOR_OTHERS,
    )
    async def check(
        self, interaction: Interaction, stunt: str | None, stunt_modifier: str | None, **typed: Any
    ) -> None:
        typed["stunt"] = parse_stunt(stunt, stunt_modifier)
        await shared.make_check(interaction, DinoRequest.typed, **typed)

    @slash(
        "Do two things at once, one of them at +10 Difficulty",
        options.SKILL.required,
        DIFFICULTY.required,
        Option("second_skill", "The second task's skill", suggester=suggest.skill).required,
        Option("second_difficulty", "The second task's Difficulty").required,
        Option(
            "harder",
            "Which task gets the +10; the second unless you say",
            Literal["first", "second"],
            default="second",
        ),
        options.MODIFIER,
        Option("second_modifier", "Your number for the second skill"),
        options.TIME,
        Option("second_time", "How long the second task normally takes"),
        TAKE,
        CHALLENGES,
        FAST,
        STYLE,
        MISHAP,
        options.CHARACTER,
        in_a_dm=InADm.FOLLOWS_FOR_OTHERS,
    )
    async def simultaneous(
        self, interaction: Interaction, harder: str, character: str | None, **typed: Any
    ) -> None:
        each_has = ("skill", "difficulty", "modifier", "time")
        of_second = {name: typed.pop(f"second_{name}") for name in each_has}
        first = DinoRequest.typed(harder=harder == "first", **typed)
        second = DinoRequest.typed(harder=harder == "second", take=typed["take"], **of_second)
        await write(interaction, making.two_at_once, first, second, character)

    @slash(
        "Aid an ally's next check, for +2 or more",
        options.ALLY,
        options.SKILL.required,
        options.MODIFIER,
        options.BONUS,
        TAKE,
        Option(
            "for_skill",
            "Apply your help only to their next check with this skill",
            suggester=suggest.skill,
        ),
        options.PURPOSE,
        FAST,
        STYLE,
        options.CHARACTER,
        in_a_dm=InADm.FOLLOWS_FOR_OTHERS,
    )
    async def aid(self, interaction: Interaction, **typed: Any) -> None:
        await shared.give_help(interaction, DinoRequest.typed, **typed)

    opposed = shared.opposed_command(DinoRequest.typed, [TAKE, CHALLENGES, FAST, STYLE])

    call = shared.call_command(
        DinoRequest.typed, [DIFFICULTY], [PRESSURE, MISHAP, options.TIME, options.MAX_HELPERS]
    )

    hidden = shared.hidden_command(DinoRequest.typed, [DIFFICULTY], [options.AGAINST])

    @slash(
        "See a check's exact odds, privately",
        DIFFICULTY.required,
        options.SKILL,
        options.MODIFIER,
        options.BONUS,
        MISHAP,
        options.CHARACTER,
        options.PURPOSE_OF_ODDS,
    )
    async def odds(self, interaction: Interaction, **typed: Any) -> None:
        await shared.show_odds(interaction, DinoRequest.typed, dino_odds, **typed)
