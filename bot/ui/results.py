"""A roll in a few words, for cards, boards and the log. `sums` and `symbols` draw its result."""

from bot.play.core.secrecy import VisibleRoll
from bot.ui import sums, symbols
from bot.ui.tones import icon_of
from rules.base.result import SumResult, SymbolResult, Verdict


def standing_verdict(roll: VisibleRoll) -> Verdict | None:
    """Return the verdict to show. A voided roll has none."""
    return roll.result.verdict if roll.result and not roll.voided else None


def icon(roll: VisibleRoll) -> str:
    """Return the picture for how a roll went."""
    return "🗑️" if roll.voided else icon_of(standing_verdict(roll))


def verdict(roll: VisibleRoll) -> str:
    """Say how a roll went, or as much of that as may be seen."""
    match roll.result:
        case SumResult():
            words = sums.verdict(roll, roll.result)
        case SymbolResult():
            words = roll.result.verdict.word if roll.result.verdict else "Rolled"
        case None:
            covered = "Rolled, dice hidden" if roll.target else "Rolled, total hidden"
            words = "Rolled blind" if roll.is_blind else covered
    return f"Void (was: {words})" if roll.voided else words


def score(roll: VisibleRoll) -> str:
    """Give the least that explains a verdict: `14 vs 10`, `2 of 3 matched`, or the symbols."""
    match roll.result:
        case SumResult():
            return sums.score(roll, roll.result)
        case SymbolResult():
            return symbols.score(roll, roll.result)
    return ""
