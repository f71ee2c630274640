import gc
import logging
import os
import secrets

import pytest
import sqlalchemy as sa
from hypothesis import settings

from bot.practice.brisk import BriskEnv
from bot.store.engine import parse_url

pytest.register_assert_rewrite("tests.support")

from tests.support.depth import THOROUGH  # noqa: E402
from tests.support.dice import ScriptedDice  # noqa: E402
from tests.support.network import Network  # noqa: E402
from tests.support.table import Table, make_bot, new_sqlite  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def pytest_generate_tests(metafunc):
    if POSTGRES and metafunc.definition.get_closest_marker("storage"):
        metafunc.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


def pytest_runtest_setup(item):
    if item.get_closest_marker("browser") and not THOROUGH:
        pytest.skip("set THOROUGH=1 to run this in Chromium")


def pytest_collection_finish():
    """Keep the garbage collector from searching every library and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def new_postgres():
    """Makes empty databases on the server that TEST_POSTGRES_URL names, and drops them after."""
    if not POSTGRES:
        pytest.skip("set TEST_POSTGRES_URL to run this on PostgreSQL")
    server = sa.create_engine(parse_url(POSTGRES), isolation_level="AUTOCOMMIT")
    names = []

    def create():
        names.append(f"checkwright_test_{secrets.token_hex(6)}")
        with server.connect() as connection:
            connection.exec_driver_sql(f"CREATE DATABASE {names[-1]}")
        return server.url.set(database=names[-1]).render_as_string(hide_password=False)

    yield create
    with server.connect() as connection:
        for name in names:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    server.dispose()


@pytest.fixture
def database_url(request, tmp_path):
    """An empty database: SQLite, and for tests marked `storage` PostgreSQL too."""
    if getattr(request, "param", "sqlite") == "postgres":
        return request.getfixturevalue("new_postgres")()
    return f"sqlite:///{tmp_path / 'test.db'}"


@pytest.fixture
def migrated_url(database_url, tmp_path):
    """The same database, with its tables made if it is SQLite. The bot makes PostgreSQL's."""
    if database_url.startswith("sqlite"):
        return new_sqlite(tmp_path / "test.db")
    return database_url


@pytest.fixture
async def t(migrated_url, caplog):
    """A table. The bot answers its own errors politely, so any that it logs fail the test."""
    dice = ScriptedDice()
    # Not `simcord.run`, which must end in the context where it began; fixtures do not.
    env = BriskEnv(make_bot(migrated_url, dice), settle_timeout=30)
    await env.start()
    yield Table(env, migrated_url, dice)
    await env.shutdown()
    env.bot.database.close()
    env.raise_errors()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, errors[0].exc_info


@pytest.fixture
def network(t, monkeypatch):
    return Network(t.env, monkeypatch)
