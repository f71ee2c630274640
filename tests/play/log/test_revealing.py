"""`/log reveal` and `Reveal`."""

import re

import pytest

from tests.support.table import text_of

CLIMB = {"skill": "Climb", "dv": "17", "who": "Rina, Kael", "purpose": "the wall"}


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Climb 4, Awareness 0", bo="Kael: Climb 1")
    return t


async def reveal(t, who, entry):
    return await t.press(who, await t.do(who, "log reveal", entry=entry), "Reveal")


@pytest.mark.parametrize("visibility", ["blind", "secret-difficulty"])
async def test_one_roll_of_a_call_is_revealed_after_confirming(t, visibility):
    call = await t.do(t.gm, "rise call", **CLIMB, visibility=visibility)
    await t.press(t.ann, call, "Roll", 7)
    await t.press(t.bo, call, "Roll", 2)
    question = await t.do(t.gm, "log reveal", entry="Rina")
    assert question.private and "can't be undone" in question.text
    assert [record["difficulty"] for record in await t.records(t.cy)] == [None, None]
    await t.restart()
    shown = await t.press(t.gm, question, "Reveal")
    assert not shown.private and "11 vs 17" in shown.text and "Revealed by Gwen" in shown.text
    assert [record["difficulty"] for record in await t.records(t.cy)] == [17, None]
    assert "already" in (await t.do(t.gm, "log reveal", entry="Rina")).refusal


async def test_a_whole_call_is_revealed_from_its_results_and_nothing_else_changes(t):
    terms = {"skill": "Awareness", "dv": "17", "who": "Rina, Kael", "purpose": "the door"}
    call = await t.do(t.gm, "rise call", **terms, visibility="secret-difficulty", time="10m")
    await t.press(t.ann, call, "Roll", 7)
    assert (await t.press(t.ann, call, "Results")).refusal
    results = await t.press(t.gm, call, "Results")
    assert results.private and "10 min" in results.text
    await t.press(t.gm, await t.press(t.gm, results, "Reveal"), "Reveal")
    assert "7 vs 17" in call.text and "Roll" in call.buttons
    again = await t.do(t.ann, "rise check", skill="Awareness", purpose="the door")
    assert again.refusal


async def test_results_show_the_symbols_that_a_secret_peril_needed(t):
    terms = {"skill": "Wits", "symbols": "sun", "who": "Imp 1"}
    call = await t.do(t.gm, "mello call", "moon", **terms, visibility="secret-difficulty")
    assert "match ☀️" in (await t.press(t.gm, call, "Results")).text
    assert "match ☀️" not in call.text


async def test_a_hidden_check_is_revealed_without_the_secret_that_it_told(t):
    report = await t.do(t.gm, "rise hidden", 10, 1, skill="Climb", dv="5", reveal="A loose stone")
    await t.press(t.gm, await t.press(t.gm, report, "Reveal"), "Cancel")
    assert await t.records(t.cy) == []
    await t.press(t.gm, await t.press(t.gm, report, "Reveal"), "Reveal")
    assert "Kael · 2 vs 5" in text_of(t.latest()) and "stone" not in text_of(t.latest())
    assert "stone" not in (await t.do(t.bo, "log show")).text
    assert [record["total"] for record in await t.records(t.cy)] == [14, 2]
    assert "already" in (await t.press(t.gm, report, "Reveal")).refusal


async def test_a_private_roll_is_its_rollers_to_reveal(t):
    roll = await t.do(t.ann, "roll", 4, dice="d6 luck", private=True)
    (record,) = await t.records(t.ann)
    for other in (t.bo, t.gm):
        assert "luck" not in (await t.do(other, "log reveal", entry=record["id"])).refusal
        assert await t.suggest(other, "log reveal", "entry") == []
    shown = await t.press(t.ann, await t.press(t.ann, roll, "Reveal"), "Reveal")
    assert not shown.private and "Revealed by Ann" in shown.text
    assert [record["total"] for record in await t.records(t.bo)] == [4]


async def test_players_and_later_gms_cannot_reveal(t):
    call = await t.do(t.gm, "rise call", **CLIMB, visibility="blind")
    await t.press(t.ann, call, "Roll", 7)
    question = await t.do(t.gm, "log reveal", entry="Rina")
    await t.do(t.gm, "table gm", user=t.cy)
    await t.do(t.cy, "table gm", user=t.gm, remove=True)
    (record,) = await t.records(t.ann)
    for who in (t.ann, t.cy):
        assert (await t.do(who, "log reveal", entry=record["id"])).refusal
    await t.press(t.gm, question, "Reveal")
    assert (await t.press(t.gm, question, "Start again")).refusal
    assert (await t.records(t.ann))[0]["total"] is None


