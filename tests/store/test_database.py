import asyncio
import time

import pytest

from bot.store.database import Database, Repeated
from bot.store.engine import parse_url
from bot.store.people import Setting
from bot.store.transaction import ONE_DAY_OF_IDS
from tests.process.host import administer

pytestmark = pytest.mark.storage

SERVER = 2**62


def tally(store):
    stored = store.get(Setting, SERVER, "tally")
    return int(stored.value) if stored else 0


def add_one(store):
    seen = tally(store)
    time.sleep(0.002)  # gives a rival the chance to read the same number
    store.put(Setting(owner_id=SERVER, name="tally", value=str(seen + 1)))


@pytest.fixture
def race(database, database_url):
    """Adds one many times at once, as two processes would, and gives each write's error."""
    rival = Database(database_url)

    def run(count, interaction_id=None):
        writers = [(database, rival)[n % 2] for n in range(count)]
        writes = [writer.write(SERVER, add_one, interaction_id) for writer in writers]
        return asyncio.gather(*writes, return_exceptions=True)

    yield run
    rival.close()


async def test_racing_writers_lose_no_update(database, race):
    assert await race(25) == [None] * 25
    assert await database.read(tally) == 25


async def test_racing_deliveries_of_one_interaction_write_once(database, race):
    errors = await race(8, interaction_id=7)
    assert sum(isinstance(error, Repeated) for error in errors) == 7
    assert await database.read(tally) == 1


async def test_work_that_fails_leaves_nothing_behind(database):
    def fail_late(store):
        add_one(store)
        raise LookupError

    with pytest.raises(LookupError):
        await database.write(SERVER, fail_late, interaction_id=7)
    assert await database.read(tally) == 0
    await database.write(SERVER, add_one, interaction_id=7)
    assert await database.read(tally) == 1


async def test_interactions_are_remembered_for_a_day(database):
    old, recent, now = 1, ONE_DAY_OF_IDS, ONE_DAY_OF_IDS + 2
    await database.write(SERVER, lambda store: (store.claim(old), store.claim(recent)))
    await database.write(SERVER, add_one, interaction_id=now)
    free = await database.write(SERVER, lambda store: (store.claim(old), store.claim(recent)))
    assert free == (True, False)


async def test_a_read_sees_one_moment(database):
    loop = asyncio.get_running_loop()

    async def write():
        await database.write(SERVER, add_one)

    def count_around_a_commit(store):
        before = store.count(Setting)
        asyncio.run_coroutine_threadsafe(write(), loop).result()
        return before, store.count(Setting)

    assert await database.read(count_around_a_commit) == (0, 0)
    assert await database.read(tally) == 1


async def test_writers_take_turns_whatever_isolation_the_server_prefers(
    database, database_url, race
):
    if not database_url.startswith("sqlite"):
        name = parse_url(database_url).database
        administer(f"ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'")
        database.engine.dispose()  # a session keeps the default that it began with
    assert await race(25) == [None] * 25
