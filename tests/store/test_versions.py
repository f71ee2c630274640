from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.store import versions
from bot.store.database import Database
from bot.store.schema import BODY, metadata
from bot.store.versions import latest_version, stored_version


@pytest.mark.storage
def test_the_migrations_build_the_declared_schema(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        # Alembic does not compare primary keys.
        for name, table in metadata.tables.items():
            built = sa.inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert built == table.primary_key.columns.keys()


def test_several_may_open_an_empty_database_at_once(new_postgres):
    url, together = new_postgres(), Barrier(4)

    def open_it(_):
        database = Database(url)
        together.wait()
        try:
            database.open()
            with database.engine.connect() as connection:
                return stored_version(connection)
        finally:
            database.close()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(open_it, range(4))) == [latest_version()] * 4


def test_each_format_renames_the_column_that_older_versions_would_write():
    assert f"body_{latest_version()}" == BODY


def test_the_formats_named_by_the_migrations_files_are_alembics_own():
    scripts = ScriptDirectory(str(versions.MIGRATIONS))
    assert tuple(one.revision for one in scripts.walk_revisions()) == versions._known_versions()
