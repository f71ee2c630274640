"""Driving erasures to their end: for a command, for the host, and for servers that have gone.

`bot.play.table.erasing` says what each step erases.
"""

import asyncio
import logging
from collections.abc import Callable, Set
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from bot.play.core.context import Caller, Context, Outbox
from bot.play.table import erasing
from bot.store.database import NO_SERVER, Database
from bot.store.engine import StoreError, begin, describe, explaining, sqlite_file
from bot.store.erasing import Erasure, Membership, Naming
from bot.store.people import Character, Seat
from bot.store.rolls import Record
from bot.store.tables import Table
from bot.store.transaction import Transaction
from bot.store.versions import latest_version, stored_version
from bot.system_dice import SystemDice
from rules.base.dice import Dice
from rules.text import counted

log = logging.getLogger(__name__)
NOWHERE = Table(table_id=0, server_id=NO_SERVER)
TRIES_TO_CLEAR_TRACES = 120
SECONDS_BETWEEN_TRIES = 0.5
PAUSE_SECONDS = 0.005
SERVERS_IN_A_STEP = 200


@dataclass
class Eraser:
    """Finishes erasures for commands, for `checkwright forget`, and after a crash."""

    database: Database
    dice: Dice
    """For a contest that is settled, and tied, once it stops waiting for an erased user."""

    pause_seconds: float = 0
    """Between steps. Another process gets SQLite's lock only if it is free when that one looks."""

    async def begin(self, erasure: Erasure) -> None:
        """Store an erasure that no command has asked for."""
        await self.database.write(NO_SERVER, lambda store: store.put(erasure))

    async def finish(self, erasure: Erasure, outbox: Outbox | None = None) -> None:
        """Take every step of a stored erasure. `outbox` collects the messages that it changes."""
        step = partial(self._take_step, erasure, outbox or Outbox())
        while await self.database.write_unlocked(erasure.subject_id, step):  # noqa: ASYNC110
            await asyncio.sleep(self.pause_seconds)

    async def finish_all(self) -> None:
        """Finish whatever has been begun, and clear its traces. A fault in one stops no other."""
        for erasure in await self.database.read(erasing.unfinished):
            try:
                await self.finish(erasure)
            except StoreError:
                raise
            except Exception:
                log.exception("Could not finish erasing a %s", erasure.of)
            else:
                log.info("Finished erasing a %s", erasure.of)
        await self.clear_traces()

    async def clear_traces(self) -> bool:
        """Clear erased text out of the database's log, once no reader needs it."""
        for _ in range(TRIES_TO_CLEAR_TRACES):
            if await self.database.clear_traces():
                return True
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        log.warning("Erased text stays in the -wal file for now, as something is reading it")
        return False

    def _take_step(self, erasure: Erasure, outbox: Outbox, store: Transaction) -> bool:
        nobody = Caller(0, "", NOWHERE, manages_channel=False, at=datetime.now(UTC))
        return erasing.take_step(Context(store, nobody, self.dice, outbox), erasure)


# `checkwright forget`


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


# Servers that have removed the bot


class Removals:
    """Keeps each server's `Membership` in line with what Discord says."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._in_order = asyncio.Lock()
        self.present: set[int] = set()
        """The servers that the bot is in. discord.py's cache keeps some that it has left."""

    async def note_joined(self, server_id: int) -> None:
        """Note that the bot is in a server, which cancels any erasure that waits."""
        async with self._in_order:
            await self._in_steps(_mark_present, {server_id} - self.present)
            self.present.add(server_id)

    async def note_removed(self, server_id: int) -> None:
        """Note that the bot has been removed from a server. An outage is not that."""
        async with self._in_order:
            self.present.discard(server_id)
            await self._in_steps(_mark_removed, {server_id})

    async def compare(self, listed: Set[int], shard: int, shard_count: int) -> None:
        """Take in the servers that Discord lists for a shard as it connects, outages included.

        A removal while the bot was off sends no event, and shows only as a gap in this list.
        """
        async with self._in_order:
            members = await self._database.read(
                lambda store: store.ids(Membership, "server_id", is_removed=False)
            )
            on_this_shard = {one for one in members if shard_of(one, shard_count) == shard}
            await self._in_steps(_mark_present, listed - members)
            await self._in_steps(_mark_removed, on_this_shard - listed)
            self.present -= on_this_shard
            self.present |= listed

    async def begin_due_erasures(self, days: int, is_ours: Callable[[int], bool]) -> None:
        """Begin to erase each server whose removal was noticed at least so many days ago.

        Only the process that runs a server's shard would know that it has been invited back.
        """
        now = datetime.now(UTC)

        def begin(store: Transaction) -> None:
            for server_id in filter(is_ours, store.ids(Membership, "server_id", is_removed=True)):
                if (now - _removed_at(store, server_id)).days >= days:
                    store.put(Erasure(of="server", subject_id=server_id))

        async with self._in_order:
            await self._database.write(NO_SERVER, begin)

    async def _in_steps(self, mark: Callable[[Transaction, int], None], ids: Set[int]) -> None:
        def step(some: list[int], store: Transaction) -> None:
            for server_id in some:
                mark(store, server_id)

        listed = sorted(ids)
        for start in range(0, len(listed), SERVERS_IN_A_STEP):
            some = listed[start : start + SERVERS_IN_A_STEP]
            await self._database.write(NO_SERVER, partial(step, some))


def shard_of(server_id: int, shard_count: int) -> int:
    """Return the shard that Discord sends a server's events to."""
    return (server_id >> 22) % shard_count


def note_play_without_member(store: Transaction, server_id: int) -> None:
    """Cancel the erasure of a server that has installed the commands again, without the bot."""
    store.delete(Membership, server_id=server_id, is_removed=True)


def _removed_at(store: Transaction, server_id: int) -> datetime:
    """Return when a removal was noticed. If that can't be read, the wait starts again."""
    with store.skipping_unreadable():
        membership = store.get(Membership, server_id)
    if membership and membership.removed_at:
        return membership.removed_at
    _mark_removed(store, server_id)
    return datetime.now(UTC)


def _mark_present(store: Transaction, server_id: int) -> None:
    store.put(Membership(server_id=server_id))


def _mark_removed(store: Transaction, server_id: int) -> None:
    store.put(Membership(server_id=server_id, removed_at=datetime.now(UTC)))
    log.info("Removed from server %s", server_id)
