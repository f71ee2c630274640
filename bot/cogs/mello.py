"""`/mello`"""

from functools import partial

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import shared
from bot.cogs.options import Visibility, slash
from bot.cogs.road import look, play
from bot.play import answers, calls, checks, odds
from rules.errors import Refusal
from rules.mello.check import MelloCheck
from rules.mello.odds import check_odds, peril_odds
from rules.mello.peril import Peril
from rules.symbols import parse_symbols

PERIL_INSTEAD = "Symbols to match in place of a target, which makes it a peril"


def _check_or_peril(target: str | None, symbols: str | None, **typed: object) -> MelloCheck | Peril:
    if symbols is None:
        return MelloCheck.typed(difficulty=target, **typed)
    if target is not None:
        raise Refusal("Give a target for a skill check, or symbols for a peril, but not both.")
    return Peril.typed(symbols=symbols, **typed)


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
        check = MelloCheck.typed(
            skill=skill,
            difficulty=target,
            modifier=modifier,
            bonus=bonus,
            burn=burn,
            purpose=purpose,
        )
        await play(interaction, checks.typed_check, check, character)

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
        peril = Peril.typed(
            skill=stat,
            symbols=symbols,
            modifier=dice,
            bonus=bonus,
            burn=burn,
            start=start,
            explode=explode,
            purpose=purpose,
        )
        await play(interaction, checks.typed_check, peril, character)

    @slash(
        "Ask the party to match symbols between them",
        stat="The stat that all roll; leave out to let each choose",
    )
    async def party(
        self,
        interaction: Interaction,
        symbols: str,
        stat: str | None = None,
        who: str | None = None,
        purpose: str | None = None,
    ) -> None:
        peril = Peril.typed(skill=stat, symbols=symbols, purpose=purpose, role="party")
        await play(interaction, calls.party, peril, who)

    @slash("GM: ask for a check or peril that players answer with one press", symbols=PERIL_INSTEAD)
    async def call(
        self,
        interaction: Interaction,
        skill: str,
        target: str | None = None,
        symbols: str | None = None,
        who: str | None = None,
        purpose: str | None = None,
        visibility: Visibility | None = None,
    ) -> None:
        check = _check_or_peril(target, symbols, skill=skill, purpose=purpose)
        await shared.call(interaction, check, who=who, visibility=visibility)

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
    ) -> None:
        check = _check_or_peril(target, symbols, skill=skill, modifier=modifier, bonus=bonus)
        await shared.check_secretly(interaction, check, table, who=who, reveal=reveal)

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
        typed = {
            "skill": stat,
            "modifier": dice,
            "bonus": bonus,
            "burn": burn,
            "start": start,
            "explode": explode,
        }
        await play(interaction, answers.contribute, typed, party, character, private=True)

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
        check = _check_or_peril(
            target, symbols, skill=skill, modifier=points, start=start, explode=explode or None
        )
        if isinstance(check, Peril):
            with_hand = partial(peril_odds, hand=parse_symbols(hand) if hand else ())
            await look(interaction, odds.forecast, check, character, with_hand)
        else:
            await look(interaction, odds.forecast, check, character, check_odds)
