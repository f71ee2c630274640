"""The database, and the threads that keep its work off the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from typing import TypeVar

import sqlalchemy as sa

from bot.store.batches import Batches, Job
from bot.store.engine import Unavailable, begin, create_engine, parse_url, sqlite_file
from bot.store.transaction import Transaction
from bot.store.versions import migrate

T = TypeVar("T")
Work = Callable[[Transaction], T]

QUEUE_PATIENCE_SECONDS = 10
WRITES_BETWEEN_SWEEPS = 1000
READERS = 3
POSTGRES_WRITERS = 4


class Repeated(Exception):
    """This interaction was delivered before, and has been carried out."""


class Database:
    """Runs work on the store in other threads, each piece in a transaction."""

    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.engine = create_engine(self.url)
        self._readers = ThreadPoolExecutor(READERS, "reader")
        self._writes = count()
        self._batches: Batches | None = None
        if sqlite_file(self.url):
            # SQLite has one writer at a time, and threads that queue for it only slow each other.
            self._writers = ThreadPoolExecutor(1, "writer")
            self._batches = Batches(self.engine, self._writers)
        else:
            self._writers = ThreadPoolExecutor(POSTGRES_WRITERS, "writer")

    def open(self) -> None:
        """Create the schema, or bring it up to date."""
        migrate(self.engine)

    def close(self) -> None:
        """Finish the work in hand, and disconnect."""
        self._writers.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    def write(
        self, server_id: int, work: Work[T], interaction_id: int | None = None
    ) -> asyncio.Future[T]:
        """Run `work` as a server's only writer. It is committed whole, or not at all."""

        def as_only_writer(store: Transaction) -> T:
            store.lock(server_id)
            if interaction_id is not None:
                self._claim(store, interaction_id)
            return work(store)

        job = _unless_stale(as_only_writer)
        if self._batches:
            return self._batches.add(job)
        task = partial(self._transact, job, write=True)
        return asyncio.get_running_loop().run_in_executor(self._writers, task)

    def read(self, work: Work[T]) -> asyncio.Future[T]:
        """Run `work`, which changes nothing, without waiting for any writer."""
        task = partial(self._transact, _unless_stale(work), write=False)
        return asyncio.get_running_loop().run_in_executor(self._readers, task)

    def _claim(self, store: Transaction, interaction_id: int) -> None:
        if not store.claim(interaction_id):
            raise Repeated
        if next(self._writes) % WRITES_BETWEEN_SWEEPS == 0:
            store.drop_old_claims(interaction_id)

    def _transact(self, job: Job[T], *, write: bool) -> T:
        with begin(self.engine, write=write) as connection:
            return job(connection)


def _unless_stale(work: Work[T]) -> Job[T]:
    """Behind a stuck database, a roll must not land minutes after the player gave up on it."""
    deadline = time.monotonic() + QUEUE_PATIENCE_SECONDS

    def in_time(connection: sa.Connection) -> T:
        if time.monotonic() > deadline:
            raise Unavailable("too many commands are waiting for the database")
        return work(Transaction(connection))

    return in_time
