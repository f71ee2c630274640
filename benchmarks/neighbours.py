"""How long another server waits, and how much memory is used, while one user does their worst."""

import asyncio
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load import Host, hosted
from benchmarks.memory import megabytes
from benchmarks.report import Report
from tests.standin import until
from tests.support.long_logs import add_log

SERVER, HOG, REGULAR = (n * 10**17 for n in (1, 2, 3))
LONG_TABLE, OWN_TABLE, EXPORTED_TABLE = (4 * 10**17 + n for n in range(3))
LARGEST_ODDS = {
    "symbols": "2 moons 2 swords 2 suns 2 rots 2 wylds 2 shields",
    "dice": 30,
    "explode": 20,
    "hand": "2 moons 2 swords 2 suns 2 rots wyld shield",
}
# Each is just under the size limit, and is refused only once it has been read.
REFUSED_FILES = (b"name,Climb\n" + b",\n" * 130_000, b"name,Climb\n" + b"a,1\n" * 65_000)
PATIENCE_SECONDS = 300


class Hog:
    """One user, in a server of their own. Each method is one way to be a bad neighbour."""

    def __init__(self, host: Host) -> None:
        self.discord = host.discord
        self.user = host.discord.user("Hog", id=HOG)
        guild = host.discord.guild(id=SERVER)
        self.tables = {id: guild.channel(id=id) for id in (LONG_TABLE, OWN_TABLE, EXPORTED_TABLE)}

    def do(self, command, table=EXPORTED_TABLE, /, **options):
        return self.discord.slash(self.user, self.tables[table], command, **options)

    async def flood(self, times, command, /, **options):
        """Send them all at once, and then again one after another, since most are turned away."""
        await answered([self.do(command, **options) for _ in range(times)])
        for _ in range(min(times, 10)):
            await answered([self.do(command, **options) for _ in range(2)])

    async def odds(self):
        await self.flood(60, "mello odds", **LARGEST_ODDS)

    async def stats(self):
        await self.flood(55, "log stats")

    async def searches(self):
        await self.flood(60, "log show", who="Nobody")

    async def exports(self):
        await self.flood(4, "log export")

    async def files(self):
        for data in REFUSED_FILES:
            await self.flood(
                6, "sheet import", file=self.discord.attach("a.csv", data), game="rise"
            )

    async def contests(self):
        await self.do("table gm")
        await self.flood(60, "rise opposed", skill="Swim", who="Eel x25 +1")

    async def hide_rolls(self):
        await self.do("table gm")
        for _ in range(400):
            await self.do("rise hidden", skill="Swim", dv="5", who="Eel x25 +1")

    async def forgetting(self):
        question = (await self.do("privacy forget", OWN_TABLE)).message
        self.discord.press(self.user, question, "Forget me")
        await until(lambda: "are erased" in question.text, PATIENCE_SECONDS)

    async def reset(self):
        self.user = self.discord.user("Regular", id=REGULAR)  # only its roller may reset that log
        await self.do("table gm", LONG_TABLE)
        question = (await self.do("table reset", LONG_TABLE)).message
        pressed = self.discord.press(self.user, question, "Reset")
        await until(lambda: "has reset" in pressed.text, PATIENCE_SECONDS)


HIDDEN_ROLLS = "/privacy forget with 10,000 hidden rolls for NPCs too"
ROWS = {
    "60 of the largest /mello odds": Hog.odds,
    "55 /log stats": Hog.stats,
    "60 searches of the log": Hog.searches,
    "4 exports of 20,000 rolls": Hog.exports,
    "6 refused 255 KiB sheet files": Hog.files,
    "60 contests of 25 NPCs": Hog.contests,
    "/privacy forget with 50,000 rolls": Hog.forgetting,
    HIDDEN_ROLLS: Hog.forgetting,
    "/table reset of 200,000 rolls": Hog.reset,
}


async def answered(exchanges) -> None:
    await until(lambda: all(one.text for one in exchanges), PATIENCE_SECONDS)


async def longest_wait(host: Host, during) -> tuple[float, int]:
    """Another server's slowest check, log page or suggestion, and how many were sent."""
    busy = asyncio.ensure_future(during)
    seat, waits = host.seats[0], []
    while not busy.done():
        waits.append((await host.check(seat)).latency)
        waits.append((await host.discord.slash(*seat, "log show")).latency)
        waits.append((await host.discord.suggest(*seat, "rise check", "skill")).latency)
        await asyncio.sleep(0.02)
    await busy
    return max(waits), len(waits)


async def run(report: Report) -> None:
    with TemporaryDirectory() as folder:
        original = Path(folder, "original.db")
        for table, user, rolls in (
            (LONG_TABLE, REGULAR, 200_000),
            (OWN_TABLE, HOG, 50_000),
            (EXPORTED_TABLE, REGULAR, 20_000),
        ):
            await add_log(f"sqlite:///{original}", SERVER, table, user, rolls)
        for name, misbehave in ROWS.items():
            copy = shutil.copy(original, Path(folder, f"{misbehave.__name__}.db"))
            async with hosted(DATABASE_URL=f"sqlite:///{copy}") as host:
                await host.make_sheets()
                if name == HIDDEN_ROLLS:
                    await Hog(host).hide_rolls()
                wait, count = await longest_wait(host, misbehave(Hog(host)))
                peak = megabytes(host.process.pid, "VmHWM")
            os.remove(copy)  # noqa: PTH107
            report.at_most(f"{name}: another server's longest wait, s", wait, 0.5, f"of {count}")
            report.at_most(f"{name}: peak memory, MB", peak, 180)
