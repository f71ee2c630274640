"""Connecting to SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

LOCK_WAIT_SECONDS = 5
_EXAMPLES = "Use sqlite:///checkwright.db or postgresql://user:password@host/database."


class StoreError(Exception):
    """The database cannot be used. The message is for the host, and holds no password."""


class Unavailable(StoreError):
    """The database is locked, full or out of reach. That may pass."""


def parse_url(text: str) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise StoreError(f"That is not a database URL. {_EXAMPLES}") from None
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        if "@" in (url.host or ""):
            raise StoreError("Write an @ in the database password as %40.")
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite" or url.database in (None, "", ":memory:"):
        raise StoreError(f"The database must be a SQLite file or PostgreSQL. {_EXAMPLES}")
    return url.set(drivername="sqlite", database=str(Path(url.database or "").expanduser()))


def sqlite_file(url: sa.URL) -> Path | None:
    return Path(url.database or "") if url.drivername == "sqlite" else None


def describe(url: sa.URL) -> str:
    """The database's name for a log line. A password can hide in the query too."""
    return str(sqlite_file(url) or url.set(query={}).render_as_string(hide_password=True))


def create_engine(url: sa.URL) -> sa.Engine:
    """An engine that has not connected yet, and never shows a statement's values in an error."""
    if sqlite_file(url):
        arguments: dict[str, Any] = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}
        settings = ["PRAGMA synchronous = FULL", "PRAGMA secure_delete = ON"]
    else:
        arguments = {"connect_timeout": LOCK_WAIT_SECONDS, "tcp_user_timeout": 15_000}
        settings = [f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'"]
    try:
        engine = sa.create_engine(
            url,
            connect_args=arguments,
            hide_parameters=True,
            pool_size=8,
            pool_use_lifo=True,
            pool_pre_ping=not sqlite_file(url),
        )
    except ImportError:
        raise StoreError('PostgreSQL needs its driver. Run: pip install ".[postgres]"') from None

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        for setting in settings:
            connection.execute(setting)
        connection.commit()

    return engine


@contextmanager
def begin(engine: sa.Engine, *, write: bool) -> Iterator[sa.Connection]:
    """A transaction, committed if the block ends well."""
    try:
        with engine.begin() as connection:
            if engine.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
    except (sa.exc.OperationalError, sa.exc.InterfaceError) as error:
        raise Unavailable(cause(error)) from None


def cause(error: sa.exc.DBAPIError) -> str:
    """The driver's own first line. Later ones can quote stored text."""
    return str(error.orig).strip().partition("\n")[0]
