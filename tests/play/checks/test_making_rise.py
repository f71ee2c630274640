"""Rise checks and free actions, through the bot."""

from tests.support.table import WELCOME

LOOK = {"skill": "Awareness", "dv": "10", "purpose": "Find the door"}
CLIMB = {"skill": "Climb", "dv": "10"}


async def test_a_first_roll_needs_no_set_up_and_explains_itself(t):
    reply = await t.do(t.ann, "rise check", 7, skill="climb", dv="Hard", modifier="+4", bonus="−1")
    assert reply.message.content == "✅ **Ann** · Climb 10 vs 10 · **Success**"
    assert not reply.private
    assert "= 10 vs DV 10 (Hard)" in reply.text
    assert "7 (d10) + 4 (typed) − 1 (bonus)" in reply.text
    assert "Rise · Chance was 40.0%" in reply.text


async def test_sitting_down_mentions_dms_once(t):
    first = await t.do(t.ann, "rise check", 7, **CLIMB)
    assert WELCOME in first.all[1].content and first.all[1].ephemeral
    assert "/privacy dms" in first.all[1].content
    assert len((await t.do(t.ann, "rise check", 7, **CLIMB)).all) == 1


async def test_the_modifier_is_typed_else_the_skill_else_its_attribute_else_zero(t):
    await t.seat(ann="Rina: Climb 4, Str 2")
    cases = [
        ({"skill": "Climb", "modifier": "1"}, "1 (typed)"),
        ({"skill": "Climb"}, "4 (Climb, sheet)"),
        ({"skill": "Swim"}, "2 (Strength, sheet)"),
        ({"skill": "Stealth"}, "I used +0"),
    ]
    for options, shown in cases:
        assert shown in (await t.do(t.ann, "rise check", 5, **options)).text


async def test_an_overridden_kind_is_shown(t):
    reply = await t.do(t.ann, "rise check", 3, **LOOK, kind="action")
    assert "Treated as an action check" in reply.text and "Try again" in reply.buttons


async def test_only_the_next_round_brings_a_free_action_back(t):
    await t.seat()
    await t.do(t.ann, "rise check", 3, **LOOK, free_action=True)
    await t.do(t.gm, "table task", task="find the door", action="allow")
    for skill in ("Awareness", "Survival"):
        again = await t.do(t.ann, "rise check", **LOOK | {"skill": skill}, free_action=True)
        assert "next round" in again.refusal
    await t.do(t.gm, "table round")
    await t.do(t.ann, "rise check", 3, **LOOK, free_action=True)


async def test_a_free_action_with_no_purpose_is_limited_by_its_skill(t):
    await t.do(t.ann, "rise check", 3, skill="Balance", free_action=True)
    assert (await t.do(t.ann, "rise check", skill="Balance", free_action=True)).refusal
    await t.do(t.ann, "rise check", 3, skill="Jump", free_action=True)
    await t.do(t.ann, "rise check", 3, skill="Balance")


async def test_a_timed_task(t):
    reply = await t.do(t.ann, "rise check", 10, **CLIMB, modifier="10", time="10 min")
    assert "Takes 2 min 30 s" in reply.text and "You beat the DV by 10" in reply.text
    assert "needs a unit" in (await t.do(t.ann, "rise check", **CLIMB, time="10")).refusal


async def test_correcting_a_modifier_keeps_the_dice_and_judges_afresh(t):
    reply = await t.do(t.ann, "rise check", 3, **CLIMB, modifier="+40")
    assert "only its roller" in (await t.press(t.bo, reply, "Correct")).refusal
    assert "whole number" in (await t.fill(t.ann, reply, "Correct", modifier="four")).refusal
    await t.fill(t.ann, reply, "Correct", modifier="+4")
    assert "+40 → +4" in reply.text and "Failure" in reply.message.content
    [record] = await t.records()
    assert (record["dice"], record["total"], record["outcome"]) == ([3], 7, "failure")
    assert "= 13" in (await t.press(t.ann, reply, "Try again", 9)).text
    assert "latest check" in await t.press_dead(t.ann, reply, "Correct")


async def test_a_button_from_an_ended_scene_does_nothing(t):
    failed = await t.do(t.ann, "rise check", 2, **CLIMB)
    await t.do(t.ann, "table scene")
    assert "scene that has ended" in await t.press_dead(t.ann, failed, "Try again")
    assert "scene that has ended" in (await t.press_late(t.ann, failed, "Correct")).refusal


async def test_a_question_changes_nothing(t):
    asked = await t.do(t.ann, "rise check", skill="de", dv="10")
    assert "Deception, Deduction, Devices or Dexterity" in asked.question
    assert await t.records() == [] and "Ann" not in (await t.do(t.bo, "table show")).text


async def test_a_gm_rolls_for_npcs_and_absent_players(t):
    await t.seat(ann="Rina: Climb 4")
    absent = await t.do(t.gm, "rise check", 5, **CLIMB, character="rina")
    assert "Rolled for them by Gwen" in absent.text and "4 (Climb, sheet)" in absent.text
    guard = await t.do(t.gm, "rise check", 5, **CLIMB, character="Guard", modifier="3")
    assert guard.message.content.startswith("❌ **Guard**")
    assert "a modifier" in (await t.do(t.gm, "rise check", **CLIMB, character="Imp")).refusal
    assert "Only the GM" in (await t.do(t.bo, "rise check", **CLIMB, character="Rina")).refusal
    assert (await t.do(t.bo, "rise check", **CLIMB, character="Imp", modifier="3")).refusal


async def test_a_second_helper_is_not_shown_as_adding_more(t):
    climb = await t.do(t.ann, "rise check", 1, skill="Climb", dv="10", modifier="0")
    await t.press(t.bo, climb, "Help", 9)
    await t.press(t.cy, climb, "Help", 8)
    again = await t.press(t.ann, climb, "Try again", 1)
    assert again.text.count(": +2") == 1 and "but extra helpers don't raise" in again.text
