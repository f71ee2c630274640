"""`/log stats`: how the dice have treated a table, from what the asker may see."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.core.secrecy import VisibleRoll
from bot.play.log import pages
from rules.errors import Refusal
from rules.luck import Luck, evenness
from rules.result import Faces, Result
from rules.symbols import Symbol

DEPTH = 2000
KINDS_SHOWN = 8
MOST_ROWS = 20
"""A die with more faces than this is counted in equal ranges, such as 1–10."""
SYMBOL_DICE = 0
"""Stands in for the number of sides, to keep symbol dice apart from the d6."""

Tally = Counter[int | Symbol]


@dataclass(frozen=True)
class Die:
    """How one kind of die has fallen."""

    name: str
    counts: dict[str | Symbol, int]
    """How often each face, or each range of faces, fell."""
    evenness: float | None


@dataclass(frozen=True)
class Stats(Reply):
    """A table's luck, and the faces of the kinds of die that it rolls most."""

    rolls: int
    luck: Luck
    dice: tuple[Die, ...]
    kinds_left_out: int


def stats(ctx: Context, who: str | None) -> Stats:
    """Count the latest checks and free rolls, for everyone or for one player or character."""
    rolls = 0
    judged = []
    tallies: dict[int, Tally] = defaultdict(Counter)
    for result in _results(ctx, who):
        rolls += 1
        if result.outcome and result.chance is not None:
            judged.append((result.succeeded, float(result.chance)))
        for sides, faces in _faces_by_die(result):
            tallies[sides].update(faces)
    if not rolls:
        raise Refusal("There are no checks to count yet, and no dice from /roll.")
    most_rolled = sorted(tallies, key=lambda sides: tallies[sides].total(), reverse=True)
    dice = tuple(_die(sides, tallies[sides]) for sides in most_rolled[:KINDS_SHOWN])
    return Stats(rolls, Luck.of(judged), dice, kinds_left_out=len(tallies) - len(dice))


def _results(ctx: Context, who: str | None) -> Iterator[Result]:
    """Yield the results that the caller may see, and whose dice are of a known size."""
    for entry in islice(pages.entries(ctx, pages.parse_whose(ctx, who)), DEPTH):
        if isinstance(entry, VisibleRoll) and entry.result and not entry.voided:
            result = _as_first_rolled(entry, entry.result)
            if result.sides or result.throws:
                yield result


def _as_first_rolled(roll: VisibleRoll, result: Result) -> Result:
    """People roll again after bad dice and keep the better, so only the first result is fair."""
    for _, earlier in roll.earlier:
        if earlier.dice:
            return earlier
    return result


def _faces_by_die(result: Result) -> Iterator[tuple[int, Faces]]:
    """Yield each size of die in a result, with its faces. A d1 has no luck to count."""
    if not result.dice:
        return
    if result.hand:
        yield SYMBOL_DICE, result.dice
    elif result.sides:
        yield result.sides, result.dice
    start = 0
    for throw in result.throws:
        if throw.sides > 1:
            yield throw.sides, result.dice[start : start + throw.count]
        start += throw.count


def _die(sides: int, tally: Tally) -> Die:
    counts: dict[str | Symbol, int] = {}
    if sides == SYMBOL_DICE:
        name = "Symbol dice"
        for symbol in Symbol:
            counts[symbol] = tally[symbol]
    else:
        name = f"d{sides}"
        width = _faces_in_a_row(sides)
        for low in range(1, sides + 1, width):
            faces = range(low, low + width)
            label = str(low) if width == 1 else f"{low}–{faces[-1]}"
            counts[label] = sum(tally[face] for face in faces)
    return Die(name, counts, evenness(list(counts.values())))


def _faces_in_a_row(sides: int) -> int:
    """Return the width of a die's ranges. They must be equal, so a d37 can have none."""
    if sides <= MOST_ROWS:
        return 1
    for rows in (10, *range(MOST_ROWS, 1, -1)):
        if sides % rows == 0:
            return sides // rows
    return 1
