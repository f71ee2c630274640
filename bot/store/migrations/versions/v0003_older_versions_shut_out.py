"""Format 3: older versions are shut out, a roll keeps its verdict, and campaigns and fights come.

Format 2 did not shut out version 1, which could go on adding rows in format 1 if it was left
running. Those are converted here. A row that is damaged in any other way is left as it is.
"""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.store.migrations.versions import v0002_state_names_its_rolls as format_2

revision = "3"
down_revision = "2"

log = logging.getLogger("bot.store.migrations")

Json = dict[str, Any]

BATCH = 1000
DOCUMENT_TABLES = (
    "character_states",
    "characters",
    "counters",
    "erasures",
    "gm_posts",
    "group_rolls",
    "hidden_attempts",
    "memberships",
    "messages",
    "namings",
    "party_sheets",
    "prompts",
    "records",
    "saved_checks",
    "seats",
    "settings",
    "tables",
    "tasks",
)
VERDICTS: dict[str, Json] = {
    "critical_success": {"word": "Critical success", "tone": "triumph", "summary": "passed"},
    "success": {"word": "Success", "tone": "good", "summary": "passed"},
    "failure": {"word": "Failure", "tone": "bad", "summary": "failed"},
    "critical_failure": {"word": "Critical failure", "tone": "disaster", "summary": "failed"},
}
WORDS_FOR_SYMBOLS = {"critical_success": "Critical pass", "success": "Pass"}


