"""Databases as each release left them, at the fixtures' size or grown much larger."""

import json
import sqlite3
from contextlib import closing

from tests.support.fixture import FIXTURES


def restore(name, path):
    """Write a fixture's database to `path`, and return what is known of its Discord."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript((FIXTURES / f"{name}.sql").read_text(encoding="utf-8"))
        database.execute("PRAGMA journal_mode = WAL")
    return json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))


def add_rolls(path, rolls, tables):
    """Add copies of a restored fixture's rolls, taking turns among `tables` other tables."""
    with closing(sqlite3.connect(path)) as database, database:
        originals = database.execute("SELECT user_id, body FROM records").fetchall()

        def copies():
            for number in range(rolls):
                user_id, body = originals[number % len(originals)]
                moved = {"id": f"{number:020x}", "table_id": 1 + number % tables}
                yield *moved.values(), user_id, json.dumps(json.loads(body) | moved)

        insert = "INSERT INTO records (id, table_id, user_id, body) VALUES (?, ?, ?, ?)"
        database.executemany(insert, copies())
