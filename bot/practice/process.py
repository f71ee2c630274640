"""Running the practice table, and leaving nothing behind."""

import asyncio
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from sqlalchemy import URL

from bot import create_bot
from bot.client import Checkwright
from bot.hosting.logs import start_logging
from bot.practice import terminal
from bot.practice.brisk import BriskEnv
from bot.practice.inn import TABLE, open_inn
from bot.practice.lobby import HOST, listen, lobby
from bot.practice.stage import Stage
from bot.settings import Settings

SETTLE_PATIENCE_SECONDS = 30


def serve(port: int, *, open_browser: bool) -> None:
    """Serve on loopback until stopped. Port 0 takes any that is free."""
    start_logging("WARNING", ())
    with listen(port) as listener, TemporaryDirectory(prefix="checkwright-") as folder:
        settings = _practice_settings(Path(folder))
        asyncio.run(_serve(listener, settings, open_browser))


def _practice_settings(folder: Path) -> Settings:
    """Return settings for a throwaway database in `folder`."""
    url = URL.create("sqlite", database=str(folder / "practice.db"))
    # Unlike the constructor, this reads neither the environment nor .env. The rate limit is
    # off because simcord's clock stands still, so an allowance would never come back.
    return Settings.model_construct(database_url=url.render_as_string(), rate_limit=0)


async def _serve(listener: socket.socket, settings: Settings, open_browser: bool) -> None:
    """Run the bot on a pretend Discord, with the lobby and the terminal, until told to stop."""
    stop = _stop_on_signals()
    port = listener.getsockname()[1]
    address = f"http://{HOST}:{port}"
    bot = create_bot(settings)
    try:
        async with _pretend_discord(bot) as env:
            rooms = await open_inn(env, address)
            stage = Stage(env, rooms)
            await stage.show(TABLE)
            async with lobby(listener, stage):
                if not stop.is_set():
                    terminal.start(address, stage.rooms, open_browser=open_browser)
                await stop.wait()
    finally:
        bot.database.close()  # Windows cannot delete a file that is open


@asynccontextmanager
async def _pretend_discord(bot: Checkwright) -> AsyncIterator[simcord.Env]:
    """Run the bot in simcord, whose clock is first moved on from its fixed day to the present.

    Moved after the bot had started, it would run the hourly upkeep for every hour between.
    """
    env = BriskEnv(bot, check_errors=False, settle_timeout=SETTLE_PATIENCE_SECONDS)
    seconds_behind = (datetime.now(UTC) - env.now()).total_seconds()
    env.backend.advance_clock(max(0, seconds_behind))
    await env.start()
    with env.time_context():
        try:
            yield env
        finally:
            await env.shutdown()


def _stop_on_signals() -> asyncio.Event:
    """Return an event that is set by Ctrl+C, SIGTERM, Ctrl+Break or closing the terminal."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()

    def ask_to_stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    # Not the loop's own signal handlers, which Windows lacks.
    signal.signal(signal.SIGINT, ask_to_stop)
    signal.signal(signal.SIGTERM, ask_to_stop)
    for name in ("SIGHUP", "SIGBREAK"):  # a closed terminal, unless under nohup; Ctrl+Break
        signal_number = getattr(signal, name, None)  # no system has both
        if signal_number and signal.getsignal(signal_number) == signal.SIG_DFL:
            signal.signal(signal_number, ask_to_stop)
    return stop
