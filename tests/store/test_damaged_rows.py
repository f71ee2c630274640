"""With any one row of a full database damaged, each kind of erasure still does its whole job."""

import pytest
import sqlalchemy as sa

from bot.hosting.erasing import NOWHERE
from bot.play.core.context import Caller, Context
from bot.play.table import erasing
from bot.store.database import Database
from bot.store.erasing import Erasure, Membership
from bot.store.schema import DOCUMENT_TABLES
from bot.store.transaction import Transaction
from bot.system_dice import SystemDice
from tests.support.depth import SAMPLE, THOROUGH
from tests.support.long_logs import LONG_AGO
from tests.support.old_databases import restore

MOST_STEPS = 50


@pytest.mark.parametrize("of", ["user", "table", "server"])
def test_no_row_stops_an_erasure(tmp_path, of):
    world = restore("format-2", tmp_path / "old.db")
    database = Database(f"sqlite:///{tmp_path / 'old.db'}")
    database.open()
    subjects = {"user": world["people"]["Ann"], "table": world["channel"], "server": world["guild"]}
    with database.engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")
        Transaction(connection).put(Membership(server_id=world["guild"], removed_at=LONG_AGO))
        Transaction(connection).put(Erasure(of=of, subject_id=subjects[of]))
        rows = [
            (table, seq)
            for table in DOCUMENT_TABLES.values()
            for seq in connection.scalars(sa.select(table.c.seq))
        ]
        assert len(rows) > 100
        for table, seq in rows if THOROUGH else rows[::SAMPLE]:
            with connection.begin_nested() as attempt:
                connection.execute(table.update().where(table.c.seq == seq).values(body="{oops"))
                erase(connection)
                assert rows_found_by(connection, f"{of}_id", subjects[of]) == [], (table, seq)
                attempt.rollback()
    database.close()


def erase(connection):
    (erasure,) = erasing.unfinished(Transaction(connection))
    for _ in range(MOST_STEPS):
        nobody = Caller(0, "", NOWHERE, manages_channel=False, at=LONG_AGO)
        if not erasing.take_step(Context(Transaction(connection), nobody, SystemDice()), erasure):
            return
    pytest.fail("the erasure does not end")


def rows_found_by(connection, column, value):
    tables = [table for table in DOCUMENT_TABLES.values() if column in table.c]
    found = [connection.execute(table.select().where(table.c[column] == value)) for table in tables]
    return [row for rows in found for row in rows]
