"""Erasing a user, a table or a server, one small step at a time.

Each step finds its rows by index and removes them from that index, so it needs no bookmark.
"""

from dataclasses import replace
from typing import TypeVar

from bot.play.characters import seats
from bot.play.core.context import Context
from bot.play.groups import withdrawing
from bot.store.erasing import Erasure, Membership, Naming
from bot.store.people import Actor, Character, Person, Seat, Setting
from bot.store.prompts import Prompt
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import CharacterState, GmPost, HiddenAttempt, Posted, Table, Task
from bot.store.transaction import Transaction

P = TypeVar("P", Person, Actor)

ROWS_DELETED_IN_A_STEP = 500
ROWS_REWRITTEN_IN_A_STEP = 100
TABLE_STATE = (
    GmPost,
    Seat,
    CharacterState,
    Task,
    HiddenAttempt,
    Prompt,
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
    if store.delete_some(Character, ROWS_DELETED_IN_A_STEP, server_id=server_id):
        return True
    if store.delete_some(Setting, ROWS_DELETED_IN_A_STEP, owner_id=server_id):
        return True
    store.delete(Membership, server_id=server_id)
    return False


def _erase_some_of_user(ctx: Context, user: int) -> bool:
    store = ctx.store
    for kind in (Naming, Record, CharacterState, Task, Seat):
        for table_id in store.ids(kind, "table_id", most=1, user_id=user):
            table = store.get(Table, table_id) or Table(table_id=table_id, server_id=0)
            store.lock(table.server_id)
            with ctx.visiting(table) as there:
                _erase_some_of_user_at_table(there, user)
            return True
    for character in store.some(Character, 1, user_id=user):
        store.lock(character.server_id)
        store.delete(Character, user_id=user, server_id=character.server_id)
        return True
    for name in (seats.WELCOMED, seats.DM_CHANNEL):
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
    for kind in (CharacterState, Task, Seat):
        store.delete_some(kind, ROWS_DELETED_IN_A_STEP, **theirs)


def _take_name_off(store: Transaction, naming: Naming) -> None:
    user = naming.user_id
    store.delete(Prompt, id=naming.document_id)
    record = store.get(Record, naming.document_id)
    if record:
        rolled_by = record.rolled_by and _nameless(record.rolled_by, user)
        ally = record.ally and _nameless(record.ally, user)
        store.put(replace(record, rolled_by=rolled_by, ally=ally))
    group = store.get(GroupRoll, naming.document_id)
    if group:
        entrants = [replace(one, actor=_nameless(one.actor, user)) for one in group.entrants]
        store.put(replace(group, starter=_nameless(group.starter, user), entrants=tuple(entrants)))


def _forget_roller(store: Transaction, record: Record, user: int) -> None:
    """A private roll was only ever theirs to see, so it goes. Any other stays, with no name."""
    if record.check is None and record.trusted_gms:
        store.discard(record)
        return
    ally = record.ally and _nameless(record.ally, user)  # their NPC may have helped their own
    store.put(replace(record, actor=_nameless(record.actor, user), ally=ally, told=None))


def _nameless(someone: P, user: int) -> P:
    if someone.user_id != user:
        return someone
    return Actor(key="") if isinstance(someone, Actor) else Person()
