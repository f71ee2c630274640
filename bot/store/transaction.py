"""Reading and writing documents inside one transaction."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeVar

import sqlalchemy as sa

from bot.store import statements
from bot.store.rolls import Record
from bot.store.schema import SHELVES, interactions, servers
from bot.store.statements import Statement, matching
from rules.model import Model

D = TypeVar("D", bound=Model)
Address = tuple[type[Model], tuple[object, ...]]

# Discord's ids hold the time in milliseconds above their low 22 bits.
ONE_DAY_OF_IDS = 86_400_000 << 22
PAST_THE_END = 2**63 - 1


class Transaction:
    def __init__(
        self, connection: sa.Connection, unsaved: Mapping[Address, Model] = MappingProxyType({})
    ) -> None:
        self._connection = connection
        self._dialect = connection.dialect.name
        self._unsaved = unsaved
        # Lets play ask for a document wherever it needs one, at the cost of one query.
        self._loaded: dict[Address, Any] = dict(unsaved)

    def get(self, kind: type[D], *key: object) -> D | None:
        if (kind, key) not in self._loaded:
            shelf = SHELVES[kind]
            names = shelf.info["key"]
            rows = self._run(statements.select(shelf, names), dict(zip(names, key, strict=True)))
            self._loaded[kind, key] = kind.model_validate_json(rows[0][0]) if rows else None
        document: D | None = self._loaded[kind, key]
        return document

    def find(self, kind: type[D], *, newest: int | None = None, **where: object) -> list[D]:
        """The matching documents, oldest first. With `newest`, that many, newest first."""
        rows = self._run(statements.select(SHELVES[kind], tuple(where), newest), where)
        documents = [kind.model_validate_json(body) for (body,) in rows]
        for document in documents:
            self._loaded[address(document)] = document
        return documents

    def count(self, kind: type[Model], **where: object) -> int:
        shelf = SHELVES[kind]
        query = sa.select(sa.func.count()).where(*matching(shelf, tuple(where)))
        return self._connection.scalar(query, where) or 0

    def put(self, document: D) -> D:
        self._run(statements.upsert(SHELVES[type(document)], self._dialect), as_row(document))
        self._loaded[address(document)] = document
        return document

    def delete(self, kind: type[Model], **where: object) -> None:
        shelf = SHELVES[kind]
        self._connection.execute(shelf.delete().where(*matching(shelf, tuple(where))), where)
        self._loaded = {key: held for key, held in self._loaded.items() if key[0] is not kind}

    def discard(self, document: Model) -> None:
        kind, key = address(document)
        self.delete(kind, **dict(zip(SHELVES[kind].info["key"], key, strict=True)))

    def history(
        self, *, before: str | None = None, oldest_first: bool = False, **where: object
    ) -> Iterator[Record]:
        """Records from the newest back, fetched in growing batches as they are wanted."""
        shelf, batch = SHELVES[Record], 12
        edge = 0 if oldest_first else PAST_THE_END
        if before:
            edge = (
                self._connection.scalar(sa.select(shelf.c.seq).where(shelf.c.id == before)) or edge
            )
        while True:
            query = statements.select_beyond(shelf, tuple(where), oldest_first, batch)
            rows = self._run(query, {**where, "edge": edge})
            for _, body in rows:
                yield Record.model_validate_json(body)
            if len(rows) < batch:
                return
            edge, batch = rows[-1][0], min(2 * batch, 1024)

    def mentioning(self, kind: type[D], user_id: int, **where: object) -> Iterator[D]:
        """Documents that name a user anywhere inside. This reads every row of `where`."""
        shelf = SHELVES[kind]
        named = (
            shelf.c.body.contains(f'"user_id":{user_id}{end}', autoescape=True) for end in ",}"
        )
        query = sa.select(shelf.c.seq).where(sa.or_(*named), *matching(shelf, tuple(where)))
        for seq in self._connection.scalars(query, where).all():
            for (body,) in self._run(statements.select(shelf, ("seq",)), {"seq": seq}):
                yield kind.model_validate_json(body)

    def tables_rolled_at(self, user_id: int) -> list[int]:
        shelf = SHELVES[Record]
        query = sa.select(shelf.c.table_id).where(shelf.c.user_id == user_id).distinct()
        return list(self._connection.scalars(query))

    def lock(self, server_id: int) -> None:
        """Wait to be a server's only writer. On SQLite, beginning to write has done that."""
        if self._dialect == "sqlite":
            return
        wanted = {"id": server_id}
        if not self._run(statements.LOCK, wanted):
            self._run(statements.insert_new(servers, self._dialect), wanted)
            self._run(statements.LOCK, wanted)
        self._loaded = dict(self._unsaved)

    def claim(self, interaction_id: int) -> bool:
        """Whether this is the first delivery of an interaction."""
        insert = statements.insert_new(interactions, self._dialect)
        return bool(self._run(insert, {"id": interaction_id}))

    def drop_old_claims(self, interaction_id: int) -> None:
        stale = interactions.c.id < interaction_id - ONE_DAY_OF_IDS
        self._connection.execute(interactions.delete().where(stale))

    def _run(self, statement: Statement, values: Mapping[str, object]) -> Sequence[Sequence[Any]]:
        return statements.run(self._connection, statement, values)


def address(document: Model) -> Address:
    kind = type(document)
    return kind, tuple([getattr(document, name) for name in SHELVES[kind].info["key"]])


def as_row(document: Model) -> dict[str, object]:
    row = {name: getattr(document, name) for name in statements.found_by(SHELVES[type(document)])}
    row["body"] = document.model_dump_json(exclude_none=True)
    return row
