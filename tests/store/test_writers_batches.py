"""Writes that share a commit still succeed or fail alone."""

import asyncio
from threading import Event

import pytest

from bot.store.database import Repeated
from bot.store.people import Setting
from rules.errors import Refusal

pytestmark = pytest.mark.storage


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
