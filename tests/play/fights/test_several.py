"""One attack on several targets, and several attackers on one."""

import pytest

from tests.support.fights import cast, counter, fight, foe, live_board, r, void
from tests.support.sight import another_table, everything_seen


async def three_foes(t, reflexes=(5, 7, 9), hit_points=30):
    await cast(t, "rise")
    for name, reflex in zip(("Orc", "Elf", "Imp"), reflexes, strict=True):
        await foe(t, "rise", name, f"Reflex {reflex}, HP {hit_points}")
    await t.do(t.gm, "fight", who="everyone, Orc, Elf, Imp")


async def test_one_roll_is_judged_against_each_target(t):
    await three_foes(t)
    card = await r(t, t.ann, "attack Orc, Elf and Imp vs reflex damage 1d10", 5, 9)
    assert len(card.all) == 1
    assert await counter(t, "HP", "Orc, Elf, Imp") == "HP 21/30\nElf: HP 26/30\nImp: HP 30/30"
    assert [(row["target"], row["dice"], row["outcome"]) for row in await t.records()] == [
        ("Orc", [5], "success"),
        ("Elf", [5], "failure"),
        ("Imp", [5], "failure"),
    ]


async def test_a_critical_hit_multiplies_the_one_roll_of_damage(t):
    await three_foes(t, (20, 7, -4))
    await r(t, t.ann, "attack Orc, Elf, Imp vs reflex damage 1d10", 6, 7)
    assert await counter(t, "HP", "Orc, Elf, Imp") == "HP 30/30\nElf: HP 23/30\nImp: HP 16/30"


async def test_exerting_is_once_for_all_and_a_void_of_all_refunds_it(t):
    await three_foes(t)
    card = await r(t, t.ann, "attack Orc, Elf, Imp vs reflex damage 1d10", 1)
    await t.press(t.ann, card, "Exert", 4, 8)
    assert await counter(t, "HP", "Orc, Elf, Imp") == "HP 22/30\nElf: HP 22/30\nImp: HP 26/30"
    assert "Exert" not in card.buttons
    await t.press(t.gm, await void(t, 0), "Only Orc")
    assert await counter(t, "Fatigue", "Rina") == "Fatigue 2"
    await t.press(t.gm, await void(t), "All 2")
    assert await counter(t, "Fatigue", "Rina") == "Fatigue 0" and "Void" in card.message.content


async def test_a_blast_shows_nothing_of_foes_but_each_verdict_and_the_damage(t):
    seen = []
    for table, reflexes, hit_points in ((t, (5, 7, 9), 30), (another_table(t), (2, 8, 14), 11)):
        await three_foes(table, reflexes, hit_points)
        await r(table, table.ann, "attack Orc, Elf, Imp vs reflex damage 9", 5)
        await r(table, table.ann, "damage 1 Orc and Imp")
        await r(table, table.gm, "heal Orc 2")
        seen.append(await everything_seen(table, table.ann))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("named", ["ninjas", "ninja 1, ninja 2", "ninja 1 and 2", "both ninjas"])
async def test_the_ways_to_name_several(t, named):
    await fight(t, "rise")
    await r(t, t.ann, f"axe {named}", 8, 3)
    assert [row["target"] for row in await t.records()] == ["ninja 1", "ninja 2"]


async def test_a_plural_leaves_out_those_who_are_down(t):
    await fight(t, "rise", "everyone, ninja x3")
    await r(t, t.gm, "damage 50 ninja 2")
    assert "attacks ninja 1 and ninja 3" in (await r(t, t.ann, "axe ninjas", 1)).text


async def test_the_board_offers_several_and_in_rpgmello_burning(t):
    await fight(t, "mello", "everyone, ninja x3")
    panel = await t.press(t.ann, live_board(t), "Attack")
    for label in ("Burn", "Sword", "Sword", "Done", "Several", "ninja 3", "ninja 1"):
        await t.press(t.ann, panel, label)
    card = await t.press(t.ann, panel, "Done", "rot rot", "rot rot rot", "shield rot rot")
    assert "Burned ⚔️ ⚔️" in card.text
    assert (
        await counter(t, "Health", "ninjas")
        == "Health 2/3\nninja 2: Health 3/3\nninja 3: Health 1/3"
    )


async def test_dice_stay_covered_until_every_hero_has_rolled_against_them(t):
    await fight(t, "mello")
    card = await r(t, t.gm, "attack everyone as ninja 1", "sword sword sun")
    await t.press(t.ann, card, "Roll: Rina", "rot rot rot rot")
    assert "3 hits" not in card.text and "loses" not in card.text
    await t.press(t.bo, card, "Roll: Kael", "shield rot rot rot")
    assert "3 hits" in card.text and "loses 3 Health" in card.text and "loses 2 Health" in card.text


async def test_each_copy_that_stands_makes_its_own_attack_in_one_message(t):
    await fight(t, "dino", "everyone, ninja x3")
    await t.do(t.gm, "counter", name="Unconscious", value="1", who="ninja 2")
    card = await r(t, t.gm, "attack Rina as ninjas", 15, 16)
    assert len(card.all) == 1 and "ninja 1 and ninja 3 attack Rina" in card.text
    for face in (18, 18):
        await t.press(t.ann, card, "Roll", face)
    assert await counter(t, "Hurt", "Rina") == "Hurt 2" and "Roll" not in card.buttons


@pytest.mark.parametrize("game", ["rise", "dino", "mello"])
async def test_a_blast_on_24_foes_with_long_names_fits_and_names_each(t, game):
    name = "*_Ancient_* red dragon of the north"
    await cast(t, game)
    await foe(t, game, name)
    t.any_dice()
    await t.do(t.gm, "fight", who=f"Rina, {name} x24")
    panel = await t.press(t.ann, live_board(t), "Attack")
    for label in ("Several", "All of them"):
        card = await (t.pick if label in panel.choices else t.press)(t.ann, panel, label)
    assert len(card.all) == 1 and card.message.embeds[0].description.count("Ancient") == 24
    assert sum(bool(row["target"]) for row in await t.records()) == 24


async def test_the_dice_of_a_blast_count_once_in_the_statistics(t):
    await fight(t, "rise")
    await r(t, t.ann, "axe ninjas", 1)
    assert "1 roll" in (await t.do(t.ann, "log stats")).text
