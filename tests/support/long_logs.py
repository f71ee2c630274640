"""Long logs, made by playing one check and copying it."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.play.checks import making
from bot.play.core.context import Caller, Context
from bot.store.database import Database
from bot.store.engine import begin
from bot.store.ids import new_id
from bot.store.rolls import Record
from bot.store.schema import DOCUMENT_TABLES
from bot.store.tables import Posted, Table
from bot.store.transaction import as_row
from bot.system_dice import SystemDice
from rules.rise.request import RiseRequest

LONG_AGO = datetime(2025, 1, 1, tzinfo=UTC)
BATCH = 10_000


def play_a_check(store, server_id, table_id, user_id):
    place = Table(table_id=table_id, server_id=server_id)
    ctx = Context(store, Caller(user_id, "Longstanding", place, False, LONG_AGO), SystemDice())
    check = RiseRequest.typed(skill="Climb", difficulty="10", modifier=4)
    return store.get(Record, making.typed_check(ctx, check, None).id)


def add_copies(database, originals, first_second):
    """Store a copy of each record, a second apart, each with the id of a message."""
    moments = [LONG_AGO + timedelta(seconds=first_second + n) for n in range(len(originals))]
    records = [replace(r, id=new_id(at), at=at) for r, at in zip(originals, moments, strict=True)]
    posts = [Posted(id=r.id, table_id=r.table_id, message_id=10**17) for r in records]
    with begin(database.engine, write=True) as connection:
        for kind, documents in ((Record, records), (Posted, posts)):
            connection.execute(DOCUMENT_TABLES[kind].insert(), list(map(as_row, documents)))


async def add_log(url, server_id, table_id, user_id, rolls):
    database = Database(url)
    database.open()
    first = await database.write(0, lambda store: play_a_check(store, server_id, table_id, user_id))
    for done in range(1, rolls, BATCH):
        add_copies(database, [first] * min(BATCH, rolls - done), done)
    database.close()
