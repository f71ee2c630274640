"""`/mello`: RPGmello's commands."""

from functools import partial
from typing import Any

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import options, shared, suggest
from bot.cogs.dispatch import write
from bot.cogs.finding import InADm
from bot.cogs.options import Option, slash
from bot.play.core import suggestions
from bot.play.mello import party
from rules.base.request import CheckRequest
from rules.base.symbols import parse_symbols
from rules.errors import Refusal
from rules.mello import MELLO
from rules.mello.odds import check_odds, peril_odds
from rules.mello.request import MelloRequest, PartyRequest, PerilRequest, SymbolRollRequest

TARGET = Option("target", "The total to meet, such as 9", field="difficulty")
STAT = Option(
    "stat",
    "Fight, Body, Wits or Spirit",
    field="skill",
    suggester=suggest.fixed(suggestions.of_names(MELLO.skills.attributes)),
)
SYMBOLS = Option("symbols", "The symbols to match, such as: 2 moons, 1 sword")
SYMBOLS_INSTEAD = SYMBOLS.saying("Symbols to match in place of a target, which makes it a peril")
DICE = Option("dice", "Your points in the stat, in place of your sheet's", int, field="modifier")
BONUS_DICE = options.BONUS.saying("Dice gained or lost, such as +2 or -1")
BURN = Option("burn", "The symbols of the cards that you burn; each replaces a die")
START = Option("start", "Symbols that a feat starts you with, or none")
EXPLODE = Option("explode", "The explode pool that you have left", int)
WHICH_PARTY = Option(
    "party",
    "Which party check to join, if more than one is in progress",
    field="which",
    suggester=suggest.at_the_table(party.suggest),
)


def _check_or_peril(difficulty: str | None, symbols: str | None, **typed: Any) -> CheckRequest[Any]:
    """Parse a skill check, or a peril if there are symbols to match."""
    if symbols is None:
        return MelloRequest.typed(difficulty=difficulty, **typed)
    if difficulty is not None:
        raise Refusal("Give a target for a skill check, or symbols for a peril, but not both.")
    return PerilRequest.typed(symbols=symbols, **typed)


class Mello(commands.GroupCog, group_name="mello", group_description="Checks in RPGmello"):
    @slash(
        "Roll 2d6 + points against a target",
        options.SKILL.required,
        TARGET,
        options.MODIFIER,
        options.BONUS,
        Option("burn", "How many cards you burn, for +1 each", int),
        options.PURPOSE,
        options.CHARACTER,
        in_a_dm=InADm.FOLLOWS_FOR_OTHERS,
    )
    async def check(self, interaction: Interaction, **typed: Any) -> None:
        await shared.make_check(interaction, MelloRequest.typed, **typed)

    @slash(
        "Roll symbol dice to match a peril",
        STAT.required,
        SYMBOLS.required,
        DICE,
        BONUS_DICE,
        BURN,
        START,
        EXPLODE,
        options.PURPOSE,
        options.CHARACTER,
        in_a_dm=InADm.FOLLOWS_FOR_OTHERS,
    )
    async def peril(self, interaction: Interaction, **typed: Any) -> None:
        await shared.make_check(interaction, PerilRequest.typed, **typed)

    @slash(
        "Roll symbol dice with nothing to match, as in a fight",
        DICE.saying("How many dice"),
        STAT,
        BURN,
        EXPLODE,
        options.PURPOSE,
        options.CHARACTER,
        in_a_dm=InADm.FOLLOWS_FOR_OTHERS,
    )
    async def roll(self, interaction: Interaction, **typed: Any) -> None:
        await shared.make_check(interaction, SymbolRollRequest.typed, **typed)

    @slash(
        "Ask the party to match symbols between them",
        SYMBOLS.required,
        STAT.saying("The stat that all roll; leave out to let each choose"),
        options.WHO,
        options.PURPOSE,
        options.EVERYONES_BONUS,
        in_a_dm=InADm.FOLLOWS,
        is_public=True,
    )
    async def party(self, interaction: Interaction, who: str | None, **typed: Any) -> None:
        await write(interaction, party.start, PartyRequest.typed(**typed), who)

    call = shared.call_command(_check_or_peril, [TARGET, SYMBOLS_INSTEAD])

    hidden = shared.hidden_command(_check_or_peril, [TARGET, SYMBOLS_INSTEAD])

    @slash(
        "Add your dice to an open party check",
        STAT,
        DICE,
        BONUS_DICE,
        BURN,
        START,
        EXPLODE,
        WHICH_PARTY,
        options.CHARACTER,
        in_a_dm=InADm.FOLLOWS_FOR_OTHERS,
    )
    async def contribute(
        self, interaction: Interaction, which: str | None, character: str | None, **typed: Any
    ) -> None:
        await write(interaction, party.contribute, PartyRequest.typed(**typed), which, character)

    @slash(
        "See a check's or a peril's exact odds, privately",
        TARGET,
        SYMBOLS_INSTEAD,
        options.SKILL,
        options.MODIFIER,
        Option(DICE.name, DICE.description, int),
        START,
        EXPLODE,
        Option("hand", "Your cards' symbols, to find the best burn"),
        options.CHARACTER,
        options.BONUS,
    )
    async def odds(
        self,
        interaction: Interaction,
        dice: int | None,
        start: str | None,
        explode: int | None,
        hand: str | None,
        **typed: Any,
    ) -> None:
        if dice is not None:
            if typed["modifier"] is not None:
                raise Refusal(
                    "Use “dice” or “modifier”, not both. Either one replaces your stat points."
                )
            typed["modifier"] = dice
        if typed["symbols"] is not None:
            with_hand = partial(peril_odds, hand=parse_symbols(hand) if hand else ())
            typed.update(start=start, explode=explode)
            await shared.show_odds(interaction, _check_or_peril, with_hand, **typed)
        elif typed["difficulty"] is None or start or explode or hand:
            raise Refusal(
                "Enter “target” for a skill check, or “symbols” for a peril. The “start”, "
                "“explode” and “hand” options only work with “symbols”.",
                "symbols: moon moon sword dice: 5",
            )
        else:
            await shared.show_odds(interaction, _check_or_peril, check_odds, **typed)
