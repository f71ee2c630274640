"""Running the bot as a process: connecting, and stopping cleanly."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import aiohttp
import discord

from bot import create_bot
from bot.client import Checkwright
from bot.hosting.logs import start_logging
from bot.settings import Settings

log = logging.getLogger(__name__)

STOP_PATIENCE_SECONDS = 20
PORTAL = "https://discord.com/developers/applications"
SHARDING_CLOSE_CODES = (4010, 4011)
_BAD_TOKEN_CLOSE_CODE = 4004
# OpenSSL's reasons for refusing a certificate.
_NOT_YET_VALID = 9
_EXPIRED = 10
_FOR_ANOTHER_NAME = 62
_FOR_ANOTHER_ADDRESS = 64


class SetupError(Exception):
    """Something for the host to mend. Its message says how."""


def require_token(settings: Settings) -> str:
    """Return the Discord token, or explain what to do if it is missing or garbled."""
    token = ""
    if settings.discord_token:
        token = settings.discord_token.get_secret_value().strip()
    if not token:
        raise SetupError(
            f"DISCORD_TOKEN is not set. Create an application at {PORTAL}, copy the token from "
            "its Bot page, and put DISCORD_TOKEN=... in a file called .env in this folder.\n"
            "To try the bot without one, run: checkwright demo"
        )
    if not (token.isascii() and token.isprintable()):
        raise SetupError("DISCORD_TOKEN holds characters that no token has. Copy it again.")
    return token


@contextmanager
def explaining_discord() -> Iterator[None]:
    """Turn the ways in which connecting fails into advice."""
    rejected = (
        f"Discord rejected DISCORD_TOKEN. Reset it on your application's Bot page at {PORTAL}, "
        "and put the new one in .env. It is not the client secret."
    )
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(rejected) from None
    except discord.ConnectionClosed as error:
        if error.code in SHARDING_CLOSE_CODES:
            raise SetupError("Discord needs more shards. Raise SHARD_COUNT.") from None
        if error.code == _BAD_TOKEN_CLOSE_CODE:
            raise SetupError(rejected) from None
        raise SetupError(f"Discord closed the connection for good (code {error.code}).") from None
    except discord.HTTPException as error:
        raise SetupError(
            f"Discord answered with an error (HTTP {error.status}, code {error.code}). "
            "Try again in a few minutes."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise SetupError(_certificate_advice(error.certificate_error)) from None
    except aiohttp.ClientSSLError:
        raise SetupError(
            "Cannot set up TLS with Discord. A proxy, firewall or sign-in page may be answering "
            "in its place. Let this machine reach Discord directly."
        ) from None
    except (aiohttp.ClientError, OSError):
        raise SetupError("Cannot reach Discord. Check this machine's network.") from None


def _certificate_advice(error: Exception) -> str:
    """Say why a TLS certificate was refused, and what to mend."""
    reason = getattr(error, "verify_code", None)
    if reason in (_NOT_YET_VALID, _EXPIRED):
        now = datetime.now(UTC)
        return (
            "Discord's TLS certificate is not valid at the time on this machine's clock, "
            f"{now:%Y-%m-%d %H:%M} UTC. Set the clock. If it is right, update this machine's CA "
            "certificates, or those of any proxy."
        )
    if reason in (_FOR_ANOTHER_NAME, _FOR_ANOTHER_ADDRESS):
        return (
            "The TLS certificate that came back is for another site, so a proxy, filter or "
            "sign-in page is answering in Discord's place. Let this machine reach Discord directly."
        )
    return (
        "This machine does not trust Discord's TLS certificate. Its CA certificates may be "
        "missing: install the ca-certificates package, or on macOS run Python's Install "
        "Certificates.command. If a proxy or antivirus inspects its traffic, set SSL_CERT_FILE "
        "to that program's CA certificate, in the environment and not in .env."
    )


def run(settings: Settings) -> None:
    """Connect to Discord, and serve until the process is told to stop."""
    token = require_token(settings)
    bot = create_bot(settings)
    url = bot.database.url
    passwords = (url.password, *url.normalized_query.get("password", ()))
    start_logging(settings.log_level, (token, *passwords))
    _tune_interpreter()
    with explaining_discord(), suppress(KeyboardInterrupt):
        asyncio.run(_serve(bot, token))


def _tune_interpreter() -> None:
    """Set Python's garbage collector and thread switching to suit a long-running bot."""
    # Python puts off a full collection until garbage is a quarter of all that it tracks. With
    # the libraries' objects set aside, that is far less.
    gc.freeze()
    gc.collect()
    # A check takes the interpreter's lock some twenty times. Beside a long odds request or
    # export, each would wait out the default 5 ms.
    sys.setswitchinterval(0.0005)


async def _serve(bot: Checkwright, token: str) -> None:
    """Run the bot until it fails or a signal comes, then let the commands in hand finish."""
    stop = _stop_on_signals()
    async with bot:
        serving = asyncio.create_task(bot.start(token))
        told_to_stop = asyncio.create_task(stop.wait())
        try:
            await asyncio.wait((serving, told_to_stop), return_when=asyncio.FIRST_COMPLETED)
            if serving.done():
                serving.result()  # raises whatever ended it
        finally:
            if not serving.done():
                log.info("Stopping, with %d commands in hand", len(bot.in_hand))
            await bot.finish(STOP_PATIENCE_SECONDS)
            serving.cancel()
            told_to_stop.cancel()
            # discord.py swallows a cancellation while it reconnects, but stops once it is closed.
            await bot.close()
            await asyncio.gather(serving, told_to_stop, return_exceptions=True)


def _stop_on_signals() -> asyncio.Event:
    """Return an event that SIGTERM or Ctrl+C will set."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for signal_number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels the main task
            loop.add_signal_handler(signal_number, stop.set)
    return stop
