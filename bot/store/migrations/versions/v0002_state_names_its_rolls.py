"""Format 2: state names the rolls that made it, and a roll keeps its revisions.

Format 1 kept a snapshot in each record of what the roll replaced. Here each table's log is read
from its start, to learn which roll granted, spent or used each thing that a character carries.

It works on plain JSON, a batch at a time, and imports no document: those will go on changing.
"""

import json
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.store.ids import digest
from rules.text import key

revision = "2"
down_revision = "1"

log = logging.getLogger("bot.store.migrations")

Json = dict[str, Any]

BATCH = 1000
MOST_REPORTS = 20
FEWEST_ROLLS_BETWEEN_REPORTS = 5_000
SPENT_STYLES_KEPT = 25
STYLE = {
    "name": "Done With Style",
    "value": 2,
    "on": ["interaction"],
    "scope": "interaction checks",
    "until": "next roll",
    "counts_when_hidden": False,
}


def upgrade() -> None:
    """Rewrite every document whose shape has changed."""
    _rename_table("standings", "character_states", key=["table_id", "actor_key"])
    op.drop_index("glances_by_table_id_scene", "glances")
    _rename_table("glances", "hidden_attempts", key=["id"])
    op.create_index("hidden_attempts_by_table_id_scene", "hidden_attempts", ["table_id", "scene"])

    _rewrite("tables", _table)
    _rewrite("tasks", _task)
    _rewrite("prompts", _prompt)
    _rewrite("group_rolls", _group_roll)
    _rewrite_logs_and_states()
    _index_for_erasing()
    _add_new_kinds_of_state()


def _add_new_kinds_of_state() -> None:
    columns = {"server_id": sa.BigInteger, "actor_key": sa.Text, "user_id": sa.BigInteger}
    _create_table("counters", columns, key_length=2)
    op.create_index("counters_by_user_id", "counters", ["user_id"])

    columns = {"id": sa.Text, "user_id": sa.BigInteger, "table_id": sa.BigInteger}
    _create_table("saved_checks", columns, key_length=1)
    op.create_index("saved_checks_by_user_id_table_id", "saved_checks", ["user_id", "table_id"])
    op.create_index("saved_checks_by_table_id", "saved_checks", ["table_id"])

    _create_table("party_sheets", {"id": sa.Text, "table_id": sa.BigInteger}, key_length=1)
    op.create_index("party_sheets_by_table_id", "party_sheets", ["table_id"])


def _rename_table(old: str, new: str, key: list[str]) -> None:
    op.drop_index(f"{old}_key", old)
    op.rename_table(old, new)
    op.create_index(f"{new}_key", new, key, unique=True)


# Finding a user's or a server's rows without reading them all


def _index_for_erasing() -> None:
    _add_column("tables", "server_id", lambda body: body["server_id"])
    _add_column("character_states", "user_id", lambda body: body["actor"].get("user_id"))
    _add_column("tasks", "user_id", lambda body: body["actor"].get("user_id"))
    op.create_index("tables_by_server_id", "tables", ["server_id"])
    op.create_index("seats_by_user_id", "seats", ["user_id"])
    op.create_index("character_states_by_user_id", "character_states", ["user_id"])
    op.create_index("tasks_by_user_id_table_id", "tasks", ["user_id", "table_id"])

    _create_table("erasures", {"of": sa.Text, "subject_id": sa.BigInteger}, key_length=2)
    _create_table("memberships", {"server_id": sa.BigInteger, "is_removed": sa.Boolean}, 1)
    op.create_index("memberships_by_is_removed", "memberships", ["is_removed"])
    columns = {"user_id": sa.BigInteger, "table_id": sa.BigInteger, "document_id": sa.Text}
    namings = _create_table("namings", columns, key_length=3)
    op.create_index("namings_by_table_id", "namings", ["table_id"])
    for name in ("records", "group_rolls", "prompts"):
        _fill_namings(namings, name)


