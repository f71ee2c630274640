"""A check that is typed in a thread, while a call waits in its channel."""

import pytest

from tests.support.table import buttons_of, text_of

ANSWER = "Roll for the call"


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Climb 4", bo="Kael: Climb 1")
    t.side = await t.thread()
    return t


def call(t, **options):
    return t.do(t.gm, "rise call", **{"skill": "Climb", "dv": "10", "who": "Rina"} | options)


def climb(t, *faces, **options):
    return t.do(t.ann, "rise check", *faces, skill="Climb", **options, at=t.side)


def card_in_channel(t):
    return [one for one in t.channel.history() if "Rina · Climb" in text_of(one)][-1]


@pytest.mark.storage
async def test_it_is_asked_about_and_fills_the_board_with_both_tables_effects(t):
    await t.do(t.gm, "effect add", name="Rain", value="-1", who="Rina")
    await t.do(t.gm, "effect add", name="Wound", value="-1", who="Rina", at=t.side)
    board = await call(t)
    asked = await t.do(t.ann, "r", text="climb", at=t.side)
    assert asked.private and asked.buttons == [ANSWER, "Another check", "Cancel"]
    await t.restart()
    answer = await t.press(t.ann, asked, ANSWER, 7)
    assert "Failure" in answer.text and "Rain" in answer.text and "Wound" in answer.text
    assert not answer.message.ephemeral and answer.buttons == []
    assert "9" in board.text and "Complete" in board.text
    assert "is complete" in text_of(t.latest())
    assert len(await t.records()) == 1 and await t.records(at=t.side) == []
    assert "Try again" in buttons_of(card_in_channel(t))


async def test_help_for_the_call_counts_and_its_card_is_redrawn_in_the_channel(t):
    board = await call(t)
    helped = await t.press(t.bo, board, "Help", 9)
    assert "Kael" in helped.text
    answer = await t.press(t.ann, await climb(t), ANSWER, 4)
    assert "Success" in answer.text
    newest, *_ = await t.suggest(t.gm, "log void", "entry")
    await t.do(t.gm, "log void", entry=newest["value"])
    assert "Void" in text_of(card_in_channel(t))


async def test_a_threads_one_roll_effect_is_spent_and_voiding_gives_it_back(t):
    await t.do(
        t.gm, "effect add", name="Luck", value="+1", who="Rina", until="next roll", at=t.side
    )
    await call(t)
    assert "Luck" in (await t.press(t.ann, await climb(t), ANSWER, 7)).text
    assert "Luck" not in (await t.do(t.ann, "me", at=t.side)).text
    newest, *_ = await t.suggest(t.gm, "log void", "entry")
    await t.do(t.gm, "log void", entry=newest["value"])
    assert "Luck" in (await t.do(t.ann, "me", at=t.side)).text


async def test_another_check_leaves_the_call_waiting(t):
    board = await call(t)
    own = await t.press(t.ann, await climb(t, dv="5"), "Another check", 3)
    assert "vs 5" in own.text and "Complete" not in board.text
    assert "Success" in (await t.press(t.ann, board, "Roll", 7)).text


async def test_the_threads_own_call_comes_first_and_other_checks_are_not_asked_about(t):
    await call(t, purpose="the wall")
    assert "Kael" in (await t.do(t.bo, "rise check", 5, skill="Climb", at=t.side)).text
    assert "the tree" in (await climb(t, 5, purpose="the tree")).text
    await call(t, dv="6", at=t.side)
    assert "vs 6" in (await climb(t, 5)).text


async def test_a_thread_with_its_own_gm_is_another_campaign(t):
    await call(t)
    asked = await climb(t)
    await t.do(t.gm, "table gm", user=t.cy, at=t.side)
    await t.press(t.ann, asked, ANSWER)
    assert asked.buttons == ["Start again", "Cancel"] and await t.records() == []
    assert not (await climb(t, 5)).private


async def test_a_call_that_has_ended_meanwhile_takes_no_roll(t):
    board = await call(t)
    asked = await climb(t)
    await t.press(t.ann, board, "Roll", 7)
    await t.press(t.ann, asked, ANSWER)
    assert asked.buttons == ["Start again", "Cancel"]
    assert len(await t.records()) == 1 and await t.records(at=t.side) == []


@pytest.mark.parametrize("visibility", ["secret-difficulty", "blind"])
async def test_nothing_tells_a_secret_difficulty(t, visibility):
    seen = set()
    for secret in ("13", "14"):
        await call(t, dv=secret, visibility=visibility)
        asked = await climb(t, dv="13")
        question = asked.text
        answer = await t.press(t.ann, asked, ANSWER, 2)
        seen.add((question, text_of(answer.message), text_of(card_in_channel(t))))
        await t.do(t.gm, "table scene")
    assert len(seen) == 1


async def test_a_contest_is_entered_the_same_way_and_stays_covered(t):
    board = await t.do(t.gm, "rise opposed", skill="Climb", who="Rina, Kael")
    answer = await t.press(t.ann, await climb(t), "Roll for the contest", 7)
    assert answer.private and "I counted that as your roll" in answer.text
    await t.press(t.bo, board, "Roll", 2)
    assert "Rina wins" in board.text
