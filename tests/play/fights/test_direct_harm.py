"""Damage and healing with no attack."""

import pytest

from tests.support.fights import cast, counter, fight, r, void


@pytest.mark.parametrize(
    ("line", "faces"),
    [
        ("damage 14 Kael", ()),
        ("14 damage to Kael", ()),
        ("kael takes 14", ()),
        ("damage 2d6+3 Kael", (5, 6)),
        ("2d6+3 damage to Kael for the pit", (5, 6)),
        ("damage 29 Kael half", ()),
        ("half damage 29 to Kael", ()),
        ("double damage 7 Kael", ()),
    ],
)
async def test_damage_comes_off_dr_first_and_pings_the_hero(t, line, faces):
    await cast(t, "rise")
    card = await r(t, t.gm, line, *faces)
    assert "Kael takes 14 damage · HP 4/12, DR 0/6" in card.text and t.pinged(card) == {t.bo.id}
    assert [(row["type"], row["target"], row["total"]) for row in await t.records()] == [
        ("damage", "Kael", 14)
    ]
    await void(t)
    assert "Void" in card.text and await counter(t, "HP", "Kael") == "HP 12/12"


async def test_several_take_one_roll_of_damage_and_can_be_voided_singly(t):
    await fight(t, "rise")
    card = await r(t, t.gm, "damage 2d6 Rina and ninjas", 4, 4)
    assert len(card.all) == 1 and card.text.count("takes 8 damage") == 3
    assert "ninja 1 takes 8 damage · hurt\n" in card.text
    await t.press(t.gm, await void(t), "Only ninja 2")
    assert await counter(t, "HP", "ninjas") == "HP 2/8\nninja 2: HP 8/8"


async def test_a_player_harms_a_foe_at_once_and_a_hero_only_with_leave(t):
    await fight(t, "rise")
    assert "ninja 1 takes 3" in (await r(t, t.ann, "damage 3 ninja 1")).text
    asked = await r(t, t.ann, "damage 9 Kael")
    assert t.pinged(asked) == {t.bo.id} and await counter(t, "HP", "Kael") == "HP 12/12"
    assert "someone else" in (await t.press(t.ann, asked, "Accept")).refusal
    await t.press(t.bo, asked, "Accept")
    assert await counter(t, "HP", "Kael") == "HP 9/12"


async def test_a_player_cannot_harm_an_npc_who_is_not_in_the_fight(t):
    await cast(t, "rise")
    await r(t, t.gm, "climb 5 as ninja", 5)
    assert (await r(t, t.ann, "damage 3 ninja")).refusal
    assert (await r(t, t.gm, "damage 3 ninja")).private and len(await t.records()) == 1


async def test_healing_a_foe_shows_nothing_of_how_hurt_it_was(t):
    await fight(t, "rise")
    await r(t, t.gm, "damage 5 ninja 1")
    assert (await r(t, t.gm, "heal ninja 1, 50")).text == "💚 ninja 1 is healed · hurt"


async def test_a_friend_heals_with_dice_and_a_number_from_their_sheet(t):
    await cast(t, "rise")
    await r(t, t.bo, "took 16")
    healed = await r(t, t.ann, "heal Kael 1d6+accuracy", 4)
    assert "Kael gains 5 HP · HP 7/12" in healed.text and t.pinged(healed) == set()
    assert (await t.records())[-1]["type"] == "healing"


async def test_damage_for_nobody_asks_whom(t):
    await cast(t, "mello")
    asked = await r(t, t.gm, "damage 2")
    assert asked.question and asked.buttons == ["Rina", "Kael", "Several", "Cancel"]
    await t.press(t.gm, asked, "Several")
    await t.press(t.gm, asked, "All of them")
    assert await counter(t, "Health", "everyone") == "Health 3/5\nKael: Health 3/5"


async def test_health_that_no_sheet_has_is_asked_for_once(t):
    await t.seat("rise", ann="Rina: Climb 2")
    assert "HP 6/10" in (await t.submit(t.ann, await r(t, t.ann, "took 4"), HP="10")).text


async def test_in_dino_pirates_damage_is_a_save_for_each_and_healing_eases_a_mark(t):
    await fight(t, "dino")
    card = await r(t, t.gm, "damage +6 Rina, Kael and ninja 1", 19)
    assert t.pinged(card) == {t.ann.id, t.bo.id} and "ninja 1 · fails the save" in card.text
    await t.press(t.bo, card, "Roll: Kael", 9)
    await t.press(t.ann, card, "Roll: Rina", 19)
    assert "shrugs it off" in card.text and "takes a Wounded mark" in card.text
    assert "Kael heals by one step · Dazed" in (await r(t, t.ann, "heal Kael")).text
    assert "recovers nothing" in (await t.press(t.ann, await t.do(t.ann, "me"), "Heal")).text


@pytest.mark.parametrize(
    ("game", "line", "why"),
    [
        ("dino", "took 7", "with a + or a -"),
        ("dino", "damage 2d6 Kael", "as a bonus"),
        ("dino", "heal Kael 3", "Leave the amount out"),
        ("rise", "heal Kael", "Add the amount"),
        ("rise", "heal Kael -3", "positive number"),
        ("rise", "heal Kael 3 subdual", "one at a time"),
    ],
)
async def test_an_amount_that_does_not_fit_the_game_is_refused(t, game, line, why):
    await cast(t, game)
    assert why in (await r(t, t.ann, line)).refusal and await t.records() == []
