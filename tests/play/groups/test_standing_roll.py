import pytest

DISGUISE = {"skill": "Disguise", "versus": "Awareness", "purpose": "the beard", "keep": True}


@pytest.fixture
async def t(t):
    await t.seat(
        ann="A: Swim 2, Stealth 2, Disguise 5", bo="B: Swim 2, Per 2", cy="C: Swim 2, Per 2"
    )
    return t


async def test_a_channel_and_its_threads_share_a_standing_roll(t):
    kept = await t.do(t.ann, "rise opposed", 6, **DISGUISE)
    thread = await t.thread()
    await t.press(t.bo, await t.do(t.bo, "table show", at=thread), "Roll: the beard", 10)
    assert "B · 12 · Success" in kept.text
    assert "one try" in (await t.press(t.bo, kept, "Roll")).refusal
    hidden = await t.do(t.gm, "rise hidden", 1, at=thread, skill="Per", who="C", against="beard")
    assert "C · 3 vs 11 · Failure" in hidden.text


async def test_a_later_gm_can_roll_against_a_standing_roll_but_not_read_it(t):
    kept = await t.do(t.ann, "rise opposed", 6, **DISGUISE)
    await t.do(t.gm, "table gm", user=t.cy)
    await t.press(t.bo, kept, "Roll", 1)
    report = await t.do(t.cy, "rise hidden", 1, skill="Awareness", who="Imp +0", against="beard")
    assert "Imp (new NPC) · 1 · Failure" in report.text
    assert [record["difficulty"] for record in await t.records(t.cy)] == [None, None, None]
    assert (await t.records(t.gm))[1]["difficulty"] == 11


async def test_a_threads_standing_roll_is_closed_only_by_its_own_gm_or_starter(t):
    thread = await t.thread()
    await t.do(t.gm, "table gm", at=thread, user=t.cy)
    await t.do(t.gm, "table gm", remove=True)
    await t.do(t.ann, "rise opposed", 6, at=thread, **DISGUISE)
    assert "Only the GM" in (await t.do(t.bo, "table task", task="beard", action="close")).refusal


async def test_a_blank_form_keeps_the_challenges_that_the_gm_gave_a_side(t):
    sides = {"side": "Ann", "versus": "Notice", "who": "Imp +0"}
    contest = await t.do(t.gm, "dino opposed", 10, skill="Bluff", fast=1, **sides)
    assert "Ann lost to Imp" in (await t.fill(t.ann, contest, "Adjust & roll", 14)).text


async def test_a_disguise_is_met_after_a_scene_change_and_a_restart_and_only_once(t):
    kept = await t.do(t.ann, "rise opposed", 6, **DISGUISE)
    await t.do(t.gm, "table scene")
    await t.restart()
    fooled = await t.press(t.bo, kept, "Roll", 8)
    assert "Failure" in fooled.message.content
    assert fooled.buttons == ["New information", "Exert", "Correct"]
    assert "one try" in (await t.press(t.bo, kept, "Roll")).refusal
    await t.do(t.gm, "table scene")
    assert "one try" in (await t.press(t.bo, kept, "Adjust & roll")).refusal
    tied = await t.press(t.cy, kept, "Roll", 9, 10, 1)
    assert "Success" in tied.message.content and "Tied" not in tied.text
    assert [(r["total"], r["difficulty"]) for r in await t.records(t.cy)] == [
        (None, None),
        (10, None),
        (11, None),
    ]
    await t.press(t.ann, kept, "Close")
    assert [(r["total"], r["difficulty"]) for r in await t.records(t.cy)] == [
        (11, None),
        (10, 11),
        (11, 11),
    ]


async def test_a_secret_total_is_known_only_to_the_gm(t):
    secret = {**DISGUISE, "secret": True, "character": "Spy", "modifier": "4"}
    assert "Only the GM" in (await t.do(t.ann, "rise opposed", **secret)).refusal
    kept = await t.do(t.gm, "rise opposed", 6, **secret)
    assert kept.private and "Spy (new NPC) · 10" in kept.text
    assert "beard" in (await t.do(t.gm, "table show")).text
    assert "beard" not in (await t.do(t.bo, "table show")).text and await t.records(t.bo) == []
    assert await t.suggest(t.bo, "rise hidden", "against") == []
    [choice] = await t.gm.user.autocomplete("rise hidden", "against", "bea")
    look = {"skill": "Awareness", "who": "B", "against": choice["value"], "reveal": "A spy!"}
    assert "repeats" not in (await t.dm(t.gm, "rise hidden", 9, **look)).text
    assert "A spy!" in t.dms(t.bo)[0]
    await t.do(t.gm, "table scene")
    assert "repeats" in (await t.dm(t.gm, "rise hidden", 1, **look)).text
    await t.do(t.ann, "rise opposed", 6, **DISGUISE)
    assert (await t.press(t.gm, kept, "Close")).private


async def test_new_information_earns_one_more_roll_against_the_same_total(t):
    kept = await t.do(t.ann, "rise opposed", 6, **DISGUISE)
    fooled = await t.press(t.bo, kept, "Roll", 1)
    assert "B's check" in (await t.press(t.cy, fooled, "New information")).refusal
    await t.press(t.gm, await t.fill(t.bo, fooled, "New information", reason="I squint"), "Deny")
    plea = await t.fill(t.bo, fooled, "New information", reason="I splash it with water")
    allowed = await t.press(t.gm, plea, "Allow")
    second = await t.press(t.bo, allowed, "Try again", 10)
    assert "Success" in second.text and "Attempt 2" in second.text and "11" not in second.text
    assert "B · 12 · Success" in kept.text
    assert "a newer attempt" in (await t.press(t.bo, fooled, "Try again")).refusal
    assert "one try" in (await t.press(t.bo, kept, "Roll")).refusal
    assert [record["difficulty"] for record in await t.records(t.bo)] == [None, None, None]
    await t.press(t.ann, kept, "Close")
    assert [record["difficulty"] for record in await t.records(t.bo)] == [None, 11, 11]
    assert "has been closed" in await t.press_dead(t.bo, second, "New information")


async def test_new_information_can_come_in_a_later_scene_and_another_thread(t):
    kept = await t.do(t.ann, "rise opposed", 6, **DISGUISE)
    thread = await t.thread()
    await t.press(t.bo, await t.do(t.bo, "table show", at=thread), "Roll: the beard", 1)
    await t.do(t.gm, "table scene")
    refused = await t.press(t.bo, kept, "Roll")
    plea = await t.fill(t.bo, refused, "New information", reason="It has rained")
    await t.press(t.bo, await t.press(t.gm, plea, "Allow"), "Try again", 10)
    assert "B · 12 · Success" in kept.text
