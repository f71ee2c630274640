"""A check's odds, with the character's numbers filled in as they would be for the roll."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.play.characters import names
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.rolls import situations
from bot.store.people import Actor
from rules.check import C, Check, Source
from rules.numbers import signed
from rules.request import CheckRequest
from rules.result import Odds


@dataclass(frozen=True)
class Forecast(Reply):
    """A check's odds, and notes on the numbers behind them."""

    odds: Odds
    notes: tuple[str, ...]


def forecast(
    ctx: Context, request: CheckRequest[C], character: str | None, odds_of: Callable[[C], Odds]
) -> Forecast:
    """Work out the odds of a check without making it. `odds_of` is the game's own function."""
    check = request.to_check()
    actor = names.roller_of(ctx, check, character)
    check, notes = situations.fill_in(ctx, actor, check, needs_skill=False)
    return Forecast(odds_of(check), (*notes, _describe_modifier(actor, check)))


def _describe_modifier(actor: Actor, check: Check) -> str:
    modifier = check.modifier
    if modifier is None or modifier.source is Source.UNKNOWN:
        return "No modifier was given or found on a sheet, so this is at +0."
    return f"{actor} at {signed(modifier.value)} ({modifier.label})."
