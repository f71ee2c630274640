"""A consistent copy of a database, made while the bot runs."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from bot.store.engine import StoreError, begin, create_engine, describe, explaining, sqlite_file
from bot.store.versions import set_up_format, stored_version

BATCH = 500


def back_up(source_url: sa.URL, copy_url: sa.URL) -> dict[str, int]:
    """Copy everything into an empty database of either kind. Return each table's row count.

    The copy is in the source's format, even an old one, so that the version of the bot that
    wrote the source can be restored from it.
    """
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
    try:
        with explaining(source_url), begin(source, write=False) as reading:
            version = stored_version(reading)
            if version is None:
                raise StoreError(
                    f"{describe(source_url)} is empty. Check DATABASE_URL, or start the bot on "
                    "it once."
                )
            set_up_format(copy, version)
            return _fill(copy, reading)
    finally:
        source.dispose()
        copy.dispose()


def _fill(copy: sa.Engine, reading: sa.Connection) -> dict[str, int]:
    """Copy every row into a database that has the source's tables, in one transaction."""
    row_counts = {}
    with explaining(copy.url):
        with begin(copy, write=True) as writing:
            tables = _data_tables(writing)
            # All are checked first, because a rollback does not put a sequence back.
            _require_no_rows(tables, writing)
            for table in tables:
                row_counts[table.name] = _copy_table(table, reading, writing)
        if sqlite_file(copy.url):
            # This empties the write-ahead log into the file. A file that keeps one can't be read
            # from read-only storage. The bot turns the log on again when it starts.
            with copy.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = DELETE")
    return row_counts


def _data_tables(writing: sa.Connection) -> list[sa.Table]:
    """Find the tables to fill, by asking the copy what the migrations built in it.

    The declared schema would do only for the latest format. The source is not asked, because it
    may hold tables that are not ours, and SQLite's INTEGER would be taken for PostgreSQL's, which
    is too small for Discord's ids. Reading through these tables turns SQLite's 0 and 1 back into
    booleans.
    """
    metadata = sa.MetaData()
    metadata.reflect(writing)
    # The migrations have written the version already.
    return [table for table in metadata.sorted_tables if table.name != "alembic_version"]


def _require_no_rows(tables: list[sa.Table], writing: sa.Connection) -> None:
    for table in tables:
        first_row = writing.execute(table.select().limit(1)).first()
        if first_row is not None:
            name = describe(writing.engine.url)
            raise StoreError(f"{name} is not empty. Name an empty database.")


def _copy_table(table: sa.Table, reading: sa.Connection, writing: sa.Connection) -> int:
    """Copy one table's rows, and return how many there were."""
    copied = 0
    for batch in _batches(table, reading):
        writing.execute(table.insert(), batch)
        copied += len(batch)
    if copied and "seq" in table.columns:
        _continue_numbering(table, writing)
    return copied


def _continue_numbering(table: sa.Table, writing: sa.Connection) -> None:
    """Make the next new row's `seq` follow those just copied. SQLite does that by itself."""
    if writing.dialect.name == "postgresql":
        sequence = sa.func.pg_get_serial_sequence(table.name, "seq")
        highest = sa.func.max(table.columns.seq)
        writing.execute(sa.select(sa.func.setval(sequence, highest)))


def _batches(table: sa.Table, reading: sa.Connection) -> Iterator[list[dict[str, Any]]]:
    """Yield a table's rows a few at a time, so that a long log never has to fit in memory."""
    with explaining(reading.engine.url):  # or the copy would be blamed
        rows = reading.execute(table.select().execution_options(yield_per=BATCH))
        for batch in rows.mappings().partitions(BATCH):
            yield [dict(row) for row in batch]
