"""The database, and the threads that keep its work off the event loop."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from threading import Timer
from typing import TypeVar

import sqlalchemy as sa

from bot.store.batches import Batches, Job
from bot.store.engine import Unavailable, begin, create_engine, parse_url, sqlite_file
from bot.store.transaction import Address, Transaction, address
from bot.store.versions import migrate
from rules.model import Model

T = TypeVar("T")
Work = Callable[[Transaction], T]

log = logging.getLogger(__name__)

LINGER_SECONDS = 0.05
QUEUE_PATIENCE_SECONDS = 10
WRITES_BETWEEN_SWEEPS = 1000


class Repeated(Exception):
    """This interaction was delivered before, and has been carried out."""


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.engine = create_engine(self.url)
        # SQLite has one writer at a time, and threads that queue for it only slow each other.
        self._writers = ThreadPoolExecutor(1 if sqlite_file(self.url) else 4, "writer")
        self._batches = Batches(self.engine, self._writers) if sqlite_file(self.url) else None
        self._readers = ThreadPoolExecutor(3, "reader")
        self._writes = count()
        self._unsaved: dict[Address, Model] = {}
        self._saving: Timer | None = None

    def open(self) -> None:
        migrate(self.engine)

    def close(self) -> None:
        if saving := self._saving:
            saving.join()
        self._writers.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    def write(
        self, server_id: int, work: Work[T], interaction_id: int | None = None
    ) -> asyncio.Future[T]:
        """Run `work` as a server's only writer. It is committed whole, or not at all."""
        job = _unless_stale(self._writing(server_id, work, interaction_id))
        if self._batches:
            return self._batches.add(job)
        task = partial(self._transact, job, write=True)
        return asyncio.get_running_loop().run_in_executor(self._writers, task)

    def read(self, work: Work[T]) -> asyncio.Future[T]:
        job = _unless_stale(self._job(work))
        task = partial(self._transact, job, write=False)
        return asyncio.get_running_loop().run_in_executor(self._readers, task)

    def write_now(self, server_id: int, work: Work[T], interaction_id: int | None = None) -> T:
        """`write` on the calling thread, for a script with no event loop."""
        return self._transact(self._writing(server_id, work, interaction_id), write=True)

    def read_now(self, work: Work[T]) -> T:
        return self._transact(self._job(work), write=False)

    def put_soon(self, document: Model) -> None:
        """For the ids that Discord gives back, which are not worth a commit each.

        `get` finds it at once. It is saved with any others in a moment, or else lost.
        """
        self._unsaved[address(document)] = document
        if self._saving is None:
            self._saving = Timer(LINGER_SECONDS, self._writers.submit, [self._save])
            self._saving.start()

    def _save(self) -> None:
        self._saving = None
        batch = self._unsaved.copy()
        try:
            self._transact(
                self._job(lambda store: list(map(store.put, batch.values()))), write=True
            )
        except Unavailable as error:
            log.warning("Could not save the ids of %d messages: %s", len(batch), error)
        finally:
            for saved in batch:
                self._unsaved.pop(saved, None)

    def _transact(self, job: Job[T], *, write: bool) -> T:
        with begin(self.engine, write=write) as connection:
            return job(connection)

    def _job(self, work: Work[T]) -> Job[T]:
        unsaved = self._unsaved.copy()  # before the transaction, which may not see them saved
        return lambda connection: work(Transaction(connection, unsaved))

    def _writing(self, server_id: int, work: Work[T], interaction_id: int | None) -> Job[T]:
        def as_only_writer(transaction: Transaction) -> T:
            transaction.lock(server_id)
            if interaction_id is not None:
                if not transaction.claim(interaction_id):
                    raise Repeated
                if next(self._writes) % WRITES_BETWEEN_SWEEPS == 0:
                    transaction.drop_old_claims(interaction_id)
            return work(transaction)

        return self._job(as_only_writer)


def _unless_stale(job: Job[T]) -> Job[T]:
    """Behind a stuck database, a roll must not land minutes after the player gave up on it."""
    deadline = time.monotonic() + QUEUE_PATIENCE_SECONDS

    def in_time(connection: sa.Connection) -> T:
        if time.monotonic() > deadline:
            raise Unavailable("too many commands are waiting for the database")
        return job(connection)

    return in_time
