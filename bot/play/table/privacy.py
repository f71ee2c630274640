"""Stopping DMs, and erasing a user."""

import json
from dataclasses import replace
from typing import TypeVar

from pydantic import JsonValue

from bot.play.characters import seats
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.groups import withdrawing
from bot.store.documents import from_json, to_json
from bot.store.people import Character, Seat, Setting
from bot.store.prompts import PendingChoice, Prompt
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import CharacterState, Table, Task
from bot.store.transaction import Transaction

Logged = TypeVar("Logged", Record, GroupRoll)


def set_dms(ctx: Context, allowed: bool) -> Notice:
    """Allow or stop secrets by DM, from every table."""
    stopped = Setting(owner_id=ctx.user, name=seats.DMS_STOPPED)
    if allowed:
        ctx.store.discard(stopped)
        return Notice("The GMs of tables where you sit can send you secrets by DM.", private=True)
    ctx.store.put(stopped)
    return Notice("You will get no more DMs. Your secrets wait in /log show.", private=True)


def ask_to_forget(ctx: Context) -> Notice:
    """Say what forgetting erases, and ask for confirmation."""
    text = (
        "This deletes your sheets and seats in every server, for good, and takes your name off "
        "your rolls. Messages already posted stay, and so does being a GM. "
        "To keep your sheets, use /sheet export first."
    )
    return prompts.confirm(ctx, text, "Forget me", PendingChoice(kind="forget"))


def forget(ctx: Context) -> Notice:
    """Erase the caller's sheets and seats, and take their name off everything else."""
    store, user = ctx.store, ctx.user
    table_ids = _tables_naming(store, user)
    servers = {character.server_id for character in store.find(Character, user_id=user)}
    for table_id in table_ids:
        table = store.get(Table, table_id)
        if table:
            servers.add(table.server_id)
    for server_id in sorted(servers):
        store.lock(server_id)
    store.delete(Character, user_id=user)
    for name in (seats.WELCOMED, seats.DM_CHANNEL):
        store.discard(Setting(owner_id=user, name=name))
    for table_id in table_ids:
        with ctx.visiting(store.get(Table, table_id) or ctx.table) as there:
            withdrawing.stop_waiting_for(there, user)
        _forget_at(store, user, table_id)
    return Notice("Your sheets, seats and name are erased.", private=True)


def _tables_naming(store: Transaction, user: int) -> set[int]:
    """Return every table that may name the user, found without reading every log."""
    return {
        *store.tables_rolled_at(user),
        *(seat.table_id for seat in store.mentioning(Seat, user)),
        *(state.table_id for state in store.mentioning(CharacterState, user)),
        *(prompt.table_id for prompt in store.mentioning(Prompt, user)),
        *(group.table_id for group in store.mentioning(GroupRoll, user)),
    }


def _forget_at(store: Transaction, user: int, table_id: int) -> None:
    for kind in (Seat, CharacterState, Task, Prompt):
        for document in store.mentioning(kind, user, table_id=table_id):
            store.discard(document)
    for group in store.mentioning(GroupRoll, user, table_id=table_id):
        store.put(_without_name(group, user))
    for record in store.mentioning(Record, user, table_id=table_id):
        if record.user_id == user:
            record = replace(record, told=None)
        store.put(_without_name(record, user))


def _without_name(document: Logged, user: int) -> Logged:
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
