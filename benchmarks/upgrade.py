"""Upgrading a million rolls from format 1, in the real process. It needs Linux."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.memory import megabytes
from benchmarks.report import Report
from tests.standin import BotProcess, StandIn
from tests.support.old_databases import add_rolls, restore

ROLLS, TABLES = 1_000_000, 1_000


async def run(report: Report) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "old.db")
        restore("format-1", path)
        add_rolls(path, ROLLS, TABLES)
        async with StandIn() as discord:
            started = time.perf_counter()
            bot = await BotProcess.spawn(
                discord, folder, "run", fresh=True, DATABASE_URL=f"sqlite:///{path}"
            )
            async with bot:
                while not discord.gateway.sessions:
                    if not bot.running:
                        raise RuntimeError(bot.log)
                    await asyncio.sleep(0.5)
                detail = f"in {time.perf_counter() - started:.0f} s"
                peak = megabytes(bot.pid, "VmHWM")
    report.at_most("Upgrading 1,000,000 rolls: peak memory, MB", peak, 200, detail)
