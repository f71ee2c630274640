"""Fair queues: however much work one server queues, another's next job is near the front."""

import asyncio
from collections import deque
from collections.abc import Callable, Container
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Lock
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class FairQueue(Generic[T]):
    """A queue that serves its owners in rotation, one job each. Any thread may use it."""

    def __init__(self) -> None:
        self._waiting: dict[int, deque[T]] = {}
        self._lock = Lock()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, owner: int, job: T) -> None:
        """Put a job behind its owner's others."""
        with self._lock:
            self._waiting.setdefault(owner, deque()).append(job)

    def take(self, skipping: Container[int] = ()) -> tuple[int, T] | None:
        """Take the next owner's next job, and send that owner to the back."""
        with self._lock:
            for owner in self._waiting:
                if owner not in skipping:
                    jobs = self._waiting.pop(owner)
                    job = jobs.popleft()
                    if jobs:
                        self._waiting[owner] = jobs
                    return owner, job
        return None


class Lane:
    """A few threads that serve their owners in rotation. Each owner has at most one at a time.

    So an owner whose jobs are slow, or stuck behind a lock, leaves the other threads free.
    """

    def __init__(self, threads: int, name: str) -> None:
        self._threads = threads
        self._executor = ThreadPoolExecutor(threads, name)
        self._waiting: FairQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = FairQueue()
        self._running: set[int] = set()

    def run(self, owner: int, job: Callable[[], T]) -> asyncio.Future[T]:
        """Run a job, after its owner's earlier ones."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.add(owner, (job, future))
        self._start_next()
        return future

    def close(self) -> None:
        """Drop the jobs that have not started, and wait for those that have."""
        self._waiting = FairQueue()
        self._executor.shutdown()

    def _start_next(self) -> None:
        if len(self._running) == self._threads:
            return
        taken = self._waiting.take(skipping=self._running)
        if taken is None:
            return
        owner, (job, future) = taken
        self._running.add(owner)
        running = asyncio.get_running_loop().run_in_executor(self._executor, job)
        running.add_done_callback(partial(self._finish, owner, future))

    def _finish(self, owner: int, future: asyncio.Future[T], done: asyncio.Future[T]) -> None:
        self._running.remove(owner)
        error = done.exception()
        settle(future, None if error else done.result(), error)
        self._start_next()


def settle(future: asyncio.Future[Any], result: object, error: BaseException | None) -> None:
    """Give a job's outcome to whoever waits for it, unless they have stopped waiting."""
    if future.cancelled():
        return
    if error is None:
        future.set_result(result)
    else:
        future.set_exception(error)
