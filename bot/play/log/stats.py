"""`/log stats`: how the dice have treated a table, from what the asker may see."""

from collections import Counter, defaultdict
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


@dataclass(frozen=True)
class Die:
    """How one kind of die has fallen."""

    name: str
    counts: dict[int | Symbol, int]
    evenness: float | None


@dataclass(frozen=True)
class Stats(Reply):
    """A table's luck, and the faces of each kind of die."""

    rolls: int
    luck: Luck
    dice: tuple[Die, ...]


def stats(ctx: Context, who: str | None) -> Stats:
    """Count the latest rolls, for everyone or for one player or character."""
    results = []
    for entry in islice(pages.entries(ctx, pages.parse_whose(ctx, who)), DEPTH):
        if isinstance(entry, VisibleRoll) and entry.result and not entry.voided:
            results.append(_as_first_rolled(entry, entry.result))
    results = [result for result in results if result.sides]
    if not results:
        raise Refusal("There are no checks to count yet.")
    judged = [
        (result.succeeded, float(result.chance))
        for result in results
        if result.outcome and result.chance is not None
    ]
    return Stats(len(results), Luck.of(judged), _count_faces(results))


def _as_first_rolled(roll: VisibleRoll, result: Result) -> Result:
    """People roll again after bad dice and keep the better, so only the first result is fair."""
    for _, earlier in roll.earlier:
        if earlier.dice:
            return earlier
    return result


def _count_faces(results: list[Result]) -> tuple[Die, ...]:
    fallen: dict[Faces, Counter[int | Symbol]] = defaultdict(Counter)
    for result in results:
        fallen[_possible_faces(result)].update(result.dice)
    dice = []
    for faces, counter in fallen.items():
        if counter:
            name = "Symbol dice" if isinstance(faces[0], Symbol) else f"d{len(faces)}"
            counts = {face: counter[face] for face in faces}
            dice.append(Die(name, counts, evenness(list(counts.values()))))
    return tuple(dice)


def _possible_faces(result: Result) -> Faces:
    if result.hand:
        return tuple(Symbol)
    return tuple(range(1, (result.sides or 0) + 1))
