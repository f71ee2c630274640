"""The gateway: a session for each shard, which replays what was missed when it is resumed."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.standin.world import APPLICATION_ID, BOT, TOKEN, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
REPLAYABLE = 1000


class Session:
    def __init__(self, outbox):
        self.id, self.seq, self.outbox = str(snowflake()), 0, outbox
        self.backlog = deque(maxlen=REPLAYABLE)

    def dispatch(self, name, event):
        self.seq += 1
        frame = json.dumps({"op": DISPATCH, "s": self.seq, "t": name, "d": event})
        self.backlog.append((self.seq, frame))
        if self.outbox:
            self.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, guilds, shard_count):
        self.guilds, self.shard_count = guilds, shard_count
        self.url = None
        self.sessions = {}
        self.connections = self.identifies = self.resumes = 0
        self.silent = False
        """Accept new connections, and say nothing on them."""

    def shard_of(self, guild):
        return (guild.id >> 22) % self.shard_count if guild else 0

    def dispatch(self, guild, name, event):
        """An event for a shard that never connected is lost."""
        if session := self.sessions.get(self.shard_of(guild)):
            session.dispatch(name, event)

    def announce(self, guild, *, joined=False):
        channels = [channel.as_the_bot_caches_it() for channel in guild.channels]
        extras = {"channels": channels, "member_count": 1}
        if not joined:
            extras["unavailable"] = False
        self.dispatch(guild, "GUILD_CREATE", guild.json() | extras)

    def drop(self, shard=0, code=4000):
        """Close a shard's connection. What is sent meanwhile waits for it to resume."""
        session = self.sessions[shard]
        if session.outbox:
            session.outbox.put_nowait(code)
            session.outbox = None

    async def serve(self, request):
        socket, outbox = web.WebSocketResponse(compress=False), asyncio.Queue()
        await socket.prepare(request)
        writer = asyncio.create_task(_write(socket, outbox))
        self.connections += 1
        if not self.silent:
            outbox.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41_250}}))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(json.loads(frame.data), outbox)
        finally:
            for session in self.sessions.values():
                if session.outbox is outbox:
                    session.outbox = None
            outbox.put_nowait(1000)
            await writer
        return socket

    def _receive(self, frame, outbox):
        if frame["op"] == HEARTBEAT:
            outbox.put_nowait(json.dumps({"op": ACK}))
        elif frame["op"] == IDENTIFY:
            self._identify(frame["d"], outbox)
        elif frame["op"] == RESUME:
            self._resume(frame["d"], outbox)

    def _identify(self, asked, outbox):
        shard, count = asked.get("shard", (0, 1))
        if asked["token"] != TOKEN or count != self.shard_count:
            outbox.put_nowait(4004 if asked["token"] != TOKEN else 4011)
            return
        self.identifies += 1
        session = self.sessions[shard] = Session(outbox)
        guilds = [guild for guild in self.guilds.values() if self.shard_of(guild) == shard]
        ready = {
            "user": BOT.json(),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "application": {"id": str(APPLICATION_ID), "flags": 0},
            "shard": [shard, count],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            self.announce(guild)

    def _resume(self, asked, outbox):
        session = next((s for s in self.sessions.values() if s.id == asked["session_id"]), None)
        if session is None:
            outbox.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))
            return
        self.resumes += 1
        session.outbox = outbox
        for seq, frame in session.backlog:
            if seq > (asked["seq"] or 0):
                outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})


async def _write(socket, outbox):
    """Frames go out in order. A number closes the connection with that code."""
    with suppress(ConnectionError):
        while isinstance(item := await outbox.get(), str):
            await socket.send_str(item)
        await socket.close(code=item)
