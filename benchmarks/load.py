"""Players who send their next command as soon as the last is answered."""

import asyncio
import os
import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.standin import BotProcess, StandIn
from tests.support.table import new_sqlite

CHECK = {"skill": "Climb", "dv": "10"}


def cpu_seconds(pid: int) -> float:
    """What a process has used, in all its threads. It needs Linux."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


class Host:
    """One bot process on its own stand-in, with 32 players at 8 tables."""

    process: BotProcess

    def __init__(self, discord: StandIn) -> None:
        self.discord = discord
        guild = discord.guild()
        tables = [guild.channel() for _ in range(8)]
        self.seats = [(discord.user(f"Player {n}"), tables[n % 8]) for n in range(32)]

    async def make_sheets(self) -> None:
        sheet = {"game": "rise", "values": "Climb +4, Awareness 2, Str 3"}
        for user, table in self.seats:
            await self.discord.slash(user, table, "sheet set", name=user.name, **sheet)

    async def check(self, seat):
        exchange = await self.discord.slash(*seat, "rise check", **CHECK)
        if exchange.deferred or exchange.message.private:
            raise RuntimeError(f"a check was not answered with its result: {exchange.text}")
        return exchange

    def cpu_seconds(self) -> float:
        return cpu_seconds(self.process.pid)

    async def all_at_once(self, commands: int, act=None) -> float:
        """Commands a second."""

        async def player(seat):
            for _ in range(commands // len(self.seats)):
                await (act or self.check)(seat)

        started = time.perf_counter()
        await asyncio.gather(*map(player, self.seats))
        return commands // len(self.seats) * len(self.seats) / (time.perf_counter() - started)


@asynccontextmanager
async def hosted(**settings):
    """A bot whose database is in this format already, as it is at every start but the first."""
    with TemporaryDirectory() as folder:
        settings.setdefault("DATABASE_URL", new_sqlite(Path(folder, "checkwright.db")))
        async with StandIn() as discord:
            host = Host(discord)
            async with await BotProcess.start(
                discord, folder, fresh=True, **settings
            ) as host.process:
                yield host
