"""The one room that is on show. simcord serves one at a time, each at a new address."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

import simcord

from bot.practice.inn import TABLE, Room
from bot.practice.page import PracticePage


class Stage:
    """Shows one of the rooms at a time in the browser."""

    def __init__(self, env: simcord.Env, rooms: Mapping[str, Room]) -> None:
        """Take the rooms by name. None is on show until `show` is called."""
        self.rooms = rooms
        self._env = env
        self._preview: PracticePage | None = None
        self._changing = asyncio.Lock()

    async def show(self, name: str) -> str:
        """Put a room on show, and return its page's address. Any other's page stops working."""
        room = self.rooms[name]
        async with self._changing:
            if self._preview:
                if self._preview.channel is room.channel:
                    with suppress(simcord.SetupError):  # the page has a button that ends it
                        return self._preview.url
                await self._preview.close()
            self._preview = PracticePage(self._env, room, people=self.rooms[TABLE].viewers)
            await self._preview.__aenter__()  # closed by the next change, or with the env
            return self._preview.url
