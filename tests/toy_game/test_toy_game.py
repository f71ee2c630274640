"""A game that play and drawing have never heard of gets all that the table does."""

import pytest

from bot.cogs import COGS
from rules.games import GAMES
from tests.support.table import text_of
from tests.toy_game.game import TOY, Toy


@pytest.fixture
async def t(t, monkeypatch):
    """The game is listed where a real one would be: in `GAMES`, and among the cogs."""
    monkeypatch.setitem(GAMES, TOY.key, TOY)
    monkeypatch.setattr("bot.app.COGS", (*COGS, Toy))
    await t.restart()
    await t.do(t.gm, "table gm")
    for player in (t.ann, t.bo):
        await t.do(player, "table join")
    return t


async def test_a_check_shows_the_chance_that_its_own_dice_give(t):
    sneak = {"skill": "snea", "difficulty": "11", "modifier": "0"}
    assert "Chance was 50.0%" in (await t.do(t.ann, "toy check", 11, **sneak)).text
    lucky = await t.do(t.ann, "toy check", 3, 11, **sneak, advantage=True)
    assert "Sneak 11 vs 11 · Success" in lucky.text and "11 (best of 3 and 11)" in lucky.text
    assert "vs DC 11" in lucky.text and "Chance was 75.0%" in lucky.text


async def test_it_is_tried_again_with_advantage_after_a_restart_and_corrected(t):
    failed = await t.do(t.ann, "toy check", 1, 2, skill="Lift", difficulty="9", advantage=True)
    await t.restart()
    again = await t.press(t.ann, failed, "Try again", 8, 4)
    assert "Failure" in again.text and "Attempt 2" in again.text
    await t.fill(t.ann, again, "Correct", modifier="+1")
    assert "Success" in again.text
    assert [record["dice"] for record in await t.records()] == [[1, 2], [8, 4]]


async def test_a_call_fixes_its_terms(t):
    call = await t.do(
        t.gm, "toy call", skill="Spot", difficulty="12", who="Ann, Bo", advantage=True
    )
    assert "Success" in (await t.fill(t.ann, call, "Roll", 2, 10, modifier="2")).text
    assert "Failure" in (await t.do(t.bo, "toy check", 5, 6, skill="Spot", modifier="1")).text
    assert "Complete" in call.text and "12 vs 12" in call.text and "7 vs 12" in call.text


async def test_a_tie_is_rerolled_with_advantage(t):
    sides = {"skill": "Sneak", "versus": "Spot", "who": "Bo"}
    contest = await t.do(t.ann, "toy opposed", 4, 9, **sides, advantage=True)
    await t.fill(t.bo, contest, "Roll", 9, *(2, 15), 14, modifier="0")
    assert "Tie rerolled: Ann 15, Bo 14" in contest.text and "Ann beat Bo" in contest.text


async def test_a_hidden_check_tells_only_those_who_succeed(t):
    trap = {"skill": "Spot", "difficulty": "15", "reveal": "A wire", "advantage": True}
    report = await t.do(t.gm, "toy hidden", *(1, 15), *(14, 13), **trap)
    assert report.private and "Told Ann" in text_of(report.message)
    assert "A wire" in t.dms(t.ann)[0] and not t.dms(t.bo)
    assert await t.records(t.bo) == []
