"""The way between the bot and simcord, on which every request is slow and any one can fail."""

import asyncio
import re

import discord
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

QUIET_TURNS = 50


class Failure:
    """As much of an HTTP response as discord.py's errors read."""

    reason = "Failed"

    def __init__(self, status):
        self.status = status


class Network:
    """Holds each request until the bot can do nothing more without an answer. That is one trip.

    So trips are counted by what waits for what, and never by the clock.
    """

    def __init__(self, env, monkeypatch):
        self._env = env
        self._held = []
        self.start()
        for client in (FakeHTTPClient, FakeWebhookAdapter):
            monkeypatch.setattr(client, "request", self._slowed(client.request))

    def start(self, *, failing=None, status=500, code=0):
        """Count afresh. `failing` is the number of one request, or a pattern for any number."""
        self.trips = []
        self._failing, self._error = failing, (status, code)

    @property
    def requests(self):
        return [request for trip in self.trips for request in trip]

    @property
    def counted(self):
        """The requests that count towards the bot's 50 a second."""
        return [one for one in self.requests if not re.search("/interactions|/webhooks", one)]

    def _slowed(self, request):
        async def slow(client, route, *args, **kwargs):
            name, number = f"{route.method} {route.path}", len(self.requests) + len(self._held)
            self._held.append((name, asyncio.Event()))
            if len(self._held) == 1:
                self._ending = asyncio.create_task(self._end_trip())
            await self._held[-1][1].wait()
            is_named = isinstance(self._failing, str) and re.search(self._failing, name)
            if is_named or number == self._failing:
                status, code = self._error
                error = {403: discord.Forbidden, 404: discord.NotFound}.get(status)
                raise (error or discord.HTTPException)(Failure(status), {"code": code})
            return await request(client, route, *args, **kwargs)

        return slow

    async def _end_trip(self):
        quiet = 0
        while quiet < QUIET_TURNS:
            await asyncio.sleep(0)
            quiet = 0 if self._env._work.executors else quiet + 1
        held, self._held = self._held, []
        self.trips.append([name for name, _ in held])
        for _, answered in held:
            answered.set()
