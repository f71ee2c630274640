"""A game that the rest of the bot has never heard of gets all that the table does."""

import pytest

from bot.cogs import COGS
from rules.games import GAMES
from tests.support.table import text_of
from tests.toy_game.cog import Toy
from tests.toy_game.rules import TOY


@pytest.fixture
async def t(t, monkeypatch):
    """The game is listed where a real one would be: in `GAMES`, and among the cogs."""
    monkeypatch.setitem(GAMES, TOY.key, TOY)
    monkeypatch.setattr("bot.COGS", (*COGS, Toy))
    await t.restart()
    await t.seat("toy", ann="Ash: Nerve +1", bo="Bex: Nerve 0", cy="Cob: Nerve -1")
    return t


@pytest.mark.parametrize(
    ("faces", "title", "outcome"),
    [
        ((1, 4), "❌ Ash · Nerve 6 · Miss", "failure"),
        ((3, 3), "🔶 Ash · Nerve 7 · Partial hit", "success"),
        ((4, 4), "🔶 Ash · Nerve 9 · Partial hit", "success"),
        ((4, 5), "✅ Ash · Nerve 10 · Full hit", "critical_success"),
    ],
)
async def test_each_band_has_its_own_card_and_none_is_tried_again(t, faces, title, outcome):
    card = await t.do(t.ann, "toy move", *faces, stat="ner")
    assert card.text.startswith(title) and "Chance was 72.2%" in card.text
    assert card.buttons == ["Correct"]
    [record] = await t.records()
    assert (record["game"], record["outcome"], record["difficulty"]) == ("toy", outcome, None)


async def test_a_correction_after_a_restart_moves_a_roll_into_another_band(t):
    card = await t.do(t.ann, "r", 1, 4, text="nerve for the ledge")
    await t.restart()
    await t.fill(t.ann, card, "Correct", modifier="+2")
    assert "Partial hit" in card.text and "the ledge" in card.text
    assert "no difficulty" in (await t.do(t.ann, "r", text="nerve 10")).refusal


async def test_a_call_sums_up_in_the_games_own_words(t):
    call = await t.do(t.gm, "toy call", stat="Nerve", who="everyone")
    await t.press(t.ann, call, "Roll", 3, 6)
    await t.press(t.bo, call, "Roll", 3, 4)
    last = await t.press(t.cy, call, "Roll", 3, 4)
    assert "Ash hit in full; Bex hit, at a cost; Cob missed." in last.text
    assert "🔶 Bex · 7 · Partial hit" in call.text and "Try again" not in call.buttons


async def test_a_blind_call_shows_no_band(t):
    call = await t.do(t.gm, "toy call", stat="Nerve", who="Bex", visibility="blind")
    card = await t.press(t.bo, call, "Roll", 3, 4)
    assert "Partial" not in card.text + call.text
    assert "Partial hit" in (await t.press(t.gm, call, "Results")).text


async def test_a_hidden_move_tells_those_who_hit(t):
    faces = (4, 5, 3, 4, 3, 4)
    report = await t.do(t.gm, "toy hidden", *faces, stat="Nerve", reveal="A wire")
    assert report.private and "Bex · 7 · Partial hit" in text_of(report.message)
    assert [len(t.dms(player)) for player in (t.ann, t.bo, t.cy)] == [1, 1, 0]
    assert "A wire" in t.dms(t.bo)[0] and await t.records(t.bo) == []


async def test_its_odds_list_the_bands(t):
    odds = await t.do(t.ann, "toy odds", stat="Nerve")
    assert "72.2% to hit" in odds.text
    assert "Full hit: 27.8%\nPartial hit: 44.4%\nMiss: 27.8%" in odds.text


async def test_its_stat_suggests_its_own_stats(t):
    offered = await t.suggest(t.ann, "toy move", "stat")
    assert [choice["value"] for choice in offered] == ["Nerve", "Brawn", "Guile"]


async def test_it_has_a_page_of_help_and_leads_the_first_page(t):
    assert "7 to 9 is a partial hit" in (await t.do(t.ann, "help", topic="toy")).text
    assert "/r text: nerve for the ledge" in (await t.do(t.ann, "help")).text


async def test_the_statistics_count_any_hit_as_a_success(t):
    for faces in ((1, 4), (3, 3), (4, 5)):
        await t.do(t.ann, "toy move", *faces, stat="Nerve")
    assert "2 of 3 succeeded, 2.2 expected" in (await t.do(t.ann, "log stats")).text


async def test_its_stats_are_rolled_from_the_panel(t):
    panel = await t.do(t.ann, "me")
    assert "Partial hit" in (await t.pick(t.ann, panel, "Nerve +1", 3, 3)).text
