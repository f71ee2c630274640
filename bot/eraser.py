"""Taking the steps of each erasure, between other servers' writes, until it is done."""

import asyncio
import logging
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from bot.play.core.context import Caller, Context, Outbox
from bot.play.table import erasing
from bot.store.database import NO_SERVER, Database
from bot.store.erasing import Erasure
from bot.store.tables import Table
from bot.store.transaction import Transaction
from rules.dice import Dice

log = logging.getLogger(__name__)

NOWHERE = Table(table_id=0, server_id=NO_SERVER)
TRIES_TO_CLEAR_TRACES = 120
SECONDS_BETWEEN_TRIES = 0.5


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
        """Finish whatever has been begun, and clear its traces."""
        for erasure in await self.database.read(erasing.unfinished):
            await self.finish(erasure)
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
