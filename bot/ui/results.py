"""The words and pictures for a roll, shared by cards, boards and the log."""

from collections import Counter
from collections.abc import Sequence

from bot.play.secrecy import Seen, Sight
from bot.store.rolls import Veil
from bot.ui.message import NEUTRAL
from bot.ui.text import escape
from rules.check import UNKNOWN
from rules.mello.odds import GRADES
from rules.numbers import signed
from rules.result import Outcome, Part, Result
from rules.symbols import Symbol
from rules.text import counted

# Discord draws ☪ as a religious sign, and ⥁ is no emoji.
PICTURES = {
    Symbol.SWORD: "⚔️",
    Symbol.SHIELD: "🛡️",
    Symbol.SUN: "☀️",
    Symbol.MOON: "🌙",
    Symbol.WYLD: "☘️",
    Symbol.ROT: "🔄",
}
LOOKS = {
    Outcome.CRITICAL_SUCCESS: ("🌟", 0xF1C40F),
    Outcome.SUCCESS: ("✅", 0x2ECC71),
    Outcome.FAILURE: ("❌", 0xE74C3C),
    Outcome.CRITICAL_FAILURE: ("💀", 0x992D22),
    None: ("🎲", NEUTRAL),
}


def outcome(seen: Seen) -> Outcome | None:
    return seen.result.outcome if seen.result and not seen.voided else None


def icon(seen: Seen) -> str:
    return "🚫" if seen.voided else LOOKS[outcome(seen)][0]


def verdict(seen: Seen) -> str:
    result = seen.result
    if result is None:
        words = "Rolled blind" if seen.veil is Veil.BLIND else "Rolled, total covered"
    elif result.outcome is None:
        words = "Rolled" if result.hand else f"Rolled {number(shown_total(result))}"
    elif result.hand:
        words = GRADES[result.outcome]
    else:
        words = result.outcome.replace("_", " ").capitalize()
    if result and result.mishap:
        words += ", with a mishap"
    return f"Void (was: {words})" if seen.voided else words


def number(value: int) -> str:
    return str(value).replace("-", "−")


def shown_total(result: Result) -> int:
    """Where help is kept secret, this is the total before it."""
    return sum(part.value for part in result.parts)


def score(seen: Seen) -> str:
    """`14 vs 10`, or the symbols: the least that explains a verdict."""
    result = seen.result
    if result is None:
        return ""
    if result.hand:
        return symbols(result.symbols, words=False)
    text = number(shown_total(result))
    if seen.sight < Sight.ALL and seen.helps:
        text += " before help"
    return text if result.difficulty is None else f"{text} vs {number(result.difficulty)}"


def working(parts: Sequence[Part]) -> str:
    """`7 (d10) + 4 (Climb, sheet)`."""
    terms: list[str] = []
    for part in parts:
        value = f"{signed(part.value)[0]} {abs(part.value)}" if terms else number(part.value)
        source = "no modifier known" if part.source == UNKNOWN else escape(part.source)
        terms.append(f"{value} ({source})" if source else value)
    return " ".join(terms)


def difficulty(parts: Sequence[Part]) -> str:
    """`**10** (Hard)`, or `**25** (base 15, +10 for Fast Task ×2)`."""
    base, *changes = parts
    total = f"**{number(sum(part.value for part in parts))}**"
    if not changes:
        return f"{total} ({base.source})" if base.source else total
    reasons = "".join(f", {signed(part.value)} for {part.source}" for part in changes)
    return f"{total} (base {number(base.value)}{reasons})"


def dice_pool(result: Result) -> str:
    """`5 dice (Wits, sheet)`, with the sum only if there is one."""
    dice = f"**{counted(max(0, shown_total(result)), 'die', 'dice')}**"
    first, *rest = result.parts
    return f"{dice}: {working(result.parts)}" if rest else f"{dice} ({escape(first.source)})"


def symbols(held: Sequence[Symbol], *, words: bool = True) -> str:
    counts = Counter(held)
    if not words:
        return " ".join(f"{PICTURES[s]}{counts[s]}" for s in Symbol if counts[s]) or "no symbols"
    return ", ".join(_symbol(s, counts[s]) for s in Symbol if counts[s]) or "nothing"


def slots(need: Sequence[Symbol], have: Sequence[Symbol], *, final: bool = True) -> list[str]:
    """A line for each symbol needed, saying how many of its slots are matched."""
    held, lines = Counter(have), []
    for symbol, count in Counter(need).items():
        matched, doubled = min(held[symbol], count), min(held[symbol] - count, count)
        if matched == count:
            state = "matched" + (f", {doubled} doubled" if doubled > 0 else "") + " ✅"
        else:
            state = f"{count - matched} {'missing ❌' if final else 'still open'}"
        lines.append(f"Need {_symbol(symbol, count)}: {state}")
    return lines


def _symbol(symbol: Symbol, count: int) -> str:
    # Unbreakable, so that a phone never parts a picture from its count.
    return f"{PICTURES[symbol]} {counted(count, symbol.title())}".replace(" ", "\u00a0")
