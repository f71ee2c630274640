"""Those who take a seat, or delete a character, while a call is open."""

import pytest

from tests.support.table import text_of


@pytest.fixture(autouse=True)
async def party(t):
    await t.seat(ann="Rina: Climb +4", bo="Kael: Climb +1")


async def call_for(t, who, **options):
    return await t.do(t.gm, "rise call", skill="Climb", dv="10", who=who, **options)


async def seat_cy(t):
    return await t.do(t.cy, "sheet set", game="rise", name="Sable", values="Climb +2")


@pytest.mark.storage
async def test_a_call_for_everyone_waits_for_a_newcomer(t):
    call = await call_for(t, "everyone")
    await t.press(t.ann, call, "Roll", 5)
    await t.restart()
    assert "/table join" in (await t.press(t.cy, call, "Roll")).refusal
    assert "you need to roll for it too" in (await seat_cy(t)).text
    assert "1 of 3 rolled" in call.text and "Sable" in call.text
    await t.press(t.bo, call, "Roll", 5)
    assert "2 of 3 rolled" in call.text
    await t.do(t.cy, "rise check", 5, skill="Climb")
    assert "Complete" in call.text


async def test_a_newcomer_gets_the_number_for_everyone(t):
    call = await call_for(t, "everyone +7")
    await t.do(t.cy, "table join")
    assert "12" in (await t.press(t.cy, call, "Roll", 5)).text


async def test_a_call_that_names_people_or_has_ended_asks_no_newcomer(t):
    named = await call_for(t, "Rina, Kael")
    ended = await call_for(t, "all")
    await t.press(t.ann, ended, "Roll", 9)
    await t.press(t.bo, ended, "Roll", 9)
    assert "waits for you" not in (await seat_cy(t)).text
    assert "was not asked" in (await t.press(t.cy, named, "Roll")).refusal
    assert "Sable" not in ended.text


async def test_a_gm_who_sits_down_is_not_asked(t):
    call = await call_for(t, "everyone")
    await t.do(t.gm, "table join")
    assert "0 of 2 rolled" in call.text


async def test_leaving_and_coming_back_buys_no_second_roll(t):
    call = await call_for(t, "everyone")
    await t.press(t.ann, call, "Roll", 5)
    await t.do(t.ann, "table leave")
    await t.do(t.ann, "table join")
    assert "already rolled" in (await t.press(t.ann, call, "Roll")).refusal


async def test_a_seat_in_the_channel_counts_in_its_thread(t):
    call = await call_for(t, "everyone", at=await t.thread())
    assert "Climb call" not in (await seat_cy(t)).text
    assert "0 of 3 rolled" in call.text
    assert "Sable" in (await t.press(t.cy, call, "Roll", 5)).text


async def test_a_deleted_character_answers_no_call(t):
    call = await call_for(t, "Rina +3, Kael")
    await t.do(t.ann, "sheet delete", name="Rina")
    for label in ("Roll", "Adjust & roll"):
        assert "Rina has been deleted" in (await t.press(t.ann, call, label)).refusal
    assert "Roll" in call.buttons
    asked = await t.press(t.gm, call, "Close")
    await t.press(t.gm, asked, "Roll for them", 5)
    assert "I left out Rina" in text_of(asked.message)


async def test_a_players_next_character_answers_for_everyone(t):
    call = await call_for(t, "everyone")
    await t.do(t.ann, "sheet delete", name="Rina")
    await t.do(t.ann, "sheet set", game="rise", name="Vex", values="Climb +2")
    rolled = await t.press(t.gm, await t.press(t.gm, call, "Close"), "Roll for them", 5, 5)
    assert "Vex" in rolled.text and "Rina" not in call.text
