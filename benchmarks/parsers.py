"""How long the worst text that Discord can deliver holds up a parser."""

import random
from contextlib import suppress
from functools import partial

from benchmarks.odds import seconds
from benchmarks.report import Report
from bot.play.characters.files.limits import MAX_BYTES
from rules.errors import Refusal
from tests.support.parsers import PARSERS, PIECES

LONGEST_OPTION = 6000
FILES = ("file", "csv rows", "csv header", "json")


def _attempt(parse, text):
    with suppress(Refusal):
        parse(text)


def _worst(names, size: int, mixes: int) -> tuple[float, str]:
    """Long runs of one piece, or of a few in turn, are what make a pattern backtrack."""
    generator = random.Random(1)
    units = [*PIECES, *("".join(generator.choices(PIECES, k=3)) for _ in range(mixes))]
    texts = [(unit * size).encode()[:size].decode(errors="ignore") + "?" for unit in units]
    return max(
        (seconds(partial(_attempt, PARSERS[name][0], text)), f"{name}, {text[:8]!r}…")
        for name in names
        for text in texts
    )


def run(report: Report) -> None:
    took, where = _worst([name for name in PARSERS if name not in FILES], LONGEST_OPTION, 300)
    report.at_most("Slowest parse of a 6,000-character option, ms", took * 1000, 100, where)
    took, where = _worst(FILES, MAX_BYTES - 100, 10)
    report.at_most("Slowest parse of a 256 KiB file, s", took, 2, where)
