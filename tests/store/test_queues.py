"""One server's queue does not hold up another's."""

import asyncio
from threading import Event

from bot.store.database import READERS, Database
from bot.store.people import Setting
from bot.store.writers import POSTGRES_WRITERS


async def test_a_write_does_not_wait_behind_another_servers_queue(database):
    order, queued = [], Event()
    writes = [database.write(1, lambda store: queued.wait())]
    writes += [database.write(1, lambda store: order.append("busy")) for _ in range(20)]
    writes.append(database.write(2, lambda store: order.append("quiet")))
    queued.set()
    await asyncio.gather(*writes)
    assert order.index("quiet") <= 2 and len(order) == 21


async def test_on_postgres_a_stuck_server_holds_only_one_writer(new_postgres):
    database, free = Database(new_postgres()), Event()
    database.open()
    stuck = [database.write(1, lambda store: free.wait()) for _ in range(3 * POSTGRES_WRITERS)]
    await asyncio.wait_for(
        database.write(2, lambda store: store.put(Setting(owner_id=2, name="a"))), 4
    )
    free.set()
    await asyncio.gather(*stuck)
    database.close()


async def test_a_read_does_not_wait_behind_another_users_reads(database):
    free = Event()
    slow = [database.read(lambda store: free.wait(), 1) for _ in range(3 * READERS)]
    try:
        assert await asyncio.wait_for(database.read(lambda store: store.count(Setting), 2), 4) == 0
    finally:
        free.set()
    await asyncio.gather(*slow)
