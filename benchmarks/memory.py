"""Resident memory over a long run of mixed commands. It reads /proc, so it needs Linux."""

import re
from pathlib import Path

from benchmarks.load import Host, hosted
from benchmarks.report import Report

EARLY, LATE = 5_000, 50_000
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
        await play(host, EARLY)
        early = megabytes(host.process.pid, "VmRSS")
        await play(host, (LATE - EARLY) // 2)
        midway = megabytes(host.process.pid, "VmRSS")
        await play(host, (LATE - EARLY) // 2)
        late, peak = (megabytes(host.process.pid, field) for field in ("VmRSS", "VmHWM"))
    report.at_most("Peak resident memory, MB", peak, 120)
    detail = f"{early:.1f} MB, {midway:.1f} midway, then {late:.1f}"
    report.at_most("Growth from 5,000 to 50,000 commands, MB", late - early, 0, detail)
