"""How each kind of database takes its writes. Both share the writing fairly between servers."""

import asyncio
import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Timer
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from bot.store.engine import LOCK_WAIT_SECONDS, Unavailable, begin, execute_raw, lock_file
from bot.store.queues import FairQueue, Lane, settle

T = TypeVar("T")
Job = Callable[[sa.Connection], T]

SECONDS_TO_WAIT_FOR_A_RIDE = 0.1
BATCH_SECONDS = 0.02
"""A batch takes no more jobs after this long, since its first job's reply waits for its last."""
POSTGRES_WRITERS = 4
SECONDS_BETWEEN_TRIES_TO_LOCK = 0.001


class Write(NamedTuple):
    """A job, and the future that is settled once it is committed or undone."""

    job: Job[Any]
    future: asyncio.Future[Any]


Outcome = tuple[Write, object, Exception | None]


class Note(NamedTuple):
    """A write that is cheap to lose, and that nobody waits for."""

    job: Job[object]
    when_done: Callable[[BaseException | None], None]
    """It is given any error, and may be called in any thread."""


class ProcessLock:
    """Lets one process at a time write to a SQLite database or checkpoint it.

    SQLite's own lock leaves checkpoints out. Before 3.51.3, one that meets another connection's
    commit can corrupt the file: see the WAL-reset bug at sqlite.org/wal.html.

    The lock is a transaction on an empty database, which works wherever SQLite does.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def held(self) -> Iterator[None]:
        """Wait for the lock, and hold it until the block ends."""
        try:
            connection = self._take()
        except sqlite3.Error as error:
            raise Unavailable(f"{self._path.name}: {error}") from None
        try:
            yield
        finally:
            connection.execute("ROLLBACK")

    def close(self) -> None:
        """Close the lock's file."""
        if self._connection:
            self._connection.close()

    def _take(self) -> sqlite3.Connection:
        """Try often. SQLite's own waiting backs off, and would miss a busy bot's pauses."""
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                self._connection = self._connection or self._connect()
                self._connection.execute("BEGIN EXCLUSIVE")
                return self._connection
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            time.sleep(SECONDS_BETWEEN_TRIES_TO_LOCK)

    def _connect(self) -> sqlite3.Connection:
        with suppress(OSError):  # connecting reports it
            self._path.touch(mode=0o600)
        # SQLite would open such a file read-only, and then grant every lock on it.
        if self._path.exists() and not os.access(self._path, os.W_OK):
            raise sqlite3.DatabaseError("this user may not write to it")
        connection = sqlite3.connect(
            self._path, timeout=0, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA journal_mode = MEMORY")
        return connection


class SqliteWriter:
    """SQLite's one writer. Writes that arrive together share a commit, and its flush to disk.

    No write is held back: a batch is whatever arrived while the last one was being committed.
    """

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "writer")
        self._lock = ProcessLock(lock_file(engine.url))
        self._waiting: FairQueue[Write] = FairQueue()
        self._busy = False
        self._notes: deque[Note] = deque()
        self._notes_timer: Timer | None = None

    def write(self, server_id: int, job: Job[T]) -> asyncio.Future[T]:
        """Queue a job."""
        write = Write(job, asyncio.get_running_loop().create_future())
        self._waiting.add(server_id, write)
        self._start_batch()
        return write.future

    def note(self, server_id: int, note: Note) -> None:
        """Queue a note to ride with the next commit, or soon to have a cheap one of its own."""
        self._notes.append(note)
        if self._notes_timer is None:
            self._notes_timer = Timer(SECONDS_TO_WAIT_FOR_A_RIDE, self._send_notes_alone)
            self._notes_timer.start()

    def _send_notes_alone(self) -> None:
        self._notes_timer = None
        with suppress(RuntimeError):  # it is closing, and has stored them
            self._thread.submit(self.commit, flush=False)

    def empty_log(self) -> asyncio.Future[bool]:
        """Empty the write-ahead log, which keeps old text. Return `False` if a reader has it."""
        return asyncio.get_running_loop().run_in_executor(self._thread, self._truncate_log)

    def close(self) -> None:
        """Wait for the batch in hand, store the notes, and drop any other job."""
        self._waiting = FairQueue()
        if timer := self._notes_timer:
            timer.cancel()
        self._thread.shutdown()
        self.commit(flush=False)
        self._lock.close()

    def _start_batch(self) -> None:
        if self._busy or not self._waiting:
            return
        self._busy = True
        committing = asyncio.get_running_loop().run_in_executor(self._thread, self.commit)
        committing.add_done_callback(self._finish_batch)

    def _finish_batch(self, committed: asyncio.Future[list[Outcome]]) -> None:
        self._busy = False
        if committed.cancelled():  # the loop is shutting down, and nobody waits for an answer
            return
        for write, result, error in committed.result():
            settle(write.future, result, error)
        self._start_batch()

    def commit(self, *, flush: bool = True) -> list[Outcome]:
        """Run one batch: the notes, and with `flush` the jobs that wait.

        Each job in it is undone alone, unless the database itself fails.
        """
        notes = [self._notes.popleft() for _ in range(len(self._notes))]
        if not (notes or flush):
            return []
        taken: list[Write] = []
        outcomes: list[Outcome] = []
        failure = None
        try:
            with self._lock.held(), begin(self._engine, write=True, flush=flush) as connection:
                deadline = time.monotonic() + BATCH_SECONDS
                for note in notes:
                    note.job(connection)
                while flush and (next_write := self._waiting.take()):
                    taken.append(next_write[1])
                    outcomes.append(_in_savepoint(connection, next_write[1]))
                    if time.monotonic() > deadline:
                        break
        except Exception as error:
            # What stopped this batch would stop those that wait too, each after its own delay.
            while flush and (next_write := self._waiting.take()):
                taken.append(next_write[1])
            outcomes, failure = [(write, None, error) for write in taken], error
        for note in notes:
            note.when_done(failure)
        return outcomes

    def _truncate_log(self) -> bool:
        with self._lock.held(), self._engine.connect() as connection:
            ((usual_wait,),) = execute_raw(connection, "PRAGMA busy_timeout")
            # Waiting for a long reader here would hold up every write.
            execute_raw(connection, "PRAGMA busy_timeout = 0")
            try:
                ((is_blocked, _, _),) = execute_raw(connection, "PRAGMA wal_checkpoint(TRUNCATE)")
            except sa.exc.OperationalError:
                is_blocked = True
            execute_raw(connection, f"PRAGMA busy_timeout = {usual_wait}")
        return not is_blocked


