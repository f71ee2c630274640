"""A limit on how fast one user may send commands."""

from collections import OrderedDict, deque

WINDOW_SECONDS = 10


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
