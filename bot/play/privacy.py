"""Stopping DMs, and erasing a user."""

from pydantic import JsonValue

from bot.play import prompts, seats
from bot.play.requests import Confirmed
from bot.play.turn import Turn
from bot.play.views import Notice
from bot.store.people import Character, Seat, Setting
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import Prompt, Standing, Table, Task
from rules.model import Model


def set_dms(turn: Turn, allowed: bool) -> Notice:
    setting = Setting(owner_id=turn.user, name=seats.DMS_STOPPED)
    if allowed:
        turn.store.discard(setting)
        return Notice("The GMs of tables where you sit can send you secrets by DM.", private=True)
    turn.store.put(setting)
    return Notice("You will get no more DMs. Your secrets wait in /log show.", private=True)


def ask_to_forget(turn: Turn) -> Notice:
    text = (
        "This deletes your sheets and seats in every server, for good, and takes your name off "
        "your rolls. Messages already posted stay, and so does being a GM. "
        "To keep your sheets, use /sheet export first."
    )
    return prompts.confirm(turn, text, "Forget me", Confirmed(kind="forget"))


def forget(turn: Turn) -> Notice:
    store, user = turn.store, turn.user
    places = _places(turn)
    servers = {table.server_id for place in places if (table := store.get(Table, place))}
    servers |= {character.server_id for character in store.find(Character, user_id=user)}
    for server_id in sorted(servers):
        store.lock(server_id)
    store.delete(Character, user_id=user)
    for name in (seats.WELCOMED, seats.DM_CHANNEL):
        store.discard(Setting(owner_id=user, name=name))
    for place in places:
        for kind in (Seat, Standing, Task, Prompt):
            for document in store.mentioning(kind, user, table_id=place):
                store.discard(document)
        for group in store.mentioning(GroupRoll, user, table_id=place):
            staying = (e for e in group.entrants if not (e.awaited and e.actor.user_id == user))
            waited_for = group.status == "open"  # a settled contest refers to entrants by position
            store.put(_anonymous(group.but(entrants=tuple(staying)) if waited_for else group, user))
        for record in store.mentioning(Record, user, table_id=place):
            store.put(_anonymous(record.but(told=None) if record.user_id == user else record, user))
    return Notice("Your sheets, seats and name are erased.", private=True)


def _places(turn: Turn) -> set[int]:
    """Every table that may name the user, found without reading every log."""
    store, user = turn.store, turn.user
    return {
        *store.tables_rolled_at(user),
        *(seat.table_id for seat in store.mentioning(Seat, user)),
        *(standing.table_id for standing in store.mentioning(Standing, user)),
        *(prompt.table_id for prompt in store.mentioning(Prompt, user)),
        *(group.table_id for group in store.mentioning(GroupRoll, user)),
    }


def _anonymous(document: Model, user: int) -> Model:
    def scrub(value: JsonValue) -> JsonValue:
        if isinstance(value, list):
            return [scrub(item) for item in value]
        if not isinstance(value, dict):
            return value
        if value.get("user_id") == user:
            return {"key": ""} if "key" in value else {}
        return {name: scrub(item) for name, item in value.items()}

    return document.model_validate(scrub(document.model_dump(mode="json", exclude_none=True)))
