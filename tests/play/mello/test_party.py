"""Party checks."""

import pytest


@pytest.fixture
async def t(t):
    await t.seat("mello", ann="Sana: Wits 5, Body 2", bo="Brun: Body 3")
    return t


async def test_a_party_check_pools_everyones_symbols(t):
    party = await t.do(t.gm, "mello party", symbols="2 suns, sword", stat="Body", who="everyone")
    assert "Chance to pass with 5 more dice: 9.1%" in party.text
    [line] = (await t.press(t.ann, party, "Roll", "sun sun")).messages
    assert "rolled ☀️ ☀️" in line.content and line.content.endswith("Still needed: ⚔️")
    assert not line.ephemeral and "\nStill needed ⚔️\n" in party.text
    assert "Brun · yet to roll" in party.text and "3 more dice: 42.1%" in party.text
    assert "already rolled" in (await t.do(t.ann, "mello contribute")).refusal
    done = await t.do(t.bo, "mello contribute", "sun sword", burn="sword")
    assert "Critical pass" in party.message.content and t.pinged(done) == {t.gm.id}
    assert "Rolled ☀️ ⚔️ · Burned ⚔️" in party.text and party.buttons == []
    assert {(r["type"], r["outcome"]) for r in await t.records()} == {("party", "critical_success")}


async def test_contribute_asks_which_party_check(t):
    assert "No party check" in (await t.do(t.ann, "mello contribute")).refusal
    await t.do(t.gm, "mello party", symbols="sun", stat="Body", purpose="the gate")
    river = await t.do(t.gm, "mello party", symbols="moon", stat="Body", purpose="the river")
    assert "Which party" in (await t.do(t.ann, "mello contribute")).refusal
    [choice] = await t.suggest(t.ann, "mello contribute", "party", "riv")
    await t.do(t.ann, "mello contribute", "moon rot", party=choice["name"])
    assert "Sana · Rolled 🌙 🌀" in river.text and "Still needed" not in river.text


async def test_a_new_scene_cancels_a_party_check_ungraded_after_asking(t):
    party = await t.do(t.gm, "mello party", symbols="sun", stat="Body")
    await t.press(t.ann, party, "Roll", "sun sun")
    await t.press(t.gm, await t.do(t.gm, "table scene"), "Cancel")
    assert "Roll" in party.buttons
    await t.press(t.gm, await t.do(t.gm, "table scene", name="Dawn"), "New scene")
    assert "Cancelled" in party.text and party.buttons == []
    assert (await t.records())[0]["outcome"] is None


async def test_each_may_choose_a_stat_and_closing_grades_what_there_is(t):
    party = await t.do(t.gm, "mello party", symbols="sun moon")
    assert "Choose your stat" in (await t.do(t.ann, "mello contribute")).refusal
    await t.fill(t.ann, party, "Roll", "sun rot", stat="body")
    await t.fill(t.cy, party, "Roll", "rot", stat="Fight", points="1")
    assert "Fight +1" in (await t.do(t.cy, "sheet show")).text
    await t.fill(t.bo, party, "Adjust & roll", "rot", stat="Body", bonus="-2")
    await t.press(t.gm, party, "Close")
    assert "**Failure**" in party.message.content


async def test_rolling_another_stat_than_the_gm_named_is_shown(t):
    party = await t.do(t.gm, "mello party", symbols="sun", stat="Wits")
    await t.do(t.ann, "mello contribute", "sun rot", stat="Body")
    assert "rolled Body instead" in party.text


async def test_close_asks_while_a_seated_player_has_yet_to_roll(t):
    party = await t.do(t.gm, "mello party", symbols="sun", stat="Body")
    offered = (await t.press(t.gm, party, "Close")).buttons
    assert offered == ["Nudge", "Roll for them", "Cancel the party check", "Cancel"]
    await t.press(t.ann, party, "Roll", "sun rot")
    asked = await t.press(t.gm, party, "Close")
    assert "waiting for Brun" in asked.question and "Roll" in party.buttons
    assert "graded: Pass, for Sana" in (await t.press(t.gm, asked, "Settle now")).text


async def test_one_that_nobody_rolled_in_is_cancelled_and_never_graded(t):
    party = await t.do(t.gm, "mello party", symbols="sun", stat="Body")
    await t.press(t.gm, await t.press(t.gm, party, "Close"), "Cancel the party check")
    assert "Cancelled" in party.text
    await t.do(t.gm, "mello party", symbols="sun", stat="Body", purpose="the gate")
    asked = await t.do(t.gm, "table task", task="the gate", action="close")
    assert asked.question and "Settle now" not in asked.buttons
    assert "cancelled" in (await t.press(t.gm, asked, "Cancel the party check")).text
