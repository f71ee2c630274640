"""An opponent typed in `versus`, and a skill typed in `who`."""

import pytest


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Stealth 3", bo="Kael: Stealth 1, Haggling 2")
    return t


async def test_an_npc_in_versus_becomes_the_opponent(t):
    asked = await t.do(t.ann, "rise opposed", skill="Stealth", versus="the guard")
    assert "don't know a skill" in asked.question and await t.records() == []
    contest = await t.press(t.ann, asked, "Awareness", 8)
    assert "Stealth against Awareness" in contest.text
    assert "Rina beat the guard" in (await t.fill(t.gm, contest, "Oppose", 2, number="1")).text


@pytest.mark.parametrize("by_mention", [False, True])
async def test_a_player_in_versus_can_be_raced(t, by_mention):
    versus = f"<@{t.bo.id}>" if by_mention else "kael"
    asked = await t.do(t.ann, "rise opposed", skill="Stealth", versus=versus)
    assert "“Kael”" in asked.question
    contest = await t.press(t.ann, asked, "They roll the same skill as me", 8)
    assert "Rina wins, ahead of Kael" in (await t.press(t.bo, contest, "Roll", 1)).text


async def test_a_skill_of_the_tables_own_still_works(t):
    asked = await t.do(t.ann, "rise opposed", skill="Stealth", versus="Smell")
    assert "against Smell" in (await t.press(t.ann, asked, "It is a skill", 8)).text
    await t.do(t.ann, "rise opposed", 8, skill="Stealth", versus="hagg")
    await t.do(t.gm, "rise opposed", 8, skill="Stealth", side="Rina", versus="Smell", who="Dog +2")


async def test_a_skill_in_who_becomes_the_other_sides(t):
    asked = await t.do(t.ann, "rise opposed", skill="Stealth", who="awareness")
    contest = await t.press(t.ann, asked, "Anyone rolls Awareness", 8)
    assert "Stealth against Awareness" in contest.text and "Oppose" not in contest.buttons
