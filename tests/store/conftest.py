import pytest

from bot.store.database import Database


@pytest.fixture
def database(database_url):
    opened = Database(database_url)
    opened.open()
    yield opened
    opened.close()
