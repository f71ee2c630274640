"""Writes that arrive together share one commit, which is most of what a write costs SQLite."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import sqlalchemy as sa

from bot.store.engine import begin, tell_sqlite

T = TypeVar("T")
Job = Callable[[sa.Connection], T]

MAX_BATCH = 64


class Batches:
    """Any thread may `add` a job. One thread alone may `finish` them."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._waiting: deque[tuple[Job[Any], Future[Any]]] = deque()

    def add(self, job: Job[T]) -> Future[T]:
        outcome: Future[T] = Future()
        self._waiting.append((job, outcome))
        return outcome

    def finish(self, outcome: Future[T]) -> T:
        """A job's result, once it is committed along with those that were waiting beside it."""
        while not outcome.done():
            self._commit(
                [self._waiting.popleft() for _ in range(min(len(self._waiting), MAX_BATCH))]
            )
        return outcome.result()

    def _commit(self, batch: list[tuple[Job[Any], Future[Any]]]) -> None:
        settled: list[tuple[Callable[[Any], None], Any]] = []
        try:
            with begin(self._engine, write=True) as connection:
                for job, outcome in batch:
                    tell_sqlite(connection, "SAVEPOINT job")
                    try:
                        settled.append((outcome.set_result, job(connection)))
                    except sa.exc.DBAPIError:
                        raise  # SQLite may have rolled back the whole batch by itself
                    except Exception as error:
                        tell_sqlite(connection, "ROLLBACK TO job")
                        settled.append((outcome.set_exception, error))
                    tell_sqlite(connection, "RELEASE job")
        except Exception as error:
            settled = [(outcome.set_exception, error) for _, outcome in batch]
        for settle, value in settled:
            settle(value)
