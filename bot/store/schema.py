"""The SQL tables. Each holds one kind of document as JSON, beside the columns that find it.

A column's value is the document's attribute of the same name.
"""

from typing import Any

import sqlalchemy as sa

from bot.store.people import Character, Seat, Setting
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import Glance, GmPost, Posted, Prompt, Standing, Table, Task
from rules.model import Model

metadata = sa.MetaData()

# SQLite numbers rows by itself only for a column declared INTEGER, which is 64 bits there too.
ROW_NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _column(name: str) -> sa.Column[Any]:
    if name.endswith("_id") or name == "scene":
        return sa.Column(name, sa.BigInteger)
    return sa.Column(name, sa.Boolean) if name == "listed" else sa.Column(name, sa.Text)


def _shelf(name: str, key: str, *indexes: str) -> sa.Table:
    """`seq` keeps the order of arrival. It never leaves the store, since it counts secrets too."""
    names = dict.fromkeys(" ".join((key, *indexes)).split())
    return sa.Table(
        name,
        metadata,
        sa.Column("seq", ROW_NUMBER, primary_key=True),
        *(_column(column) for column in names if column != "seq"),
        sa.Column("body", sa.Text, nullable=False),
        sa.Index(f"{name}_key", *key.split(), unique=True),
        *(sa.Index(f"{name}_by_{'_'.join(i.split())}", *i.split()) for i in indexes),
        info={"key": tuple(key.split())},
    )


SHELVES: dict[type[Model], sa.Table] = {
    Table: _shelf("tables", "table_id", "parent_id"),
    GmPost: _shelf("gm_posts", "user_id table_id", "table_id"),
    Seat: _shelf("seats", "table_id user_id"),
    Setting: _shelf("settings", "owner_id name"),
    Character: _shelf(
        "characters", "server_id key", "user_id server_id game", "server_id name_key"
    ),
    Standing: _shelf("standings", "table_id actor_key"),
    Task: _shelf("tasks", "id", "table_id seq", "table_id listed"),
    Glance: _shelf("glances", "id", "table_id scene"),
    Prompt: _shelf("prompts", "id", "table_id"),
    Posted: _shelf("messages", "id", "table_id"),
    GroupRoll: _shelf("group_rolls", "id", "home_id status", "table_id"),
    Record: _shelf("records", "id", "table_id seq", "user_id table_id seq"),
}

servers = sa.Table(
    "servers", metadata, sa.Column("id", ROW_NUMBER, primary_key=True, autoincrement=False)
)
"""A row for each server or DM, which a writer on PostgreSQL locks."""

interactions = sa.Table(
    "interactions", metadata, sa.Column("id", ROW_NUMBER, primary_key=True, autoincrement=False)
)
"""The interactions lately carried out, so that a second delivery does nothing."""
