"""The database, and the threads that keep its work off the event loop."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TypeVar
from weakref import WeakValueDictionary

import sqlalchemy as sa

from bot.store.documents import Document
from bot.store.engine import Unavailable, begin, create_engine, parse_url, sqlite_file
from bot.store.queues import Lane
from bot.store.transaction import Address, Transaction, address_of
from bot.store.versions import migrate
from bot.store.writers import Job, Note, PostgresWriters, SqliteWriter

T = TypeVar("T")
Work = Callable[[Transaction], T]

QUEUE_PATIENCE_SECONDS = 10
WRITES_BETWEEN_SWEEPS = 1000
log = logging.getLogger(__name__)

READERS = 3
NO_SERVER = 0
"""The owner of work that belongs to no one server."""


class Repeated(Exception):
    """This interaction was delivered before, and has been carried out."""


class Database:
    """Runs work on the store in other threads, each piece in a transaction."""

    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.engine = create_engine(self.url)
        self._readers = Lane(READERS, "reader")
        self._writes = count()
        self._is_closed = False
        self._noted: dict[Address, Document] = {}
        self._user_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        writer = SqliteWriter if sqlite_file(self.url) else PostgresWriters
        self._writer: SqliteWriter | PostgresWriters = writer(self.engine)

    def open(self) -> None:
        """Create the schema, or bring it up to date."""
        migrate(self.engine)

    def close(self) -> None:
        """Finish the work in hand, and disconnect."""
        self._is_closed = True
        self._writer.close()
        self._readers.close()
        self.engine.dispose()

    def write(
        self, server_id: int, work: Work[T], interaction_id: int | None = None
    ) -> asyncio.Future[T]:
        """Run `work` as a server's only writer. It is on disk whole, or not at all."""

        def as_only_writer(store: Transaction) -> T:
            store.lock(server_id)
            if interaction_id is not None:
                self._claim(store, interaction_id)
            return work(store)

        return self.write_unlocked(server_id, as_only_writer)

    async def write_for(self, user: int, server_id: int, work: Work[T], interaction_id: int) -> T:
        """Write for a user's command, after their last, so that more servers earn no more time."""
        lock = self._user_locks.setdefault(user, asyncio.Lock())
        deadline = time.monotonic() + QUEUE_PATIENCE_SECONDS
        async with lock:
            _require_in_time(deadline)
            return await self.write(server_id, work, interaction_id)

    def write_unlocked(self, owner: int, work: Work[T]) -> asyncio.Future[T]:
        """Run `work` in an owner's queue. It must lock any server that it changes itself."""
        self._require_open()
        return self._writer.write(owner, _unless_stale(work))

    def note(self, server_id: int, document: Document) -> None:
        """Store what is cheap to lose, such as a message's id, along with the next commit.

        Nobody waits for that, and reads in this process see it at once.
        """
        if self._is_closed:
            return
        address = address_of(document)
        self._noted[address] = document

        def store(connection: sa.Connection) -> None:
            Transaction(connection).put(document)

        def when_done(error: BaseException | None) -> None:
            if self._noted.get(address) is document:
                del self._noted[address]
            if error:
                log.warning("Could not store an id that Discord gave: %s", error)

        self._writer.note(server_id, Note(store, when_done))

    def read(self, work: Work[T], user: int = 0) -> asyncio.Future[T]:
        """Run quick `work` that changes nothing, in a user's queue and behind no writer."""
        self._require_open()
        job = _unless_stale(work, known=self._noted.copy())
        return self._readers.run(user, partial(self._read, job))

    def as_reading_job(self, work: Work[T]) -> Callable[[], T]:
        """Return a function that runs `work` in whichever thread calls it. It is for heavy work."""
        return partial(self._read, lambda connection: work(Transaction(connection)))

    async def clear_traces(self) -> bool:
        """Clear erased text out of the database's own log. Return `False` if that must wait."""
        return await self._writer.empty_log()

    def _require_open(self) -> None:
        if self._is_closed:
            raise Unavailable("the bot is stopping")

    def _claim(self, store: Transaction, interaction_id: int) -> None:
        if not store.claim(interaction_id):
            raise Repeated
        if next(self._writes) % WRITES_BETWEEN_SWEEPS == 0:
            store.drop_old_claims(interaction_id)

    def _read(self, job: Job[T]) -> T:
        with begin(self.engine, write=False) as connection:
            return job(connection)


def _require_in_time(deadline: float) -> None:
    if time.monotonic() > deadline:
        raise Unavailable("too many commands are waiting for the database")


def _unless_stale(work: Work[T], known: dict[Address, Document] | None = None) -> Job[T]:
    """Make a job that fails if it waited too long, so no roll lands after its player gave up."""
    deadline = time.monotonic() + QUEUE_PATIENCE_SECONDS

    def in_time(connection: sa.Connection) -> T:
        _require_in_time(deadline)
        return work(Transaction(connection, known))

    return in_time
