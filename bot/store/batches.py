"""Writes that arrive together share one commit, and one trip to the writer's thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa

from bot.store.engine import begin, execute_raw

T = TypeVar("T")
Job = Callable[[sa.Connection], T]
Outcome = tuple[Any, Exception | None]

MAX_BATCH = 64


class Batches:
    """Runs SQLite's writes in batches, to share the cost of flushing to disk.

    No write is held back: a batch is whatever arrived while the last one was being committed.
    """

    def __init__(self, engine: sa.Engine, writer: Executor) -> None:
        self._engine = engine
        self._writer = writer
        self._waiting: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self._busy = False

    def add(self, job: Job[T]) -> asyncio.Future[T]:
        """Queue a job. Its future is settled once the job is committed or undone."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, future))
        if not self._busy:
            self._start()
        return future

    def commit(self, jobs: list[Job[Any]]) -> list[Outcome]:
        """Run jobs in one transaction. Each is undone alone, unless the database itself fails."""
        try:
            with begin(self._engine, write=True) as connection:
                return [_in_savepoint(connection, job) for job in jobs]
        except Exception as error:
            return [(None, error)] * len(jobs)

    def _start(self) -> None:
        batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
        jobs, futures = map(list, zip(*batch, strict=True))
        committing = asyncio.get_running_loop().run_in_executor(self._writer, self.commit, jobs)
        committing.add_done_callback(partial(self._settle, futures))
        self._busy = True

    def _settle(
        self, futures: list[asyncio.Future[Any]], committed: asyncio.Future[list[Outcome]]
    ) -> None:
        self._busy = False
        for future, (result, error) in zip(futures, committed.result(), strict=True):
            if future.cancelled():
                continue
            if error is None:
                future.set_result(result)
            else:
                future.set_exception(error)
        if self._waiting:
            self._start()


def _in_savepoint(connection: sa.Connection, job: Job[Any]) -> Outcome:
    execute_raw(connection, "SAVEPOINT job")
    try:
        outcome: Outcome = job(connection), None
    except sa.exc.DBAPIError:
        raise  # SQLite may have rolled back the whole batch by itself
    except Exception as error:
        execute_raw(connection, "ROLLBACK TO job")
        outcome = None, error
    execute_raw(connection, "RELEASE job")
    return outcome
