"""The names that a count gives, typed back in `who`."""

import pytest

SNEAK = {"skill": "Stealth", "dv": "10"}


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Stealth 3")
    return t


async def test_a_numbered_npc_is_known_by_that_name_and_keeps_its_number(t):
    assert "ninja (new NPC) · 6" in (await t.do(t.gm, "rise call", 5, **SNEAK, who="ninja 1")).text
    await t.do(t.gm, "rise call", 5, 5, **SNEAK, who="ninja x2 +3")
    call = await t.do(t.gm, "rise call", 5, 5, 5, **SNEAK, who="ninja 1, ninja 2 +4, ninja +1")
    for row in ("ninja 1 (new NPC) · 8", "ninja 2 (new NPC) · 9", "ninja (new NPC) · 6"):
        assert row in call.text


@pytest.mark.parametrize("command", ["rise call", "rise hidden"])
async def test_it_keeps_its_sheet(t, command):
    await t.do(t.gm, "sheet set", game="rise", name="Ninja", values="Stealth 3, Climb 4", npc=True)
    await t.do(t.gm, command, 5, 5, **SNEAK, who="ninja x2")
    assert "Ninja 2 · 9" in (await t.do(t.gm, command, 5, skill="Climb", who="ninja 2")).text
    check = await t.do(t.gm, "rise check", 5, **SNEAK, character="ninja 1")
    assert "Ninja 1 · Stealth 8" in check.text


async def test_a_player_can_name_one_that_they_have_seen_and_no_other(t):
    await t.do(t.gm, "rise hidden", 5, 5, **SNEAK, who="ninja x2 +3")
    race = {"skill": "Stealth", "who": "ninja 1"}
    assert "Only the GM" in (await t.do(t.ann, "rise opposed", **race)).refusal
    await t.do(t.gm, "rise call", 5, 5, **SNEAK, who="ninja x2 +3")
    contest = await t.do(t.ann, "rise opposed", 5, **race)
    assert "ninja 1" in contest.text and "Oppose" in contest.buttons


async def test_two_npcs_with_no_comma_between_them_are_not_taken_for_one(t):
    assert "commas" in (await t.do(t.gm, "rise call", **SNEAK, who="orc +2 troll +3")).refusal


@pytest.mark.parametrize("who", ["imp -2", "imp−2", "imp− 2", "imp–2"])
async def test_any_minus_is_a_penalty(t, who):
    assert "imp (new NPC) · 3" in (await t.do(t.gm, "rise call", 5, **SNEAK, who=who)).text
