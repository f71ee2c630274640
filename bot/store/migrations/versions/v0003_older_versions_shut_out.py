"""Format 3: older versions are shut out, a roll keeps its verdict, and the log has a new index.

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
