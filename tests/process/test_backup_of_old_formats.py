"""`checkwright backup` keeps the source's format, so that an older version can be restored."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.hosting.cli import main
from bot.store.engine import create_engine, parse_url
from bot.store.versions import latest_version, set_up_format, stored_version
from tests.process.host import connected, execute
from tests.support.fixture import FIXTURES


@pytest.fixture
def old_file(tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript((FIXTURES / "format-1.sql").read_text(encoding="utf-8"))
    return path


@pytest.fixture
def old(old_file):
    return f"sqlite:///{old_file}"


@pytest.fixture
def back_up(configure, capsys):
    """Runs the command, checks its exit status, and returns what it printed."""

    def run(source, destination, *, status=0):
        configure(DATABASE_URL=source)
        assert main(["backup", destination]) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    return run


def version_of(url):
    with connected(url, write=False) as connection:
        return stored_version(connection)


def rows_of(url):
    """Every row of every table that is there, whatever today's schema declares."""
    rows = {}
    with connected(url, write=False) as connection:
        metadata = sa.MetaData()
        metadata.reflect(connection)
        for name, table in metadata.tables.items():
            in_order = table.select().order_by(*table.primary_key)
            rows[name] = connection.execute(in_order).mappings().all()
    return rows


def set_up(url, version):
    engine = create_engine(parse_url(url))
    set_up_format(engine, version)
    engine.dispose()
    return url


@pytest.mark.storage
def test_the_copy_has_the_same_format_and_rows(back_up, old, database_url):
    assert "Copied 24 rolls and 5 sheets" in back_up(old, database_url)
    assert version_of(database_url) == "1"
    assert rows_of(database_url) == rows_of(old)


@pytest.mark.storage
def test_the_source_is_untouched(back_up, old, old_file, database_url):
    before = old_file.read_bytes()
    back_up(old, database_url)
    assert old_file.read_bytes() == before


def test_moving_to_postgres_and_back_keeps_everything(back_up, old, new_postgres, tmp_path):
    original = rows_of(old)
    assert {task["listed"] for task in original["tasks"]} == {True, False}
    postgres = new_postgres()
    back_again = f"sqlite:///{tmp_path / 'back.db'}"

    back_up(old, postgres)
    back_up(postgres, back_again)

    assert version_of(back_again) == "1"
    assert rows_of(postgres) == original
    assert rows_of(back_again) == original


@pytest.mark.storage
def test_a_new_row_is_numbered_after_those_copied(back_up, old, database_url):
    back_up(old, database_url)
    execute(database_url, "INSERT INTO records (id, body) VALUES ('new', '{}')")
    assert rows_of(database_url)["records"][-1]["id"] == "new"


def test_a_table_that_is_not_ours_is_left_behind(back_up, old, database_url):
    ours = rows_of(old)
    execute(old, "CREATE TABLE recipes (name TEXT)")
    back_up(old, database_url)
    assert rows_of(database_url) == ours


def test_an_unused_destination_in_the_same_format_is_filled(back_up, old, new_postgres):
    unused = set_up(new_postgres(), "1")
    back_up(old, unused)
    assert rows_of(unused) == rows_of(old)


def test_a_destination_in_use_is_refused_untouched(back_up, old, new_postgres):
    in_use = set_up(new_postgres(), "1")
    execute(in_use, "INSERT INTO tasks (id, body) VALUES ('theirs', '{}')")
    before = rows_of(in_use)

    assert "is not empty" in back_up(old, in_use, status=1)

    assert rows_of(in_use) == before
    with connected(in_use, write=False) as connection:
        assert connection.scalar(sa.text("SELECT nextval('records_seq_seq')")) == 1


@pytest.mark.skipif(latest_version() == "1", reason="there is only one format")
@pytest.mark.parametrize(
    ("source_format", "destination_format"), [("1", latest_version()), (latest_version(), "1")]
)
def test_a_destination_in_another_format_is_refused_untouched(
    back_up, database_url, new_postgres, source_format, destination_format
):
    source = set_up(database_url, source_format)
    destination = set_up(new_postgres(), destination_format)
    before = rows_of(destination)

    assert f"it is in format {destination_format}" in back_up(source, destination, status=1)

    assert rows_of(destination) == before
