"""Drawing a result that is a sum: its total, its working and its difficulty."""

import re
from collections.abc import Iterator, Sequence

from bot.play.core.secrecy import VisibleRoll
from bot.ui.text import clip, escape, escape_all
from bot.ui.tones import icon_of
from rules.base.result import SUCCESS, Part, Repeat, Result, SumResult, total_of
from rules.reading.expression.rendering import STROKE
from rules.reading.numbers import signed
from rules.text import listed

ROOM_FOR_DICE = 3000
"""What the working of a free roll may take, which leaves room for its purpose and notes."""
ROOM_FOR_REASONS = 400
"""What the labels of a difficulty may take, so that they never crowd out a working or a ping."""


def verdict(roll: VisibleRoll, result: SumResult) -> str:
    """Say how it went. With no verdict, and for a free roll, that is its total."""
    words = f"Rolled {number(shown_total(result))}"
    if result.repeats:
        words = _repeated(result.repeats)
    elif result.verdict:
        words = f"{words}: {result.verdict.word}" if roll.formula else result.verdict.word
    return f"{words}, with a mishap" if result.mishap else words


def _repeated(repeats: Sequence[Repeat]) -> str:
    words = f"Rolled {listed(number(repeat.total) for repeat in repeats)}"
    if repeats[0].verdict is None:
        return words
    successes = sum(repeat.verdict == SUCCESS for repeat in repeats)
    return f"{words}: {successes} of {len(repeats)} succeeded"


def score(roll: VisibleRoll, result: SumResult) -> str:
    """Give the least that explains its verdict, as in `14 vs 10`."""
    text = number(shown_total(result))
    if roll.helps and not roll.is_whole:
        text += " before help"
    if result.difficulty is not None:
        text += f" vs {number(result.difficulty)}"
    return text


def lines(roll: VisibleRoll, result: SumResult) -> Iterator[str]:
    """Yield a card's lines for it: the working, any hopelessness, and the time that it takes."""
    if roll.formula:
        yield from _free_roll_lines(result)
    else:
        yield working_line(roll, result)
    if result.best_total is not None:
        yield f"No roll could have made it: the best total is {number(result.best_total)}."
    if result.time:
        yield f"⏱️ Takes {result.time}"


def briefly(result: SumResult) -> Iterator[str]:
    """Yield the same in less room, for a board's row."""
    yield working(result.parts)
    if result.time:
        yield f"⏱️ {result.time}"


def _free_roll_lines(result: SumResult) -> Iterator[str]:
    against = ""
    if result.difficulty is not None:
        against = f" vs **{number(result.difficulty)}**"
    if not result.repeats:
        yield sum_of(result) + against
        return
    for repeat in result.repeats:
        line = f"{icon_of(repeat.verdict)} **{number(repeat.total)}**{against}"
        line += f" · {working(repeat.parts)}"
        yield clip(line, ROOM_FOR_DICE // len(result.repeats))


def sum_of(result: SumResult) -> str:
    """Write a roll's working and its total."""
    return f"🎲 {clip(working(result.parts), ROOM_FOR_DICE)} = **{number(shown_total(result))}**"


def working_line(roll: VisibleRoll, result: SumResult) -> str:
    """Write a check's working, its total, and as much of its difficulty as may be seen."""
    line = sum_of(result)
    if not roll.is_whole:
        if roll.helps:
            line += " before help"
        return f"{line} vs a secret {roll.goal_name if roll.target else 'number'}"
    if result.difficulty_parts and roll.game:
        line += f" vs {roll.goal_name} {difficulty(result.difficulty_parts)}"
    return line


def number(value: int) -> str:
    """Write a number with a true minus sign."""
    return str(value).replace("-", "−")


def shown_total(result: Result) -> int:
    """Add up the parts that may be seen. Where help is kept secret, that is the total before it."""
    return total_of(result.parts)


def working(parts: Sequence[Part]) -> str:
    """Write out a sum, as in `7 (d10) + 4 (Climb, sheet)`."""
    terms: list[str] = []
    for part in parts:
        term = number(part.value)
        if terms:
            term = f"{signed(part.value)[0]} {abs(part.value)}"
        if part.giver:
            term += f" {escape(part.source)} (from {escape_all(str(part.giver))})"
        elif part.source:
            term += f" ({_with_strikes(escape(part.source))})"
        terms.append(term)
    return " ".join(terms)


def _with_strikes(text: str) -> str:
    """Draw with Discord's own strikethrough whatever is struck out, such as a dropped die."""
    return re.sub(f"(?:.{STROKE})+", lambda run: f"~~{run[0].replace(STROKE, '')}~~", text)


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
