"""`checkwright doctor`: checks the database and the token, and changes neither."""

import asyncio
import os
import shutil
from pathlib import Path

import discord
from sqlalchemy import URL, Engine

from bot.client import invite_link
from bot.hosting.running import PORTAL, SetupError, explaining_discord, require_token
from bot.settings import Settings
from bot.store import engine
from bot.store.engine import StoreError
from bot.store.schema import DOCUMENT_TABLES
from bot.store.transaction import Transaction
from bot.store.versions import (
    latest_version,
    require_recent_sqlite,
    require_right_to_migrate,
    require_usable_postgres,
    stored_version,
)

LOW_DISK_BYTES = 20 * 2**20
TOKEN_PATIENCE_SECONDS = 20
ROWS_READ = 10_000


def examine(settings: Settings) -> bool:
    """Print a line for each check, and return whether all passed."""
    healthy = True
    checks = {"Settings": _check_settings, "Database": _check_database, "Token": _check_token}
    for name, check in checks.items():
        try:
            print(f"ok    {name}: {check(settings)}")
        except (SetupError, StoreError) as problem:
            print(f"FAIL  {name}: {problem}")
            healthy = False
    return healthy


def _check_settings(settings: Settings) -> str:
    """Check that the shards suit the database, and say how many this process runs."""
    shard_count = settings.shard_count or 1
    own_shards = settings.shard_ids or range(shard_count)
    has_other_processes = len(own_shards) < shard_count
    if has_other_processes and settings.database_url.startswith("sqlite"):
        raise SetupError("Processes that share shards need one PostgreSQL. Set DATABASE_URL to it.")
    return f"this process runs {len(own_shards)} of {shard_count} shards"


def _check_database(settings: Settings) -> str:
    """Check that the bot could use the database, and say what starting it would do."""
    url = engine.parse_url(settings.database_url)
    path = engine.sqlite_file(url)
    if path:
        require_recent_sqlite()
        _require_room_to_write(path, engine.lock_file(url))
        if not path.exists():
            return f"{engine.describe(url)} will be made on first start"
    return _check_format(url)


def _require_room_to_write(path: Path, lock: Path) -> None:
    """Refuse a SQLite file that this user cannot write or create, or whose disk is nearly full."""
    # The bot makes any missing folders, so what matters is the nearest one that exists.
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    folder_is_writable = folder.is_dir() and os.access(folder, os.W_OK)
    if not folder_is_writable:
        raise StoreError(f"Cannot write to {path}. Give this user its folder, or move it.")
    for file in (path, lock):
        if file.exists() and not os.access(file, os.W_OK):
            raise StoreError(
                f"Cannot write to {file}. Make this user its owner with chown, and let its owner "
                "write."
            )
    if shutil.disk_usage(folder).free < LOW_DISK_BYTES:
        raise StoreError(f"The disk that holds {path} is nearly full. Free some space.")


def _check_format(url: URL) -> str:
    """Check that the database is in the latest format, or can be brought to it."""
    name = engine.describe(url)
    database = engine.create_engine(url)
    try:
        with engine.explaining(url), engine.begin(database, write=True) as connection:
            require_usable_postgres(connection)
            version = stored_version(connection)
            if version != latest_version():
                require_right_to_migrate(connection)
        if version == latest_version():
            _require_readable_rows(database)
            return f"{name} is in format {version}"
    finally:
        database.dispose()
    if version:
        return f"{name} will be migrated on the next start"
    return f"{name} will be set up on the next start"


def _require_readable_rows(database: Engine) -> None:
    """Refuse a database that has a damaged row among the newest of any kind."""
    damaged = []
    with engine.explaining(database.url), engine.begin(database, write=False) as connection:
        store = Transaction(connection)
        for kind, table in DOCUMENT_TABLES.items():
            if count := store.count_unreadable(kind, ROWS_READ):
                damaged.append(f"{count} in {table.name}")
    if damaged:
        raise StoreError(
            f"{engine.describe(database.url)} has rows that can't be read: {', '.join(damaged)}. "
            "Restore a backup. Or, where commands fail, use /table reset or checkwright forget."
        )


def _check_token(settings: Settings) -> str:
    """Check that Discord takes the token and would send commands here, and say whose it is."""
    token = require_token(settings)
    with explaining_discord():
        application = asyncio.run(_fetch_application(token))
    if application.interactions_endpoint_url:
        raise SetupError(
            "The application has an Interactions Endpoint URL, so no command would reach this "
            f"bot. Clear it under General Information at {PORTAL}."
        )
    return f"it belongs to {application.name}. Invite link: {invite_link(application.id)}"


async def _fetch_application(token: str) -> discord.AppInfo:
    """Fetch the token's application. This uses REST alone, so it is safe while the bot runs."""
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await asyncio.wait_for(client.login(token), TOKEN_PATIENCE_SECONDS)
        assert client.application is not None
        return client.application