def _in_savepoint(connection: sa.Connection, write: Write) -> Outcome:
    execute_raw(connection, "SAVEPOINT job")
    try:
        outcome: Outcome = write, write.job(connection), None
    except sa.exc.DBAPIError:
        raise  # SQLite may have rolled back the whole batch by itself
    except Exception as error:
        execute_raw(connection, "ROLLBACK TO job")
        outcome = write, None, error
    execute_raw(connection, "RELEASE job")
    return outcome


class PostgresWriters:
    """PostgreSQL's writers. Each job is a transaction, and a server has one thread at most."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._lane = Lane(POSTGRES_WRITERS, "writer")

    def write(self, server_id: int, job: Job[T]) -> asyncio.Future[T]:
        """Queue a job."""
        return self._lane.run(server_id, partial(self._transact, job, flush=True))

    def note(self, server_id: int, note: Note) -> None:
        """Queue a note, whose commit does not wait for the disk."""
        storing = self._lane.run(server_id, partial(self._transact, note.job, flush=False))
        storing.add_done_callback(lambda done: note.when_done(done.exception()))

    async def empty_log(self) -> bool:
        """Do nothing: PostgreSQL's own log, and its dead rows, are for its vacuum to reuse."""
        return True

    def close(self) -> None:
        """Wait for the jobs in hand, and start no other."""
        self._lane.close()

    def _transact(self, job: Job[T], *, flush: bool) -> T:
        with begin(self._engine, write=True, flush=flush) as connection:
            return job(connection)
