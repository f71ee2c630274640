"""Connecting to SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

LOCK_WAIT_SECONDS = 5
_POSTGRES_ARGUMENTS = {
    "connect_timeout": LOCK_WAIT_SECONDS,
    # A server made without a locale would otherwise send text as bytes.
    "client_encoding": "utf8",
    # Notice a server that has vanished in seconds, where the system's default takes hours.
    "keepalives_idle": 5,
    "keepalives_interval": 5,
    "tcp_user_timeout": 15_000,
}
_EXAMPLES = "Use sqlite:///checkwright.db or postgresql://user:password@host/database."
_READ_ONLY_SQLSTATE = "25006"


class StoreError(Exception):
    """The database cannot be used. The message is for the host, and holds no password."""


class Unavailable(StoreError):
    """The database is locked, full or out of reach. That may pass."""


class Unconfirmed(Unavailable):
    """The connection was lost during a commit, which may or may not have happened."""


class ReadOnly(Unavailable):
    """PostgreSQL answers, but takes no writes."""


def parse_url(text: str) -> sa.URL:
    """Read a database's URL, and refuse any but a SQLite file's or PostgreSQL's."""
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise StoreError(f"That is not a database URL. {_EXAMPLES}") from None
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        # The rest of the password would be taken for a name, and shown in errors.
        if url.password and text.count("@") > 1 + (url.username or "").count("@"):
            raise StoreError("Write an @ in the database password as %40.")
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite" or url.database in (None, "", ":memory:"):
        raise StoreError(f"The database must be a SQLite file or PostgreSQL. {_EXAMPLES}")
    return url.set(drivername="sqlite", database=str(Path(url.database or "").expanduser()))


def sqlite_file(url: sa.URL) -> Path | None:
    """Return the database's file, or `None` for PostgreSQL."""
    return Path(url.database or "") if url.drivername == "sqlite" else None


def describe(url: sa.URL) -> str:
    """Name the database for a log line, without its password, which can hide in the query too."""
    return str(sqlite_file(url) or url.set(query={}).render_as_string(hide_password=True))


def create_engine(url: sa.URL) -> sa.Engine:
    """Make an engine that has not connected yet, and whose errors never show stored values."""
    if sqlite_file(url):
        arguments: dict[str, Any] = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}
        settings = [
            "PRAGMA synchronous = FULL",
            "PRAGMA secure_delete = ON",
            "PRAGMA temp_store = MEMORY",
            # 256 KiB for each connection: the system caches the file anyway.
            "PRAGMA cache_size = -256",
        ]
    else:
        arguments = _POSTGRES_ARGUMENTS
        settings = [
            f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'",
            # A process cut off in mid-transaction must not keep its server's row locked.
            "SET idle_in_transaction_session_timeout = '60s'",
        ]
    try:
        engine = sa.create_engine(
            url,
            connect_args=arguments,
            hide_parameters=True,
            pool_size=9,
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

    @sa.event.listens_for(engine, "handle_error")
    def reconnect_if_read_only(context: sa.engine.ExceptionContext) -> None:
        # A session can stay read-only after the setting is mended, or the primary has moved.
        if _is_read_only(context.original_exception):
            context.is_disconnect = True

    return engine


def _is_read_only(driver_error: BaseException | None) -> bool:
    return getattr(driver_error, "sqlstate", None) == _READ_ONLY_SQLSTATE


def execute_raw(
    connection: sa.Connection, sql: str, values: Mapping[str, object] | tuple[()] = ()
) -> list[Any]:
    """Run SQL straight on SQLite's driver. SQLAlchemy takes longer than a keyed query does."""
    driver: Any = connection.connection.dbapi_connection
    try:
        rows: list[Any] = driver.execute(sql, values).fetchall()
    except sqlite3.Error as error:
        raise sa.exc.DBAPIError.instance(sql, None, error, sqlite3.Error) from None
    return rows


@contextmanager
def begin(engine: sa.Engine, *, write: bool, flush: bool = True) -> Iterator[sa.Connection]:
    """Begin a transaction, and commit it if the block ends well.

    Without `flush`, a power cut may lose the commit, though never a part of it.
    """
    committing = False
    try:
        with engine.begin() as connection:
            if engine.dialect.name == "sqlite":
                if write:
                    execute_raw(connection, f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
                execute_raw(connection, "BEGIN IMMEDIATE" if write else "BEGIN")
            elif not flush:
                connection.exec_driver_sql("SET LOCAL synchronous_commit = off")
            yield connection
            committing = write
    except sa.exc.DBAPIError as error:
        if _is_read_only(error.orig):
            raise ReadOnly(
                "it is read-only, as a standby or by default_transaction_read_only"
            ) from None
        if error.connection_invalidated:
            raise (Unconfirmed if committing else Unavailable)(cause(error)) from None
        if isinstance(error, sa.exc.OperationalError | sa.exc.InterfaceError):
            raise Unavailable(cause(error)) from None
        raise


@contextmanager
def explaining(url: sa.URL) -> Iterator[None]:
    """Turn the ways in which a database fails into advice for its host."""
    try:
        yield
    except Unavailable as error:
        advice = (
            "that this user owns it, that its disk has room, and that no other program locks it"
            if sqlite_file(url)
            else "the URL, and that its server is running"
        )
        raise StoreError(
            f"Cannot use {describe(url)}: {str(error).rstrip('.')}. Check {advice}."
        ) from None
    except sa.exc.DBAPIError as error:
        advice = "Check the path, or restore a backup" if sqlite_file(url) else "Check the URL"
        raise StoreError(f"Cannot use {describe(url)}: {cause(error)}. {advice}.") from None


def cause(error: sa.exc.DBAPIError) -> str:
    """Return the first line of the driver's message. Later ones can quote stored text."""
    return str(error.orig).strip().partition("\n")[0]
