"""Heavy work, such as exports, odds and reading files. It runs apart, and only so much at once."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bot.store.turns import Lane
from rules.errors import Refusal

T = TypeVar("T")

THREADS = 2
MOST_FOR_ONE_USER = 2
MOST_IN_ALL = 16


class HeavyWork:
    """Admits a bounded number of heavy requests, and runs them in their users' turns."""

    def __init__(self) -> None:
        self._lane = Lane(THREADS, "heavy")
        self._admitted: Counter[int] = Counter()

    @contextmanager
    def admitting(self, user: int) -> Iterator[None]:
        """Hold one of a user's places until the block ends, or refuse at once if none is free.

        The block takes in the download or the reply, since those hold memory too.
        """
        if self._admitted[user] >= MOST_FOR_ONE_USER:
            raise Refusal(
                "I am still working on your last two requests. Try again once they are in."
            )
        if self._admitted.total() >= MOST_IN_ALL:
            raise Refusal(
                "I have many long requests in hand. Rolls still work; try this again soon."
            )
        self._admitted[user] += 1
        try:
            yield
        finally:
            self._admitted -= Counter([user])

    async def run(self, user: int, job: Callable[[], T]) -> T:
        """Run a job for a user who has been admitted."""
        return await self._lane.run(user, job)

    def close(self) -> None:
        """Wait for the jobs that have started."""
        self._lane.close()
