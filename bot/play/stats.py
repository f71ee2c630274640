"""`/log stats`: how the dice have treated a table, from what the asker may see."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import islice

from bot.play import log
from bot.play.secrecy import Seen
from bot.play.turn import Turn
from bot.play.views import View
from rules.errors import Refusal
from rules.luck import Luck, evenness
from rules.symbols import Symbol

DEPTH = 2000


@dataclass(frozen=True)
class Die:
    name: str
    seen: dict[int | Symbol, int]
    evenness: float | None


@dataclass(frozen=True)
class Stats(View):
    rolls: int
    luck: Luck
    dice: tuple[Die, ...]


def stats(turn: Turn, who: str | None) -> Stats:
    visible = islice(log.entries(turn, log.whose(turn, who)), DEPTH)
    results = [
        entry.result
        for entry in visible
        if isinstance(entry, Seen) and entry.result and entry.result.sides and not entry.voided
    ]
    if not results:
        raise Refusal("There are no checks to count yet.")
    faces: dict[tuple[int | Symbol, ...], Counter[int | Symbol]] = defaultdict(Counter)
    for result in results:
        possible = tuple(Symbol) if result.hand else tuple(range(1, (result.sides or 0) + 1))
        faces[possible].update(result.dice)
    dice = tuple(
        Die(
            "Symbol dice" if isinstance(possible[0], Symbol) else f"d{len(possible)}",
            {face: counts[face] for face in possible},
            evenness([counts[face] for face in possible]),
        )
        for possible, counts in faces.items()
        if counts
    )
    judged = [(r.succeeded, float(r.chance)) for r in results if r.outcome and r.chance is not None]
    return Stats(len(results), Luck.of(judged), dice)
