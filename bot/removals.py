"""Noticing that the bot has been removed from a server, and erasing its data in due course.

Only a server where the bot was seen as a member can count as removed. That leaves out DMs, and
servers that installed its commands alone.
"""

import asyncio
import logging
from collections.abc import Callable, Set
from datetime import UTC, datetime
from functools import partial

from bot.store.database import NO_SERVER, Database
from bot.store.erasing import Erasure, Membership
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

SERVERS_IN_A_STEP = 200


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
