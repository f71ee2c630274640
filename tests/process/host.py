"""A machine that hosts the bot, and a table that plays on it."""

import json
import os
import sys
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from bot.store.engine import begin, create_engine, parse_url
from bot.store.schema import metadata
from tests.standin import BotProcess, until

A_TOTAL = " = **"
"""The end of a working, which only a message that shows a roll has."""
NO_DATABASE = "I can't reach my database just now, so nothing was rolled or changed"
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


class Host:
    def __init__(self, discord, url, folder, stack):
        self.discord, self.url, self.folder, self._stack = discord, url, folder, stack
        self.channel = discord.guild().channel()
        self.gm, self.ann, self.bo = map(discord.user, ("Gwen", "Ann", "Bo"))

    async def start(self, **settings):
        settings = {"DATABASE_URL": self.url} | settings
        bot = await BotProcess.start(self.discord, self.folder, **settings)
        return await self._stack.enter_async_context(bot)

    async def run(self, *argv, **settings):
        """Run a command to its end. Returns its exit code and its output."""
        settings = {"DATABASE_URL": self.url} | settings
        async with await BotProcess.spawn(self.discord, self.folder, *argv, **settings) as command:
            return await command.exit_code(), command.log

    def do(self, who, command, /, **options):
        return self.discord.slash(who, self.channel, command, **options)

    def check(self, purpose, who=None):
        options = {"skill": "Climb", "modifier": "2", "dv": "5", "purpose": purpose}
        return self.do(who or self.ann, "rise check", **options)

    async def call(self, *players):
        """The message of a call that these players can answer with one press."""
        await self.reply(self.do(self.gm, "table gm"))
        for player in players:
            sheet = {"game": "rise", "name": player.name, "values": "Climb +2"}
            await self.reply(self.do(player, "sheet set", **sheet))
        return await self.reply(self.do(self.gm, "rise call", skill="Climb", dv="5", purpose="up"))

    async def reply(self, exchange):
        """The first message that answers an exchange, once any placeholder is filled."""
        await exchange
        await until(lambda: exchange.messages and exchange.message.text)
        return exchange.message

    async def records(self, who=None):
        export = await self.reply(self.do(who or self.ann, "log export"))
        return json.loads(export.files["log.json"])["records"]

    async def purposes(self):
        return [record["purpose"] for record in await self.records()]


def remake(url, encoding):
    """Replace an empty PostgreSQL database with one in another encoding."""
    name = parse_url(url).database
    administer(
        f"DROP DATABASE {name}",
        f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}' LOCALE 'C'",
    )
    return url


def administer(*statements):
    """Run statements on the tests' PostgreSQL server, from outside the bot's database."""
    url = parse_url(os.environ["TEST_POSTGRES_URL"])
    server = sa.create_engine(url, isolation_level="AUTOCOMMIT")
    with server.connect() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
    server.dispose()


@contextmanager
def connected(url, *, write=True):
    """A transaction of another program's on the bot's database."""
    engine = create_engine(parse_url(url))
    try:
        with begin(engine, write=write) as connection:
            yield connection
    finally:
        engine.dispose()


def execute(url, *statements):
    with connected(url) as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


@contextmanager
def locked(url):
    """Keep the bot from writing. It can still read."""
    with connected(url) as connection:
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql("LOCK TABLE servers IN EXCLUSIVE MODE")
        yield


def contents(url):
    with connected(url, write=False) as connection:
        return {
            name: connection.execute(sa.select(table).order_by(*table.primary_key)).all()
            for name, table in metadata.tables.items()
        }
