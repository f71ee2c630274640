"""A consistent copy of a database, made while the bot runs."""

import sqlalchemy as sa

from bot.store.engine import StoreError, begin, create_engine, describe, sqlite_file
from bot.store.schema import metadata
from bot.store.versions import latest_version, migrate, stored_version

BATCH = 500


def back_up(source_url: sa.URL, copy_url: sa.URL) -> dict[str, int]:
    """Copy everything into an empty database of either kind. Returns the rows in each table."""
    source_file, copy_file = sqlite_file(source_url), sqlite_file(copy_url)
    if source_file and not source_file.exists():
        raise StoreError(f"There is no database at {source_file}. Check DATABASE_URL.")
    if copy_file and copy_file.exists():
        raise StoreError(f"{copy_file} already exists. Name a new file.")
    source, copy = create_engine(source_url), create_engine(copy_url)
    if not source_file:
        # Every table must be read from the same moment. SQLite's transactions do that anyway.
        source.update_execution_options(isolation_level="REPEATABLE READ")
    finished = False
    try:
        with begin(source, write=False) as reading:
            if stored_version(reading) != latest_version():
                raise StoreError(
                    f"{describe(source_url)} is empty or in an older format. Start this version "
                    "of the bot on it once, or back it up with the version that wrote it."
                )
            migrate(copy)
            with begin(copy, write=True) as writing:
                rows = {t.name: _copy_table(t, reading, writing) for t in metadata.sorted_tables}
        finished = True
    finally:
        source.dispose()
        copy.dispose()
        if copy_file and not finished and copy_file.exists():
            copy_file.unlink()  # an empty schema must not pass for a backup
    return rows


def _copy_table(table: sa.Table, reading: sa.Connection, writing: sa.Connection) -> int:
    if writing.execute(table.select().limit(1)).first():
        raise StoreError(f"{describe(writing.engine.url)} is not empty. Name an empty database.")
    copied = 0
    rows = reading.execute(table.select().execution_options(yield_per=BATCH))
    for batch in rows.mappings().partitions(BATCH):
        writing.execute(table.insert(), [dict(row) for row in batch])
        copied += len(batch)
    if copied and "seq" in table.c and writing.dialect.name == "postgresql":
        sequence = sa.func.pg_get_serial_sequence(table.name, "seq")
        writing.execute(sa.select(sa.func.setval(sequence, sa.func.max(table.c.seq))))
    return copied
