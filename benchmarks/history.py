"""What a long history costs: the same commands on a large database and on smaller ones."""

import random
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load import hosted
from benchmarks.report import Report
from bot.store.database import Database
from tests.support.long_logs import add_copies, play_a_check

LARGE = (1_000_000, 10_000)
TENTHS = ((100_000, 1_000), (100_000, 10_000))
SERVER, TABLE, USER = (n * 10**17 for n in (1, 2, 3))
SAMPLES = 1000
TABLES_IN_A_TRANSACTION = 50
"""A transaction remembers all that it has read, so a much larger one slows down."""


async def fill(path: Path, rolls: int, tables: int) -> None:
    """Each table's first check is really played. The rest are copies, interleaved in time."""
    database = Database(f"sqlite:///{path}")
    database.open()

    def play_firsts(start, store):
        numbers = range(start, start + TABLES_IN_A_TRANSACTION)
        return [play_a_check(store, SERVER + n // 10, TABLE + n, USER + n) for n in numbers]

    firsts = []
    for start in range(0, tables, TABLES_IN_A_TRANSACTION):
        firsts += await database.write(0, partial(play_firsts, start))
    for lap in range(1, rolls // tables):
        add_copies(database, firsts, lap * tables)
    database.close()


async def run(report: Report) -> None:
    waits = {size: {"A check": [], "/log show": []} for size in (LARGE, *TENTHS)}
    generator = random.Random(1)
    async with AsyncExitStack() as stack:
        folder, hosts = Path(stack.enter_context(TemporaryDirectory())), {}
        for n, size in enumerate(waits):
            await fill(folder / f"{n}.db", *size)
        for n, size in enumerate(waits):
            hosts[size] = await stack.enter_async_context(
                hosted(DATABASE_URL=f"sqlite:///{folder}/{n}.db")
            )
        for _ in range(SAMPLES):
            for size, host in hosts.items():
                n = generator.randrange(size[1])
                table = host.discord.guild(id=SERVER + n // 10).channel(id=TABLE + n)
                seat = (host.discord.user("Player", id=USER + n), table)
                # The check comes first, so that even the shortest log has more than a page.
                waits[size]["A check"].append((await host.check(seat)).latency)
                log = await host.discord.slash(*seat, "log show")
                if "Older" not in log.message.buttons:
                    raise RuntimeError(f"the log is not full: {log.text}")
                waits[size]["/log show"].append(log.latency)
    for name, large in waits[LARGE].items():
        small = min(median(waits[size][name]) for size in TENTHS)
        detail = f"{median(large) * 1000:.2f} ms against {small * 1000:.2f} ms"
        report.at_most(
            f"{name} at 1,000,000 rolls: times its cost at 100,000",
            median(large) / small,
            1.2,
            detail,
        )
