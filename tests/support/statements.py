"""The SQL that the bot sends to SQLite, as the driver itself reports it.

SQLAlchemy's events would miss the statements that go straight to the driver.
"""

from contextlib import contextmanager

import sqlalchemy as sa

# The pragma is sent with each BEGIN of a write, and others when a connection opens.
FRAMING = ("BEGIN", "COMMIT", "ROLLBACK", "SAVEPOINT", "RELEASE", "PRAGMA")


class Statements(list):
    """Those of one action, less any that only begin or end a transaction or a savepoint."""

    @property
    def reads(self):
        return [sql for sql in self if sql.startswith(("SELECT", "WITH"))]

    @property
    def writes(self):
        return [sql for sql in self if sql not in self.reads]


class Tracer:
    def __init__(self):
        self._seen = []

    def watch(self, connection, _record):
        connection.set_trace_callback(self._seen.append)

    async def of(self, t, action):
        """Await an action, and return its statements, with those that it left to be written."""
        await self._flush(t)
        self._seen.clear()
        await action
        await self._flush(t)
        stripped = (sql.lstrip() for sql in self._seen)
        return Statements(sql for sql in stripped if not sql.startswith(FRAMING))

    async def _flush(self, t):
        """Ids that Discord gave are stored with the next commit, so make an empty one."""
        await t.env.bot.database.write_unlocked(t.guild.id, lambda store: None)


@contextmanager
def tracing():
    """Trace each connection that is opened from now on. Start the bot after this."""
    tracer = Tracer()
    sa.event.listen(sa.pool.Pool, "connect", tracer.watch)
    try:
        yield tracer
    finally:
        sa.event.remove(sa.pool.Pool, "connect", tracer.watch)
