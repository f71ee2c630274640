"""Saving a corrected number on the sheet."""

import pytest


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Str 1, Swim 2")
    return t


async def corrected(t, player, skill, by=None):
    card = await t.do(player, "rise check", 3, skill=skill, dv="10")
    return card, await t.fill(by or player, card, "Correct", modifier="4")


@pytest.mark.parametrize("player", ["ann", "bo"])
async def test_a_button_saves_the_number_with_or_without_a_sheet(t, player):
    player = getattr(t, player)
    _, offer = await corrected(t, player, "Climb")
    assert offer.private
    assert "Saved Climb +4" in (await t.press(player, offer, "Save to sheet")).text
    assert offer.buttons == []
    assert "4 (Climb, sheet)" in (await t.do(player, "rise check", 3, skill="Climb")).text


async def test_nothing_is_offered_for_a_skill_on_the_sheet_or_anothers_character(t):
    assert not (await corrected(t, t.ann, "Swim"))[1].messages
    assert not (await corrected(t, t.ann, "Climb", by=t.gm))[1].messages


async def test_an_offer_that_is_out_of_date_saves_nothing(t):
    card, first = await corrected(t, t.ann, "Climb")
    second = await t.fill(t.ann, card, "Correct", modifier="5")
    assert "edited after I asked" in await t.press_dead(t.ann, first, "Save to sheet")
    await t.do(t.ann, "sheet set", game="rise", name="Rina", values="Climb 6")
    assert "already has Climb" in await t.press_dead(t.ann, second, "Save to sheet")
