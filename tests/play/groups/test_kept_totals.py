import pytest

DISGUISE = {"skill": "Disguise", "versus": "Awareness", "purpose": "the beard", "keep": True}


@pytest.fixture
async def t(t):
    await t.seat(
        ann="A: Swim 2, Stealth 2, Disguise 5", bo="B: Swim 2, Per 2", cy="C: Swim 2, Per 2"
    )
    return t


async def test_a_channel_and_its_threads_share_a_kept_total(t):
    kept = await t.do(t.ann, "rise opposed", 6, **DISGUISE)
    thread = await t.thread()
    await t.press(t.bo, await t.do(t.bo, "table show", at=thread), "Roll: the beard", 10)
    assert "B · 12 · Success" in kept.text
    assert "one roll" in (await t.press(t.bo, kept, "Roll")).refusal
    hidden = await t.do(t.gm, "rise hidden", 1, at=thread, skill="Per", who="C", against="beard")
    assert "C · 3 vs 11 · Failure" in hidden.text


async def test_a_later_gm_can_roll_against_a_kept_total_but_not_read_it(t):
    kept = await t.do(t.ann, "rise opposed", 6, **DISGUISE)
    await t.do(t.gm, "table gm", user=t.cy)
    await t.press(t.bo, kept, "Roll", 1)
    report = await t.do(t.cy, "rise hidden", 1, skill="Awareness", who="Imp +0", against="beard")
    assert "Imp (new NPC) · 1 · Failure" in report.text
    assert [record["difficulty"] for record in await t.records(t.cy)] == [None, None, None]
    assert (await t.records(t.gm))[1]["difficulty"] == 11


async def test_a_threads_kept_total_is_closed_only_by_its_own_gm_or_starter(t):
    thread = await t.thread()
    await t.do(t.gm, "table gm", at=thread, user=t.cy)
    await t.do(t.gm, "table gm", remove=True)
    await t.do(t.ann, "rise opposed", 6, at=thread, **DISGUISE)
    assert "Only the GM" in (await t.do(t.bo, "table task", task="beard", action="close")).refusal


async def test_a_blank_form_keeps_the_challenges_that_the_gm_gave_a_side(t):
    sides = {"side": "Ann", "versus": "Notice", "who": "Imp +0"}
    contest = await t.do(t.gm, "dino opposed", 10, skill="Bluff", fast=1, **sides)
    assert "Ann lost to Imp" in (await t.fill(t.ann, contest, "Adjust & roll", 14)).text
