"""Dino-Pirates' rules in combination, through the bot."""

CLIMB = {"skill": "Climb", "difficulty": "15"}
BOTH = {"skill": "Climb", "difficulty": "10", "second_skill": "Stealth", "second_difficulty": "5"}


async def test_aid_with_a_challenge_with_taking_5(t):
    await t.do(t.bo, "dino aid", 12, ally=t.ann, skill="Climb")
    reply = await t.do(t.ann, "dino check", **CLIMB, modifier="13", other_challenges=1)
    assert "= 20 vs Difficulty 20 (base 15, +5 for challenge)" in reply.text
    assert "5 (took 5) + 13 (typed) + 2 (aid)" in reply.text and "No die was needed" in reply.text
    assert (await t.records())[-1]["dice"] == []


async def test_taking_20_multiplies_the_time_that_fast_task_left(t):
    reply = await t.do(t.ann, "dino check", **CLIMB, take="20", fast=2, time="1 min", modifier="5")
    assert "Takes 10 min" in reply.text and "25 (base 15, +10 for Fast Task ×2)" in reply.text


async def test_a_forbidden_choice_is_refused_with_its_rule(t):
    hurried = await t.do(t.ann, "dino check", **CLIMB, fast=2, time="standard")
    assert "quicker than a move action" in hurried.refusal
    await t.do(t.ann, "table pressure", on=True)
    assert "calm" in (await t.do(t.ann, "dino check", **CLIMB, take="10")).refusal
    await t.do(t.ann, "table pressure", on=False)
    assert "Took 10" in (await t.do(t.ann, "dino check", **CLIMB, take="10")).text


async def test_taking_20_asks_before_a_certain_mishap_even_across_a_restart(t):
    warning = await t.do(t.ann, "dino check", **CLIMB, take="20", mishap=5)
    assert warning.private and await t.records() == []
    await t.restart()
    result = await t.press(t.ann, warning, "Take 20 anyway")
    assert "Success, with a mishap" in result.message.content and not result.private


async def test_after_a_mishap_another_try_needs_the_gms_leave(t):
    await t.seat()
    fall = await t.do(t.ann, "dino check", 5, **CLIMB, mishap=10)
    assert "Missed by 10" in fall.text
    assert "Try again" not in fall.buttons
    plea = await t.press(t.ann, fall, "Ask the GM")
    await t.press(t.gm, plea, "Allow")
    second = await t.press(t.ann, fall, "Try again", 6)
    assert "Attempt 2" in second.text
    third = await t.press(t.ann, second, "Try again", 1)
    assert "Ask the GM" in third.buttons and "Try again" not in third.buttons
    await t.do(t.ann, "dino check", 5, **CLIMB, mishap=10, purpose="the mast")
    refused = await t.do(t.ann, "dino check", **CLIMB, purpose="the mast")
    assert "GM's permission" in refused.refusal and refused.buttons == ["Ask the GM"]


async def test_a_late_stunt_undoes_a_mishap(t):
    await t.seat("dino", ann="Rina: Acrobatics 11")
    fall = await t.do(t.ann, "dino check", 5, **CLIMB, mishap=10)
    await t.fill(t.ann, fall, "Stunt", skill="acro", how="I flip to the ledge")
    assert "mishap" not in fall.text and "+ 3 (Acrobatics stunt)" in fall.text
    assert "I flip to the ledge" in fall.text and "Stunt" not in fall.buttons
    assert "stunt" not in (await t.press(t.ann, fall, "Try again", 6)).text


async def test_a_late_stunt_can_earn_style_and_counts_against_the_next(t):
    await t.seat("dino", ann="Rina: Acrobatics 11")
    near = await t.do(t.ann, "dino check", 18, **CLIMB, style=True)
    assert "different skill" in (await t.fill(t.ann, near, "Stunt", skill="Climb")).refusal
    assert "no sheet has it" in (await t.fill(t.ann, near, "Stunt", skill="Bluff")).refusal
    await t.fill(t.ann, near, "Stunt", skill="Acrobatics")
    talk = await t.do(t.ann, "dino check", 10, skill="Diplomacy", stunt="Acrobatics")
    assert "+ 2 (earlier Done With Style) + 2 (Acrobatics stunt)" in talk.text
    await t.do(t.gm, "table scene")
    assert "+ 3 (" in (await t.do(t.ann, "dino check", 10, skill="Jump", stunt="Acrobatics")).text


