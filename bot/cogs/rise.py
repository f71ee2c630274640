"""`/rise`: Rise's commands."""

from functools import partial

import discord
from discord.ext import commands

from bot.client import Interaction
from bot.cogs import callers, shared
from bot.cogs.dispatch import read_heavy, write
from bot.cogs.options import Visibility, slash
from bot.play.checks import helping
from bot.play.groups.call import CallRequest
from bot.play.groups.hidden import HiddenRequest
from bot.play.groups.sides import OpposedRequest
from bot.play.rolls import odds
from rules.rise.check import Kind
from rules.rise.odds import parse_helpers, rise_odds
from rules.rise.request import RiseRequest


class Rise(commands.GroupCog, group_name="rise", group_description="Checks in Rise"):
    @slash(
        "Roll d10 + modifier against a DV",
        time="How long it takes, if a high roll may speed it up: 10 min",
    )
    async def check(
        self,
        interaction: Interaction,
        skill: str,
        dv: str | None = None,
        modifier: str | None = None,
        bonus: str | None = None,
        purpose: str | None = None,
        kind: Kind | None = None,
        free_action: bool | None = None,
        time: str | None = None,
        character: str | None = None,
    ) -> None:
        check = RiseRequest.typed(
            skill=skill,
            difficulty=dv,
            modifier=modifier,
            bonus=bonus,
            purpose=purpose,
            kind=kind,
            free_action=free_action,
            time=time,
        )
        await shared.typed_check(interaction, check, character)

    @slash(
        "Help an ally's next check, for +2",
        dv="The DV of your ally's check; you roll against 5 less",
    )
    async def help(
        self,
        interaction: Interaction,
        ally: discord.User,
        skill: str,
        dv: str | None = None,
        modifier: str | None = None,
        bonus: str | None = None,
        purpose: str | None = None,
        kind: Kind | None = None,
        free_action: bool | None = None,
        character: str | None = None,
    ) -> None:
        check = RiseRequest.typed(
            skill=skill,
            difficulty=dv,
            modifier=modifier,
            bonus=bonus,
            purpose=purpose,
            kind=kind,
            free_action=free_action,
        )
        await write(
            interaction,
            helping.typed_help,
            check,
            callers.person(ally),
            None,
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
        purpose: str | None = None,
        free_action: bool | None = None,
        keep: bool | None = None,
        secret: bool | None = None,
        character: str | None = None,
    ) -> None:
        check = RiseRequest.typed(
            skill=skill, modifier=modifier, bonus=bonus, purpose=purpose, free_action=free_action
        )
        request = OpposedRequest.typed(
            versus=versus, who=who, side=side, keep=keep, secret=secret, character=character
        )
        await shared.start_opposed(interaction, check, request)

    @slash("GM: ask for a check that players answer with one press", bonus=shared.EVERYONES_BONUS)
    async def call(
        self,
        interaction: Interaction,
        skill: str,
        dv: str | None = None,
        who: str | None = None,
        purpose: str | None = None,
        kind: Kind | None = None,
        free_action: bool | None = None,
        time: str | None = None,
        max_helpers: int | None = None,
        visibility: Visibility | None = None,
        bonus: str | None = None,
        save: str | None = None,
    ) -> None:
        check = RiseRequest.typed(
            skill=skill,
            difficulty=dv,
            purpose=purpose,
            kind=kind,
            free_action=free_action,
            time=time,
            bonus=bonus,
        )
        request = CallRequest.typed(who=who, max_helpers=max_helpers, visibility=visibility)
        await shared.start_call(interaction, check, request, save)

    @slash("GM: roll for players without their knowing", modifier=shared.EVERYONES_MODIFIER)
    async def hidden(
        self,
        interaction: Interaction,
        skill: str,
        dv: str | None = None,
        who: str | None = None,
        modifier: str | None = None,
        bonus: str | None = None,
        reveal: str | None = None,
        against: str | None = None,
        table: str | None = None,
        purpose: str | None = None,
        save: str | None = None,
    ) -> None:
        check = RiseRequest.typed(
            skill=skill, difficulty=dv, modifier=modifier, bonus=bonus, purpose=purpose
        )
        request = HiddenRequest.typed(who=who, reveal=reveal, against=against)
        await shared.start_hidden(interaction, check, request, table, save)

    @slash(
        "See a check's exact odds, privately",
        helpers="The helpers' modifiers, such as: +2, +4",
        purpose=shared.PURPOSE_OF_ODDS,
    )
    async def odds(
        self,
        interaction: Interaction,
        dv: str,
        skill: str | None = None,
        modifier: str | None = None,
        bonus: str | None = None,
        helpers: str | None = None,
        character: str | None = None,
        purpose: str | None = None,
    ) -> None:
        check = RiseRequest.typed(
            skill=skill, difficulty=dv, modifier=modifier, bonus=bonus, purpose=purpose
        )
        with_helpers = partial(rise_odds, helpers=parse_helpers(helpers or ""))
        await read_heavy(interaction, odds.forecast, check, character, with_helpers)
