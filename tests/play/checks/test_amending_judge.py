"""`Judge`: the GM gives a roll its difficulty afterwards."""

import pytest


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Climb 4, Awareness 2", bo="Kael: Climb 1")
    return t


async def judge(t, check, *faces, **boxes):
    return await t.fill(t.gm, check, "Judge", *faces, **boxes)


async def test_the_dice_stay_and_it_becomes_an_ordinary_check(t):
    check = await t.do(t.ann, "r", 3, text="climb")
    form = await t.press(t.gm, check, "Judge")
    assert next(iter(form.boxes)) == "difficulty"
    verdict = await t.submit(t.gm, form, difficulty="hard")
    assert "7 vs DV 10 · Failure" in verdict.text and t.pinged(verdict) == {t.ann.id}
    assert check.text.startswith("❌ Rina · Climb 7 vs 10 · Failure")
    [record] = await t.records()
    assert (record["dice"], record["difficulty"], record["outcome"]) == ([3], 10, "failure")
    await t.press(t.bo, check, "Help", 9)
    retry = await t.press(t.ann, check, "Try again", 4)
    assert "+ 2 (help) = 10 vs DV 10" in retry.text and "Attempt 2" in retry.text


async def test_it_sets_the_time(t):
    check = await t.do(t.ann, "r", 10, text="climb")
    await judge(t, check, difficulty="9", time="1h")
    assert "Takes 30 min" in check.text


async def test_a_mishap_locks_the_task_until_a_mending_takes_it_back(t):
    wall = {"skill": "Climb", "modifier": "0", "purpose": "the wall"}
    check = await t.do(t.ann, "dino check", 5, **wall)
    assert "with a mishap" in (await judge(t, check, difficulty="15", mishap="5")).text
    assert "Ask the GM" in check.buttons
    assert "permission" in (await t.do(t.ann, "dino check", **wall)).refusal
    await judge(t, check, difficulty="6")
    assert "Attempt 2" in (await t.press(t.ann, check, "Try again", 9)).text


async def test_an_information_check_keeps_its_one_try(t):
    look = await t.do(t.ann, "r", 1, text="awareness for the door")
    await judge(t, look, difficulty="10")
    assert "New information" in look.buttons and "Try again" not in look.buttons
    assert "one try" in (await t.do(t.ann, "r", text="awareness for the door")).refusal


async def test_help_that_waited_for_a_difficulty_counts_once(t):
    await t.do(t.bo, "rise help", 9, ally=t.ann, skill="Climb")
    check = await t.do(t.ann, "r", 4, text="climb")
    assert "(help)" not in check.text
    await judge(t, check, difficulty="10")
    assert "+ 2 (help) = 10 vs DV 10" in check.text
    await judge(t, check, difficulty="20")
    assert "Climb 8 vs 20" in check.text
    assert "(help)" not in (await t.do(t.ann, "r", 4, text="climb 10")).text


async def test_help_that_came_after_the_roll_waits_for_the_next(t):
    check = await t.do(t.ann, "r", 4, text="climb")
    await t.env.advance_time(5)
    await t.do(t.bo, "rise help", 9, ally=t.ann, skill="Climb")
    await judge(t, check, difficulty="10")
    assert "Climb 8 vs 10" in check.text
    assert "(help)" in (await t.press(t.ann, check, "Try again", 4)).text


async def test_a_mended_difficulty_is_shown_and_reaches_the_call(t):
    call = await t.do(t.gm, "rise call", skill="Climb", dv="51", who="Rina")
    check = await t.press(t.ann, call, "Roll", 5)
    assert "already" in (await judge(t, check, difficulty="51")).refusal
    await judge(t, check, difficulty="5")
    assert "DV 51 → DV 5" in check.text and "Try again" not in check.buttons
    assert "Rina · 9 vs 5 · Success" in call.text
    [record] = await t.records()
    assert [earlier["difficulty"] for earlier in record["earlier"]] == [51]


async def test_a_perils_symbols_can_be_mended(t):
    peril = await t.do(t.ann, "r", "sun rot", text="mello wits moon dice 2")
    await judge(t, peril, symbols="sun")
    assert "1 of 1 matched · Pass" in peril.text and "🌙 → ☀️" in peril.text


async def test_only_the_gm_judges(t):
    check = await t.do(t.ann, "r", 3, text="climb")
    assert "Only the GM" in (await t.press(t.ann, check, "Judge")).refusal


@pytest.mark.parametrize("visibility", ["secret-difficulty", "blind"])
async def test_an_answer_to_a_secret_call_is_not_judged(t, visibility):
    call = await t.do(t.gm, "rise call", skill="Climb", dv="10", visibility=visibility)
    assert "Judge" not in (await t.press(t.ann, call, "Roll", 5)).buttons


async def test_an_open_roll_can_wait_for_its_difficulty_but_a_judged_one_cannot(t):
    open_roll = await t.do(t.ann, "r", 3, text="climb")
    judged = await t.do(t.ann, "r", 3, text="climb 5")
    await t.do(t.ann, "r", 3, text="awareness")
    assert "rolled since" in await t.press_dead(t.ann, open_roll, "Correct")
    assert open_roll.buttons == ["Judge"]
    assert "rolled since" in await t.press_dead(t.gm, judged, "Judge")
    await judge(t, open_roll, difficulty="10")
    assert "Attempt 2" in (await t.press(t.ann, open_roll, "Try again", 9)).text
    assert "rolled since" in await t.press_dead(t.gm, open_roll, "Judge")


async def test_voiding_a_judged_roll_gives_back_its_help_and_task(t):
    await t.do(t.bo, "rise help", 9, ally=t.ann, skill="Climb")
    check = await t.do(t.ann, "r", 1, text="climb for the wall")
    await judge(t, check, difficulty="10")
    await t.do(t.gm, "log void", entry=(await t.records())[-1]["id"])
    assert "voided" in (await t.press_late(t.gm, check, "Judge")).refusal
    again = await t.do(t.ann, "r", 1, text="climb 10 for the wall")
    assert "+ 2 (help)" in again.text and "Attempt" not in again.text


async def test_a_failed_die_is_set_aside_where_5_would_have_been_taken(t):
    check = await t.do(t.ann, "dino check", 2, skill="Stealth", modifier="+9")
    assert "14 vs Difficulty 12 · Success" in (await judge(t, check, difficulty="12")).text
    assert "11 vs Difficulty 15 · Failure" in (await judge(t, check, difficulty="15")).text


async def test_a_die_that_was_insisted_on_stands(t):
    check = await t.do(t.ann, "dino check", 2, skill="Stealth", modifier="+9", take="roll")
    assert "11 vs Difficulty 12 · Failure" in (await judge(t, check, difficulty="12")).text
