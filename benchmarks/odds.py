"""Peril odds beside icepool, the slowest odds request that can be found, and charts' times."""

import gc
import random
import time
from functools import cache, partial
from statistics import median

from benchmarks.report import Report
from bot.play.log.stats import Die, FaceRange, Stats
from bot.play.rolls.odds import Forecast
from bot.ui.draw import draw
from rules.base.check import Modifier
from rules.base.luck import Luck
from rules.base.symbols import Symbol, parse_symbols
from rules.from_file.reading import read_game
from rules.mello.chances import grade_chances
from rules.mello.odds import peril_odds
from rules.mello.peril import Peril
from tests.support.games import check_in
from tests.support.icepool_odds import icepool_chances

CACHED = type(cache(len))
CASES = {
    "7 dice, 3 slots": ("2 moons, 1 sword", 7),
    "30 dice, 12 slots": ("2 moons 2 swords 2 suns 2 rots 2 wylds 2 shields", 30),
}
LARGEST_FILE = """
format = 1
key = "largest"
name = "Largest"
roll = { ROLL, difficulty = "target", advantage = true }
outcomes = [{ name = "Success", margin = 0, wins = true }, { name = "Failure" }]
specials = [
  { showing = { face = 1, dice = 5 }, shift = -1 },
  { showing = { face = 6, dice = 5 }, shift = 1 },
]
"""


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def forget_everything(package="icepool"):
    """Clear a package's caches. icepool remembers pools between calls, and a peril's odds don't."""
    for held in gc.get_objects():
        if isinstance(held, CACHED) and held.__module__.startswith(package):
            held.cache_clear()


def run(report: Report) -> None:
    for name, (symbols, dice) in CASES.items():
        ours, theirs = [], []
        for _ in range(21):
            forget_everything()
            theirs.append(seconds(partial(icepool_chances, parse_symbols(symbols), (), dice)))
            ours.append(seconds(partial(grade_chances, parse_symbols(symbols), (), dice)))
        detail = f"{median(ours) * 1000:.2f} ms against {median(theirs) * 1000:.1f} ms"
        report.at_least(
            f"Odds, {name}: times icepool's speed", median(theirs) / median(ours), 10, detail
        )
    slowest = max(seconds(partial(peril_odds, peril, hand)) for peril, hand in _large_requests())
    report.at_most("Slowest of 200 largest odds requests, s", slowest, 1, "best burn included")
    slowest = max(_cold_seconds(check) for check in _largest_checks_from_files())
    report.at_most("Slowest odds that a game file can ask for, s", slowest, 1, "caches cleared")
    for name, reply in _charts().items():
        size = len(draw(reply).file[1])  # the first also imports Pillow
        taken = median(seconds(partial(draw, reply)) for _ in range(21))
        report.figure(f"Chart of {name}", f"{taken * 1000:.0f} ms, {size / 1024:.0f} KiB")


def _cold_seconds(check):
    forget_everything("rules.from_file")
    return seconds(check.odds)


def _largest_checks_from_files():
    """The largest sums and pools, with advantage and the most faces that specials can test."""
    for roll in (
        'dice = "10d12", number = "adds"',
        'dice = "6d20", number = "adds"',
        'dice = "d20", number = "pool", read = "highest"',
        'dice = "d20", number = "pool", read = "count", hits = [2, 4, 6, 8]',
    ):
        game = read_game(LARGEST_FILE.replace("ROLL", roll))
        yield check_in(game, 30, 10, advantage=True)


def _charts():
    """A usual chart, and the largest of odds and of statistics."""
    usual = Peril(symbols=parse_symbols("2 moons, 1 sword"), modifier=Modifier(7))
    faces = tuple(FaceRange(str(face), face % 9, 4) for face in range(1, 21))
    dice = (Die("d20", faces, evenness=0.5),) * 8
    return {
        "a usual peril": Forecast(peril_odds(usual), ()),
        "a peril with 10 cards": Forecast(peril_odds(*next(_large_requests())), ()),
        "8 kinds of die": Stats(2000, Luck(1000, (0.5,) * 2000), dice, kinds_left_out=0),
    }


def _large_requests():
    """Full-size perils with the hand that has the most burns, and random slots and starts."""
    generator = random.Random(1)
    for _ in range(200):
        faces = generator.sample(list(Symbol), 6)
        need = generator.choices(faces[: generator.randint(1, 6)], k=12)
        start = generator.choices(faces, k=generator.choice((0, 0, 6, 12)))
        start = need if generator.random() < 0.2 else start
        yield (
            Peril(symbols=need, start=start, modifier=Modifier(30), explode=20),
            (*faces, *faces[:4]),
        )