def upgrade() -> None:
    """Mend and index the rows, and then rename the column that holds them."""
    log.info("Looking for rows that an older version left")
    _update_each("tables", ['"pressure":', '"is_being_erased":'], _mend_table)
    _update_each("tasks", ['"anchor":'], _mend_task)
    _update_each("prompts", ['"form":', '"confirmed":'], _mend_prompt)
    _update_each("prompts", ['"answers":'], _index_prompt)
    _update_each("group_rolls", ['"veil":'], _mend_group_roll)
    _update_each("records", ['"veil":'], _mend_record)
    _update_each("saved_checks", ["<@"], _index_mentions)

    log.info("Giving each roll its verdict")
    _update_each("records", ['"outcome":', '"hand":'], _with_verdicts)

    log.info("Indexing the rolls by who may see them")
    op.drop_index("records_by_table_id_seq", "records")
    op.drop_index("records_by_user_id_table_id_seq", "records")
    op.add_column("records", sa.Column("audience", sa.Text, server_default="table"))
    _update_each("records", ['"hidden"', '"private"'], _index_audience)
    op.create_index("records_by_table_id", "records", ["table_id", "audience", "seq"])
    op.create_index("records_by_user_id", "records", ["user_id", "table_id", "audience", "seq"])

    log.info("Placing characters and counters in their campaigns")
    _place_in_campaigns()

    for name in DOCUMENT_TABLES:
        op.execute(f"ALTER TABLE {name} RENAME COLUMN body TO body_3")

    op.create_table(
        "unsent_copies",
        sa.Column("seq", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("id", sa.Text),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("server_id", sa.BigInteger),
        sa.Column("body_3", sa.Text, nullable=False),
    )
    op.create_index("unsent_copies_key", "unsent_copies", ["id"], unique=True)
    op.create_index("unsent_copies_by_user_id", "unsent_copies", ["user_id"])

    op.create_table(
        "channel_links",
        sa.Column("seq", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("server_id", sa.BigInteger),
        sa.Column("table_id", sa.BigInteger),
        sa.Column("body_3", sa.Text, nullable=False),
    )
    op.create_index("channel_links_key", "channel_links", ["channel_id"], unique=True)
    op.create_index("channel_links_by_server_id", "channel_links", ["server_id"])
    op.create_index("channel_links_by_table_id", "channel_links", ["table_id"])

    op.create_table(
        "fights",
        sa.Column("seq", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("table_id", sa.BigInteger),
        sa.Column("id", sa.Text),
        sa.Column("campaign_id", sa.BigInteger),
        sa.Column("body_3", sa.Text, nullable=False),
    )
    op.create_index("fights_key", "fights", ["table_id"], unique=True)
    op.create_index("fights_by_id", "fights", ["id"])
    op.create_index("fights_by_campaign_id", "fights", ["campaign_id"])


# Walking the rows


def _update_each(name: str, clues: list[str], new_columns: Callable[[Json], Json]) -> None:
    """Give new values to the rows whose JSON holds any of the clues. `body` is a document."""
    for rows in _batches_with(name, clues):
        changes: dict[str, list[Json]] = defaultdict(list)
        for row in rows:
            columns = {}
            with suppress(ValueError, LookupError, TypeError, AttributeError):  # it is damaged
                columns = new_columns(json.loads(row.body))
            if "body" in columns:
                columns["body"] = format_2._as_text(columns["body"])
            if columns:
                settings = ", ".join(f"{column} = :{column}" for column in columns)
                changes[settings].append(columns | {"seq": row.seq})
        for settings, values in changes.items():
            update = sa.text(f"UPDATE {name} SET {settings} WHERE seq = :seq")
            op.get_bind().execute(update, values)


def _batches_with(name: str, clues: list[str]) -> Iterator[Sequence[Any]]:
    table = sa.table(name, sa.column("seq", sa.BigInteger), sa.column("body", sa.Text))
    has_a_clue = sa.or_(*(table.c.body.contains(clue) for clue in clues))
    query = sa.select(table).where(has_a_clue).order_by(table.c.seq).limit(BATCH)
    after = 0
    while rows := op.get_bind().execute(query.where(table.c.seq > after)).all():
        yield rows
        after = rows[-1].seq


def _index_names(document: Json, users: set[int]) -> None:
    insert = sa.text(
        "INSERT INTO namings (user_id, table_id, document_id, body) "
        "VALUES (:user_id, :table_id, :document_id, :body) ON CONFLICT DO NOTHING"
    )
    for user in users:
        naming = {"user_id": user, "table_id": document["table_id"], "document_id": document["id"]}
        op.get_bind().execute(insert, naming | {"body": format_2._as_text(naming)})


# Rows in format 1


def _mend_table(table: Json) -> Json:
    """The stored erasure now says by itself that a table is being erased."""
    table.pop("is_being_erased", None)
    if "pressure" in table:
        table = format_2._table(table)
    return {"body": table, "server_id": table["server_id"]}


def _mend_task(task: Json) -> Json:
    return {"body": format_2._task(task), "user_id": task["actor"].get("user_id")}


def _mend_prompt(old: Json) -> Json:
    return {"body": format_2._prompt(old)}


def _index_prompt(prompt: Json) -> Json:
    """Some questions are the same in both formats, and lack only their index."""
    _index_names(prompt, set(format_2._users_in(prompt)))
    return {}


def _mend_group_roll(old: Json) -> Json:
    group = format_2._group_roll(old)
    _index_names(group, set(format_2._users_in(group)))
    return {"body": group}


def _mend_record(old: Json) -> Json:
    """Version 1 could no longer reach a character's state, so there is no history to follow."""
    record = format_2._record(old, format_2._History())
    _index_names(record, set(format_2._users_in(record)) - {record["actor"].get("user_id")})
    return {"body": record}


# Verdicts


def _with_verdicts(record: Json) -> Json:
    """Put a verdict in place of each outcome, and take the fields of a sum off symbols."""
    earlier = [revision.get("result") for revision in record.get("revisions", ())]
    for result in filter(None, [record["result"], *earlier]):
        for judged in (result, *result.get("repeats", ())):
            if outcome := judged.pop("outcome", None):
                judged["verdict"] = _verdict(outcome, of_symbols="hand" in result)
        if "hand" in result:
            result.pop("difficulty_parts", None)
            result.pop("mishap", None)
    return {"body": record}


def _verdict(outcome: str, *, of_symbols: bool) -> Json:
    verdict = VERDICTS[outcome] | {"outcome": outcome, "may_retry": outcome.endswith("failure")}
    if of_symbols and outcome in WORDS_FOR_SYMBOLS:
        verdict["word"] = WORDS_FOR_SYMBOLS[outcome]
    return verdict


# New indexes


def _index_mentions(saved: Json) -> Json:
    mentioned = map(int, re.findall("<@!?([0-9]{1,19})>", saved.get("who", "")))
    _index_names(saved, {user for user in mentioned if user < 2**63})
    return {}


def _index_audience(record: Json) -> Json:
    """Also take a forgotten user's id off a private roll that they had revealed."""
    visibility = record.get("visibility")
    if visibility == "private" and "user_id" not in record["actor"]:
        return {"body": record | {"trusted_gms": []}}
    if visibility not in ("hidden", "private") or "revealed_by" in record:
        return {}
    if visibility == "private":
        return {"audience": "roller"}
    return {"audience": "gms and roller" if record.get("told") else "gms"}


# Campaigns


def _place_in_campaigns() -> None:
    """Note where each character is played, and give NPCs' counters to where they were used.

    The counters of a made-up NPC that has a state at no table stay as they are.
    """
    op.add_column("counters", sa.Column("table_id", sa.BigInteger))
    op.add_column("character_states", sa.Column("presence", sa.Text, server_default="in play"))
    campaigns = _Campaigns()
    _update_each("tables", ["{"], campaigns.note_table)
    _update_each("seats", ["{"], campaigns.note_seat)
    _update_each("character_states", ["{"], campaigns.place_state)
    campaigns.finish()
    op.create_index("counters_by_table_id", "counters", ["table_id"])
    columns = ["table_id", "presence", "seq"]
    op.create_index("character_states_by_presence", "character_states", columns)


class _Campaigns:
    """What the rows read so far say of each campaign."""

    def __init__(self) -> None:
        self.tables: dict[int, Json] = {}
        self.seats: dict[tuple[int, int], Json] = {}
        self.played: dict[tuple[int, int], set[str]] = defaultdict(set)
        """Characters' keys, by table and user."""
        self.placed: set[tuple[int, str]] = set()
        """The server and key of each row of counters that a campaign has a copy of."""

    def note_table(self, table: Json) -> Json:
        self.tables[table["table_id"]] = table
        return {}

    def note_seat(self, seat: Json) -> Json:
        self.seats[seat["table_id"], seat["user_id"]] = seat
        return {}

    def place_state(self, state: Json) -> Json:
        actor, table = state["actor"], self.tables[state["table_id"]]
        if not actor.get("npc"):
            if state.get("latest_ids"):
                self.played[table["table_id"], actor["user_id"]].add(actor["key"])
            return {}
        where = {"server_id": table["server_id"], "key": actor["key"]}
        stored = _body("counters", "server_id = :server_id AND actor_key = :key", where)
        counters = json.loads(stored or "{}")
        if counters and not _body("characters", "server_id = :server_id AND key = :key", where):
            self._copy_counters(counters, self._head_of(table))
        has_counters = bool(counters.get("counters"))
        presence = "has counters" if has_counters else "gone"
        if state.get("effects") or state.get("help"):
            presence = "in play"
        return {"body": state | {"has_counters": has_counters}, "presence": presence}

    def finish(self) -> None:
        delete = sa.text("DELETE FROM counters WHERE server_id = :server_id AND actor_key = :key")
        for server_id, key in self.placed:
            op.get_bind().execute(delete, {"server_id": server_id, "key": key})
        brought: dict[tuple[int, int], set[str]] = defaultdict(set)
        for (table_id, user), keys in self.played.items():
            if keys and table_id in self.tables and self._is_seated(table_id, user):
                brought[self._head_of(self.tables[table_id]), user] |= keys
        for (table_id, user), keys in brought.items():
            columns = {"table_id": table_id, "user_id": user}
            seat = self.seats.get((table_id, user), columns) | {"brought": sorted(keys)}
            _put("seats", "table_id, user_id", columns, seat)

    def _is_seated(self, table_id: int, user: int) -> bool:
        in_channel = self.seats.get((self.tables[table_id].get("parent_id", 0), user), {})
        return bool((in_channel | self.seats.get((table_id, user), {})).get("seated"))

    def _head_of(self, table: Json) -> int:
        """Return the id of the table that heads a campaign, storing that table if it is not."""
        head_id: int = table["table_id"]
        if not table.get("gms"):
            head_id = table.get("parent_id", head_id)
        if head_id not in self.tables:
            head = self.tables[head_id] = {"table_id": head_id, "server_id": table["server_id"]}
            if not _body("tables", "table_id = :table_id", head):
                _put("tables", "table_id", head, head)
        return head_id

    def _copy_counters(self, counters: Json, head_id: int) -> None:
        columns = {
            "server_id": counters["server_id"],
            "actor_key": f"{head_id}:{counters['actor_key']}",
            "user_id": counters.get("user_id"),
            "table_id": head_id,
        }
        _put("counters", "server_id, actor_key", columns, counters | columns)
        self.placed.add((counters["server_id"], counters["actor_key"]))


def _body(name: str, condition: str, values: Json) -> str | None:
    query = sa.text(f"SELECT body FROM {name} WHERE {condition}")
    body: str | None = op.get_bind().scalar(query, values)
    return body


def _put(name: str, key: str, columns: Json, document: Json) -> None:
    row = columns | {"body": format_2._as_text(document)}
    statement = (
        f"INSERT INTO {name} ({', '.join(row)}) VALUES ({', '.join(f':{one}' for one in row)}) "
        f"ON CONFLICT ({key}) DO UPDATE SET body = :body"
    )
    op.get_bind().execute(sa.text(statement), row)
