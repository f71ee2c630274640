import pytest
import sqlalchemy as sa

from bot.store.database import Database
from bot.store.engine import StoreError, begin, create_engine, describe, parse_url
from bot.store.people import Setting


@pytest.mark.parametrize(
    "url", ["postgres://bot:hunter2@db/game", "postgresql://bot@db/game?password=hunter2"]
)
def test_a_database_is_described_without_its_password(url):
    described = describe(parse_url(url))
    assert "db/game" in described and "hunter2" not in described


@pytest.mark.parametrize("password", ["x@hunter2", "x@y/hunter2", "x@y?hunter2"])
def test_an_unescaped_at_sign_cannot_turn_a_password_into_a_name(password):
    with pytest.raises(StoreError, match="%40"):
        parse_url(f"postgresql://bot:{password}@db/game")


async def test_a_postgres_made_without_a_locale_keeps_any_text(new_postgres):
    """Such a server, common in containers, gives its databases the SQL_ASCII encoding."""
    url, neighbour = new_postgres(), parse_url(new_postgres())
    name, admin = parse_url(url).database, sa.create_engine(neighbour, isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.exec_driver_sql(f"DROP DATABASE {name}")
        connection.exec_driver_sql(
            f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE 'C'"
        )
    admin.dispose()
    database, setting = Database(url), Setting(owner_id=1, name="名前", value="Zoë 🎲")
    database.open()
    await database.write(1, lambda store: store.put(setting))
    assert await database.read(lambda store: store.get(Setting, 1, "名前")) == setting
    database.close()


def test_a_commit_on_sqlite_asks_for_the_flush_that_macos_needs(database):
    with begin(database.engine, write=True) as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


@pytest.mark.parametrize(("query", "seconds"), [({}, "5"), ({"connect_timeout": "42"}, "42")])
def test_a_urls_own_timeout_is_used(new_postgres, query, seconds):
    engine = create_engine(parse_url(new_postgres()).update_query_dict(query))
    with begin(engine, write=False) as connection:
        parameters = connection.connection.driver_connection.info.get_parameters()
    engine.dispose()
    assert parameters["connect_timeout"] == seconds


def test_an_encoding_in_the_url_is_refused_and_not_replaced():
    with pytest.raises(StoreError, match="client_encoding"):
        parse_url("postgresql://bot@db/game?client_encoding=latin1")
