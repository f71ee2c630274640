"""Whether checks are still answered while the largest odds request is being worked out."""

from statistics import median

from benchmarks.load import hosted
from benchmarks.report import Report

LARGEST = {
    "symbols": "2 moons 2 swords 2 suns 2 rots 2 wylds 2 shields",
    "dice": 30,
    "explode": 20,
    "hand": "2 moons 2 swords 2 suns 2 rots wyld shield",
}


async def run(report: Report) -> None:
    async with hosted() as host:
        await host.make_sheets()
        odds_waits, check_waits = [], []
        for seat in host.seats[1:21]:
            odds = host.discord.slash(*host.seats[0], "mello odds", **LARGEST)
            check_waits.append((await host.check(seat)).latency)
            odds_waits.append((await odds).latency)
    check, odds = median(check_waits), median(odds_waits)
    detail = f"{check * 1000:.0f} ms against {odds * 1000:.0f} ms"
    report.at_most(
        "A check sent just after the largest odds: share of its wait", check / odds, 0.5, detail
    )
