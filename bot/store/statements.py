"""The few statements that every command runs, each built once."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.engine import tell_sqlite
from bot.store.schema import servers

Statement = sa.Select[Any] | sa.Insert

_NAMED = sqlite.dialect(paramstyle="named")

LOCK = sa.select(servers.c.id).where(servers.c.id == sa.bindparam("id")).with_for_update()


def run(
    connection: sa.Connection, statement: Statement, values: Mapping[str, object]
) -> Sequence[Sequence[Any]]:
    if connection.dialect.name == "sqlite":
        sql, constants = _for_sqlite(statement, tuple(values))
        return tell_sqlite(connection, sql, {**constants, **values})
    result = connection.execute(statement, values)
    return result.all() if result.returns_rows else []


@cache
def _for_sqlite(statement: Statement, names: tuple[str, ...]) -> tuple[str, dict[str, Any]]:
    compiled = statement.compile(dialect=_NAMED, column_keys=list(names))
    return str(compiled), dict(compiled.params)


@cache
def found_by(shelf: sa.Table) -> tuple[str, ...]:
    return tuple(column.name for column in shelf.c if column.name not in ("seq", "body"))


def matching(shelf: sa.Table, names: tuple[str, ...]) -> list[sa.ColumnElement[bool]]:
    return [shelf.c[name] == sa.bindparam(name) for name in names]


@cache
def select(shelf: sa.Table, names: tuple[str, ...], newest: int | None = None) -> Statement:
    query = sa.select(shelf.c.body).where(*matching(shelf, names))
    return query.order_by(shelf.c.seq.desc()).limit(newest) if newest else query.order_by("seq")


@cache
def select_beyond(shelf: sa.Table, names: tuple[str, ...], forward: bool, most: int) -> Statement:
    """The next rows on one side of the row numbered `edge`."""
    seq, edge = shelf.c.seq, sa.bindparam("edge", type_=sa.BigInteger)
    query = sa.select(seq, shelf.c.body).where(*matching(shelf, names)).limit(most)
    if forward:
        return query.where(seq > edge).order_by(seq)
    return query.where(seq < edge).order_by(seq.desc())


@cache
def insert_new(table: sa.Table, dialect: str) -> Statement:
    """It returns a row only if it added one."""
    return _insert(table, dialect).on_conflict_do_nothing().returning(table.c.id)


@cache
def upsert(shelf: sa.Table, dialect: str) -> Statement:
    insert, key = _insert(shelf, dialect), shelf.info["key"]
    changed = {
        name: insert.excluded[name] for name in (*found_by(shelf), "body") if name not in key
    }
    return insert.on_conflict_do_update(index_elements=key, set_=changed).inline()


def _insert(table: sa.Table, dialect: str) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
