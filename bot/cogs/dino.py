"""`/dino`: Dino-Pirates' commands."""

from typing import Literal

import discord
from discord.ext import commands

from bot.client import Interaction
from bot.cogs import callers, shared
from bot.cogs.dispatch import read_heavy, write
from bot.cogs.options import Visibility, slash
from bot.play.checks import helping, making
from bot.play.groups.call import CallRequest
from bot.play.groups.hidden import HiddenRequest
from bot.play.groups.sides import OpposedRequest
from bot.play.rolls import odds
from rules.dino.odds import dino_odds
from rules.dino.request import DinoRequest
from rules.dino.stunts import parse_stunt
from rules.dino.taking import TakeChoice


class Dino(
    commands.GroupCog, group_name="dino", group_description="Checks in Dino-Pirates of Ninja Island"
):
    @slash(
        "Roll d20 + modifiers against a Difficulty",
        stunt="A second skill that you bring to it",
        stunt_modifier="That skill's bonus, in place of your sheet's",
    )
    async def check(
        self,
        interaction: Interaction,
        skill: str,
        difficulty: str | None = None,
        modifier: str | None = None,
        bonus: str | None = None,
        purpose: str | None = None,
        take: TakeChoice | None = None,
        other_challenges: int | None = None,
        fast: int | None = None,
        style: bool | None = None,
        mishap: int | None = None,
        time: str | None = None,
        stunt: str | None = None,
        stunt_modifier: str | None = None,
        character: str | None = None,
    ) -> None:
        check = DinoRequest.typed(
            skill=skill,
            difficulty=difficulty,
            modifier=modifier,
            bonus=bonus,
            purpose=purpose,
            take=take,
            other_challenges=other_challenges,
            fast=fast,
            style=style,
            mishap=mishap,
            time=time,
            stunt=parse_stunt(stunt, stunt_modifier),
        )
        await shared.typed_check(interaction, check, character)

    @slash(
        "Do two things at once, one of them at +10 Difficulty",
        second_skill="The second task's skill",
        second_difficulty="The second task's Difficulty",
        harder="Which task gets the +10; the second unless you say",
        second_modifier="Your number for the second skill",
        second_time="How long the second task normally takes",
    )
    async def simultaneous(
        self,
        interaction: Interaction,
        skill: str,
        difficulty: str,
        second_skill: str,
        second_difficulty: str,
        harder: Literal["first", "second"] = "second",
        modifier: str | None = None,
        second_modifier: str | None = None,
        time: str | None = None,
        second_time: str | None = None,
        take: TakeChoice | None = None,
        other_challenges: int | None = None,
        fast: int | None = None,
        style: bool | None = None,
        mishap: int | None = None,
        character: str | None = None,
    ) -> None:
        first = DinoRequest.typed(
            skill=skill,
            difficulty=difficulty,
            modifier=modifier,
            time=time,
            take=take,
            harder=harder == "first",
            other_challenges=other_challenges,
            fast=fast,
            style=style,
            mishap=mishap,
        )
        second = DinoRequest.typed(
            skill=second_skill,
            difficulty=second_difficulty,
            modifier=second_modifier,
            time=second_time,
            take=take,
            harder=harder == "second",
        )
        await write(interaction, making.two_at_once, first, second, character)

    @slash(
        "Aid an ally's next check, for +2 or more",
        for_skill="Wait for their next check with this skill",
    )
    async def aid(
        self,
        interaction: Interaction,
        ally: discord.User,
        skill: str,
        modifier: str | None = None,
        bonus: str | None = None,
        take: TakeChoice | None = None,
        for_skill: str | None = None,
        purpose: str | None = None,
        fast: int | None = None,
        style: bool | None = None,
        character: str | None = None,
    ) -> None:
        check = DinoRequest.typed(
            skill=skill,
            modifier=modifier,
            bonus=bonus,
            take=take,
            purpose=purpose,
            fast=fast,
            style=style,
        )
        await write(
            interaction,
            helping.typed_help,
            check,
            callers.person(ally),
            for_skill,
            character,
            private=character is not None,
        )

    @slash("Start a contest, or keep a total such as a disguise")
    async def opposed(
        self,
        interaction: Interaction,
        skill: str,
        versus: str | None = None,
        who: str | None = None,
        side: str | None = None,
        modifier: str | None = None,
        bonus: str | None = None,
        take: TakeChoice | None = None,
        other_challenges: int | None = None,
        fast: int | None = None,
        style: bool | None = None,
        purpose: str | None = None,
        keep: bool | None = None,
        secret: bool | None = None,
        character: str | None = None,
    ) -> None:
        check = DinoRequest.typed(
            skill=skill,
            modifier=modifier,
            bonus=bonus,
            take=take,
            other_challenges=other_challenges,
            fast=fast,
            style=style,
            purpose=purpose,
        )
        request = OpposedRequest.typed(
            versus=versus, who=who, side=side, keep=keep, secret=secret, character=character
        )
        await shared.start_opposed(interaction, check, request)

    @slash(
        "Narrator: ask for a check that players answer with one press",
        pressure="Nobody takes 10 on this check",
        bonus=shared.EVERYONES_BONUS,
    )
    async def call(
        self,
        interaction: Interaction,
        skill: str,
        difficulty: str | None = None,
        who: str | None = None,
        purpose: str | None = None,
        pressure: bool | None = None,
        mishap: int | None = None,
        time: str | None = None,
        max_helpers: int | None = None,
        visibility: Visibility | None = None,
        bonus: str | None = None,
        save: str | None = None,
    ) -> None:
        check = DinoRequest.typed(
            skill=skill,
            difficulty=difficulty,
            purpose=purpose,
            pressure=pressure,
            mishap=mishap,
            time=time,
            bonus=bonus,
        )
        request = CallRequest.typed(who=who, max_helpers=max_helpers, visibility=visibility)
        await shared.start_call(interaction, check, request, save)

    @slash("Narrator: roll for players without their knowing", modifier=shared.EVERYONES_MODIFIER)
    async def hidden(
        self,
        interaction: Interaction,
        skill: str,
        difficulty: str | None = None,
        who: str | None = None,
        modifier: str | None = None,
        bonus: str | None = None,
        reveal: str | None = None,
        against: str | None = None,
        table: str | None = None,
        purpose: str | None = None,
        save: str | None = None,
    ) -> None:
        check = DinoRequest.typed(
            skill=skill, difficulty=difficulty, modifier=modifier, bonus=bonus, purpose=purpose
        )
        request = HiddenRequest.typed(who=who, reveal=reveal, against=against)
        await shared.start_hidden(interaction, check, request, table, save)

    @slash("See a check's exact odds, privately", purpose=shared.PURPOSE_OF_ODDS)
    async def odds(
        self,
        interaction: Interaction,
        difficulty: str,
        skill: str | None = None,
        modifier: str | None = None,
        bonus: str | None = None,
        mishap: int | None = None,
        character: str | None = None,
        purpose: str | None = None,
    ) -> None:
        check = DinoRequest.typed(
            skill=skill,
            difficulty=difficulty,
            modifier=modifier,
            bonus=bonus,
            mishap=mishap,
            purpose=purpose,
        )
        await read_heavy(interaction, odds.forecast, check, character, dino_odds)
