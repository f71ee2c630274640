"""Editing a shared message once at a time, so that a slow edit can't undo a newer one."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: bool = False


class Redraws:
    """A queue for each message that is being redrawn."""

    def __init__(self, *, has_other_processes: bool) -> None:
        self.has_other_processes = has_other_processes
        """Whether another process, which these queues can't hold back, may edit a message too."""
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()

    async def one_at_a_time(
        self, subject_id: str, redraw: Callable[[str], Awaitable[None]]
    ) -> None:
        """Run `redraw`, which reads the store afresh, after any that is under way for a message."""
        queue = self._queues.setdefault(subject_id, _Queue())
        if queue.waiting:
            return  # that one has not read the store yet, so it will show this change too
        queue.waiting = True
        async with queue.lock:
            queue.waiting = False
            await redraw(subject_id)
