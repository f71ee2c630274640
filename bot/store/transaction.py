"""Reading and writing documents inside one transaction."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, cast

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.rolls import Record
from bot.store.schema import SHELVES, interactions, servers
from rules.model import Model

D = TypeVar("D", bound=Model)

# Discord's ids hold the time in milliseconds above their low 22 bits.
ONE_DAY_OF_IDS = 86_400_000 << 22


class Transaction:
    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection
        self._dialect = connection.dialect.name
        # Lets play ask for a document wherever it needs one, at the cost of one query.
        self._loaded: dict[tuple[type[Model], tuple[object, ...]], Model | None] = {}

    def get(self, kind: type[D], *key: object) -> D | None:
        if (kind, key) not in self._loaded:
            where: dict[str, Any] = dict(zip(SHELVES[kind].info["key"], key, strict=True))
            found = self.find(kind, **where)
            self._loaded[kind, key] = found[0] if found else None
        return cast(D | None, self._loaded[kind, key])

    def find(self, kind: type[D], *, newest: int | None = None, **where: object) -> list[D]:
        """The matching documents, oldest first. With `newest`, that many, newest first."""
        bodies = self._connection.scalars(_select(SHELVES[kind], tuple(where), newest), where)
        documents = [kind.model_validate_json(body) for body in bodies]
        for document in documents:
            self._loaded[kind, _key(document)] = document
        return documents

    def count(self, kind: type[Model], **where: object) -> int:
        shelf = SHELVES[kind]
        query = sa.select(sa.func.count()).where(*_matching(shelf, tuple(where)))
        return self._connection.scalar(query, where) or 0

    def put(self, document: D) -> D:
        shelf = SHELVES[type(document)]
        row = {name: getattr(document, name) for name in _found_by(shelf)}
        row["body"] = document.model_dump_json(exclude_none=True)
        self._connection.execute(_upsert(shelf, self._dialect), row)
        self._loaded[type(document), _key(document)] = document
        return document

    def delete(self, kind: type[Model], **where: object) -> None:
        shelf = SHELVES[kind]
        self._connection.execute(shelf.delete().where(*_matching(shelf, tuple(where))), where)
        self._loaded = {key: held for key, held in self._loaded.items() if key[0] is not kind}

    def discard(self, document: Model) -> None:
        names = SHELVES[type(document)].info["key"]
        self.delete(type(document), **dict(zip(names, _key(document), strict=True)))

    def history(
        self, *, before: str | None = None, oldest_first: bool = False, **where: object
    ) -> Iterator[Record]:
        """Records from the newest back, fetched in growing batches as they are wanted."""
        shelf = SHELVES[Record]
        seq, batch = shelf.c.seq, 16
        query = sa.select(seq, shelf.c.body).where(*_matching(shelf, tuple(where)))
        query = query.order_by(seq if oldest_first else seq.desc())
        edge = before and self._connection.scalar(sa.select(seq).where(shelf.c.id == before))
        while True:
            rest = query.where(seq > edge if oldest_first else seq < edge) if edge else query
            rows = self._connection.execute(rest.limit(batch), where).all()
            for _, body in rows:
                yield Record.model_validate_json(body)
            if len(rows) < batch:
                return
            edge, batch = rows[-1].seq, min(2 * batch, 1024)

    def mentioning(self, kind: type[D], user_id: int, **where: object) -> Iterator[D]:
        """Documents that name a user anywhere inside. This reads every row of `where`."""
        shelf = SHELVES[kind]
        named = (
            shelf.c.body.contains(f'"user_id":{user_id}{end}', autoescape=True) for end in ",}"
        )
        query = sa.select(shelf.c.seq).where(sa.or_(*named), *_matching(shelf, tuple(where)))
        for seq in self._connection.scalars(query, where).all():
            body = self._connection.scalars(_select(shelf, ("seq",), None), {"seq": seq})
            yield from map(kind.model_validate_json, body.all())

    def tables_rolled_at(self, user_id: int) -> list[int]:
        shelf = SHELVES[Record]
        query = sa.select(shelf.c.table_id).where(shelf.c.user_id == user_id).distinct()
        return list(self._connection.scalars(query))

    def lock(self, server_id: int) -> None:
        """Wait to be a server's only writer. On SQLite, beginning to write has done that."""
        if self._dialect == "sqlite":
            return
        wanted = {"id": server_id}
        if self._connection.scalar(_LOCK, wanted) is None:
            self._connection.execute(_insert_new(servers, self._dialect), wanted)
            self._connection.execute(_LOCK, wanted)
        self._loaded.clear()

    def claim(self, interaction_id: int) -> bool:
        """Whether this is the first delivery of an interaction."""
        insert = _insert_new(interactions, self._dialect)
        return self._connection.execute(insert, {"id": interaction_id}).rowcount == 1

    def drop_old_claims(self, interaction_id: int) -> None:
        stale = interactions.c.id < interaction_id - ONE_DAY_OF_IDS
        self._connection.execute(interactions.delete().where(stale))


# Statements are built once: building one costs more than SQLite takes to run it.

_LOCK = sa.select(servers.c.id).where(servers.c.id == sa.bindparam("id")).with_for_update()


def _key(document: Model) -> tuple[object, ...]:
    return tuple(getattr(document, name) for name in SHELVES[type(document)].info["key"])


@cache
def _found_by(shelf: sa.Table) -> tuple[str, ...]:
    return tuple(column.name for column in shelf.c if column.name not in ("seq", "body"))


def _matching(shelf: sa.Table, names: tuple[str, ...]) -> list[sa.ColumnElement[bool]]:
    return [shelf.c[name] == sa.bindparam(name) for name in names]


@cache
def _select(shelf: sa.Table, names: tuple[str, ...], newest: int | None) -> sa.Select[Any]:
    query = sa.select(shelf.c.body).where(*_matching(shelf, names))
    return query.order_by(shelf.c.seq.desc()).limit(newest) if newest else query.order_by("seq")


def _insert(table: sa.Table, dialect: str) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


@cache
def _insert_new(table: sa.Table, dialect: str) -> sa.Executable:
    insert = _insert(table, dialect).on_conflict_do_nothing()
    return insert.execution_options(preserve_rowcount=True)


@cache
def _upsert(shelf: sa.Table, dialect: str) -> sa.Executable:
    insert, key = _insert(shelf, dialect), shelf.info["key"]
    changed = {n: insert.excluded[n] for n in (*_found_by(shelf), "body") if n not in key}
    return insert.on_conflict_do_update(index_elements=key, set_=changed).inline()
