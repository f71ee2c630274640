"""A check's odds, with the character's numbers filled in as they would be for the roll."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.play.characters import roster
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.rolls import situations, waiting_help
from bot.store.people import Actor
from bot.store.tables import HelpTarget
from rules.base.check import C, Check
from rules.base.purposes import same_purpose
from rules.base.request import CheckRequest
from rules.base.result import Odds
from rules.text import counted, quoted, signed

NO_TASK = "odds"
"""A `task_root_id` that no call has, so that odds leave out help that is tied to a secret call."""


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
    return forecast_for(ctx, roster.roller_of(ctx, check, character), check, odds_of)


def forecast_for(ctx: Context, actor: Actor, check: C, odds_of: Callable[[C], Odds]) -> Forecast:
    """Work out the odds that one actor has in a check, with their effects and waiting help."""
    check, notes = situations.fill_in(ctx, actor, check, needs_skill=False)
    helps = waiting_help.usable(ctx, actor, check, NO_TASK, ctx.table.max_helpers)
    check = waiting_help.with_bonus(ctx, check, helps)
    notes += (_describe_numbers(actor, check), *_help_for_other_purposes(ctx, actor, check))
    return Forecast(odds_of(check), notes)


def _describe_numbers(actor: Actor, check: Check) -> str:
    own, *others = check.modifier_parts()
    extras = "".join(f", {signed(part.value)} ({part.source})" for part in others)
    if own.is_guess:
        return f"No modifier was given or found on a sheet, so this is at +0{extras}."
    if check.manner == "under":
        return f"{actor} at {own.value} ({own.source}){extras}."
    if check.manner == "pool":
        return f"{actor} with {counted(own.value, 'die', 'dice')} ({own.source}){extras}."
    return f"{actor} at {signed(own.value)} ({own.source}){extras}."


def _help_for_other_purposes(ctx: Context, actor: Actor, check: Check) -> Iterator[str]:
    any_purpose = HelpTarget(skill=check.skill, task_root_id=NO_TASK)
    for waiting, record in waiting_help.waiting_for(ctx, actor):
        purpose = waiting.target.purpose
        is_for_another = purpose and not same_purpose(purpose, check.purpose)
        if purpose and is_for_another and waiting_help.could_match(waiting.target, any_purpose):
            waits = f"{record.actor}'s help only applies to a roll for {quoted(purpose)}."
            yield f"{waits} Enter the same words in “purpose” to include the help."
