"""`/log stats`: how the dice have treated a table, from what the asker may see."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.core.secrecy import VisibleRoll
from bot.play.log import pages
from rules.base.luck import UNUSUAL, Luck, evenness
from rules.base.result import Faces, Result, SumResult, SymbolResult
from rules.base.symbols import Symbol
from rules.errors import Refusal

DEPTH = 2000
KINDS_SHOWN = 8
MOST_RANGES = 20
"""The most ranges that a die's faces are counted in, unless they can't be split equally.

A die with more faces than this is counted in equal ranges, such as 1–10.
"""
MOST_FACES_SHOWN = 40
"""The most faces shown one by one, for a die that can't be split into equal ranges."""
USUAL_RANGES = 10
SYMBOL_DICE = 0
"""The number of sides that symbol dice are tallied under, to keep them apart from the d6."""

Tally = Counter[int | Symbol]


@dataclass(frozen=True)
class FaceRange:
    """How often one face, or one range of faces, fell, and how often it would on a fair die."""

    label: str
    count: int
    expected: float


@dataclass(frozen=True)
class Die:
    """How one kind of die has fallen."""

    name: str
    ranges: tuple[FaceRange, ...]
    evenness: float | None
    has_symbols: bool = False

    @property
    def rolled(self) -> int:
        """How many dice of this kind were rolled."""
        return sum(faces.count for faces in self.ranges)

    @property
    def is_unusual(self) -> bool:
        """Whether a fair die would rarely fall as unevenly as this kind of die has."""
        return self.evenness is not None and self.evenness < UNUSUAL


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
        if result.verdict and result.chance is not None:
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
        if (
            isinstance(entry, VisibleRoll)
            and entry.result
            and not (entry.voided or entry.repeats_dice)
        ):
            result = _as_first_rolled(entry, entry.result)
            if result.sides or (isinstance(result, SumResult) and result.throws):
                yield result


def _as_first_rolled(roll: VisibleRoll, result: Result) -> Result:
    """Return a roll's earliest result that has dice, from before any amendment.

    People roll again after bad dice and keep the better, so only the first result is fair.
    """
    for _, earlier in roll.earlier:
        if earlier.dice:
            return earlier
    return result


def _faces_by_die(result: Result) -> Iterator[tuple[int, Faces]]:
    """Yield each size of die in a result, with its faces. A d1 has no luck to count."""
    if not result.dice:
        return
    if isinstance(result, SymbolResult):
        yield SYMBOL_DICE, result.dice
        return
    if result.sides:
        yield result.sides, result.dice
    start = 0
    for throw in result.throws:
        if throw.sides > 1:
            yield throw.sides, result.dice[start : start + throw.count]
        start += throw.count


def _die(sides: int, tally: Tally) -> Die:
    if sides == SYMBOL_DICE:
        return _symbol_die(tally)
    how_many = _equal_ranges(sides)
    ranges = _ranges(sides, tally, how_many)
    how_even = evenness([faces.count for faces in ranges])
    if how_many > MOST_FACES_SHOWN:
        ranges = _ranges(sides, tally, USUAL_RANGES)
    return Die(f"d{sides}", ranges, how_even)


def _symbol_die(tally: Tally) -> Die:
    expected = tally.total() / len(Symbol)
    ranges = tuple(FaceRange(symbol.title(), tally[symbol], expected) for symbol in Symbol)
    how_even = evenness([faces.count for faces in ranges])
    return Die("Symbol dice", ranges, how_even, has_symbols=True)


def _ranges(sides: int, tally: Tally, how_many: int) -> tuple[FaceRange, ...]:
    """Count a die's faces in ranges that are as near to equal as they can be."""
    each_face = tally.total() / sides
    edges = [sides * number // how_many for number in range(how_many + 1)]
    ranges = []
    for below, high in pairwise(edges):
        low = below + 1
        label = str(low) if low == high else f"{low}–{high}"
        count = sum(tally[face] for face in range(low, high + 1))
        ranges.append(FaceRange(label, count, each_face * (high - below)))
    return tuple(ranges)


def _equal_ranges(sides: int) -> int:
    """Return how many equal ranges to split a die's faces into, to test whether it is fair.

    A die that can't be split equally has a range for each face, so a d37 has 37.
    """
    if sides <= MOST_RANGES:
        return sides
    for how_many in (USUAL_RANGES, *range(MOST_RANGES, 1, -1)):
        if sides % how_many == 0:
            return how_many
    return sides
