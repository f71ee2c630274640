"""Connecting to SQLite or PostgreSQL."""

import os
import sqlite3
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

LOCK_WAIT_SECONDS = 5
_SQLITE_ARGUMENTS = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}
_SQLITE_SETTINGS = (
    "PRAGMA synchronous = FULL",
    # On macOS a plain flush stops at the drive's own cache. Other systems ignore this.
    "PRAGMA fullfsync = ON",
    "PRAGMA secure_delete = ON",
    "PRAGMA temp_store = MEMORY",
    # 256 KiB for each connection: the system caches the file anyway.
    "PRAGMA cache_size = -256",
)
_POSTGRES_ARGUMENTS = {
    # A pooler may give each transaction another session, which lacks what the last one prepared.
    "prepare_threshold": None,
    "connect_timeout": LOCK_WAIT_SECONDS,
    # A server made without a locale would otherwise send text as bytes.
    "client_encoding": "utf8",
    # Notice a server that has vanished in seconds, where the system's default takes hours.
    "keepalives_idle": 5,
    "keepalives_interval": 5,
    "tcp_user_timeout": 15_000,
}
# These are set for each transaction, since behind a pooler a session is not ours to keep.
_POSTGRES_SETTINGS = (
    f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'",
    # A process cut off in mid-transaction must not keep its server's row locked.
    "SET LOCAL idle_in_transaction_session_timeout = '60s'",
)
_EXAMPLES = "Use sqlite:///checkwright.db or postgresql://user:password@host/database."
_READ_ONLY_SQLSTATE = "25006"
_NO_SUCH_COLUMN_SQLSTATE = "42703"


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
        if str(url.query.get("client_encoding", "utf8")).lower() not in ("utf8", "utf-8"):
            raise StoreError("Checkwright sends UTF-8. Take client_encoding out of the URL.")
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite" or url.database in (None, "", ":memory:"):
        raise StoreError(f"The database must be a SQLite file or PostgreSQL. {_EXAMPLES}")
    return url.set(drivername="sqlite", database=str(Path(url.database or "").expanduser()))


def sqlite_file(url: sa.URL) -> Path | None:
    """Return the database's file, or `None` for PostgreSQL."""
    return Path(url.database or "") if url.drivername == "sqlite" else None


def lock_file(url: sa.URL) -> Path:
    """Return the file beside a SQLite database that lets one process write at a time."""
    return Path(f"{url.database}-lock")


def describe(url: sa.URL) -> str:
    """Name the database for a log line, without its password, which can hide in the query too."""
    return str(sqlite_file(url) or url.set(query={}).render_as_string(hide_password=True))


def create_engine(url: sa.URL) -> sa.Engine:
    """Make an engine that has not connected yet, and whose errors never show stored values."""
    defaults = _SQLITE_ARGUMENTS if sqlite_file(url) else _POSTGRES_ARGUMENTS
    arguments = {name: value for name, value in defaults.items() if name not in url.query}
    if url.query.get("sslrootcert") == "system":
        _point_openssl_at_system_certificates()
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
    def configure_sqlite(connection: Any, _record: object) -> None:
        if sqlite_file(url):
            for setting in _SQLITE_SETTINGS:
                connection.execute(setting)

    @sa.event.listens_for(engine, "handle_error")
    def reconnect_if_read_only(context: sa.engine.ExceptionContext) -> None:
        # A session can stay read-only after the setting is mended, or the primary has moved.
        if _is_read_only(context.original_exception):
            context.is_disconnect = True

    return engine


def _point_openssl_at_system_certificates() -> None:
    """Name the CA certificates that Python uses. The OpenSSL in psycopg's wheel looks elsewhere."""
    certificates = ssl.get_default_verify_paths().cafile
    if certificates:
        os.environ.setdefault("SSL_CERT_FILE", certificates)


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
def begin(
    engine: sa.Engine, *, write: bool, flush: bool = True, sorts_on_disk: bool = False
) -> Iterator[sa.Connection]:
    """Begin a transaction, and commit it if the block ends well. A read sees one moment.

    Without `flush`, a power cut may lose the commit, though never a part of it. `sorts_on_disk`
    lets its SQLite connection use temporary files, since indexing a long log would fill memory.
    """
    committing = False
    try:
        with engine.begin() as connection:
            if engine.dialect.name == "sqlite":
                if sorts_on_disk:
                    execute_raw(connection, "PRAGMA temp_store = FILE")
                _begin_on_sqlite(connection, write=write, flush=flush)
            else:
                _begin_on_postgres(connection, write=write, flush=flush)
            yield connection
            committing = write
    except sa.exc.DBAPIError as error:
        if _is_read_only(error.orig):
            raise ReadOnly(
                "it is read-only, as a standby or by default_transaction_read_only"
            ) from None
        if error.connection_invalidated:
            raise (Unconfirmed if committing else Unavailable)(cause(error)) from None
        was_upgraded = getattr(error.orig, "sqlstate", None) == _NO_SUCH_COLUMN_SQLSTATE
        if was_upgraded or isinstance(error, sa.exc.OperationalError | sa.exc.InterfaceError):
            raise Unavailable(cause(error)) from None
        raise


def _begin_on_sqlite(connection: sa.Connection, *, write: bool, flush: bool) -> None:
    if write:
        execute_raw(connection, f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
    execute_raw(connection, "BEGIN IMMEDIATE" if write else "BEGIN")


def _begin_on_postgres(connection: sa.Connection, *, write: bool, flush: bool) -> None:
    """Set a new transaction's isolation and timeouts, whatever the server's defaults are.

    A writer first waits for its server's lock, and must then see what the last writer committed.
    """
    isolation = "READ COMMITTED" if write else "REPEATABLE READ"
    settings = [f"SET TRANSACTION ISOLATION LEVEL {isolation}", *_POSTGRES_SETTINGS]
    if not flush:
        settings.append("SET LOCAL synchronous_commit = off")
    connection.exec_driver_sql("; ".join(settings))


@contextmanager
def explaining(url: sa.URL) -> Iterator[None]:
    """Turn the ways in which a database fails into advice for its host."""
    try:
        yield
    except Unavailable as error:
        problem = str(error).rstrip(".")
        raise StoreError(
            f"Cannot use {describe(url)}: {problem}. {_advice(url, problem)}"
        ) from None
    except sa.exc.DBAPIError as error:
        advice = "Check the path, or restore a backup" if sqlite_file(url) else "Check the URL"
        raise StoreError(f"Cannot use {describe(url)}: {cause(error)}. {advice}.") from None


def _advice(url: sa.URL, problem: str) -> str:
    """Say what to check when a database is unavailable. libpq's errors have only their text."""
    if sqlite_file(url):
        return (
            "Check that this user owns it, that its disk has room, and that no other program "
            "locks it."
        )
    if "certificate" in problem:
        return (
            "Its TLS certificate was not accepted. Check that it is for this host name, and set "
            "sslrootcert in the URL to the file of the CA that issued it. For sslrootcert=system, "
            "install this machine's CA certificates, or name their file in SSL_CERT_FILE."
        )
    return "Check the URL, and that its server is running."


def cause(error: sa.exc.DBAPIError) -> str:
    """Return the first line of the driver's message. Later ones can quote stored text."""
    return str(error.orig).strip().partition("\n")[0]
