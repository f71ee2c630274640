"""Creating the schema, and bringing an older one up to date."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import sqlalchemy as sa

from bot.store.engine import StoreError, begin, describe, explaining, sqlite_file
from bot.store.schema import metadata

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).with_name("migrations")
MIGRATION_LOCK = 0x436865636B  # any number that no other program on the server locks
SECONDS_BETWEEN_TRIES_TO_LOCK = 1
OLDEST_SQLITE = (3, 35)  # the first with RETURNING
# SQL_ASCII keeps whatever bytes it is sent, and the bot sends UTF-8.
_ENCODINGS_FOR_ALL_TEXT = ("UTF8", "SQL_ASCII")


@cache
def _known_versions() -> tuple[str, ...]:
    """List the formats, newest first. Each migration's file starts with its own, as `v0003_`."""
    numbers = [int(path.name[1:5]) for path in (MIGRATIONS / "versions").glob("v*.py")]
    return tuple(map(str, sorted(numbers, reverse=True)))


def latest_version() -> str:
    """Return the format that this version of the bot writes."""
    return _known_versions()[0]


def stored_version(connection: sa.Connection) -> str | None:
    """Return a database's format, or `None` if it is empty.

    Another program's database is refused, and so is one written by a newer Checkwright.
    """
    name = describe(connection.engine.url)
    tables = sa.inspect(connection).get_table_names()
    version: str | None = None
    if "alembic_version" in tables:
        version = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if version is None and tables:
        raise StoreError(f"{name} holds another program's tables. Use an empty database.")
    if version is not None and version not in _known_versions():
        raise StoreError(
            f"{name} was written by a newer Checkwright (format {version}) and has been left "
            "untouched. Upgrade Checkwright, or restore a backup made by this version."
        )
    return version


def require_recent_sqlite() -> None:
    """Refuse a SQLite library that could make the tables, but not store a roll in them."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Checkwright needs {oldest} or "
            "newer. Use a Python with a newer SQLite, as the Docker image has, or set "
            "DATABASE_URL to PostgreSQL."
        )


def require_usable_postgres(connection: sa.Connection) -> None:
    """Refuse a PostgreSQL database that takes no writes, or cannot hold all text."""
    if connection.dialect.name != "postgresql":
        return
    name = describe(connection.engine.url)
    if connection.scalar(sa.select(sa.func.pg_is_in_recovery())):
        raise StoreError(f"{name} is read-only: its server is a standby. Name the primary server.")
    if _server_setting(connection, "transaction_read_only") == "on":
        raise StoreError(
            f"{name} is read-only: default_transaction_read_only is on. Turn that off, wherever "
            "it is set: for the database, its user or the server."
        )
    encoding = _server_setting(connection, "server_encoding")
    if encoding not in _ENCODINGS_FOR_ALL_TEXT:
        raise StoreError(
            f"{name} has the encoding {encoding}, which cannot hold all text. Use a UTF8 "
            "database, made with: createdb -O USER -E UTF8 -l C -T template0 NAME. "
            "To keep any rolls, copy them to it with: checkwright backup URL"
        )


def _server_setting(connection: sa.Connection, name: str) -> str:
    return str(connection.scalar(sa.select(sa.func.current_setting(name))))


def require_right_to_migrate(connection: sa.Connection) -> None:
    """Refuse a database user who may not create tables.

    Since PostgreSQL 15, being let into a database does not let a user create them.
    """
    if connection.dialect.name != "postgresql":
        return
    may_create = sa.func.has_schema_privilege(sa.func.current_schema(), "CREATE")
    if not connection.scalar(sa.select(may_create)):
        raise StoreError(
            f"The user of {describe(connection.engine.url)} may not create tables. "
            "Make that user the database's owner."
        )


def migrate(engine: sa.Engine) -> None:
    """Create the database, or bring it up to the latest format.

    Several processes may call this at once: one migrates and the others wait for it.
    """
    if sqlite_file(engine.url):
        require_recent_sqlite()
    latest = latest_version()
    with _migration_transaction(engine) as connection:
        if stored_version(connection) != latest:
            _upgrade(connection, latest)


def set_up_format(engine: sa.Engine, version: str) -> None:
    """Give an empty database the tables of one format, which need not be the latest.

    A database that is in that format already is accepted. One in any other is refused untouched.
    """
    with _migration_transaction(engine) as connection:
        found = stored_version(connection)
        if found is None:
            _upgrade(connection, version)
        elif found != version:
            raise StoreError(
                f"{describe(engine.url)} is not empty: it is in format {found}, and the copy "
                f"would be in format {version}. Name an empty database."
            )


def _upgrade(connection: sa.Connection, version: str) -> None:
    """Run the migrations that lead from the stored format to `version`."""
    # Alembic holds memory for good once it is loaded, and most starts have no use for it.
    from alembic import command
    from alembic.config import Config

    require_right_to_migrate(connection)
    log.info("Bringing %s to format %s", describe(connection.engine.url), version)
    if connection.dialect.name == "postgresql":
        _lock_every_table(connection)
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.attributes["connection"] = connection
    command.upgrade(config, version)


def _lock_every_table(connection: sa.Connection) -> None:
    """Wait until no other process uses the tables, and keep them all out until the commit.

    An older version may still be running. Taking the locks one by one could deadlock with it, and
    PostgreSQL might end the migration. So each try gives up before PostgreSQL would look.
    """
    ours = [name for name in sa.inspect(connection).get_table_names() if name in metadata.tables]
    tables = ", ".join(ours)
    while tables:
        try:
            with connection.begin_nested():
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '300ms'; LOCK {tables}")
        except sa.exc.OperationalError as error:
            if error.connection_invalidated:
                raise
            log.info("Waiting for another process to finish with the database")
            time.sleep(SECONDS_BETWEEN_TRIES_TO_LOCK)
        else:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            return


@contextmanager
def _migration_transaction(engine: sa.Engine) -> Iterator[sa.Connection]:
    """Open a transaction that only one process can hold, creating a SQLite file if need be."""
    path = sqlite_file(engine.url)
    if path:
        _create_file(path)
    with explaining(engine.url):
        with begin(engine, write=True, sorts_on_disk=True) as connection:
            if not path:
                require_usable_postgres(connection)
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            yield connection
        if path:
            # This changes the file, so it waits until the version is known to be ours.
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            engine.dispose()  # so that no later transaction sorts on disk


def _create_file(path: Path) -> None:
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it will hold GMs' secrets
    except OSError as error:
        raise StoreError(f"Cannot create {path}: {error.strerror}") from None
