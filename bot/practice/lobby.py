"""Addresses that last: each puts a room on show and redirects to its page."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from html import escape

from aiohttp import web

from bot.hosting.running import SetupError
from bot.practice.inn import TABLE
from bot.practice.stage import Stage

HOST = "127.0.0.1"

PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Checkwright practice table</title>
<style>
  body {{ max-width: 26rem; margin: 3rem auto; padding: 0 1rem;
         font: 1rem/1.5 system-ui, sans-serif; background: #313338; color: #f2f3f5 }}
  a {{ display: block; margin: .5rem 0; padding: .75rem 1rem; border-radius: .5rem;
      background: #4752c4; color: #fff; text-decoration: none }}
</style>
<h1>Practice table</h1>
<p>One room is open at a time. Keep this tab to switch between them; nothing is lost.</p>
<nav>{links}</nav>
</html>
"""


def listen(port: int) -> socket.socket:
    """Open a listening socket on loopback. Port 0 takes any that is free."""
    if not 0 <= port <= 65535:
        raise SetupError("--port must be from 1 to 65535. Leave it out to use any free port.")
    try:
        return socket.create_server((HOST, port))
    except OSError:
        raise SetupError(
            f"Port {port} is in use or not allowed. Pick another, or leave --port out."
        ) from None


@asynccontextmanager
async def lobby(listener: socket.socket, stage: Stage) -> AsyncIterator[None]:
    """Serve the list of rooms, and a redirect to each, for as long as the block runs."""

    async def list_rooms(_: web.Request) -> web.Response:
        # A named target reuses one tab, where each switch would otherwise leave a dead one.
        links = "".join(
            f'<a href="/{name}" target="room">{escape(room.title)}</a>'
            for name, room in stage.rooms.items()
        )
        return web.Response(text=PAGE.format(links=links), content_type="text/html")

    async def enter_room(request: web.Request) -> web.Response:
        name = request.match_info.get("room", TABLE).lower()
        if name not in stage.rooms:
            raise web.HTTPNotFound(text="There is no such room. They are listed at /rooms")
        page_url = await stage.show(name)
        raise web.HTTPFound(page_url, headers={"Cache-Control": "no-store"})

    app = web.Application()
    app.router.add_get("/", enter_room)
    app.router.add_get("/rooms", list_rooms)
    app.router.add_get("/{room}", enter_room)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()
