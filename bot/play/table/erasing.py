"""Erasing a user, a table or a server: asking first, and then one small step at a time.

Confirming stores an `Erasure`, and `bot.hosting.erasing` then calls `take_step` until it is done.
Each step finds its rows by index and removes them from that index, so it needs no bookmark. A row
that can't be read never stops it: one that is due to go is deleted, and any other is skipped.
"""

import json
import re
from typing import TypeVar, get_args

from pydantic import JsonValue

from bot.play.characters import homes, seats
from bot.play.core import links, questions
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.fights import tracker
from bot.play.groups import lifecycle
from bot.play.table import prep
from bot.store.documents import Document, from_json, to_json
from bot.store.erasing import Erasure, Membership, Naming, Subject
from bot.store.fights import Fight
from bot.store.games import ServerGame
from bot.store.people import Character, Counters, Seat, Setting, UnsentCopy
from bot.store.prep import PartySheet, SavedCheck
from bot.store.questions import Question
from bot.store.rolls import Audience, GroupRoll, Record, StoryPost
from bot.store.tables import ChannelLink, CharacterState, GmPost, HiddenAttempt, Posted, Table, Task
from bot.store.transaction import Transaction
from rules.errors import Refusal
from rules.frozen import replace

D = TypeVar("D", bound=Document)
ROWS_DELETED_IN_A_STEP = 500
ROWS_REWRITTEN_IN_A_STEP = 25
"""Every other writer waits for a step, and a hidden check on 25 NPCs is slow to rewrite."""
TABLE_STATE = (
    GmPost,
    Seat,
    CharacterState,
    Counters,
    Task,
    HiddenAttempt,
    Question,
    SavedCheck,
    PartySheet,
    Fight,
    GroupRoll,
    Naming,
    Record,
    StoryPost,
    Posted,
)


# Asking


def forget(ctx: Context) -> None:
    """Begin to erase the caller's data, after confirming. They are told once it is all erased."""
    text = (
        "This permanently deletes your sheets and saved checks in every server, removes you as a "
        "player from every table, and takes your name off your rolls. Posted messages stay, and "
        "you remain GM wherever you are one. To keep your sheets, use /sheet export first."
    )
    questions.confirm(ctx, "forget", text, "Forget me")
    ctx.outbox.erasure = ctx.store.put(Erasure(of="user", subject_id=ctx.user))
    ctx.outbox.replacement = Notice("Your sheets, seats and name are erased.", private=True)


def reset(ctx: Context) -> Notice:
    """Begin to erase this table, after confirming. The reply is sent once it is all erased."""
    _require_right_to_reset(ctx)
    if _heads_its_campaign(ctx):
        text = (
            "This permanently deletes the table's log, its lists of GMs and players, its waiting "
            "rolls and saved checks, and any NPCs that have no sheet."
        )
    else:
        text = (
            "This permanently deletes this thread's log, player list, waiting rolls and saved "
            "checks. The main channel's data is not affected."
        )
    text += " Players' and GMs' sheets stay. To keep a copy of the log, use /log export first."
    if links.channels_linked_to(ctx.store, ctx.table_id):
        text += " That log is shared by linked channels, and their links are removed."
    questions.confirm(ctx, "reset", text, "Reset")
    ctx.outbox.erasure = ctx.store.put(Erasure(of="table", subject_id=ctx.table_id))
    return Notice(ctx.person, " has reset this table. Its log and state are gone.")


def _heads_its_campaign(ctx: Context) -> bool:
    """Say whether this table heads a campaign: it is a channel, or a thread with its own GMs.

    This reads the index of GMs, since the table's own row may be damaged.
    """
    return ctx.table_id == ctx.root_id or ctx.store.count(GmPost, table_id=ctx.table_id) > 0


def _require_right_to_reset(ctx: Context) -> None:
    """Refuse anyone but a channel manager, or a GM who was here before others had rolled.

    It goes by the index of GMs, so that a table whose own row is damaged can still be reset.
    """
    if ctx.caller.manages_channel:
        return
    head_id = ctx.table_id if _heads_its_campaign(ctx) else ctx.root_id
    if not ctx.store.count(GmPost, user_id=ctx.user, table_id=head_id):
        raise Refusal("Only a GM, or someone who can manage the channel, can reset the table.")
    with ctx.store.skipping_unreadable():
        post = ctx.store.get(GmPost, ctx.user, head_id)
    if post and post.came_late:
        raise Refusal(
            "Other people had rolled here before you became GM, and a reset would erase their "
            "rolls. That takes someone with the Manage Channels permission."
        )


