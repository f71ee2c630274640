"""`/r` at tables of five, beside release 3. The two take turns, to share any noise."""

from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load import Host, hosted
from benchmarks.report import Report
from tests.support.releases import check_out

ROUNDS = 3
BURST = 300
TABLES = 6
PLAYERS_AT_A_TABLE = 5
HERO = "Climb +4, Awareness 2, Str 3, Accuracy 2, Armor 6, HP 12"
FOE = "Armor 6, HP 999"
CHECK = "climb 10"
ATTACK = "attack ogre damage 1"


async def set_up_fights(host: Host) -> None:
    """Seat five players with sheets at each table, in a fight with one foe."""
    discord, guild = host.discord, host.discord.guild()
    host.seats = []
    for number in range(TABLES):
        table, gm = guild.channel(), discord.user(f"GM {number}")
        await discord.slash(gm, table, "table gm")
        await discord.slash(gm, table, "sheet set", game="rise", name="Ogre", values=FOE, npc=True)
        for seat in range(PLAYERS_AT_A_TABLE):
            name = f"Hero {number * PLAYERS_AT_A_TABLE + seat}"
            player = discord.user(f"Player of {name}")
            await discord.slash(player, table, "sheet set", game="rise", name=name, values=HERO)
            await roll(host, CHECK, (player, table))
            host.seats.append((player, table))
        await discord.slash(gm, table, "fight", who="everyone, Ogre")


async def roll(host: Host, line: str, seat) -> None:
    exchange = await host.discord.slash(*seat, "r", text=line)
    if exchange.deferred or "d10" not in exchange.text:
        raise RuntimeError(f"{line!r} was not answered with its result: {exchange.text}")


async def run(report: Report) -> None:
    with TemporaryDirectory() as folder:
        old = check_out(3, folder) | {"DATABASE_URL": f"sqlite:///{folder}/release.db"}
        async with hosted(**old) as release, hosted() as bot:
            for host in (release, bot):
                await set_up_fights(host)
            ours, theirs = await rates_of(CHECK, bot, release)
            detail = f"{ours:.0f} against {theirs:.0f} a second"
            report.at_least(f"/r {CHECK}: times release 3's rate", ours / theirs, 1.5, detail)
            ours, theirs = await rates_of(ATTACK, bot, release)
            report.figure(f"/r {ATTACK}", f"{ours:.0f} against release 3's {theirs:.0f} a second")


async def rates_of(line: str, *hosts: Host) -> list[float]:
    """Each host's median rate for one line, after a round to warm up."""
    rates = {host: [] for host in hosts}
    for _ in range(ROUNDS + 1):
        for host in hosts:
            rates[host].append(await host.all_at_once(BURST, partial(roll, host, line)))
    return [median(rates[host][1:]) for host in hosts]
