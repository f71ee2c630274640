"""A limit on how fast one user may send commands."""

from collections import OrderedDict, deque

WINDOW_SECONDS = 10


class Throttle:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()

    def admits(self, user: int, now: float) -> bool:
        if not self.limit:
            return True
        # The quietest users are first, so forgetting them costs nothing while others are busy.
        while self._recent and next(iter(self._recent.values()))[-1] <= now - WINDOW_SECONDS:
            self._recent.popitem(last=False)
        times = self._recent.setdefault(user, deque(maxlen=self.limit))
        if len(times) == self.limit and times[0] > now - WINDOW_SECONDS:
            return False
        times.append(now)
        self._recent.move_to_end(user)
        return True
