"""Limits on what one user can ask of the process: how fast, and how much heavy work at once."""

from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bot.store.queues import Lane
from rules.errors import Refusal

WINDOW_SECONDS = 10
T = TypeVar("T")
THREADS = 2
MOST_FOR_ONE_USER = 2
MOST_IN_ALL = 16


class Throttle:
    """Counts each user's commands over the last `WINDOW_SECONDS`."""

    def __init__(self, limit: int) -> None:
        """Allow each user `limit` commands in a window. 0 sets no limit."""
        self.limit = limit
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()

    def admits(self, user: int, now: float) -> bool:
        """Tell whether the user may send a command at `now`, and count it if so."""
        if not self.limit:
            return True
        window_start = now - WINDOW_SECONDS
        self._forget_users_quiet_since(window_start)
        times = self._recent.setdefault(user, deque(maxlen=self.limit))
        if len(times) == self.limit and times[0] > window_start:
            return False
        times.append(now)
        self._recent.move_to_end(user)
        return True

    def _forget_users_quiet_since(self, moment: float) -> None:
        # The quietest users are first, so forgetting them costs nothing while others are busy.
        while self._recent:
            times_of_quietest = next(iter(self._recent.values()))
            if times_of_quietest[-1] > moment:
                return
            self._recent.popitem(last=False)


class HeavyWork:
    """Admits a bounded number of heavy requests, and shares the workers fairly between users."""

    def __init__(self) -> None:
        self._lane = Lane(THREADS, "heavy")
        self._admitted: Counter[int] = Counter()

    @contextmanager
    def admitting(self, user: int) -> Iterator[None]:
        """Count a request as running until the block ends, or refuse at once if too many are.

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