# Taking the steps


def unfinished(store: Transaction) -> list[Erasure]:
    """Return every erasure that has begun."""
    return [
        Erasure(of=of, subject_id=subject_id)
        for of in get_args(Subject)
        for subject_id in store.ids(Erasure, "subject_id", of=of)
    ]


def take_step(ctx: Context, erasure: Erasure) -> bool:
    """Erase a little more, and return whether any is left. The context belongs to no table."""
    store, subject_id = ctx.store, erasure.subject_id
    if not store.count(Erasure, of=erasure.of, subject_id=subject_id):
        return False  # another process has finished it
    with store.skipping_unreadable():
        match erasure.of:
            case "user":
                is_any_left = _erase_some_of_user(ctx, subject_id)
            case "server":
                is_any_left = _erase_some_of_server(store, subject_id)
            case "table":
                store.lock(_table_even_if_damaged(store, subject_id).server_id)
                is_any_left = _erase_some_of_table(store, subject_id)
    if not is_any_left:
        store.discard(erasure)
    return is_any_left


def _table_even_if_damaged(store: Transaction, table_id: int) -> Table:
    server_id = min(store.ids(Table, "server_id", table_id=table_id), default=None)
    return store.get(Table, table_id) or Table(table_id=table_id, server_id=server_id or 0)


# A table or a server


def _erase_some_of_table(store: Transaction, table_id: int) -> bool:
    """Delete some of a table, and return whether any is left. Its own row goes last."""
    homes.close_campaign(store, table_id)
    room = ROWS_DELETED_IN_A_STEP
    for kind in TABLE_STATE:
        room -= store.delete_some(kind, room, table_id=table_id)
        if room == 0:
            return True
    for channel_id in links.channels_linked_to(store, table_id):
        server_id = _table_even_if_damaged(store, table_id).server_id
        store.put(ChannelLink(channel_id=channel_id, server_id=server_id))
    store.delete(Table, table_id=table_id)
    return False


def _erase_some_of_server(store: Transaction, server_id: int) -> bool:
    store.lock(server_id)
    for table_id in store.ids(Table, "table_id", most=1, server_id=server_id):
        _erase_some_of_table(store, table_id)
        return True
    for kind in (Character, Counters, UnsentCopy, ServerGame):
        if store.delete_some(kind, ROWS_DELETED_IN_A_STEP, server_id=server_id):
            return True
    store.delete(ChannelLink, server_id=server_id)
    if store.delete_some(Setting, ROWS_DELETED_IN_A_STEP, owner_id=server_id):
        return True
    store.delete(Membership, server_id=server_id, is_removed=True)  # the bot may still be in it
    store.drop_lock(server_id)
    return False


# A user


def _erase_some_of_user(ctx: Context, user: int) -> bool:
    """Erase some of a user's data at one table or server, and return whether any may be left.

    Seats and characters go last, since they tell which names in a saved check mean this user.
    """
    store = ctx.store
    # A `Naming` points to someone else's document that names them; the rest are their own.
    for kind in (Naming, Record, CharacterState, Task, SavedCheck, Seat):
        for table_id in store.ids(kind, "table_id", most=1, user_id=user):
            table = _table_even_if_damaged(store, table_id)
            store.lock(table.server_id)
            with ctx.visiting(table) as there:
                lifecycle.stop_waiting_for(there, user, is_forgotten=True)
                tracker.take_out(there, user, is_forgotten=True)
                if kind is Seat:
                    _erase_seat(there, user)
                else:
                    _erase_some_of_user_at_table(there, user)
            return True
    for owned in (Character, Counters, UnsentCopy):
        for server_id in store.ids(owned, "server_id", most=1, user_id=user):
            store.lock(server_id)
            if owned is Character:
                _leave_out_of_typed_text(ctx, user, server_id=server_id)
            store.delete_some(owned, ROWS_DELETED_IN_A_STEP, user_id=user, server_id=server_id)
            return True
    for server_id in store.ids(ServerGame, "server_id", most=1, user_id=user):
        store.lock(server_id)
        for added in store.find(ServerGame, server_id=server_id, user_id=user):
            store.put(replace(added, user_id=None))  # the server goes on playing it
        store.delete(ServerGame, server_id=server_id, user_id=user)  # any that are damaged
        return True
    for name in (seats.WELCOMED, seats.DM_CHANNEL, seats.TABLE_IN_USE):
        store.discard(Setting(owner_id=user, name=name))
    return False