async def test_style_lasts_through_scenes_until_an_interaction_check(t):
    await t.do(t.ann, "dino check", 20, **CLIMB, style=True)
    await t.do(t.ann, "table scene")
    assert "Ann: +2 Done With Style" in (await t.do(t.ann, "table show")).text
    assert "= 10" in (await t.do(t.ann, "dino check", 10, skill="Bluff")).text
    await t.do(t.ann, "table rules", wide_interaction=True)
    assert "= 12" in (await t.do(t.ann, "dino check", 10, skill="Bluff")).text
    assert "= 10" in (await t.do(t.ann, "dino check", 10, skill="Perform")).text


async def test_correcting_away_an_automatic_5_rolls_the_die(t):
    reply = await t.do(t.ann, "dino check", **CLIMB, modifier="40", style=True)
    await t.fill(t.ann, reply, "Correct", 12, modifier="4")
    assert "12 (d20) + 4 (typed)" in reply.text and "Failure" in reply.message.content
    assert "= 10" in (await t.do(t.ann, "dino check", 10, skill="Perform")).text


async def test_simultaneous_tasks_succeed_alone_and_the_slower_sets_the_time(t):
    times = {"time": "move", "second_time": "2 min"}
    both = await t.do(t.ann, "dino simultaneous", 10, 15, **BOTH, **times)
    assert "Both together take 2 min" in both.message.content
    split = await t.do(t.ann, "dino simultaneous", 19, **BOTH, **times, harder="first")
    assert "together" not in split.message.content
    assert [r["difficulty"] for r in await t.records()] == [10, 15, 20, 5]
    await t.fill(t.ann, split, "Stunt: Climb", skill="Jump", modifier="1")
    assert "Both together take 2 min" in split.message.content


async def test_one_of_two_tasks_is_retried_alone_and_aid_counts_once(t):
    await t.do(t.bo, "dino aid", 12, ally=t.ann, skill="Climb")
    both = await t.do(t.ann, "dino simultaneous", 8, 2, **BOTH, take="roll")
    await t.press(t.ann, both, "Try again: Stealth", 6)
    rolled = [(r["total"], r["difficulty"]) for r in (await t.records())[1:]]
    assert rolled == [(10, 10), (2, 15), (6, 5)]


async def test_style_earned_on_one_of_two_tasks_waits_for_a_later_check(t):
    both = BOTH | {"second_skill": "Perform"}
    assert "earlier" not in (await t.do(t.ann, "dino simultaneous", 20, 5, **both, style=True)).text
    assert "= 12" in (await t.do(t.ann, "dino check", 10, skill="Perform")).text


async def test_two_tasks_with_one_skill_have_buttons_that_differ(t):
    both = await t.do(t.ann, "dino simultaneous", 1, 1, **BOTH | {"second_skill": "Climb"})
    assert {"Try again: first", "Try again: second"} < set(both.buttons)


async def test_a_correction_gives_the_5_that_would_have_been_taken_but_no_reroll(t):
    climb = await t.do(t.ann, "dino check", 2, skill="Climb", difficulty="15", modifier="1")
    await t.fill(t.ann, climb, "Correct", modifier="10")
    assert "Success" in climb.text and "5 (took 5)" in climb.text
    await t.fill(t.ann, climb, "Correct", modifier="9")
    assert "Failure" in climb.text and "2 (d20)" in climb.text


async def test_a_die_that_was_insisted_on_stands_after_a_correction(t):
    climb = await t.do(t.ann, "dino check", 2, skill="Climb", difficulty="15", take="roll")
    await t.fill(t.ann, climb, "Correct", modifier="10")
    assert "Failure" in climb.text


async def test_style_earned_by_the_first_of_two_tasks_outlasts_the_second(t):
    await t.do(t.ann, "dino check", skill="Jump", difficulty="0", modifier="0", style=True)
    both = {
        "skill": "Jump",
        "difficulty": "0",
        "second_skill": "Perform",
        "second_difficulty": "30",
    }
    assert (
        "earlier Done"
        in (await t.do(t.ann, "dino simultaneous", 1, **both, modifier="0", style=True)).text
    )
    assert "earlier Done" in (await t.do(t.ann, "dino check", 1, skill="Perform")).text


async def test_a_mishap_with_no_difficulty_is_remarked_on(t):
    assert "can't be a mishap" in (await t.do(t.ann, "dino check", 1, skill="Climb", mishap=5)).text
