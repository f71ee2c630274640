"""Format 4: a character has one home, counters have one history, and a question holds its action.

A row that is damaged is left as it is.
"""

import json
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.store.migrations.versions import v0003_older_versions_shut_out as format_3
from rules.text import digest

revision = "4"
down_revision = "3"

log = logging.getLogger("bot.store.migrations")

Json = dict[str, Any]

DOCUMENT_TABLES = (*format_3.DOCUMENT_TABLES, "channel_links", "fights", "unsent_copies")
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)
GAMES = ("rise", "dino", "mello")
NEVER_ROLLED = 0
HAS_HAD_A_TURN = ("record_id", "excused", "passed_over")
DISABLED = {
    "name": "Disabled",
    "value": -2,
    "scope": "every roll",
    "until": "removed",
    "is_wound": True,
}
TALLIES = {
    *("vital wounds", "hurt", "bruised", "wounded", "dazed"),
    *("disabled", "staggered", "dying", "unconscious", "dead"),
}


def upgrade() -> None:
    """Rewrite the rows, under the name for their documents that format 3's helpers know."""
    for name in DOCUMENT_TABLES:
        op.execute(f"ALTER TABLE {name} RENAME COLUMN body_3 TO body")

    log.info("Giving each character its home")
    campaigns = _Campaigns()
    op.add_column("characters", sa.Column("npc", sa.Boolean, server_default=sa.false()))
    op.add_column("characters", sa.Column("campaign_id", sa.BigInteger))
    format_3._update_each("characters", ["{"], campaigns.with_home)
    op.create_index("characters_by_campaign_id", "characters", ["campaign_id"])
    format_3._update_each("seats", ['"brought":'], _without_brought)

    log.info("Giving counters one history, and each copy's to its fight")
    format_3._update_each("counters", ['"history":', '"charges":'], _with_one_history)
    campaigns.place_counters()
    format_3._update_each("fights", ["{"], campaigns.converted_fight)

    format_3._update_each("records", ['"is_disabled":'], _with_disabled_as_an_effect)
    _convert_questions(campaigns)
    for name in DOCUMENT_TABLES:
        name = "questions" if name == "prompts" else name
        op.execute(f"ALTER TABLE {name} RENAME COLUMN body TO body_4")

    op.create_table(
        "games",
        sa.Column("seq", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("server_id", sa.BigInteger),
        sa.Column("key", sa.Text),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("is_removed", sa.Boolean),
        sa.Column("body_4", sa.Text, nullable=False),
    )
    op.create_index("games_key", "games", ["server_id", "key"], unique=True)
    op.create_index("games_by_user_id", "games", ["user_id"])
    op.create_table(
        "story_posts",
        sa.Column("seq", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("id", sa.Text),
        sa.Column("table_id", sa.BigInteger),
        sa.Column("body_4", sa.Text, nullable=False),
    )
    op.create_index("story_posts_key", "story_posts", ["id"], unique=True)
    op.create_index("story_posts_by_table_id", "story_posts", ["table_id"])


def _documents(name: str, clue: str = "{") -> Iterator[Json]:
    for rows in format_3._batches_with(name, [clue]):
        for row in rows:
            with suppress(ValueError):
                yield json.loads(row.body)


def _sql(statement: str, **values: object) -> Any:
    return op.get_bind().execute(sa.text(statement), values)


def _without_brought(seat: Json) -> Json:
    seat.pop("brought", None)
    return {"body": seat}


def _with_disabled_as_an_effect(record: Json) -> Json:
    for holder in (record, *record.get("revisions", ())):
        check = holder["check"]
        if check.pop("is_disabled", False):
            check["effects"] = [*check.get("effects", ()), DISABLED]
    return {"body": record}


class _Campaigns:
    """Which campaign each table is in, and where each character has been played."""

    def __init__(self) -> None:
        self.tables: dict[int, Json] = {}
        self.seats: list[Json] = []
        self.fights: dict[int, Json] = {}
        self.played: dict[tuple[int, str], dict[int, int]] = defaultdict(dict)
        """By a character's server and key: each campaign, and the number of its last roll there."""
        self.brought: set[tuple[int, str]] = set()
        for name, note in (
            ("tables", self._note_table),
            ("seats", self._note_seat),
            ("fights", self._note_fight),
            ("character_states", self._note_state),
        ):
            for document in _documents(name):
                with suppress(*DAMAGE):
                    note(document)
        # An NPC's hidden check leaves no state.
        for rows in format_3._batches_with("records", ['"npc":true']):
            for row in rows:
                with suppress(*DAMAGE):
                    record = json.loads(row.body)
                    self._note_play(record["table_id"], record["actor"]["key"], row.seq)

    def head_of(self, table_id: int) -> int:
        table = self.tables[table_id]
        head_id: int = table_id if table.get("gms") else table.get("parent_id", table_id)
        return head_id

    def gms_of(self, campaign_id: int) -> list[int]:
        return self.tables.get(campaign_id, {}).get("gms") or []

    def chosen_by(self, user: int, table: Json) -> Json:
        chosen: Json = {}
        for table_id in (table.get("parent_id"), table["table_id"]):
            for seat in self.seats:
                if (seat["table_id"], seat["user_id"]) == (table_id, user):
                    chosen |= seat.get("active", {})
        return chosen

    def _note_table(self, table: Json) -> None:
        self.tables[table["table_id"]] = table

    def _note_seat(self, seat: Json) -> None:
        for key in seat.get("brought", ()):
            self._note_play(seat["table_id"], key, NEVER_ROLLED)
            self.brought.add((seat["table_id"], key))
        self.seats.append(seat)

    def _note_fight(self, fight: Json) -> None:
        self.fights[fight["table_id"]] = fight
        for fighter in fight.get("fighters", ()):
            self._note_play(fight["table_id"], fighter["actor"]["key"], NEVER_ROLLED)
            self.brought.add((self.head_of(fight["table_id"]), fighter["actor"]["key"]))

    def _note_state(self, state: Json) -> None:
        for record_id in list(state.get("latest_by_skill", {}).values())[-1:]:
            number = _sql("SELECT seq FROM records WHERE id = :id", id=record_id).scalar()
            self._note_play(state["table_id"], state["actor"]["key"], number or NEVER_ROLLED)

    def _note_play(self, table_id: int, key: str, number: int) -> None:
        played, head_id = (
            self.played[self.tables[table_id]["server_id"], key],
            self.head_of(table_id),
        )
        played[head_id] = max(played.get(head_id, NEVER_ROLLED), number)

    def with_home(self, character: Json) -> Json:
        """Give a character the campaign where it last rolled under a GM, among its owner's own."""
        is_npc = bool(character.get("npc"))
        candidates = []
        for head_id, number in self.played[character["server_id"], character["key"]].items():
            gms = self.gms_of(head_id)
            was_brought = (head_id, character["key"]) in self.brought
            if gms and (character["user_id"] in gms if is_npc else was_brought):
                candidates.append((number, head_id))
        if not candidates:
            return {"npc": is_npc}
        _, home = max(candidates)
        return {"npc": is_npc, "campaign_id": home, "body": character | {"campaign_id": home}}

    def converted_fight(self, fight: Json) -> Json:
        """Keep who has attacked, and leave a fight with no GM out of any campaign."""
        fight["attacks"] = {key: key for key in fight.pop("have_attacked", ())}
        fight.pop("campaign_id")
        head_id = self.head_of(fight["table_id"]) if fight["table_id"] in self.tables else 0
        if not self.gms_of(head_id):
            return {"campaign_id": None, "body": fight}
        return {"campaign_id": head_id, "body": fight | {"campaign_id": head_id}}

    def place_counters(self) -> None:
        """Move each fighting copy's counters to its fight, and place those that have no place."""
        for fight in self.fights.values():
            with suppress(*DAMAGE):
                self._move_copies_counters(fight)
        unplaced = _sql(
            "SELECT body FROM counters WHERE table_id IS NULL AND NOT EXISTS (SELECT 1 FROM "
            "characters WHERE characters.server_id = counters.server_id AND key = actor_key)"
        )
        for body in unplaced.scalars().all():
            with suppress(*DAMAGE):
                self._place_made_up_npcs(json.loads(body))

    def _move_copies_counters(self, fight: Json) -> None:
        server_id = self.tables[fight["table_id"]]["server_id"]
        for actor in (fighter["actor"] for fighter in fight.get("fighters", ())):
            old_key = f"{fight['campaign_id']}:{actor['key']}"
            where = {"server_id": server_id, "key": old_key}
            body = format_3._body("counters", "server_id = :server_id AND actor_key = :key", where)
            if body and actor.get("copy_of"):
                _move(json.loads(body), {f"{fight['id']}:{actor['key']}": fight["table_id"]})

    def _place_made_up_npcs(self, counters: Json) -> None:
        """Give counters that format 2 tied to no campaign to each campaign of their maker's."""
        server_id, user, key = counters["server_id"], counters["user_id"], counters["actor_key"]
        setting = "SELECT 1 FROM settings WHERE owner_id = :server_id AND body LIKE :key"
        has_no_sheet = _sql(setting, server_id=server_id, key=f'%"{key}"%').first()
        if has_no_sheet or key in (digest(game, user) for game in GAMES):
            return  # they are a player's own
        theirs = {seat["table_id"] for seat in self.seats if seat["user_id"] == user}
        in_server = [one for one in self.tables if self.tables[one].get("server_id") == server_id]
        table_ids = [one for one in in_server if one in theirs] or in_server
        heads = {self.head_of(table_id) for table_id in table_ids} & self.tables.keys()
        _move(counters, {f"{head_id}:{key}": head_id for head_id in heads})


def _move(counters: Json, tables_by_key: dict[str, int]) -> None:
    """Store counters under each of these keys that has none, in place of their old row."""
    where = "server_id = :server_id AND actor_key = :key"
    for key, table_id in tables_by_key.items():
        if not format_3._body("counters", where, {"server_id": counters["server_id"], "key": key}):
            columns = {name: counters.get(name) for name in ("server_id", "user_id")}
            columns |= {"actor_key": key, "table_id": table_id}
            format_3._put("counters", "server_id, actor_key", columns, counters | columns)
            old = {"server_id": counters["server_id"], "key": counters["actor_key"]}
            _sql(f"DELETE FROM counters WHERE {where}", **old)


def _with_one_history(stored: Json) -> Json:
    """Make each charge an event, and give each event all the counters as they stood before it."""
    counters = {counter["name"].casefold(): counter for counter in stored.get("counters", ())}
    charges: list[Json] = []
    for charge in reversed(stored.pop("charges", ())):
        if counter := counters.get(charge["counter"].casefold()):
            counters[counter["name"].casefold()] = counter | {
                "value": counter["value"] - charge["change"]
            }
            change = {"counter": charge["counter"], "amount": charge["change"]}
            event = {"record_id": charge["record_id"], "change": change}
            charges.insert(0, event | {"before": list(counters.values())})
    harms = stored.get("history", [])
    health = {name.casefold() for event in harms for name in event["before"]} | TALLIES
    others = [counter for name, counter in counters.items() if name not in health]
    for event in harms:
        event.pop("remarks", None)
        event["before"] = others + [
            counters.get(name.casefold(), {"name": name}) | {"value": value}
            for name, value in event["before"].items()
        ]
    return {"body": stored | {"history": harms + charges}}


def _convert_questions(campaigns: _Campaigns) -> None:
    """Keep each question whose answers are whole commands. The others did not store theirs."""
    op.create_table(
        "questions",
        sa.Column("seq", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("id", sa.Text),
        sa.Column("table_id", sa.BigInteger),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_index("questions_key", "questions", ["id"], unique=True)
    op.create_index("questions_by_table_id", "questions", ["table_id"])
    op.create_index("questions_by_user_id", "questions", ["user_id"])
    for prompt in _documents("prompts", '"command"'):
        with suppress(*DAMAGE):
            columns = {name: prompt[name] for name in ("id", "table_id", "user_id")}
            format_3._put("questions", "id", columns, _question(prompt, campaigns))
    op.drop_table("prompts")


def _question(prompt: Json, campaigns: _Campaigns) -> Json:
    user, table = prompt["user_id"], campaigns.tables[prompt["table_id"]]
    answers = []
    for answer in (one for one in prompt["answers"] if one["kind"] == "command"):
        action = {"command": answer["command"], "options": answer["options"]}
        answers.append(
            {"action": action | {"answers": dict.fromkeys(answer.get("confirmed", ()), "")}}
        )
    fight = campaigns.fights.get(table["table_id"], {})
    open_roll_ids = []
    for home_id in dict.fromkeys((table["table_id"], campaigns.head_of(table["table_id"]))):
        query = "SELECT body FROM group_rolls WHERE home_id = :id AND status = 'open' ORDER BY seq"
        groups = map(json.loads, _sql(query, id=home_id).scalars().all())
        open_roll_ids += [group["id"] for group in groups if _is_open_to(user, group)]
    return {
        "id": prompt["id"],
        "table_id": table["table_id"],
        "asker": {"user_id": user},
        "asked_of": [user],
        "answers": answers,
        "circumstances": {
            "scene": table.get("scene", 1),
            "fight_id": None if fight.get("is_over") else fight.get("id"),
            "open_roll_ids": open_roll_ids,
            "gms": campaigns.gms_of(campaigns.head_of(table["table_id"])),
            "playing": campaigns.chosen_by(user, table),
        },
    }


def _is_open_to(user: int, group: Json) -> bool:
    waiting = [one for one in group.get("entrants", ()) if one.keys().isdisjoint(HAS_HAD_A_TURN)]
    waits_for_them = any(one["actor"].get("user_id") == user for one in waiting)
    return group.get("visibility") != "hidden" and (waits_for_them or not group.get("invited_only"))
