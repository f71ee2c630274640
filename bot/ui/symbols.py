"""Drawing a result that is symbols: those needed, those in hand, and how many dice there were."""

from collections.abc import Iterator, Sequence

from bot.play.core.secrecy import VisibleRoll
from bot.ui.sums import shown_total, working
from bot.ui.text import dotted, escape
from rules.base.result import SymbolResult
from rules.base.symbols import PICTURES, Symbol, in_pictures, unmatched
from rules.text import counted


def score(roll: VisibleRoll, result: SymbolResult) -> str:
    """Give the least that explains its verdict: `2 of 3 matched`, or else the symbols."""
    need = _own_need(roll, result)
    if need:
        return f"{len(need) - len(unmatched(need, result.symbols))} of {len(need)} matched"
    return in_pictures(result.symbols) or "no dice"


def lines(roll: VisibleRoll, result: SymbolResult) -> Iterator[str]:
    """Yield a card's lines for it. The symbols to match are in the GM's order."""
    need = _own_need(roll, result)
    if need:
        missing = in_pictures(unmatched(need, result.symbols))
        yield dotted(f"Need {in_pictures(need)}", f"Missing {missing}" if missing else None)
    yield dice_row(result)
    yield f"🎲 {dice_pool(result)}"


def _own_need(roll: VisibleRoll, result: SymbolResult) -> tuple[Symbol, ...]:
    """Return the symbols that this roll must match alone. Those of a party check are shared."""
    return () if roll.type == "party" else result.hand.need


def dice_pool(result: SymbolResult) -> str:
    """Count symbol dice, as in `5 dice (Wits, sheet)`, with the sum only if there is one."""
    dice = f"**{counted(max(0, shown_total(result)), 'die', 'dice')}**"
    burned = len(result.hand.burned)
    replaced = f", {burned} replaced by burning" if burned else ""
    if len(result.parts) > 1:
        return f"{working(result.parts)} = {dice}{replaced}"
    return f"{dice} ({escape(result.parts[0].source)}){replaced}"


def dice_row(result: SymbolResult) -> str:
    """Draw symbol dice as they fell, and then those that were earned, burned or there to start."""
    sources = result.symbols_by_source.items()
    return dotted(*(f"{word} {in_pictures(symbols)}" for word, symbols in sources)) or "No dice"


def counts(held: Sequence[Symbol]) -> str:
    """Count each symbol beside its picture, where a row of them would be too long."""
    present = [f"{PICTURES[one]}{held.count(one)}" for one in Symbol if one in held]
    return " ".join(present) or "no symbols"
