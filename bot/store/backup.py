"""A consistent copy of a database, made while the bot runs."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from bot.store.engine import StoreError, begin, create_engine, describe, explaining, sqlite_file
from bot.store.schema import metadata
from bot.store.versions import latest_version, migrate, stored_version

BATCH = 500


def back_up(source_url: sa.URL, copy_url: sa.URL) -> dict[str, int]:
    """Copy everything into an empty database of either kind. Return each table's row count."""
    source_file = sqlite_file(source_url)
    if source_file and not source_file.exists():
        raise StoreError(f"There is no database at {source_file}. Check DATABASE_URL.")
    copy_file = sqlite_file(copy_url)
    if copy_file:
        return _copy_to_new_file(source_url, copy_url, copy_file)
    return _copy_database(source_url, copy_url)


def _copy_to_new_file(source_url: sa.URL, copy_url: sa.URL, copy_file: Path) -> dict[str, int]:
    """Copy into a SQLite file, which appears whole or not at all."""
    # SQLite would replay a log left by an earlier database of that name into the copy.
    for taken in (copy_file, Path(f"{copy_file}-wal")):
        if taken.exists():
            raise StoreError(f"{taken} already exists. Name a new file.")
    # It gets its name last, so that an interrupted copy cannot pass for a backup.
    draft = Path(f"{copy_file}.{secrets.token_hex(4)}.partial")
    try:
        row_counts = _copy_database(source_url, copy_url.set(database=str(draft)))
        draft.rename(copy_file)
    finally:
        for suffix in ("", "-wal", "-shm"):
            with suppress(OSError):
                Path(f"{draft}{suffix}").unlink()
    return row_counts


def _copy_database(source_url: sa.URL, copy_url: sa.URL) -> dict[str, int]:
    """Copy the source as it stands at one moment, without writing to it."""
    source = create_engine(source_url)
    copy = create_engine(copy_url)
    if not sqlite_file(source_url):
        # Every table must be read from the same moment. SQLite's transactions do that anyway.
        source.update_execution_options(isolation_level="REPEATABLE READ")
    try:
        with explaining(source_url), begin(source, write=False) as reading:
            if stored_version(reading) != latest_version():
                raise StoreError(
                    f"{describe(source_url)} is empty or in an older format. Start this version "
                    "of the bot on it once, or back it up with the version that wrote it."
                )
            return _fill(copy, reading)
    finally:
        source.dispose()
        copy.dispose()


def _fill(copy: sa.Engine, reading: sa.Connection) -> dict[str, int]:
    migrate(copy)
    with explaining(copy.url):
        with begin(copy, write=True) as writing:
            rows = {t.name: _copy_table(t, reading, writing) for t in metadata.sorted_tables}
        if sqlite_file(copy.url):
            # Closing would empty the log into the file too, but would hide a full disk.
            with copy.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return rows


def _copy_table(table: sa.Table, reading: sa.Connection, writing: sa.Connection) -> int:
    if writing.execute(table.select().limit(1)).first():
        raise StoreError(f"{describe(writing.engine.url)} is not empty. Name an empty database.")
    copied = 0
    for batch in _batches(table, reading):
        writing.execute(table.insert(), batch)
        copied += len(batch)
    if copied and "seq" in table.c and writing.dialect.name == "postgresql":
        sequence = sa.func.pg_get_serial_sequence(table.name, "seq")
        writing.execute(sa.select(sa.func.setval(sequence, sa.func.max(table.c.seq))))
    return copied


def _batches(table: sa.Table, reading: sa.Connection) -> Iterator[list[dict[str, Any]]]:
    """Yield a table's rows a few at a time, so that a long log never has to fit in memory."""
    with explaining(reading.engine.url):  # or the copy would be blamed
        rows = reading.execute(table.select().execution_options(yield_per=BATCH))
        for batch in rows.mappings().partitions(BATCH):
            yield [dict(row) for row in batch]
