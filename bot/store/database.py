"""The database, and the threads that keep its work off the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import TypeVar

from bot.store.engine import Unavailable, begin, create_engine, parse_url, sqlite_file
from bot.store.transaction import Transaction
from bot.store.versions import migrate

T = TypeVar("T")
Work = Callable[[Transaction], T]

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
        self._readers = ThreadPoolExecutor(3, "reader")
        self._writes = count()

    def open(self) -> None:
        migrate(self.engine)

    def close(self) -> None:
        self._writers.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    def write_now(self, server_id: int, work: Work[T], interaction_id: int | None = None) -> T:
        """Run `work` as a server's only writer. It is committed whole, or not at all."""
        with begin(self.engine, write=True) as connection:
            transaction = Transaction(connection)
            transaction.lock(server_id)
            if interaction_id is not None:
                if not transaction.claim(interaction_id):
                    raise Repeated
                if next(self._writes) % WRITES_BETWEEN_SWEEPS == 0:
                    transaction.drop_old_claims(interaction_id)
            return work(transaction)

    def read_now(self, work: Work[T]) -> T:
        with begin(self.engine, write=False) as connection:
            return work(Transaction(connection))

    async def write(self, server_id: int, work: Work[T], interaction_id: int | None = None) -> T:
        return await _run(self._writers, lambda: self.write_now(server_id, work, interaction_id))

    async def read(self, work: Work[T]) -> T:
        return await _run(self._readers, lambda: self.read_now(work))


async def _run(threads: ThreadPoolExecutor, job: Callable[[], T]) -> T:
    deadline = time.monotonic() + QUEUE_PATIENCE_SECONDS

    def unless_stale() -> T:
        # Behind a stuck database, a roll must not land minutes after the player gave up on it.
        if time.monotonic() > deadline:
            raise Unavailable("too many commands are waiting for the database")
        return job()

    return await asyncio.get_running_loop().run_in_executor(threads, unless_stale)
