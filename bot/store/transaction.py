"""Reading and writing documents inside one transaction."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import ValidationError

from bot.store import statements
from bot.store.documents import Document, from_json, to_json
from bot.store.erasing import Naming, Subject
from bot.store.fights import Fight
from bot.store.prep import PartySheet, SavedCheck
from bot.store.questions import Question
from bot.store.rolls import GroupRoll, Record
from bot.store.schema import DOCUMENT_TABLES, interactions, servers
from bot.store.statements import Statement, key_columns, matching, search_columns
from bot.store.tables import CharacterState

D = TypeVar("D", bound=Document)
T = TypeVar("T")
Address = tuple[type[Document], tuple[object, ...]]
Search = frozenset[tuple[str, object]]

# Discord's ids hold the time in milliseconds above their low 22 bits.
ONE_DAY_OF_IDS = 86_400_000 << 22
PAST_THE_END = 2**63 - 1
FIRST_BATCH = 12
LARGEST_BATCH = 384
NamesUsers = Record | GroupRoll | Question | CharacterState | SavedCheck | PartySheet | Fight


class Transaction:
    """The store as one command sees it. `where` always names columns, and their values."""

    def __init__(
        self, connection: sa.Connection, known: dict[Address, Document] | None = None
    ) -> None:
        """`known` has documents that count as stored, though they have yet to be committed."""
        self._connection = connection
        self._dialect = connection.dialect.name
        self._skips_unreadable = False
        self._changes: Counter[type[Document]] = Counter()
        self._forget_what_was_read()
        self._loaded |= known or {}

    def _forget_what_was_read(self) -> None:
        # These let play ask for a document or a search wherever it needs one, for one query.
        self._loaded: dict[Address, Any] = {}
        self._found: dict[type[Document], dict[Search, dict[Address, Any]]] = defaultdict(dict)
        self._derived: dict[Hashable, tuple[list[int], Any]] = {}

    @contextmanager
    def skipping_unreadable(self) -> Iterator[None]:
        """Treat a damaged row as absent, as an erasure must. Elsewhere it is an error."""
        self._skips_unreadable = True
        try:
            yield
        finally:
            self._skips_unreadable = False
            self._forget_what_was_read()

    @contextmanager
    def undone_on(self, error: type[Exception] | tuple[type[Exception], ...]) -> Iterator[None]:
        """Undo what a block has written if it raises this error, and keep all that came before."""
        self._connection.exec_driver_sql("SAVEPOINT part")
        try:
            yield
        except error:
            self._connection.exec_driver_sql("ROLLBACK TO part")
            self._forget_what_was_read()
            self._connection.exec_driver_sql("RELEASE part")
            raise
        self._connection.exec_driver_sql("RELEASE part")  # so that an outer block finds its own

    def _parse(self, kind: type[D], body: str) -> D | None:
        try:
            return from_json(kind, body)
        except (ValidationError, LookupError, TypeError):
            if self._skips_unreadable:
                return None
            raise

    def get(self, kind: type[D], *key: object) -> D | None:
        """Return the document that has this key, if there is one. No key holds `None`."""
        if None in key:
            return None
        if (kind, key) not in self._loaded:
            table = DOCUMENT_TABLES[kind]
            names = key_columns(table)
            rows = self._run(statements.select(table, names), dict(zip(names, key, strict=True)))
            self._loaded[kind, key] = self._parse(kind, rows[0][0]) if rows else None
        document: D | None = self._loaded[kind, key]
        return document

    def find(self, kind: type[D], *, newest: int | None = None, **where: object) -> list[D]:
        """Return the matching documents, oldest first. With `newest`, that many, newest first."""
        search = frozenset(where.items())
        if newest is None and search in self._found[kind]:
            return list(self._found[kind][search].values())
        query = statements.select(DOCUMENT_TABLES[kind], tuple(where), newest)
        found = self._load(kind, self._run(query, where))
        if newest is None:
            self._found[kind][search] = found
        return list(found.values())

    def preload(self, kind: type[Document], **among: Iterable[object]) -> None:
        """Read in one query what `get` or `find` would for each combination of these values."""
        table, names = DOCUMENT_TABLES[kind], tuple(among)
        is_by_key = names == key_columns(table)
        unread = [
            values
            for values in product(*among.values())
            if (kind, values) not in self._loaded or not is_by_key
            if frozenset(zip(names, values, strict=True)) not in self._found[kind]
        ]
        if not unread:
            return
        columns = dict(zip(names, map(_padded, zip(*unread, strict=True)), strict=True))
        query = statements.select_among(table, tuple((n, len(columns[n])) for n in names))
        values = {f"{n}_{at}": value for n in names for at, value in enumerate(columns[n])}
        found = self._load(kind, self._run(query, values))
        if is_by_key:
            self._loaded = dict.fromkeys((kind, key) for key in unread) | self._loaded
            return
        searches = self._found[kind]
        searches |= {frozenset(zip(names, values, strict=True)): {} for values in unread}
        for address, document in found.items():
            searches[frozenset((n, getattr(document, n)) for n in names)][address] = document

    def _load(self, kind: type[D], rows: Sequence[Sequence[Any]]) -> dict[Address, D]:
        documents = filter(None, (self._parse(kind, body) for (body,) in rows))
        found = {address_of(document): document for document in documents}
        self._loaded |= found
        return found

    def derived(self, name: Hashable, kinds: Iterable[type[Document]], build: Callable[[], T]) -> T:
        """Return what `build` does. It runs again only once a document of these kinds changes."""
        changes = [self._changes[kind] for kind in kinds]
        if name not in self._derived or self._derived[name][0] != changes:
            self._derived[name] = changes, build()
        value: T = self._derived[name][1]
        return value

    def ids(
        self, kind: type[Document], column: str, most: int | None = None, **where: object
    ) -> set[Any]:
        """Return one column of the matching documents, without reading the documents."""
        table = DOCUMENT_TABLES[kind]
        query = sa.select(table.c[column]).where(*matching(table, tuple(where)))
        return set(self._connection.scalars(query.limit(most), where))

    def count(self, kind: type[Document], **where: object) -> int:
        """Count the matching documents."""
        table = DOCUMENT_TABLES[kind]
        query = sa.select(sa.func.count()).select_from(table).where(*matching(table, tuple(where)))
        return self._connection.scalar(query, where) or 0

    def put(self, document: D) -> D:
        """Store a document in place of any with its key, and return it."""
        table = DOCUMENT_TABLES[type(document)]
        self._run(statements.upsert(table, self._dialect), as_row(document))
        address = address_of(document)
        if isinstance(document, NamesUsers):
            self._index_names(document, earlier=self._loaded.get(address))
        self._loaded[address] = document
        self._changes[type(document)] += 1
        for search, found in self._found[type(document)].items():
            if all(getattr(document, column) == value for column, value in search):
                found[address] = document
            else:
                found.pop(address, None)
        return document

    def _index_names(self, document: NamesUsers, earlier: NamesUsers | None) -> None:
        known = earlier.users_named() if earlier else set()
        for user in document.users_named() - known:
            if user is not None:
                self.put(Naming(user_id=user, document_id=document.id, table_id=document.table_id))

    def delete(self, kind: type[Document], **where: object) -> None:
        """Delete every matching document."""
        table = DOCUMENT_TABLES[kind]
        self._connection.execute(table.delete().where(*matching(table, tuple(where))), where)
        self._unload(kind)

    def delete_some(self, kind: type[Document], most: int, **where: object) -> int:
        """Delete up to `most` matching documents, and return how many that was."""
        table = DOCUMENT_TABLES[kind]
        chosen = sa.select(table.c.seq).where(*matching(table, tuple(where))).limit(most)
        deleted = self._connection.execute(table.delete().where(table.c.seq.in_(chosen)), where)
        self._unload(kind)
        return deleted.rowcount

    def trim(self, kind: type[Document], newest: int, **where: object) -> None:
        """Delete all but the newest of the matching documents."""
        table = DOCUMENT_TABLES[kind]
        matches = sa.select(table.c.seq).where(*matching(table, tuple(where)))
        older = matches.order_by(table.c.seq.desc()).offset(newest)
        self._connection.execute(table.delete().where(table.c.seq.in_(older)), where)
        self._unload(kind)

    def _unload(self, kind: type[Document]) -> None:
        self._loaded = {key: held for key, held in self._loaded.items() if key[0] is not kind}
        self._found.pop(kind, None)
        self._changes[kind] += 1

    def discard(self, document: Document) -> None:
        """Delete the document that has this one's key."""
        kind, key = address_of(document)
        names = key_columns(DOCUMENT_TABLES[kind])
        self.delete(kind, **dict(zip(names, key, strict=True)))

    def history(
        self,
        parts: Iterable[Mapping[str, object]],
        *,
        before: str | None = None,
        oldest_first: bool = False,
    ) -> Iterator[Record]:
        """Yield the records that match any of `parts`, from the newest back. None may match two."""
        table = DOCUMENT_TABLES[Record]
        edge = 0 if oldest_first else PAST_THE_END
        if before:
            seq = self._connection.scalar(sa.select(table.c.seq).where(table.c.id == before))
            edge = seq or edge
        rows = [self._records_beyond(edge, where, oldest_first) for where in parts]
        for _, body in heapq.merge(*rows, key=lambda row: row[0], reverse=not oldest_first):
            if record := self._parse(Record, body):
                yield record

    def _records_beyond(
        self, edge: int, where: Mapping[str, object], forward: bool
    ) -> Iterator[Sequence[Any]]:
        """Yield each row's number and JSON, fetched in growing batches as they are wanted."""
        batch = FIRST_BATCH
        while True:
            query = statements.select_beyond(DOCUMENT_TABLES[Record], tuple(where), forward, batch)
            rows = self._run(query, {**where, "edge": edge})
            yield from rows
            if len(rows) < batch:
                return
            edge = rows[-1][0]
            batch = min(2 * batch, LARGEST_BATCH)

    def count_unreadable(self, kind: type[Document], newest: int) -> int:
        """Count the damaged rows among the newest of one kind."""
        rows = self._run(statements.select(DOCUMENT_TABLES[kind], (), newest), {})
        with self.skipping_unreadable():
            return sum(self._parse(kind, body) is None for (body,) in rows)

    def being_erased(self, *, user: int, table: int, server: int) -> Subject | None:
        """Say which of these an unfinished erasure is about, if any."""
        rows = self._run(statements.ERASING, {"user": user, "table": table, "server": server})
        return rows[0][0] if rows else None

    def lock(self, server_id: int) -> None:
        """Wait to be a server's only writer. On SQLite, beginning to write has done that."""
        if self._dialect == "sqlite":
            return
        wanted = {"id": server_id}
        if not self._run(statements.LOCK, wanted):
            self._run(statements.insert_new(servers, self._dialect), wanted)
            self._run(statements.LOCK, wanted)
        self._forget_what_was_read()

    def drop_lock(self, server_id: int) -> None:
        """Delete the row that a server's writers lock. The next to write makes it again."""
        self._connection.execute(servers.delete().where(servers.c.id == server_id))

    def claim(self, interaction_id: int) -> bool:
        """Note an interaction or a message as carried out. Return whether that is news."""
        insert = statements.insert_new(interactions, self._dialect)
        return bool(self._run(insert, {"id": interaction_id}))

    def release(self, claimed_id: int) -> None:
        """Take a claim back, so that it can be made again."""
        self._connection.execute(interactions.delete().where(interactions.c.id == claimed_id))

    def drop_old_claims(self, interaction_id: int) -> None:
        """Forget the interactions that came more than a day before this one."""
        stale = interactions.c.id < interaction_id - ONE_DAY_OF_IDS
        self._connection.execute(interactions.delete().where(stale))

    def _run(self, statement: Statement, values: Mapping[str, object]) -> Sequence[Sequence[Any]]:
        return statements.run(self._connection, statement, values)


def _padded(values: Iterable[object]) -> list[object]:
    """Return the distinct values, repeated up to a power of two, so few statements are built."""
    distinct = list(dict.fromkeys(values))
    size = 1 << (len(distinct) - 1).bit_length()
    return (distinct * 2)[:size]


def address_of(document: Document) -> Address:
    """Return a document's kind and key."""
    kind = type(document)
    names = key_columns(DOCUMENT_TABLES[kind])
    return kind, tuple([getattr(document, name) for name in names])


def as_row(document: Document) -> dict[str, object]:
    """Return the values of a document's row: the columns that find it, and its JSON."""
    names = search_columns(DOCUMENT_TABLES[type(document)])
    row = {name: getattr(document, name) for name in names}
    row["body"] = to_json(document)
    return row
