"""Erasing a user, a table or a server, one small step at a time.

Each step finds its rows by index and removes them from that index, so it needs no bookmark.
"""

import json
from dataclasses import replace
from typing import TypeVar

from pydantic import JsonValue

from bot.play.characters import seats
from bot.play.core.context import Context
from bot.play.groups import withdrawing
from bot.store.counters import Counters
from bot.store.documents import Document, from_json, to_json
from bot.store.erasing import Erasure, Membership, Naming
from bot.store.people import Character, Seat, Setting
from bot.store.prep import PartySheet, SavedCheck
from bot.store.prompts import Prompt
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import CharacterState, GmPost, HiddenAttempt, Posted, Table, Task
from bot.store.transaction import Transaction

D = TypeVar("D", bound=Document)

ROWS_DELETED_IN_A_STEP = 500
ROWS_REWRITTEN_IN_A_STEP = 100
TABLE_STATE = (
    GmPost,
    Seat,
    CharacterState,
    Task,
    HiddenAttempt,
    Prompt,
    SavedCheck,
    PartySheet,
    GroupRoll,
    Naming,
    Record,
    Posted,
)


def begin(ctx: Context, erasure: Erasure) -> None:
    """Store an erasure. Its steps are taken after this transaction, and before the reply."""
    ctx.outbox.erasure = ctx.store.put(erasure)


def take_step(ctx: Context, erasure: Erasure) -> bool:
    """Erase a little more, and return whether any is left. The context belongs to no table."""
    store = ctx.store
    if store.get(Erasure, erasure.of, erasure.subject_id) is None:
        return False  # another process has finished it
    match erasure.of:
        case "user":
            erased_some = _erase_some_of_user(ctx, erasure.subject_id)
        case "server":
            erased_some = _erase_some_of_server(store, erasure.subject_id)
        case "table":
            table = store.get(Table, erasure.subject_id)
            erased_some = table is not None and _erase_some_of_table(store, table)
    if not erased_some:
        store.discard(erasure)
    return erased_some


def _erase_some_of_table(store: Transaction, table: Table) -> bool:
    """Return whether any of it is left. Its own row goes last, and stops play until then."""
    store.lock(table.server_id)
    if not table.is_being_erased:
        store.put(replace(table, is_being_erased=True))
    room = ROWS_DELETED_IN_A_STEP
    for kind in TABLE_STATE:
        room -= store.delete_some(kind, room, table_id=table.table_id)
        if room == 0:
            return True
    store.discard(table)
    return False


def _erase_some_of_server(store: Transaction, server_id: int) -> bool:
    store.lock(server_id)
    for table in store.some(Table, 1, server_id=server_id):
        _erase_some_of_table(store, table)
        return True
    for kind in (Character, Counters):
        if store.delete_some(kind, ROWS_DELETED_IN_A_STEP, server_id=server_id):
            return True
    if store.delete_some(Setting, ROWS_DELETED_IN_A_STEP, owner_id=server_id):
        return True
    store.delete(Membership, server_id=server_id, is_removed=True)  # the bot may still be in it
    store.drop_lock(server_id)
    return False


def _erase_some_of_user(ctx: Context, user: int) -> bool:
    store = ctx.store
    for kind in (Naming, Record, CharacterState, Task, Seat, SavedCheck):
        for table_id in store.ids(kind, "table_id", most=1, user_id=user):
            table = store.get(Table, table_id) or Table(table_id=table_id, server_id=0)
            store.lock(table.server_id)
            with ctx.visiting(table) as there:
                _erase_some_of_user_at_table(there, user)
            return True
    for owned in (Character, Counters):
        for server_id in store.ids(owned, "server_id", most=1, user_id=user):
            store.lock(server_id)
            store.delete_some(owned, ROWS_DELETED_IN_A_STEP, user_id=user, server_id=server_id)
            return True
    for name in (seats.WELCOMED, seats.DM_CHANNEL, seats.TABLE_IN_USE):
        store.discard(Setting(owner_id=user, name=name))
    return False


def _erase_some_of_user_at_table(ctx: Context, user: int) -> None:
    store = ctx.store
    theirs = {"user_id": user, "table_id": ctx.table_id}
    withdrawing.stop_waiting_for(ctx, user)
    for naming in store.some(Naming, ROWS_REWRITTEN_IN_A_STEP, **theirs):
        _take_name_off(store, naming)
        store.discard(naming)
    for record in store.some(Record, ROWS_REWRITTEN_IN_A_STEP, **theirs):
        _forget_roller(store, record, user)
    for kind in (CharacterState, Task, Seat, SavedCheck):
        store.delete_some(kind, ROWS_DELETED_IN_A_STEP, **theirs)


def _take_name_off(store: Transaction, naming: Naming) -> None:
    store.delete(Prompt, id=naming.document_id)
    naming_documents = (
        store.get(Record, naming.document_id),
        store.get(GroupRoll, naming.document_id),
        store.get(CharacterState, naming.table_id, naming.document_id),
    )
    documents: tuple[Document | None, ...] = naming_documents
    for document in documents:
        if document:
            store.put(_without_name(document, naming.user_id))


def _forget_roller(store: Transaction, record: Record, user: int) -> None:
    """A private roll was only ever theirs to see, so it goes. Any other stays, with no name."""
    if record.check is None and record.trusted_gms and not record.revealed_by:
        store.discard(record)
    else:
        store.put(_without_name(replace(record, told=None), user))


def _without_name(document: D, user: int) -> D:
    """Empty every person in a document who is this user, however deep inside."""

    def scrub(value: JsonValue) -> JsonValue:
        if isinstance(value, list):
            return [scrub(item) for item in value]
        if not isinstance(value, dict):
            return value
        if value.get("user_id") == user:
            return {"key": ""} if "key" in value else {}
        return {name: scrub(item) for name, item in value.items()}

    scrubbed = scrub(json.loads(to_json(document)))
    return from_json(type(document), json.dumps(scrubbed))
