"""Drawing a result of numbered dice in its own manner: a sum, a pool or a roll under."""

import re
from collections.abc import Iterator, Sequence

from bot.play.core.secrecy import VisibleRoll
from bot.ui.text import clip, escape, escape_all
from bot.ui.tones import icon_of
from rules.base.result import SUCCESS, Part, Repeat, Result, SumResult, total_of
from rules.text import STROKE, listed, signed

ROOM_FOR_DICE = 3000
"""What the working of a free roll may take, which leaves room for its purpose and notes."""
ROOM_FOR_REASONS = 400
"""What the labels of a difficulty may take, so that they never crowd out a working or a ping."""


def verdict(roll: VisibleRoll, result: SumResult) -> str:
    """Say how it went. With no verdict, and for a free roll, that is its total."""
    if result.manner == "unrolled":
        return "No roll needed"
    words = f"Rolled {number(shown_total(result))}"
    if result.repeats:
        words = _repeated(result.repeats)
    elif result.verdict:
        word = escape(result.verdict.word)
        words = f"{words}: {word}" if roll.formula else word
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
    if _is_before_help(roll, result):
        text += " before help"
    if result.difficulty is not None:
        text += f" {_against(result)} {number(result.difficulty)}"
    return text


def _is_before_help(roll: VisibleRoll, result: SumResult) -> bool:
    """Say whether a total is shown without the help in it, which would hint at a secret."""
    return bool(roll.helps) and not roll.shows_help and result.manner == "adds"


def _against(result: SumResult) -> str:
    if result.manner != "under":
        return "vs"
    over_by = shown_total(result) - (result.difficulty or 0)
    return "over" if over_by > 0 else "under" if over_by < 0 else "at"


def lines(roll: VisibleRoll, result: SumResult) -> Iterator[str]:
    """Yield a card's lines for it: the working, any hopelessness, and the time that it takes."""
    if roll.formula:
        yield from _free_roll_lines(result)
    elif result.manner != "unrolled":
        yield working_line(roll, result)
    if result.best_total is not None:
        yield f"No roll could have made it: the best total is {number(result.best_total)}."
    if result.time:
        yield f"⏱️ Takes {result.time}"


def briefly(result: SumResult) -> Iterator[str]:
    """Yield the same in less room, for a board's row."""
    yield sum_of(result) if result.rolled else working(result.parts)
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
    total, numbers = (
        f"**{number(shown_total(result))}**",
        clip(working(result.parts), ROOM_FOR_DICE),
    )
    if result.rolled is None:
        return f"🎲 {numbers} = {total}"
    fell = _with_strikes(escape(result.rolled.source))
    if result.manner == "pool":
        return f"🎲 {fell} → {total} · Dice: {numbers}"
    return f"🎲 {total} ({fell}) · Skill: {numbers}"


def working_line(roll: VisibleRoll, result: SumResult) -> str:
    """Write a check's working, its total, and as much of its difficulty as may be seen."""
    line = sum_of(result) + (" before help" if _is_before_help(roll, result) else "")
    if not roll.is_whole:
        secret = escape(roll.goal_name) if roll.target else "number"
        return f"{line} vs a secret {secret}" if roll.goal_name else line
    if not (result.difficulty_parts and roll.game):
        return line
    if result.manner == "under":
        is_as_written = len(result.parts) == 1 and not result.difficulty_parts[0].source
        return line if is_as_written else f"{line} → {difficulty(result.difficulty_parts)}"
    return f"{line} vs {escape(roll.goal_name)} {difficulty(result.difficulty_parts)}"


def corrections(roll: VisibleRoll) -> str:
    """Write each modifier that a roll has had. Only a number that is added has a sign."""
    is_added = not isinstance(roll.result, SumResult) or roll.result.manner == "adds"
    return " → ".join(map(signed if is_added else number, roll.modifiers))


def number(value: int) -> str:
    """Write a number with a true minus sign."""
    return str(value).replace("-", "−")


def shown_total(result: Result) -> int:
    """Add up the parts that may be seen. Where help is kept secret, that is the total before it."""
    rolled = result.rolled if isinstance(result, SumResult) else None
    return rolled.value if rolled else total_of(result.parts)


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
