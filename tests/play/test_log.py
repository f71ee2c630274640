"""The log, its export and statistics, voiding, free rolls and erasure."""

import csv
import io
import json
import zipfile
from datetime import datetime, timedelta

import pytest
import sqlalchemy as sa

from bot.play.export import export
from bot.play.turn import Caller, Turn
from bot.store.schema import metadata
from bot.store.tables import Table
from rules.errors import Refusal

CLIMB = {"skill": "Climb", "dv": "10"}
LOOK = {"skill": "Awareness", "dv": "10", "purpose": "the door"}


async def void_last(t, who=None):
    return await t.do(who or t.gm, "log void", entry=(await t.records(t.gm))[-1]["id"])


async def test_the_export_has_the_published_fields(t):
    await t.do(t.ann, "rise check", 7, **CLIMB, modifier="4", purpose="=1+1")
    await t.do(t.bo, "roll", 2, 3, dice="2d6 − 9 Fire")
    exported = json.loads(await (await t.do(t.ann, "log export")).file.read())
    check, free = exported.pop("records")
    assert exported == {"format": 1} and check.pop("id") != free["id"]
    assert datetime.fromisoformat(check.pop("at")).utcoffset() == timedelta()
    assert check == {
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
        return t.env.bot.database.read_now(lambda s: export(Turn(s, caller, None), "json", size))

    packed = zipfile.ZipFile(io.BytesIO(within(2000).data))
    assert json.loads(packed.read("log.json"))["records"] == await t.records()
    with pytest.raises(Refusal, match="Even zipped"):
        within(100)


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
    stats = (await t.do(t.bo, "log stats", who="Ann")).text
    assert "75.0% succeeded" in stats and "50.0% expected" in stats and "10 × 3" in stats
    assert "Too few" in stats and "Unusual" not in stats
    for _ in range(46):
        await t.do(t.ann, "rise check", 10, skill="Climb", dv="6")
    assert (await t.do(t.bo, "log stats")).text.count("Unusual") == 2


async def test_voiding_the_latest_roll_gives_back_what_it_used_and_locked(t):
    await t.seat()
    await t.do(t.bo, "rise help", 9, ally=t.ann, **LOOK)
    look = await t.do(t.ann, "rise check", 1, **LOOK, free_action=True)
    assert "Only the GM" in (await void_last(t, t.ann)).refusal
    assert "is back" in (await void_last(t)).text
    assert "Void (was: Failure)" in look.text and look.buttons == []
    assert "already void" in (await void_last(t)).refusal
    again = await t.do(t.ann, "rise check", 1, **LOOK, free_action=True)
    assert "+ 2 (help)" in again.text and "Attempt 1" in again.text
    assert [record["voided"] for record in await t.records()] == [False, True, False]


async def test_voiding_an_older_roll_only_marks_it(t):
    await t.do(t.ann, "rise check", 1, **LOOK)
    await t.do(t.ann, "rise check", 1, **CLIMB)
    [choice] = await t.suggest(t.gm, "log void", "entry", "door")
    tag = choice["name"].split()[-1]
    assert tag in (await t.do(t.gm, "log show")).text
    assert "is back" not in (await t.do(t.gm, "log void", entry=tag)).text
    assert (await t.do(t.ann, "rise check", **LOOK)).refusal


async def test_voiding_restores_style_and_stunts_and_withdraws_help(t):
    stunt = {"skill": "Perform", "stunt": "Jump", "stunt_modifier": "11"}
    await t.do(t.ann, "dino check", 20, skill="Climb", difficulty="10", style=True)
    await t.do(t.ann, "dino check", 10, **stunt)
    await void_last(t)
    await t.do(t.bo, "dino aid", 20, ally=t.ann, skill="Climb")
    await void_last(t)
    assert "Total 15" in (await t.do(t.ann, "dino check", 10, **stunt)).text


async def test_voiding_an_answer_reopens_its_call_or_party_check(t):
    call = await t.do(t.gm, "rise call", **CLIMB, who=t.ann.mention)
    await t.do(t.ann, "rise check", 1, skill="Climb")
    await void_last(t)
    assert "Ann · awaited" in call.text and "Roll" in call.buttons
    party = await t.do(t.gm, "mello party", symbols="sun", stat="Wits", who=t.ann.mention)
    await t.do(t.ann, "mello contribute", "sun", dice=1)
    await void_last(t)
    await t.do(t.ann, "mello contribute", "rot", dice=1)
    assert "Critical failure" in party.text


async def test_voiding_a_kept_total_cancels_it(t):
    kept = await t.do(t.ann, "rise opposed", 5, skill="Disguise", keep=True, purpose="hat")
    await void_last(t)
    assert "Cancelled" in kept.text and kept.buttons == []


@pytest.mark.storage
async def test_forgetting_a_user_leaves_no_name_or_id_in_the_store(t):
    await t.seat(ann="Rinalda: Climb 4, Awareness 9", bo="Kael")
    elsewhere = t.guild.create_text_channel("elsewhere")
    await t.do(t.ann, "rise check", 1, at=elsewhere, skill="Climb", character="Kael")
    await t.do(t.bo, "rise help", 9, ally=t.ann, **LOOK)
    await t.do(t.ann, "rise check", 1, **LOOK)
    await t.do(t.ann, "rise help", 9, ally=t.bo, **CLIMB)
    await t.do(t.gm, "rise hidden", 9, skill="Awareness", dv="5", who="Rinalda", reveal="psst")
    race = await t.do(t.ann, "rise opposed", 5, skill="Climb", who="Kael")
    await t.do(t.ann, "dino check", skill="Climb", take="20", mishap=1)
    await t.press(t.ann, await t.do(t.ann, "privacy forget"), "Forget me")

    with t.env.bot.database.engine.connect() as connection:
        stored = str(
            [connection.execute(sa.select(table)).all() for table in metadata.sorted_tables]
        )
    assert "Kael" in stored
    for trace in ("Rinalda", '"Ann"', str(t.ann.id), "psst"):
        assert trace not in stored
    assert [r["character"] for r in await t.records(t.bo)] == ["Kael", None, None, None]
    await t.fill(t.bo, race, "Roll", 1, modifier="0")
    assert "🏆 Someone" in race.text


async def test_an_older_voided_look_stays_locked_until_new_information(t):
    await t.do(t.ann, "rise check", 1, **LOOK)
    await t.do(t.ann, "rise check", 1, **CLIMB)
    await t.do(t.gm, "log void", entry=(await t.records())[0]["id"])
    refused = await t.do(t.ann, "rise check", **LOOK)
    allowed = await t.fill(t.ann, refused, "New information", reason="a torch")
    assert "Attempt 2" in (await t.press(t.ann, allowed, "Try again", 1)).text


async def test_voiding_does_not_reopen_a_task_that_the_gm_closed(t):
    await t.do(t.ann, "rise check", 1, **CLIMB, purpose="rope")
    await t.do(t.gm, "table task", task="rope", action="close")
    await void_last(t)
    assert "closed" in (await t.do(t.ann, "rise check", **CLIMB, purpose="rope")).refusal


async def test_the_log_follows_a_renamed_character(t):
    await t.seat(ann="Rina")
    await t.do(t.ann, "rise check", 1, **CLIMB)
    await t.do(t.ann, "sheet rename", name="Rina", new_name="Zed")
    assert "Climb" in (await t.do(t.bo, "log show", who="Zed")).text


async def test_a_forgotten_user_is_no_longer_awaited(t):
    call = await t.do(t.gm, "rise call", **CLIMB, who=f"{t.ann.mention} {t.bo.mention}")
    await t.press(t.ann, await t.do(t.ann, "privacy forget"), "Forget me")
    await t.do(t.bo, "rise check", 1, skill="Climb")
    assert "Complete" in call.text
