"""`checkwright doctor`: checks the database and the token, and changes neither."""

import asyncio
import os
import shutil

import discord

from bot.client import invite_link
from bot.hosting import PORTAL, SetupError, explaining_discord, require_token
from bot.settings import Settings
from bot.store import engine
from bot.store.engine import StoreError
from bot.store.versions import latest_version, require_right_to_migrate, stored_version

LOW_DISK_BYTES = 20 * 2**20
TOKEN_PATIENCE_SECONDS = 20


def examine(settings: Settings) -> bool:
    """Print a line for each check. Returns whether all passed."""
    healthy = True
    checks = {"Settings": _settings, "Database": _database, "Token": _token}
    for name, check in checks.items():
        try:
            print(f"ok    {name}: {check(settings)}")
        except (SetupError, StoreError) as problem:
            print(f"FAIL  {name}: {problem}")
            healthy = False
    return healthy


def _settings(settings: Settings) -> str:
    count = settings.shard_count or 1
    ids = settings.shard_ids or range(count)
    if len(ids) < count and settings.database_url.startswith("sqlite"):
        raise SetupError("Processes that share shards need one PostgreSQL. Set DATABASE_URL to it.")
    return f"this process runs {len(ids)} of {count} shards"


def _database(settings: Settings) -> str:
    url = engine.parse_url(settings.database_url)
    name, path = engine.describe(url), engine.sqlite_file(url)
    if path:
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        writable = folder.is_dir() and os.access(folder, os.W_OK)
        if not writable or (path.exists() and not os.access(path, os.W_OK)):
            raise StoreError(f"Cannot write to {path}. Give this user its folder, or move it.")
        if shutil.disk_usage(folder).free < LOW_DISK_BYTES:
            raise StoreError(f"The disk that holds {path} is nearly full. Free some space.")
        if not path.exists():
            return f"{name} will be made on first start"
    database = engine.create_engine(url)
    try:
        with engine.explaining(url), engine.begin(database, write=True) as connection:
            version = stored_version(connection)
            if version == latest_version():
                return f"{name} is in format {version}"
            require_right_to_migrate(connection)
    finally:
        database.dispose()
    return f"{name} will be {'migrated' if version else 'set up'} on the next start"


def _token(settings: Settings) -> str:
    token = require_token(settings)
    with explaining_discord():
        application = asyncio.run(_application(token))
    if application.interactions_endpoint_url:
        raise SetupError(
            "The application has an Interactions Endpoint URL, so no command would reach this "
            f"bot. Clear it under General Information at {PORTAL}."
        )
    return f"it belongs to {application.name}. Invite link: {invite_link(application.id)}"


async def _application(token: str) -> discord.AppInfo:
    """Asks over REST alone, so it is safe while the bot runs."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await asyncio.wait_for(client.login(token), TOKEN_PATIENCE_SECONDS)
        assert client.application is not None
        return client.application
