"""Where one check's time goes: the real process, with a clock read between its stages."""

import time
from itertools import pairwise
from statistics import median

import discord

from benchmarks.load import hosted
from benchmarks.report import Report
from bot.hosting import cli
from bot.play.checks import making
from bot.store.database import Database
from bot.store.writers import SqliteWriter
from bot.ui import plan
from tests.standin import until

SAMPLES = 1600
# Each stage is named at its start: before a call, or after it.
STAGES = (
    (discord.Interaction, "__init__", "dispatch and parsing", None),
    (Database, "write", "waking the writer, and BEGIN", None),
    (making, "typed_check", "the use case and its queries", "COMMIT, with its flush to disk"),
    (SqliteWriter, "commit", None, "waking the event loop"),
    (plan, "draw", "drawing the reply", None),
    (discord.InteractionResponse, "send_message", "sent", None),
)


def main(argv: list[str]) -> int:
    """`checkwright`, which also prints each stage's median once it has enough checks."""
    marks, samples = {}, []

    def timed(function, before, after):
        def call(*args, **kwargs):
            marks[before] = time.perf_counter()
            result = function(*args, **kwargs)
            marks[after] = time.perf_counter()
            if before == "sent":
                samples.append({name: at for name, at in marks.items() if name})
                if len(samples) == SAMPLES:
                    _print_medians(samples[SAMPLES // 10 :])
            return result

        return call

    for owner, name, before, after in STAGES:
        setattr(owner, name, timed(getattr(owner, name), before, after))
    return cli.main(argv)


def _print_medians(samples) -> None:
    for stage, following in pairwise(sorted(samples[0], key=samples[0].get)):
        took = median(sample[following] - sample[stage] for sample in samples)
        print(f"       {took * 1000:.2f} ms: {stage}")
    print("done")


async def run(report: Report) -> None:
    async with hosted(target="benchmarks.stages:main", LOG_LEVEL="ERROR") as host:
        await host.make_sheets()
        for seat in host.seats * (SAMPLES // len(host.seats)):
            await host.check(seat)
        await until(lambda: "done" in host.process.log)
        print(host.process.log.partition("done")[0], end="")
