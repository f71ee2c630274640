"""Checks on PostgreSQL, with one process and with two, and with one server's row locked."""

import asyncio
import os
import secrets
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from benchmarks.load import Host, cpu_seconds, hosted
from benchmarks.neighbours import longest_wait
from benchmarks.report import Report
from bot.store.engine import parse_url
from tests.process.host import connected
from tests.process.pooler import PROGRAM, pgbouncer
from tests.standin import BotProcess, StandIn, until

ROUNDS, BURST = 5, 1600


@contextmanager
def new_database():
    server = sa.create_engine(
        parse_url(os.environ["TEST_POSTGRES_URL"]), isolation_level="AUTOCOMMIT"
    )
    name = f"checkwright_bench_{secrets.token_hex(6)}"
    with server.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield server.url.set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    server.dispose()


def postgres_cpu_seconds() -> float:
    """What PostgreSQL's processes have used, if they run on this machine."""
    total = 0.0
    for name in Path("/proc").glob("[0-9]*/comm"):
        try:
            if name.read_text().strip() == "postgres":
                total += cpu_seconds(int(name.parent.name))
        except OSError:
            continue  # it has ended
    return total


async def rate(report: Report, processes: int, *, pooled: bool = False) -> None:
    """32 players in 32 servers, since one server's writes take turns."""
    async with AsyncExitStack() as stack:
        url = stack.enter_context(new_database())
        if pooled:
            url = await stack.enter_async_context(pgbouncer(url, sessions=9))
        folder = stack.enter_context(TemporaryDirectory())
        discord = await stack.enter_async_context(StandIn(shards=processes))
        host = Host(discord)
        host.seats = [
            (user, discord.guild(shard=n % processes).channel())
            for n, (user, _) in enumerate(host.seats)
        ]
        bots = []
        for shard in range(processes):
            settings = {"DATABASE_URL": url, "SHARD_COUNT": processes, "SHARD_IDS": shard}
            bot = await BotProcess.start(discord, folder, fresh=True, **settings)
            bots.append(await stack.enter_async_context(bot))
        await host.make_sheets()
        await host.all_at_once(640)  # to warm up

        def used():
            return sum(cpu_seconds(bot.pid) for bot in bots), postgres_cpu_seconds()

        before = used()
        rates = [await host.all_at_once(BURST) for _ in range(ROUNDS)]
        ours, theirs = (
            (after - start) * 1000 / BURST / ROUNDS
            for after, start in zip(used(), before, strict=True)
        )
    detail = f"{median(rates):.0f} checks a second; CPU for each: {ours:.2f} ms in the bot"
    name = f"PostgreSQL, {processes} process(es){' behind PgBouncer' if pooled else ''}"
    report.figure(name, f"{detail}, {theirs:.2f} in PostgreSQL")


async def locked_server(report: Report) -> None:
    with new_database() as url:
        async with hosted(DATABASE_URL=url) as host:
            await host.make_sheets()
            stuck = (host.discord.user("Stuck"), host.discord.guild().channel())
            await host.discord.slash(*stuck, "table join")

            async def queue_behind_a_lock():
                with connected(url) as connection:
                    server_id = stuck[1].guild.id
                    connection.exec_driver_sql(
                        f"SELECT 1 FROM servers WHERE id = {server_id} FOR UPDATE"
                    )
                    queued = [host.discord.slash(*stuck, "roll", dice="d6") for _ in range(12)]
                    await asyncio.sleep(8)
                await until(lambda: all(one.text for one in queued))

            wait, count = await longest_wait(host, queue_behind_a_lock())
    name = "12 commands behind a locked server: another server's longest wait, s"
    report.at_most(name, wait, 0.5, f"of {count}")


async def run(report: Report) -> None:
    if "TEST_POSTGRES_URL" not in os.environ:
        report.figure("PostgreSQL", "not measured, as TEST_POSTGRES_URL is not set")
        return
    await locked_server(report)
    for processes in (1, 2):
        await rate(report, processes)
    if PROGRAM:
        await rate(report, 1, pooled=True)
