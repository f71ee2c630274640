"""Writes that share a commit still succeed or fail alone."""

import asyncio
from threading import Event

import pytest

from bot.store.database import Database, Repeated
from bot.store.people import Setting
from bot.store.tables import Posted
from rules.errors import Refusal

pytestmark = pytest.mark.storage


@pytest.fixture
def database(database_url):
    database = Database(database_url)
    database.open()
    yield database
    database.close()


async def test_a_refusal_undoes_only_its_own_write(database):
    def note(name, refuse=False):
        def work(store):
            store.put(Setting(owner_id=1, name=name))
            if refuse:
                raise Refusal("No.")
            return name

        return work

    queued = Event()
    writes = [
        database.write(1, lambda store: queued.wait()),  # so that the rest wait together
        database.write(1, note("a"), 1),
        database.write(1, note("b", refuse=True), 2),
        database.write(1, note("c"), 3),
    ]
    queued.set()
    _, first, refused, last = await asyncio.gather(*writes, return_exceptions=True)
    assert (first, type(refused), last) == ("a", Refusal, "c")
    stored = await database.read(lambda store: store.find(Setting, owner_id=1))
    assert sorted(setting.name for setting in stored) == ["a", "c"]
    assert await database.write(1, note("b"), 2) == "b"
    with pytest.raises(Repeated):
        await database.write(1, note("d"), 3)


async def test_a_messages_id_is_found_at_once_and_saved_by_closing(database, database_url):
    posted = Posted(id="a", table_id=1, message_id=2)
    database.put_soon(posted)
    assert await database.read(lambda store: store.get(Posted, "a")) == posted
    database.close()
    reopened = Database(database_url)
    assert reopened.read_now(lambda store: store.find(Posted)) == [posted]
    reopened.close()