def _erase_some_of_user_at_table(ctx: Context, user: int) -> None:
    store = ctx.store
    theirs = {"user_id": user, "table_id": ctx.table_id}
    for document_id in store.ids(Naming, "document_id", ROWS_REWRITTEN_IN_A_STEP, **theirs):
        _take_name_off(ctx, document_id, user)
        store.delete(Naming, document_id=document_id, **theirs)
    for audience in Audience:
        records = store.find(Record, newest=ROWS_REWRITTEN_IN_A_STEP, audience=audience, **theirs)
        if records and audience is not Audience.ROLLER:
            for record in records:
                store.put(_without_roller(record, user))
        else:  # a private roll was only ever theirs to see, and a damaged one can't be rewritten
            store.delete_some(Record, ROWS_REWRITTEN_IN_A_STEP, audience=audience, **theirs)
    for kind in (CharacterState, Task, SavedCheck):
        store.delete_some(kind, ROWS_DELETED_IN_A_STEP, **theirs)


def _erase_seat(ctx: Context, user: int) -> None:
    """Take a user out of this channel's saved checks and questions, and then delete their seat.

    Those in the channel's threads are included. The seat goes last, since it tells which typed
    names mean this user.
    """
    _leave_out_of_typed_text(ctx, user, table_id=ctx.root_id)
    _leave_out_of_typed_text(ctx, user, parent_id=ctx.root_id)
    ctx.store.delete(Seat, user_id=user, table_id=ctx.table_id)


def _leave_out_of_typed_text(ctx: Context, user: int, **which_tables: int) -> None:
    """Take a user out of every saved check and unanswered question at these tables.

    `Naming` is not enough: it misses a check that was saved before the user came, and a name in
    a command that has yet to be read.
    """
    for table_id in ctx.store.ids(Table, "table_id", None, **which_tables):
        for saved in ctx.store.find(SavedCheck, table_id=table_id):
            with ctx.visiting(_table_even_if_damaged(ctx.store, table_id)) as there:
                prep.leave_out(there, saved, user)
        for question in ctx.store.find(Question, table_id=table_id):
            with ctx.visiting(_table_even_if_damaged(ctx.store, table_id)) as there:
                if _has_name_typed(there, question, user):
                    ctx.store.discard(question)


def _has_name_typed(ctx: Context, question: Question, user: int) -> bool:
    """Say whether a question holds a user's id, name or character's name."""
    characters = ctx.store.find(Character, user_id=user, server_id=ctx.server_id)
    names = [str(user), seats.seat_of(ctx, user).name, *(one.name for one in characters)]
    any_name = "|".join(re.escape(name) for name in names if name)
    return bool(re.search(rf"(?<!\w)(?:{any_name})(?!\w)", repr(question), re.IGNORECASE))


def _take_name_off(ctx: Context, document_id: str, user: int) -> None:
    """Take a user out of someone else's document. A question, or a damaged row, is deleted."""
    store = ctx.store
    store.delete(Question, id=document_id)
    kinds: dict[type[Document], dict[str, object]] = {
        Record: {"id": document_id},
        GroupRoll: {"id": document_id},
        SavedCheck: {"id": document_id},
        PartySheet: {"id": document_id},
        CharacterState: {"table_id": ctx.table_id, "actor_key": document_id},
    }
    for kind, key in kinds.items():
        document = store.get(kind, *key.values())
        if isinstance(document, SavedCheck):
            prep.leave_out(ctx, document, user)
        elif isinstance(document, PartySheet):
            if document.left_by == user:  # a GM's import may have replaced their copy
                store.discard(document)
        elif document:
            store.put(_without_name(document, user))
        else:
            store.delete(kind, **key)


def _without_roller(record: Record, user: int) -> Record:
    """Return a roll without its roller's name, what they were told, or a free roll's viewers."""
    trusted = record.trusted_gms if record.check else ()
    return _without_name(replace(record, told=None, trusted_gms=trusted), user)


def _without_name(document: D, user: int) -> D:
    """Return a document with every mention of this user blanked, however deep inside."""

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
