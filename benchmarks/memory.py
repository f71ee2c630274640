"""Resident memory over a long run of mixed commands. It reads /proc, so it needs Linux."""

import re
from pathlib import Path

from benchmarks.load import Host, hosted
from benchmarks.report import Report

COMMANDS = 100_000
LEVEL_MB = 0.5
COMMANDS_IN_A_TURN = 6


def megabytes(pid: int, field: str) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) * 1024 / 1e6


async def play(host: Host, commands: int) -> None:
    discord = host.discord

    async def turn(seat):
        failed = await discord.slash(*seat, "rise check", skill="Climb", dv="30")
        await discord.press(seat[0], failed.message, "Try again")
        await discord.suggest(*seat, "rise check", "skill")
        await discord.slash(*seat, "log show")
        await discord.slash(*seat, "mello peril", stat="Wits", symbols="moon moon sword", dice=5)
        # A stranger each time, so that anything kept for each user shows.
        await discord.slash(discord.user("Visitor"), seat[1], "roll", dice="2d6")

    await host.all_at_once(commands // COMMANDS_IN_A_TURN + len(host.seats), turn)


async def run(report: Report) -> None:
    async with hosted() as host:
        await host.make_sheets()
        quarters = []
        for _ in range(4):
            await play(host, COMMANDS // 4)
            quarters.append(megabytes(host.process.pid, "VmRSS"))
        peak = megabytes(host.process.pid, "VmHWM")
    report.at_most("Peak resident memory, MB", peak, 120)
    detail = "after each quarter: " + ", ".join(f"{one:.1f}" for one in quarters)
    growth = quarters[3] - quarters[1]
    report.at_most("Growth over the second half of 100,000 commands, MB", growth, LEVEL_MB, detail)
