"""`Burn`: choosing cards by tapping."""

import pytest

PERIL = {"skill": "Wits", "symbols": "moon moon sword"}


@pytest.fixture
async def t(t):
    await t.seat("mello", ann="Sana: Wits 4, Body 2", bo="Brun: Wits 1")
    return t


async def tap(t, who, panel, *labels):
    for label in labels:
        assert (await t.press(who, panel, label)).messages == []


async def test_two_burned_cards_take_four_taps_and_the_chance_is_the_rolls(t):
    call = await t.do(t.gm, "mello call", **PERIL)
    panel = await t.press(t.ann, call, "Burn")
    assert panel.private and "Chance to pass: 4.5%" in panel.text
    await tap(t, t.ann, panel, "Moon", "Sword")
    assert "2 dice to roll" in panel.text and "Chance to pass: 30.6%" in panel.text
    peril = await t.press(t.ann, panel, "Roll", "moon rot")
    assert "Rolled 🌙 🌀 · Burned 🌙 ⚔️" in peril.text and "Chance was 30.6%" in peril.text
    assert "4 dice (Wits, sheet), 2 replaced by burning" in peril.text
    assert not peril.private and "Sana · 3 of 3 matched · Pass" in call.text
    assert "already rolled" in (await t.press_late(t.ann, panel, "Roll")).refusal


async def test_undo_takes_back_the_last_card(t):
    panel = await t.press(t.ann, await t.do(t.gm, "mello call", **PERIL), "Burn")
    at_first = panel.text, panel.buttons
    await tap(t, t.ann, panel, "Moon", "Rot", "Undo")
    assert "Burning 🌙\n" in panel.text
    await t.restart()
    await tap(t, t.ann, panel, "Undo")
    assert (panel.text, panel.buttons) == at_first and await t.records() == []


async def test_the_chance_counts_effects_boosts_and_starting_symbols(t):
    await t.do(t.ann, "sheet set", game="mello", name="Sana", start="moon")
    await t.do(t.ann, "effect add", name="Luck", value="+2")
    panel = await t.press(t.ann, await t.do(t.gm, "mello call", **PERIL, bonus="-1"), "Burn")
    await tap(t, t.ann, panel, "Sword")
    assert "4 dice to roll" in panel.text and "Chance to pass: 51.8%" in panel.text
    assert "Chance was 51.8%" in (await t.press(t.ann, panel, "Roll", "4 rots")).text


async def test_no_more_cards_are_offered_than_there_are_dice(t):
    panel = await t.press(t.bo, await t.do(t.gm, "mello call", **PERIL), "Burn")
    await tap(t, t.bo, panel, "Moon")
    assert panel.buttons == ["Roll", "Undo"] and "No die is left" in panel.text
    assert "0.0%\nThere are too few dice" in panel.text
    assert "Burned 🌙" in (await t.press(t.bo, panel, "Roll")).text


@pytest.mark.parametrize("visibility", ["secret-difficulty", "blind"])
async def test_a_secret_call_shows_neither_its_symbols_nor_a_chance(t, visibility):
    call = await t.do(t.gm, "mello call", **PERIL, visibility=visibility)
    panel = await t.press(t.ann, call, "Burn")
    await tap(t, t.ann, panel, "Sun")
    assert panel.text == "Sana · Wits · 3 dice to roll\nBurning ☀️"


async def test_a_party_check_with_no_stat_asks_for_one(t):
    party = await t.do(t.gm, "mello party", symbols="moon sword", who="Sana")
    panel = await t.press(t.ann, party, "Burn")
    assert panel.buttons == ["Fight", "Body", "Wits", "Spirit"]
    await tap(t, t.ann, panel, "Body", "Moon")
    assert "Chance to pass: 16.7%" in panel.text
    await tap(t, t.ann, panel, "Sword")
    assert "0 dice to roll" in panel.text and "Chance to pass: 100.0%" in panel.text
    line = await t.press(t.ann, panel, "Roll")
    assert "Sana burned 🌙 ⚔️" in line.text and "**Pass**" in party.message.content


async def test_someone_with_no_sheet_is_sent_to_the_form(t):
    call = await t.do(t.gm, "mello call", **PERIL)
    refused = await t.press(t.cy, call, "Burn")
    assert "I don't have" in refused.refusal
    peril = await t.fill(t.cy, refused, "Adjust & roll", "moon", points="2", burn="moon")
    assert "2 of 3 matched" in peril.text


async def test_a_skill_check_has_no_symbols_to_burn(t):
    assert "Burn" not in (await t.do(t.gm, "mello call", skill="Stealth", target="9")).buttons
