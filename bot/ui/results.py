"""The words and pictures for a roll, shared by cards, boards and the log."""

from collections.abc import Sequence

from bot.play.core.secrecy import VisibleRoll
from bot.ui.message import NEUTRAL
from bot.ui.text import clip, dotted, escape, escape_all
from rules.numbers import signed
from rules.result import Outcome, Part, Repeat, Result, total_of
from rules.symbols import PICTURES, Symbol, in_pictures, unmatched
from rules.text import counted, listed

ROOM_FOR_REASONS = 400
"""What the labels of a difficulty may take, so that they never crowd out a working or a ping."""
ICONS = {
    Outcome.CRITICAL_SUCCESS: "🌟",
    Outcome.SUCCESS: "✅",
    Outcome.FAILURE: "❌",
    Outcome.CRITICAL_FAILURE: "💀",
    None: "🎲",
}
COLOURS = {
    Outcome.CRITICAL_SUCCESS: 0xF1C40F,
    Outcome.SUCCESS: 0x2ECC71,
    Outcome.FAILURE: 0xE74C3C,
    Outcome.CRITICAL_FAILURE: 0x992D22,
    None: NEUTRAL,
}


def outcome(roll: VisibleRoll) -> Outcome | None:
    """Return the outcome to show. A voided roll has none."""
    if roll.result is None or roll.voided:
        return None
    return roll.result.outcome


def icon(roll: VisibleRoll) -> str:
    """Return the picture for a roll's outcome."""
    return "🗑️" if roll.voided else ICONS[outcome(roll)]


def verdict(roll: VisibleRoll) -> str:
    """Say how a roll went, or as much of that as may be seen."""
    result = roll.result
    if result is None:
        words = "Rolled blind" if roll.is_blind else "Rolled, total covered"
    elif roll.verdict:
        words = roll.verdict
    elif result.hand:
        words = "Rolled"
    elif result.repeats:
        words = _repeated(result.repeats)
    elif result.outcome and roll.formula:
        words = f"Rolled {number(shown_total(result))}: {success_or_failure(result.outcome)}"
    else:
        words = f"Rolled {number(shown_total(result))}"
    if result and result.mishap:
        words += ", with a mishap"
    return f"Void (was: {words})" if roll.voided else words


def success_or_failure(outcome: Outcome) -> str:
    """Name the outcome of a free roll, which has no game to name it."""
    return "Success" if outcome.succeeded else "Failure"


def _repeated(repeats: Sequence[Repeat]) -> str:
    words = f"Rolled {listed(number(repeat.total) for repeat in repeats)}"
    if repeats[0].outcome is None:
        return words
    successes = sum(repeat.outcome is Outcome.SUCCESS for repeat in repeats)
    return f"{words}: {successes} of {len(repeats)} succeeded"


def number(value: int) -> str:
    """Write a number with a true minus sign."""
    return str(value).replace("-", "−")


def shown_total(result: Result) -> int:
    """Add up the parts that may be seen. Where help is kept secret, that is the total before it."""
    return total_of(result.parts)


def score(roll: VisibleRoll) -> str:
    """Give the least that explains a verdict: `14 vs 10`, `2 of 3 matched`, or the symbols."""
    result = roll.result
    if result is None:
        return ""
    if result.hand and result.hand.need and roll.type == "peril":
        need = result.hand.need
        return f"{len(need) - len(unmatched(need, result.symbols))} of {len(need)} matched"
    if result.hand:
        return in_pictures(result.symbols) or "no dice"
    text = number(shown_total(result))
    if roll.helps and not roll.is_whole:
        text += " before help"
    if result.difficulty is not None:
        text += f" vs {number(result.difficulty)}"
    return text


def working(parts: Sequence[Part]) -> str:
    """Write out a sum, as in `7 (d10) + 4 (Climb, sheet)`."""
    terms: list[str] = []
    for part in parts:
        term = number(part.value)
        if terms:
            term = f"{signed(part.value)[0]} {abs(part.value)}"
        if part.giver:
            term += f" {escape(part.source)} ({escape_all(str(part.giver))})"
        elif part.source:
            term += f" ({escape(part.source)})"
        terms.append(term)
    return " ".join(terms)


def difficulty(parts: Sequence[Part]) -> str:
    """Write a difficulty, as in `**10** (Hard)` or `**25** (base 15, +10 for Fast Task ×2)`."""
    base, *changes = parts
    total = f"**{number(total_of(parts))}**"
    if changes:
        start = f"{escape(base.source) or 'base'} {number(base.value)}"
        return f"{total} ({clip(', '.join([start, *map(_change, changes)]), ROOM_FOR_REASONS)})"
    if base.source:
        return f"{total} ({escape(base.source)})"
    return total


def _change(part: Part) -> str:
    if part.source:
        return f"{signed(part.value)} for {escape(part.source)}"
    return signed(part.value)


def dice_pool(result: Result) -> str:
    """Count symbol dice, as in `5 dice (Wits, sheet)`, with the sum only if there is one."""
    dice = f"**{counted(max(0, shown_total(result)), 'die', 'dice')}**"
    burned = len(result.hand.burned) if result.hand else 0
    replaced = f", {burned} replaced by burning" if burned else ""
    if len(result.parts) > 1:
        return f"{dice}: {working(result.parts)}{replaced}"
    return f"{dice} ({escape(result.parts[0].source)}){replaced}"


def dice_row(result: Result) -> str:
    """Draw symbol dice as they fell, and then those that were earned, burned or there to start."""
    sources = result.symbols_by_source.items()
    return dotted(*(f"{word} {in_pictures(symbols)}" for word, symbols in sources)) or "No dice"


def counts(held: Sequence[Symbol]) -> str:
    """Count each symbol beside its picture, where a row of them would be too long."""
    present = [f"{PICTURES[one]}{held.count(one)}" for one in Symbol if one in held]
    return " ".join(present) or "no symbols"


def need(needed: Sequence[Symbol], have: Sequence[Symbol]) -> str:
    """Draw the symbols to match, in the GM's order, and then any that are missing."""
    missing = in_pictures(unmatched(needed, have))
    return dotted(f"Need {in_pictures(needed)}", f"Missing {missing}" if missing else None)
