"""`checkwright forget`: erasing a user or a server for someone who can't ask the bot itself."""

from bot.app import SystemDice
from bot.eraser import Eraser
from bot.store.database import Database
from bot.store.engine import StoreError, begin, describe, explaining, sqlite_file
from bot.store.erasing import Erasure, Naming
from bot.store.people import Character, Seat
from bot.store.rolls import Record
from bot.store.tables import Table
from bot.store.transaction import Transaction
from bot.store.versions import latest_version, stored_version
from rules.text import counted

PAUSE_SECONDS = 0.005


async def forget(database_url: str, erasure: Erasure) -> str:
    """Carry out an erasure, beside a running bot or without one, and say what it found."""
    database = Database(database_url)
    try:
        with explaining(database.url):
            _require_current_format(database)
            found = await database.read(lambda store: _describe_what_is_stored(store, erasure))
            eraser = Eraser(database, SystemDice(), PAUSE_SECONDS)
            await eraser.begin(erasure)
            await eraser.finish(erasure)
            await eraser.clear_traces()
    finally:
        database.close()
    if found is None:
        return f"Found nothing of that {erasure.of}'s in {describe(database.url)}. Check the id."
    return f"Erased that {erasure.of}: {found}. Backups still hold it."


def _require_current_format(database: Database) -> None:
    """Upgrading it here would pull the format from under an older bot that is still running."""
    path = sqlite_file(database.url)
    if path and not path.exists():
        raise StoreError(f"There is no database at {path}. Check DATABASE_URL.")
    with begin(database.engine, write=False) as connection:
        if stored_version(connection) != latest_version():
            raise StoreError("Start this version of the bot on the database once, to upgrade it.")


def _describe_what_is_stored(store: Transaction, erasure: Erasure) -> str | None:
    subject = erasure.subject_id
    if erasure.of == "user":
        counts = {
            "sheet": store.count(Character, user_id=subject),
            "seat": store.count(Seat, user_id=subject),
            "roll": store.count(Record, user_id=subject) + store.count(Naming, user_id=subject),
        }
    else:
        counts = {
            "sheet": store.count(Character, server_id=subject),
            "table": store.count(Table, server_id=subject),
        }
    if not any(counts.values()):
        return None
    return ", ".join(counted(count, noun) for noun, count in counts.items())
