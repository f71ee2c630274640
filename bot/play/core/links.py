"""Which table is played in a channel or thread, given that its channel may be linked to another.

Linking moves no data. A linked channel plays at the table that it is linked to, and each of its
threads at a new table that is like a thread of that one. Their own tables are set aside untouched.
"""

from collections.abc import Iterable
from hashlib import sha256

from bot.store.prep import PartySheet, SavedCheck
from bot.store.questions import Question
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import ChannelLink, Place, Posted, Table, Task
from bot.store.transaction import Transaction
from rules.errors import Refusal

NAMED_BY_BUTTONS = (Record, GroupRoll, Question, Task, PartySheet, SavedCheck)


def table_played(store: Transaction, asked_for: Table) -> Table:
    """Return the table that is now played in the channel or thread of `asked_for`.

    Without a link, that is `asked_for` itself.
    """
    place = asked_for.place
    linked_to = None if asked_for.direct else _linked_to(store, place)
    if linked_to is None:
        return asked_for
    server_id = asked_for.server_id
    if place.parent_id is None:
        return store.get(Table, linked_to) or Table(table_id=linked_to, server_id=server_id)
    return Table(
        table_id=_id_of_linked_thread(place, linked_to),
        server_id=server_id,
        parent_id=linked_to,
        label=asked_for.label,
        linked_thread=place,
    )


def is_played_in(store: Transaction, table_id: int, place: Place) -> bool:
    """Say whether a table is the one that is played in a channel or thread now."""
    linked_to = _linked_to(store, place)
    if linked_to is None:
        return table_id == place.channel_id
    if place.parent_id is None:
        return table_id == linked_to
    return table_id == _id_of_linked_thread(place, linked_to)


def is_in_reach(store: Transaction, posted: Posted) -> bool:
    """Say whether a posted message may still be edited.

    A message that was posted through a link can't be edited once that link has gone. An unlinked
    channel must learn no more about the table.
    """
    return posted.linked_place is None or is_played_in(store, posted.table_id, posted.linked_place)


def is_set_aside(store: Transaction, table: Table) -> bool:
    """Say whether linking or unlinking has put another table in this one's place."""
    return not is_played_in(store, table.table_id, table.place)


def require_not_set_aside(
    store: Transaction, table: Table, place: Place, ids_in_button: Iterable[str]
) -> None:
    """Refuse a button that was posted when its channel played at another table than this one."""
    if store.get(ChannelLink, place.home_id) is None:
        return
    for named_id in ids_in_button:
        owner = _table_that_holds(store, named_id)
        if owner and _outermost_id(store, owner) != _outermost_id(store, table):
            raise Refusal(
                "That button no longer works, because this channel was linked to a different "
                "table when it was posted. See /table show."
            )


def channels_linked_to(store: Transaction, table_id: int) -> list[int]:
    """Return the ids of the channels that are linked to a table."""
    return sorted(store.ids(ChannelLink, "channel_id", table_id=table_id))


def _linked_to(store: Transaction, place: Place) -> int | None:
    """Return the id of the table that a place's channel is linked to, or `None`.

    A thread with its own GM does not follow its channel's link.
    """
    link = store.get(ChannelLink, place.home_id)
    if link is None or link.table_id is None:
        return None
    thread = store.get(Table, place.channel_id) if place.parent_id else None
    return None if thread and thread.gms else link.table_id


def _id_of_linked_thread(place: Place, linked_to: int) -> int:
    """Return the id of a thread's table while its channel is linked to the table `linked_to`.

    The id is negative, so it can't clash with a channel's.
    """
    hashed = sha256(f"{place.channel_id}:{linked_to}".encode()).digest()
    return -(int.from_bytes(hashed[:8], "big") >> 1)


def _table_that_holds(store: Transaction, document_id: str) -> Table | None:
    for kind in NAMED_BY_BUTTONS:
        for table_id in store.ids(kind, "table_id", id=document_id):
            return store.get(Table, table_id)
    return None


def _outermost_id(store: Transaction, table: Table) -> int:
    """Return the id of the channel that a table is, or is inside."""
    parent = store.get(Table, table.parent_id) if table.parent_id else None
    return _outermost_id(store, parent) if parent else table.parent_id or table.table_id