def _add_column(name: str, column: str, value_in: Callable[[Json], object]) -> None:
    """Add a column, and fill it from each row's JSON."""
    op.add_column(name, sa.Column(column, sa.BigInteger))
    update = sa.text(f"UPDATE {name} SET {column} = :value WHERE seq = :seq")
    for rows in _batches(name):
        changes = [{"seq": seq, "value": value_in(body)} for seq, body in rows]
        op.get_bind().execute(update, changes)


def _create_table(name: str, columns: Mapping[str, Any], key_length: int) -> sa.Table:
    table = op.create_table(
        name,
        sa.Column("seq", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        *(sa.Column(column, kind) for column, kind in columns.items()),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_index(f"{name}_key", name, list(columns)[:key_length], unique=True)
    return table


def _fill_namings(namings: sa.Table, name: str) -> None:
    log.info("Indexing the %s", name.replace("_", " "))
    for rows in _batches(name):
        found = []
        for _, body in rows:
            users = set(_users_in(body))
            if name == "records":  # these have a column for their own user
                users.discard(body["actor"].get("user_id"))
            for user in users:
                naming = {"user_id": user, "table_id": body["table_id"], "document_id": body["id"]}
                found.append(naming | {"body": _as_text(naming)})
        if found:
            op.get_bind().execute(namings.insert(), found)


def _users_in(document: Json) -> Iterator[int]:
    people = [document, *(document.get(name) for name in ("rolled_by", "ally", "starter"))]
    for part in (*document.get("entrants", ()), *document.get("answers", ())):
        people += [part.get("actor"), part.get("ally")]
    for person in people:
        if person and "user_id" in person:
            yield person["user_id"]


# Walking the rows


def _rewrite(name: str, convert: Callable[[Json], Json], table_id: int | None = None) -> None:
    """Replace the body of each row, or of each row of one table's, oldest first."""
    update = sa.text(f"UPDATE {name} SET body = :body WHERE seq = :seq")
    for rows in _batches(name, table_id):
        changes = [{"seq": seq, "body": _as_text(convert(body))} for seq, body in rows]
        op.get_bind().execute(update, changes)


def _batches(name: str, table_id: int | None = None) -> Iterator[list[tuple[int, Json]]]:
    """Yield each row's number and document, oldest first, a batch at a time."""
    only = "" if table_id is None else "AND table_id = :table_id"
    select = sa.text(
        f"SELECT seq, body FROM {name} WHERE seq > :after {only} ORDER BY seq LIMIT {BATCH}"
    )
    after = 0
    while rows := op.get_bind().execute(select, {"after": after, "table_id": table_id}).all():
        yield [(seq, json.loads(body)) for seq, body in rows]
        after = rows[-1].seq


def _as_text(document: Json) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _table_ids() -> Iterator[int]:
    """Each table that has a log or a character's state, without holding them all."""
    following = sa.text(
        "SELECT min(id) FROM ("
        "SELECT min(table_id) AS id FROM records WHERE table_id > :after UNION ALL "
        "SELECT min(table_id) AS id FROM character_states WHERE table_id > :after) AS candidates"
    )
    table_id = -1
    while (table_id := op.get_bind().scalar(following, {"after": table_id})) is not None:
        yield table_id


def _rewrite_logs_and_states() -> None:
    total = op.get_bind().scalar(sa.text("SELECT count(*) FROM records"))
    between_reports = max(total // MOST_REPORTS, FEWEST_ROLLS_BETWEEN_REPORTS)
    done = 0
    histories: dict[str, _History] = defaultdict(_History)
    latest_game: Json = {}

    def convert_record(old: Json) -> Json:
        nonlocal done
        done += 1
        if done % between_reports == 0 or done == total:
            log.info("Upgraded %s of %s rolls", f"{done:,}", f"{total:,}")
        new = _record(old, histories[old["actor"]["key"]])
        if "check" in new and old["veil"] != "hidden":
            latest_game["latest_game"] = _game_of(old["check"])
        return new

    def convert_state(old: Json) -> Json:
        return _character_state(old, histories[old["actor"]["key"]])

    for table_id in _table_ids():
        _rewrite("records", convert_record, table_id)
        _rewrite("character_states", convert_state, table_id)
        _rewrite("tables", lambda table: table | latest_game, table_id)
        histories.clear()
        latest_game.clear()


def _game_of(old_check: Json) -> str:
    return "mello" if old_check["form"] == "peril" else str(old_check["form"])


# What a character's rolls say of their state


@dataclass
class _History:
    """What has been learned from one character's rolls at one table, so far."""

    latest_ids: list[str] = field(default_factory=list)
    """Format 1 forgot these at each new scene."""
    latest_by_skill: dict[str, str] = field(default_factory=dict)
    styles: list[Json] = field(default_factory=list)
    contest_won_with_style: str | None = None
    """Its bonus came when the contest was settled, which may have been several rolls later."""
    game: str = ""
    scene: int = 0
    users: dict[str, list[str]] = field(default_factory=dict)
    """The ids of this scene's rolls that used each counted thing, by its name."""

    def add(self, record: Json, *, style_was_waiting: bool) -> None:
        """Take in the next roll that the table saw."""
        check = record["check"]
        self.latest_by_skill[key(check["skill"])] = record["id"]
        self.game = _game_of(check)
        if record["scene"] != self.scene:
            self.scene = record["scene"]
            self.users = {}
        if record["voided"]:
            return
        self.latest_ids = record["together"] or [record["id"]]
        if check.get("stunt"):
            self._note_use(f"stunt:{key(check['stunt']['skill'])}", record)
        if check.get("free_action"):
            purpose = digest(key(check.get("purpose") or check["skill"]))
            self._note_use(f"free action:{purpose}", record)
        self.agree_that(style_is_waiting=style_was_waiting)
        if check.get("stylish"):
            for style in self._waiting_styles():
                style["spent_by"] = record["id"]
        if check.get("style") and record["result"].get("outcome") == "success":
            if check["role"] == "opposed":
                self.contest_won_with_style = record["id"]
            else:
                self._add_style()["granted_by"] = record["id"]

    def agree_that(self, *, style_is_waiting: bool) -> None:
        """Take format 1's own word on whether a style bonus waits at this point."""
        if not style_is_waiting:
            self.styles = [style for style in self.styles if "spent_by" in style]
        elif not self._waiting_styles():
            self._add_style()["granted_by"] = self.contest_won_with_style
            self.contest_won_with_style = None

    def uses(self, name: str, count: int, until: str, scene: int) -> list[Json]:
        """Return `count` uses of something, each with its roll where that is known."""
        known = self.users.get(name, [])[-count:] if scene == self.scene else []
        record_ids = [None] * (count - len(known)) + known
        return [{"name": name, "until": until, "record_id": one} for one in record_ids]

    def _note_use(self, name: str, record: Json) -> None:
        self.users.setdefault(name, []).append(record["id"])

    def _waiting_styles(self) -> list[Json]:
        return [style for style in self.styles if "spent_by" not in style]

    def _add_style(self) -> Json:
        self.styles = [*self.styles[-SPENT_STYLES_KEPT:], dict(STYLE)]
        return self.styles[-1]


# Each kind of document


def _renamed(old: Json, **new_names: str) -> Json:
    return {new_names.get(name, name): value for name, value in old.items()}


def _table(old: Json) -> Json:
    if "wide_interaction" in old:
        old["house_rules"] = {"wide_interaction": old.pop("wide_interaction")}
    if old.pop("pressure"):
        old["scene_switches"] = ["pressure"]
    return old


def _task(old: Json) -> Json:
    if "asked" in old:
        old["pleas"] = [old.pop("asked")]
    return _renamed(old, anchor="root_id", last="last_attempt_id")


def _group_roll(old: Json) -> Json:
    new = _renamed(old, veil="visibility", keepers="trusted_gms")
    return new | {"check": _check(old["check"])}


def _check(old: Json) -> Json:
    new = _renamed(old, form="stored_as", warned="accepts_mishap")
    source = new.pop("source")
    if new.get("explode") == 0:  # which meant that none was typed
        del new["explode"]
    if "modifier" in new:
        new["modifier"] = _modifier(new["modifier"], source)
    if new.pop("stylish", False):
        new["effects"] = [STYLE]
    return new


def _modifier(value: int, source: str) -> Json:
    if source.endswith(", sheet"):
        return {"value": value, "source": "sheet", "entry": source.removesuffix(", sheet")}
    return {"value": value, "source": "unknown" if source == "no number" else source}


def _record(old: Json, history: _History) -> Json:
    new = _renamed(
        old,
        veil="visibility",
        keepers="trusted_gms",
        anchor="task_root_id",
        together="together_ids",
    )
    before = new.pop("before")
    corrected_from = new.pop("corrected_from")
    if "check" not in old:
        return new

    check = new["check"] = _check(old["check"])
    new["revisions"] = [
        {"amendment": "correct", "check": check | {"modifier": {"value": value}}}
        for value in corrected_from
    ]
    new["helps"] = [_used_help(used) for used in old["helps"]]
    for part in new["result"]["parts"]:
        if part["source"] == "no number":
            part.update(source="no modifier known", is_guess=True)
    if old["veil"] == "hidden":
        return new

    new["is_observer"] = _is_observer(old)
    new["previous_ids"] = before["latest"] or history.latest_ids
    new["previous_with_skill_id"] = history.latest_by_skill.get(key(check["skill"]))
    if "task" in before:
        new["previous_attempt_id"] = before["task"]["last"]
        new["ruling_used"] = before["task"].get("ruling")
    history.add(old, style_was_waiting=bool(before["marks"]["waiting"]))
    return new


def _is_observer(old: Json) -> bool:
    """In a contest nobody has a difficulty, so an opposed roll with one met a kept total."""
    return old["check"]["role"] == "opposed" and "difficulty" in old["result"]


def _waiting_help(old: Json) -> Json:
    target = {
        "skill": old.get("skill"),
        "purpose": old.get("purpose"),
        "task_root_id": old.get("anchor"),
    }
    return {"record_id": old["record_id"], "target": target}


def _used_help(old: Json) -> Json:
    return {"help": _waiting_help(old), "worth": old["worth"], "over_limit": old["over_limit"]}


def _character_state(old: Json, history: _History) -> Json:
    uses = []
    for name, count in old["marks"]["uses"].items():
        uses += history.uses(name, count, "scene", old["scene"])
    for purpose in old["free_actions"]:
        uses += history.uses(f"free action:{purpose}", 1, "this round", old["scene"])
    history.agree_that(style_is_waiting=bool(old["marks"]["waiting"]))
    latest_by_skill = {}
    for skill in old["skills"]:
        if skill in history.latest_by_skill:
            latest_by_skill[skill] = history.latest_by_skill[skill]
    return {
        "table_id": old["table_id"],
        "actor": old["actor"],
        "game": history.game,
        "scene": old["scene"],
        "round": old["round"],
        "latest_ids": old["latest"] or history.latest_ids,
        "latest_by_skill": latest_by_skill,
        "effects": history.styles,
        "uses": uses,
        "help": [_waiting_help(waiting) for waiting in old["help"]],
    }


def _prompt(old: Json) -> Json:
    return old | {"answers": [_pending(answer) for answer in old["answers"]]}


def _pending(old: Json) -> Json:
    for name in ("check", "second"):
        if name in old:
            old[name] = _check(old[name])
    if old["kind"] == "roll":
        old["kind"] = "entry" if "group_id" in old else "check"
    elif old["kind"] == "help":
        old["target"] = {
            "skill": old.pop("for_skill", None),
            "purpose": old.pop("for_purpose", None),
        }
    elif old["kind"] == "scene":
        del old["confirmed"]
    return old
