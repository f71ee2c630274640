"""`/mello`: RPGmello's commands."""

from functools import partial
from typing import Any

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import shared
from bot.cogs.dispatch import read_heavy, write
from bot.cogs.options import Visibility, slash
from bot.play.groups import party as party_checks
from bot.play.groups.call import CallRequest
from bot.play.groups.hidden import HiddenRequest
from bot.play.rolls import odds
from rules.errors import Refusal
from rules.mello.odds import check_odds, peril_odds
from rules.mello.request import MelloRequest, PartyRequest, PerilRequest, SymbolRollRequest
from rules.request import CheckRequest
from rules.symbols import parse_symbols

PERIL_INSTEAD = "Symbols to match in place of a target, which makes it a peril"


def _check_or_peril(target: str | None, symbols: str | None, **typed: object) -> CheckRequest[Any]:
    if symbols is None:
        return MelloRequest.typed(difficulty=target, **typed)
    if target is not None:
        raise Refusal("Give a target for a skill check, or symbols for a peril, but not both.")
    return PerilRequest.typed(symbols=symbols, **typed)


class Mello(commands.GroupCog, group_name="mello", group_description="Checks in RPGmello"):
    @slash("Roll 2d6 + points against a target", burn="How many cards you burn, for +1 each")
    async def check(
        self,
        interaction: Interaction,
        skill: str,
        target: str | None = None,
        modifier: str | None = None,
        bonus: str | None = None,
        burn: int | None = None,
        purpose: str | None = None,
        character: str | None = None,
    ) -> None:
        check = MelloRequest.typed(
            skill=skill,
            difficulty=target,
            modifier=modifier,
            bonus=bonus,
            burn=burn,
            purpose=purpose,
        )
        await shared.typed_check(interaction, check, character)

    @slash("Roll symbol dice to match a peril", bonus="Dice gained or lost, such as +2 or -1")
    async def peril(
        self,
        interaction: Interaction,
        stat: str,
        symbols: str,
        dice: int | None = None,
        bonus: str | None = None,
        burn: str | None = None,
        start: str | None = None,
        explode: int | None = None,
        purpose: str | None = None,
        character: str | None = None,
    ) -> None:
        peril = PerilRequest.typed(
            skill=stat,
            symbols=symbols,
            modifier=dice,
            bonus=bonus,
            burn=burn,
            start=start,
            explode=explode,
            purpose=purpose,
        )
        await shared.typed_check(interaction, peril, character)

    @slash("Roll symbol dice with nothing to match, as in a fight", dice="How many dice")
    async def roll(
        self,
        interaction: Interaction,
        dice: int | None = None,
        stat: str | None = None,
        burn: str | None = None,
        explode: int | None = None,
        purpose: str | None = None,
        character: str | None = None,
    ) -> None:
        roll = SymbolRollRequest.typed(
            skill=stat, modifier=dice, burn=burn, explode=explode, purpose=purpose
        )
        await shared.typed_check(interaction, roll, character)

    @slash(
        "Ask the party to match symbols between them",
        stat="The stat that all roll; leave out to let each choose",
        bonus=shared.EVERYONES_BONUS,
    )
    async def party(
        self,
        interaction: Interaction,
        symbols: str,
        stat: str | None = None,
        who: str | None = None,
        purpose: str | None = None,
        bonus: str | None = None,
    ) -> None:
        peril = PartyRequest.typed(skill=stat, symbols=symbols, purpose=purpose, bonus=bonus)
        await write(interaction, party_checks.start, peril, who)

    @slash(
        "GM: ask for a check or peril that players answer with one press",
        symbols=PERIL_INSTEAD,
        bonus=shared.EVERYONES_BONUS,
    )
    async def call(
        self,
        interaction: Interaction,
        skill: str,
        target: str | None = None,
        symbols: str | None = None,
        who: str | None = None,
        purpose: str | None = None,
        visibility: Visibility | None = None,
        bonus: str | None = None,
        save: str | None = None,
    ) -> None:
        check = _check_or_peril(target, symbols, skill=skill, purpose=purpose, bonus=bonus)
        request = CallRequest.typed(who=who, visibility=visibility)
        await shared.start_call(interaction, check, request, save)

    @slash(
        "GM: roll for players without their knowing",
        symbols=PERIL_INSTEAD,
        modifier=shared.EVERYONES_MODIFIER,
    )
    async def hidden(
        self,
        interaction: Interaction,
        skill: str,
        target: str | None = None,
        symbols: str | None = None,
        who: str | None = None,
        modifier: str | None = None,
        bonus: str | None = None,
        reveal: str | None = None,
        table: str | None = None,
        purpose: str | None = None,
        save: str | None = None,
    ) -> None:
        check = _check_or_peril(
            target, symbols, skill=skill, modifier=modifier, bonus=bonus, purpose=purpose
        )
        request = HiddenRequest.typed(who=who, reveal=reveal)
        await shared.start_hidden(interaction, check, request, table, save)

    @slash(
        "Add your dice to an open party check",
        party="Which party check, if several are open",
        bonus="Dice gained or lost, such as +2 or -1",
    )
    async def contribute(
        self,
        interaction: Interaction,
        stat: str | None = None,
        dice: int | None = None,
        bonus: str | None = None,
        burn: str | None = None,
        start: str | None = None,
        explode: int | None = None,
        party: str | None = None,
        character: str | None = None,
    ) -> None:
        peril = PartyRequest.typed(
            skill=stat, modifier=dice, bonus=bonus, burn=burn, start=start, explode=explode
        )
        await write(interaction, party_checks.contribute, peril, party, character)

    @slash(
        "See a check's or a peril's exact odds, privately",
        symbols=PERIL_INSTEAD,
        hand="Your cards' symbols, to find the best burn",
    )
    async def odds(
        self,
        interaction: Interaction,
        target: str | None = None,
        symbols: str | None = None,
        skill: str | None = None,
        modifier: str | None = None,
        dice: int | None = None,
        start: str | None = None,
        explode: int | None = None,
        hand: str | None = None,
        character: str | None = None,
        bonus: str | None = None,
    ) -> None:
        if dice is not None and modifier is not None:
            raise Refusal("Give dice or modifier, not both: each stands for your points.")
        if symbols is None and (target is None or start or explode or hand):
            raise Refusal(
                "Give a target for a skill check, or symbols for a peril. "
                "Start, explode and hand go with symbols.",
                "symbols: moon moon sword dice: 5",
            )
        points = modifier if dice is None else dice
        if symbols is None:
            check = MelloRequest.typed(difficulty=target, skill=skill, modifier=points, bonus=bonus)
            await read_heavy(interaction, odds.forecast, check, character, check_odds)
            return
        peril = _check_or_peril(
            target, symbols, skill=skill, modifier=points, bonus=bonus, start=start, explode=explode
        )
        with_hand = partial(peril_odds, hand=parse_symbols(hand) if hand else ())
        await read_heavy(interaction, odds.forecast, peril, character, with_hand)
