"""RPGmello's checks and perils, through the bot."""

import pytest


@pytest.fixture
async def t(t):
    await t.seat("mello", ann="Sana: Wits 5, Body 2", bo="Brun: Body 3")
    return t


async def test_a_skill_check_uses_its_stat_and_burned_cards(t):
    reply = await t.do(t.ann, "mello check", 1, 2, skill="Stealth", target="10", burn=1)
    assert "3 (2d6: 1 and 2) + 5 (Wits, sheet) + 1 (1 card burned)" in reply.text
    assert "burned" not in (await t.press(t.ann, reply, "Try again", 1, 2)).text


async def test_the_games_own_peril(t):
    await t.do(t.ann, "sheet set", game="mello", name="Sana", start="☪")
    peril = {"stat": "Wits", "symbols": "☪☪⚔", "bonus": "+2"}
    reply = await t.do(t.ann, "mello peril", "☪ ⚔ ☪ 🛡 ⚔ 🛡 ⥁", **peril)
    assert "Critical pass" in reply.message.content and "☪" not in reply.text
    assert "Matched 3 of 3 and matched 2 twice" in reply.text and "Chance was 50.0%" in reply.text
    [record] = await t.records()
    assert record["dice"] == ["moon", "sword", "moon", "shield", "sword", "shield", "rot"]
    assert (record["type"], record["total"], record["outcome"]) == (
        "peril",
        None,
        "critical_success",
    )


async def test_burning_exploding_and_setting_the_sheets_start_aside(t):
    await t.do(t.ann, "sheet set", game="mello", name="Sana", start="sun")
    peril = {"stat": "Body", "symbols": "sun", "burn": "wild", "explode": 3, "start": "none"}
    reply = await t.do(t.ann, "mello peril", "wyld rot rot", **peril)
    assert "Critical failure" in reply.text and "spent 2 of the explode pool; 1 left" in reply.text


async def test_a_peril_with_no_number_is_refused(t):
    assert "dice: 4" in (await t.do(t.cy, "mello peril", stat="Wits", symbols="sun")).refusal
