"""`/rise check` on the real process, beside the floor. They take turns, to share any noise."""

import asyncio
from statistics import median

from benchmarks.load import hosted
from benchmarks.report import Report

ROUNDS = 7
BURST = 1600
PAUSE = 0.01
"""Seconds. It lets the bot finish whatever follows a reply, and its threads fall asleep."""


async def run(report: Report) -> None:
    async with hosted(target="benchmarks.floor:main") as floor, hosted() as bot:
        await bot.make_sheets()
        rates, waits = {floor: [], bot: []}, {floor: [], bot: []}
        cpu, rested = {floor: 0.0, bot: 0.0}, {floor: [], bot: []}
        for host in (floor, bot):
            await host.all_at_once(640)  # to warm up
        for _ in range(ROUNDS):
            for host in (floor, bot):
                before = host.cpu_seconds()
                rates[host].append(await host.all_at_once(BURST))
                cpu[host] += (host.cpu_seconds() - before) * 1000 / BURST / ROUNDS
                waits[host] += [(await host.check(seat)).latency for seat in host.seats * 10]
                for seat in host.seats * 3:
                    await asyncio.sleep(PAUSE)
                    rested[host].append((await host.check(seat)).latency)
    ours, theirs = median(rates[bot]), median(rates[floor])
    detail = f"{ours:.0f} against {theirs:.0f} a second; "
    detail += f"{cpu[bot]:.2f} against {cpu[floor]:.2f} ms of CPU each"
    report.at_least("32 players at once: share of the floor's rate", ours / theirs, 0.30, detail)
    ours, theirs = median(waits[bot]) * 1000, median(waits[floor]) * 1000
    detail = f"{ours:.2f} ms against {theirs:.2f} ms"
    report.at_most("One at a time: times the floor's median reply", ours / theirs, 4, detail)
    ours, theirs = median(rested[bot]) * 1000, median(rested[floor]) * 1000
    report.figure("After a pause", f"{ours / theirs:.2f} times, {ours:.2f} against {theirs:.2f} ms")
