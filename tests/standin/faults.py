"""Making chosen REST calls fail or stall."""

import asyncio
import re
from dataclasses import dataclass, field

from tests.standin.world import ApiError


@dataclass
class Fault:
    call: str
    """A pattern searched for in "METHOD /path"."""
    status: int | None
    """`None` holds each call until `release`, and then lets it through."""
    code: int = 0
    times: float = 1
    after: bool = False
    """Carry the call out before failing, as when only the answer is lost."""
    hits: int = 0
    _released: asyncio.Event = field(default_factory=asyncio.Event)

    def claims(self, call):
        if self.hits >= self.times or not re.search(self.call, call):
            return False
        self.hits += 1
        return True

    def release(self):
        self.times = 0
        self._released.set()

    async def apply(self, carry_out):
        if self.status is None:
            await self._released.wait()
            return carry_out()
        if self.after:
            carry_out()
        raise ApiError(self.status, self.code)