async def test_whoever_revealed_a_roll_can_be_forgotten(t):
    await t.do(t.gm, "rise hidden", 5, skill="Climb", dv="5", who="Rina")
    await reveal(t, t.gm, "Rina")
    await t.press(t.gm, await t.do(t.gm, "privacy forget"), "Forget me")
    log = (await t.do(t.bo, "log show")).text
    assert "revealed by Someone" in log and "Gwen" not in log


async def test_two_rolls_that_read_alike_are_told_apart_by_their_tags(t):
    for _ in range(2):
        await t.do(t.gm, "rise hidden", 5, skill="Climb", dv="5", who="Rina")
    question = (await t.do(t.gm, "log reveal", entry="Rina")).question
    newest, oldest = re.findall(r"#\w+", question)
    await reveal(t, t.gm, oldest)
    (shown,) = await t.records(t.cy)
    assert shown["id"].endswith(oldest[1:]) and newest != oldest


async def test_tell_them_outlasts_the_scene(t):
    report = await t.do(t.gm, "rise hidden", 10, 1, skill="Climb", dv="5")
    await t.do(t.gm, "table scene")
    assert "Told Rina" in (await t.fill(t.gm, report, "Tell them", reveal="A loose stone")).text


async def test_a_void_roll_stays_hidden_when_the_rest_are_revealed(t):
    report = await t.do(t.gm, "rise hidden", 9, 9, skill="Climb", dv="5", who="Assassin +7, Rina")
    assert "rolls of Assassin and Rina" in (await t.press(t.gm, report, "Reveal")).text
    await t.do(t.gm, "log void", entry="Assassin")
    question = await t.press(t.gm, report, "Reveal")
    shown = await t.press(t.gm, question, "Reveal")
    assert "Rina · 13 vs 5" in shown.text
    assert "Assassin" not in shown.text + (await t.do(t.bo, "log show")).text


async def test_the_question_warns_of_what_else_a_roll_gives_away(t):
    t.any_dice()
    kept = {"skill": "Disguise", "versus": "Awareness", "modifier": "5", "purpose": "the duke"}
    await t.do(t.gm, "rise opposed", **kept, keep=True, secret=True)
    report = await t.do(t.gm, "rise hidden", skill="Awareness", against="the duke")
    whole = await t.press(t.gm, report, "Reveal")
    for question in (whole, await t.do(t.gm, "log reveal", entry="Rina")):
        assert "reveals the standing roll" in question.text and "“the duke”" in question.text


async def test_a_whole_call_takes_in_every_attempt_and_its_help(t):
    call = await t.do(t.gm, "rise call", **CLIMB | {"who": "Rina"}, visibility="secret-difficulty")
    await t.press(t.bo, call, "Help", 5)
    attempt = await t.press(t.ann, call, "Roll", 1)
    for face in (2, 3):
        attempt = await t.press(t.ann, attempt, "Try again", face)
    results = await t.press(t.gm, call, "Results")
    await t.press(t.gm, await t.press(t.gm, results, "Reveal"), "Reveal")
    assert [record["difficulty"] for record in await t.records(t.cy)] == [12, 17, 17, 17]


async def test_a_call_is_revealed_again_for_those_who_rolled_later(t):
    call = await t.do(t.gm, "rise call", **CLIMB, visibility="blind")
    for player, total in ((t.ann, "11 vs 17"), (t.bo, "8 vs 17")):
        await t.press(player, call, "Roll", 7)
        assert total not in call.text
        results = await t.press(t.gm, call, "Results")
        await t.press(t.gm, await t.press(t.gm, results, "Reveal"), "Reveal")
        assert total in call.text
    assert (await t.press(t.gm, call, "Results")).buttons == []


async def test_revealing_a_blind_mishap_offers_no_second_try(t):
    terms = {"skill": "Jump", "difficulty": "20", "mishap": 5, "visibility": "blind"}
    await t.do(t.gm, "dino call", **terms)
    card = await t.do(t.ann, "dino check", 1, skill="Jump", modifier="0")
    await reveal(t, t.gm, "Jump")
    assert "with a mishap" in card.text and not {"Try again", "Aid"} & set(card.buttons)
