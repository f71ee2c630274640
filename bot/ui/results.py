"""The words and pictures for a roll, shared by cards, boards and the log."""

from collections import Counter
from collections.abc import Sequence

from bot.play.core.secrecy import VisibleRoll
from bot.ui.message import NEUTRAL
from bot.ui.text import escape, escape_all
from rules.numbers import signed
from rules.result import Outcome, Part, Repeat, Result, total_of
from rules.symbols import Symbol
from rules.text import counted, listed

# Discord draws ☪ as a religious sign, and ⥁ is no emoji.
PICTURES = {
    Symbol.SWORD: "⚔️",
    Symbol.SHIELD: "🛡️",
    Symbol.SUN: "☀️",
    Symbol.MOON: "🌙",
    Symbol.WYLD: "☘️",
    Symbol.ROT: "🔄",
}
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
    return "🚫" if roll.voided else ICONS[outcome(roll)]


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
    """Give the least that explains a verdict: `14 vs 10`, or the symbols."""
    result = roll.result
    if result is None:
        return ""
    if result.hand:
        return symbols(result.symbols, words=False)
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
        reasons = "".join(f", {signed(part.value)} for {part.source}" for part in changes)
        return f"{total} (base {number(base.value)}{reasons})"
    if base.source:
        return f"{total} ({base.source})"
    return total


def dice_pool(result: Result) -> str:
    """Count symbol dice, as in `5 dice (Wits, sheet)`, with the sum only if there is one."""
    dice = f"**{counted(max(0, shown_total(result)), 'die', 'dice')}**"
    if len(result.parts) > 1:
        return f"{dice}: {working(result.parts)}"
    return f"{dice} ({escape(result.parts[0].source)})"


def symbols(held: Sequence[Symbol], *, words: bool = True) -> str:
    """Count each symbol, with its picture, and with or without its name."""
    counts = Counter(held)
    present = [symbol for symbol in Symbol if counts[symbol]]
    if words:
        return ", ".join(_named(symbol, counts[symbol]) for symbol in present) or "nothing"
    return " ".join(f"{PICTURES[symbol]}{counts[symbol]}" for symbol in present) or "no symbols"


def needs(need: Sequence[Symbol], have: Sequence[Symbol], *, final: bool = True) -> list[str]:
    """Return a line for each symbol needed, saying how far it is matched."""
    held = Counter(have)
    lines = []
    for symbol, count in Counter(need).items():
        spare = held[symbol] - count
        if spare > 0:
            state = f"matched, {min(spare, count)} doubled ✅"
        elif spare == 0:
            state = "matched ✅"
        else:
            state = f"{-spare} missing ❌" if final else f"{-spare} still open"
        lines.append(f"Need {_named(symbol, count)}: {state}")
    return lines


def _named(symbol: Symbol, count: int) -> str:
    # Unbreakable, so that a phone never parts a picture from its count.
    return f"{PICTURES[symbol]} {counted(count, symbol.title())}".replace(" ", "\u00a0")
