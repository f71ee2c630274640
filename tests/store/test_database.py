import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from bot.store.database import Repeated
from bot.store.people import Setting
from bot.store.transaction import ONE_DAY_OF_IDS

pytestmark = pytest.mark.storage

SERVER = 2**62


def tally(store):
    stored = store.get(Setting, SERVER, "tally")
    return int(stored.value) if stored else 0


def add_one(store):
    seen = tally(store)
    time.sleep(0.002)  # gives a rival the chance to read the same number
    store.put(Setting(owner_id=SERVER, name="tally", value=str(seen + 1)))


def race(count, job):
    """Each job's error, or `None`."""
    together = Barrier(count)
    with ThreadPoolExecutor(count) as threads:
        runs = [threads.submit(lambda: (together.wait(), job())) for _ in range(count)]
    return [run.exception() for run in runs]


def test_racing_writers_lose_no_update(database):
    assert race(25, lambda: database.write_now(SERVER, add_one)) == [None] * 25
    assert database.read_now(tally) == 25


def test_racing_deliveries_of_one_interaction_write_once(database):
    errors = race(8, lambda: database.write_now(SERVER, add_one, interaction_id=7))
    assert sum(isinstance(error, Repeated) for error in errors) == 7
    assert database.read_now(tally) == 1


def test_work_that_fails_leaves_nothing_behind(database):
    def fail_late(store):
        add_one(store)
        raise LookupError

    with pytest.raises(LookupError):
        database.write_now(SERVER, fail_late, interaction_id=7)
    assert database.read_now(tally) == 0
    database.write_now(SERVER, add_one, interaction_id=7)
    assert database.read_now(tally) == 1


def test_interactions_are_remembered_for_a_day(database):
    old, recent, now = 1, ONE_DAY_OF_IDS, ONE_DAY_OF_IDS + 2
    database.write_now(SERVER, lambda store: (store.claim(old), store.claim(recent)))
    database.write_now(SERVER, add_one, interaction_id=now)
    free = database.write_now(SERVER, lambda store: (store.claim(old), store.claim(recent)))
    assert free == (True, False)
