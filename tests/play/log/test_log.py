"""The log, its export and statistics, voiding, free rolls and erasure."""

import csv
import io
import json
import zipfile
from datetime import datetime, timedelta

import pytest

from bot.play.core.context import Caller, Context
from bot.play.log.export import export
from bot.store.schema import metadata
from bot.store.tables import Table
from rules.errors import Refusal

CLIMB = {"skill": "Climb", "dv": "10"}


async def test_the_export_has_the_published_fields(t):
    await t.do(t.ann, "rise check", 7, **CLIMB, modifier="4", purpose="=1+1")
    await t.do(t.bo, "roll", 2, 3, dice="2d6 − 9 Fire")
    exported = json.loads(await (await t.do(t.ann, "log export")).file.read())
    check, free = exported.pop("records")
    assert exported == {"format": 1} and check.pop("id") != free["id"]
    assert datetime.fromisoformat(check.pop("at")).utcoffset() == timedelta()
    assert check == {
        "earlier": [],
        "game": "rise",
        "type": "check",
        "user_id": str(t.ann.id),
        "character": "Ann",
        "skill": "Climb",
        "purpose": "=1+1",
        "dice": [7],
        "total": 11,
        "difficulty": 10,
        "outcome": "success",
        "hidden": False,
        "voided": False,
    }
    assert (free["game"], free["type"], free["skill"], free["purpose"]) == (
        None,
        "roll",
        None,
        "Fire",
    )
    data = await (await t.do(t.ann, "log export", format="csv")).file.read()
    first, second = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert list(first) == list(free) and first["purpose"] == "'=1+1"
    assert (second["dice"], second["total"], second["hidden"]) == ("2 3", "-4", "false")


async def test_a_log_too_large_to_attach_is_zipped(t):
    t.any_dice()
    for _ in range(12):
        await t.do(t.ann, "rise check", **CLIMB)
    place = Table(table_id=t.channel.id, server_id=t.guild.id)
    caller = Caller(t.ann.id, "Ann", place, False, datetime.now())

    def within(size):
        return t.env.bot.database.read(lambda s: export(Context(s, caller, None), "json", size))

    packed = zipfile.ZipFile(io.BytesIO((await within(2000)).data))
    assert json.loads(packed.read("log.json"))["records"] == await t.records()
    with pytest.raises(Refusal, match="Even zipped"):
        await within(100)


async def test_the_log_is_paged_and_filtered(t):
    await t.seat(ann="Rina")
    for n in range(12):
        await t.do(t.ann, "rise check", 1, skill="Climb", purpose=f"step {n}.")
    await t.do(t.bo, "rise check", 1, skill="Swim")
    log = await t.do(t.cy, "log show", who="rina")
    assert log.private and "step 11." in log.text and "step 1." not in log.text
    await t.press(t.cy, log, "Older")
    assert "step 0." in log.text and "step 2." not in log.text and log.buttons == ["Newest"]
    for who in ("Bo", t.bo.mention):
        only = (await t.do(t.cy, "log show", who=who)).text
        assert "Swim" in only and "Climb" not in only


async def test_a_private_roll_is_its_rollers_alone(t):
    await t.seat()
    reply = await t.do(t.ann, "roll", 4, dice="d6", purpose="luck", private=True)
    assert reply.private and "Rolled 4" in reply.text
    assert len(await t.records(t.ann)) == 1 and await t.records(t.gm) == []


async def test_stats_compare_results_with_their_chances(t):
    for face in (10, 10, 10, 1):
        await t.do(t.ann, "rise check", face, skill="Climb", dv="6")
    await t.do(t.bo, "rise check", 1, **CLIMB)
    stats = await t.do(t.bo, "log stats", who="Ann")
    assert stats.message.content == "3 of 4 succeeded, 2.0 expected\nNothing unusual"
    assert "4 checks: ordinary. Fair dice stray this far 62.5% of the time" in stats.text
    assert "10 × 3" in stats.file.description
    for _ in range(46):
        await t.do(t.ann, "rise check", 10, skill="Climb", dv="6")
    assert "Unusual: the successes and the d10" in (await t.do(t.bo, "log stats")).text


async def test_the_log_follows_a_renamed_character(t):
    await t.seat(ann="Rina")
    await t.do(t.ann, "rise check", 1, **CLIMB)
    await t.do(t.ann, "sheet rename", name="Rina", new_name="Zed")
    assert "Climb" in (await t.do(t.bo, "log show", who="Zed")).text


async def test_lowering_a_limit_leaves_old_rolls_readable(t, monkeypatch):
    purpose = "the long way round by the cliff"
    old = await t.do(t.ann, "rise check", 1, **CLIMB, purpose=purpose)
    monkeypatch.setattr("rules.text.MAX_PURPOSE", 10)
    assert "at most 10" in (await t.do(t.ann, "rise check", **CLIMB, purpose=purpose)).refusal
    assert purpose in (await t.do(t.ann, "log show")).text
    assert "Attempt 2" in (await t.press(t.ann, old, "Try again", 1)).text


@pytest.mark.parametrize("whose", [None, "Ann"])
async def test_a_players_page_reads_no_roll_that_is_hidden_from_them(t, whose):
    """A row that was read would be an error, since these are damaged."""
    await t.seat(ann="Rina: Awareness 0", bo="Kael: Awareness 0")
    await t.do(t.ann, "roll", 3, dice="d6 earliest")
    look = {"skill": "Awareness", "dv": "5", "reveal": "A draught"}
    await t.do(t.gm, "rise hidden", 9, 1, **look)
    await t.do(t.gm, "rise hidden", 1, 9, **look)
    await t.do(t.bo, "roll", 3, dice="d6", private=True)
    await t.do(t.ann, "roll", 3, dice="d6 last", private=True)
    records = metadata.tables["records"]
    with t.env.bot.database.engine.begin() as connection:
        connection.execute(records.update().where(records.c.seq.in_([3, 4, 5, 6])).values(body=""))
    page = (await t.do(t.ann, "log show", **({"who": whose} if whose else {}))).text
    assert page.index("last") < page.index("A draught") < page.index("earliest")
