"""The few statements that every command runs, each built once."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.engine import execute_raw
from bot.store.erasing import Erasure
from bot.store.schema import DOCUMENT_TABLES, servers

Statement = sa.Select[Any] | sa.Insert

_SQLITE = sqlite.dialect(paramstyle="named")

LOCK = sa.select(servers.c.id).where(servers.c.id == sa.bindparam("id")).with_for_update()

_erasures = DOCUMENT_TABLES[Erasure].c
ERASING = sa.select(_erasures.of).where(
    sa.or_(
        *(
            sa.and_(_erasures.of == of, _erasures.subject_id == sa.bindparam(of))
            for of in ("user", "table", "server")
        )
    )
)


def run(
    connection: sa.Connection, statement: Statement, values: Mapping[str, object]
) -> Sequence[Sequence[Any]]:
    """Run one of this module's statements, and return any rows."""
    if connection.dialect.name == "sqlite":
        sql, constants = _compile_for_sqlite(statement, tuple(values))
        return execute_raw(connection, sql, {**constants, **values})
    result = connection.execute(statement, values)
    return result.all() if result.returns_rows else []


@cache
def _compile_for_sqlite(statement: Statement, names: tuple[str, ...]) -> tuple[str, dict[str, Any]]:
    compiled = statement.compile(dialect=_SQLITE, column_keys=list(names))
    return str(compiled), dict(compiled.params)


@cache
def key_columns(table: sa.Table) -> tuple[str, ...]:
    """Name the columns that pick out one document."""
    (unique,) = (index for index in table.indexes if index.unique)
    return tuple(unique.columns.keys())


@cache
def search_columns(table: sa.Table) -> tuple[str, ...]:
    """Name all the columns that are copied from a document's attributes."""
    return tuple(column.key for column in table.c if column.key not in ("seq", "body"))


def matching(table: sa.Table, names: tuple[str, ...]) -> list[sa.ColumnElement[bool]]:
    """Build the conditions that each named column equals the value of that name."""
    return [table.c[name] == sa.bindparam(name) for name in names]


@cache
def select(table: sa.Table, names: tuple[str, ...], newest: int | None = None) -> Statement:
    """Select the matching documents, oldest first. With `newest`, that many, newest first."""
    query = sa.select(table.c.body).where(*matching(table, names))
    if newest:
        return query.order_by(table.c.seq.desc()).limit(newest)
    return query.order_by(table.c.seq)


@cache
def select_among(table: sa.Table, sizes: tuple[tuple[str, int], ...]) -> Statement:
    """Select the documents in which each named column has one of that many values."""
    conditions = [
        table.c[name].in_([sa.bindparam(f"{name}_{number}") for number in range(size)])
        for name, size in sizes
    ]
    return sa.select(table.c.body).where(*conditions).order_by(table.c.seq)


@cache
def select_beyond(table: sa.Table, names: tuple[str, ...], forward: bool, most: int) -> Statement:
    """Select the next rows on one side of the row numbered `edge`."""
    seq = table.c.seq
    edge = sa.bindparam("edge", type_=sa.BigInteger)
    query = sa.select(seq, table.c.body).where(*matching(table, names)).limit(most)
    if forward:
        return query.where(seq > edge).order_by(seq)
    return query.where(seq < edge).order_by(seq.desc())


@cache
def insert_new(table: sa.Table, dialect: str) -> Statement:
    """Insert a row unless its id is taken. It returns a row only if it added one."""
    return _insert(table, dialect).on_conflict_do_nothing().returning(table.c.id)


@cache
def upsert(table: sa.Table, dialect: str) -> Statement:
    """Insert a document, or replace the one that has its key."""
    insert = _insert(table, dialect)
    key = key_columns(table)
    columns = (*search_columns(table), "body")
    changed = {name: insert.excluded[name] for name in columns if name not in key}
    return insert.on_conflict_do_update(index_elements=key, set_=changed).inline()


def _insert(table: sa.Table, dialect: str) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
