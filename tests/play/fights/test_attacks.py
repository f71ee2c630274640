"""Making attacks: by a line and by the buttons, and asking for what nobody has given."""

import pytest

from tests.support.fights import FOES, HEROES, cast, counter, fight, foe, r
from tests.support.sight import another_table, everything_seen


@pytest.mark.parametrize("game", HEROES)
async def test_four_heroes_against_five_foes_take_a_line_or_three_taps_each(t, game):
    await cast(t, game)
    for player, name in ((t.cy, "Sable"), (t.member("Di"), "Tam")):
        await t.do(player, "sheet set", game=game, name=name, values=HEROES[game])
    t.any_dice()
    board = await t.do(t.gm, "fight", who="everyone, ninja x5")

    async def taps_to_attack(who, target):
        panel, taps = await t.press(who, board, "Attack"), 1
        while target not in panel.buttons:
            await t.press(who, panel, panel.buttons[0])
            taps += 1
        assert f"attacks {target}" in (await t.press(who, panel, target)).text
        return taps + 1

    assert (await taps_to_attack(t.ann, "ninja 5"), await taps_to_attack(t.gm, "Tam")) == (2, 3)
    assert "Kael attacks ninja 2" in (await r(t, t.bo, "attack ninja 2")).text
    assert "ninja 3 attacks Sable" in (await r(t, t.gm, "attack sable as ninja 3")).text


async def test_against_an_npc_there_is_a_total_and_a_verdict_but_no_margin_or_chance(t):
    await fight(t, "rise")
    card = await r(t, t.ann, "axe ninja 1", 8, 3)
    assert "Rina attacks ninja 1 · 9 · Hit" in card.text and "takes 5 damage · hurt" in card.text
    assert "Chance" not in card.text and "7" not in card.text and "Try again" not in card.buttons
    (row,) = await t.records()
    assert (row["target"], row["total"], row["difficulty"]) == ("ninja 1", 9, None)


async def test_against_a_hero_everything_is_open(t):
    await fight(t, "rise")
    card = await r(t, t.gm, "ninja 1 knife rina vs reflex", 2, 5)
    assert "4 vs 4 · Hit" in card.text and "vs Reflex 4" in card.text and "90.0%" in card.text


async def test_no_fight_is_needed_if_the_target_has_a_sheet(t):
    await cast(t, "rise")
    await r(t, t.gm, "climb 5 as ninja", 5)
    assert "ninja takes 5 damage" in (await r(t, t.ann, "axe the ninja", 8, 3)).text
    assert await counter(t, "HP", "ninja") == "HP 5/8"


async def test_the_number_of_a_copy_that_has_gone_is_no_defence(t):
    await cast(t, "rise")
    card = await t.press(t.ann, await r(t, t.ann, "axe ninja 1"), "Roll without it", 8, 3)
    assert "Rolled 9" in card.text and "didn't recognise a target" in card.text


async def test_a_player_cannot_try_the_gms_names_unseen(t):
    await cast(t, "rise")
    readings = [
        (await t.suggest(t.ann, "r", "text", f"axe {name}"))[0] for name in ("ninja", "ninjo")
    ]
    assert readings[0]["name"].replace("ninja", "ninjo") == readings[1]["name"]
    assert (await r(t, t.ann, "axe ninjo")).buttons == ["Roll without it", "Edit", "Cancel"]


@pytest.mark.parametrize("text", ["axe 7", "axe ninja 1 vs 7"])
async def test_an_attack_against_a_number_harms_nobody(t, text):
    board = await fight(t, "rise")
    card = await r(t, t.ann, text, 8, 3)
    assert "9 vs 7 · Hit" in card.text and "no damage was applied" in card.text
    assert "ninja 1 · unhurt" in board.text


@pytest.mark.parametrize(
    ("who", "text", "answers"),
    [
        ("ann", "axe", ["ninja 1", "ninja 2", "Several", "Nobody: just roll"]),
        ("ann", "axe ninja", ["ninja 1", "ninja 2", "Several"]),
        ("gm", "attack rina", ["ninja 1", "ninja 2"]),
    ],
)
async def test_what_a_line_leaves_in_doubt_is_asked_and_one_tap_rolls_it(t, who, text, answers):
    await fight(t, "rise")
    asked = await r(t, getattr(t, who), text)
    assert asked.buttons == [*answers, "Cancel"]
    assert "damage" in (await t.press(getattr(t, who), asked, answers[0], 8, 3)).text


@pytest.mark.parametrize(
    ("game", "who", "text", "answer", "attack"),
    [
        ("rise", "ann", "hit the ninja 1", None, "Rina attacks ninja 1"),
        ("rise", "ann", "atack ninja 2", "attack", "Rina attacks ninja 2"),
        ("rise", "ann", "atk nin 2", "ninja 2", "Rina attacks ninja 2"),
        ("rise", "ann", "axe 2", "ninja 2", "Rina attacks ninja 2"),
        ("rise", "gm", "ninja 1 stabs kael", None, "ninja 1 attacks Kael"),
        ("dino", "ann", "shoot ninja 1 +2", None, "+ 2 (bonus)"),
        ("mello", "ann", "fight ninja 1", "Attack ninja 1", "4 dice (Fight"),
        ("mello", "ann", "spirit ninja 2", "Attack ninja 2", "2 dice (Spirit"),
    ],
)
async def test_other_words_for_an_attack_are_at_most_one_tap_from_it(
    t, game, who, text, answer, attack
):
    await fight(t, game)
    t.any_dice()
    reply = await r(t, getattr(t, who), text)
    if answer:
        reply = await t.press(getattr(t, who), reply, answer)
    assert attack in reply.text


async def test_shooting_is_a_ranged_attack_and_asks_for_any_saved_weapon(t):
    await fight(t, "dino", foes="Dodge 10, Parry 30, Toughness 1")
    assert "Hit" in (await r(t, t.ann, "shoot ninja 1", 10, 20)).text
    await t.do(t.ann, "r", text="attack ranged damage +9", save="pistol")
    asked = await r(t, t.ann, "shoot ninja 1")
    assert "Damage +9" in (await t.press(t.ann, asked, "pistol", 10, 20)).text


async def test_more_damage_beside_the_sheets_own_is_asked_about(t):
    await fight(t, "dino")
    asked = await r(t, t.ann, "attack ninja 1 +2 damage")
    assert "Damage +5" in (await t.press(t.ann, asked, "+2 on top of it", 15, 20)).text


async def test_no_attack_is_offered_on_an_ally_or_on_an_npc_outside_the_fight(t):
    await fight(t, "rise")
    await foe(t, "rise", "Ogre")
    for text in ("patch kael", "hit ogre"):
        assert not any(one.startswith("Attack") for one in (await r(t, t.ann, text)).buttons)


@pytest.mark.parametrize("text", ["ninja 1 hp -3", "hp -3 as ninja 1"])
async def test_a_line_about_a_foes_health_offers_to_change_it(t, text):
    await fight(t, "rise")
    asked = await r(t, t.gm, text)
    await t.press(t.gm, asked, "Change hp: -3")
    assert "HP 5/8" in (await t.press(t.gm, asked, "Straight to HP")).text


async def test_a_line_that_says_a_foe_takes_damage_acts_at_once(t):
    await fight(t, "rise")
    harmed = await r(t, t.gm, "ninja 1 takes 3")
    assert not harmed.private and harmed.text == "💥 ninja 1 takes 3 damage · hurt"
    assert await counter(t, "HP", "ninja 1") == "HP 7/8"


async def test_a_gm_who_forgets_to_name_the_foe_is_asked_before_their_hero_attacks(t):
    board = await fight(t, "rise")
    await t.do(t.gm, "sheet set", game="rise", name="Gil", values=HEROES["rise"])
    await t.press(t.gm, board, "Join")
    asked = await r(t, t.gm, "attack rina damage 3")
    assert "Gil attacks Rina" in asked.question and asked.buttons == ["Accept", "Cancel"]
    assert await t.records() == []


async def test_attacking_someone_who_is_down_offers_the_others(t):
    await fight(t, "rise")
    await t.do(t.gm, "counter", name="HP", value="0", who="ninja 1")
    asked = await r(t, t.ann, "axe Ninja 1")
    assert "attacks ninja 2" in (await t.press(t.ann, asked, "ninja 2", 1)).text


async def test_with_two_weapons_a_bare_attack_asks_which(t):
    await fight(t, "rise")
    await t.do(t.ann, "r", text="attack +1 damage 1d8+accuracy", save="long bow")
    asked = await r(t, t.ann, "attack ninja 1")
    assert "takes 4 damage" in (await t.press(t.ann, asked, "long bow", 5, 3)).text
    assert "takes 5 damage" in (await r(t, t.ann, "attack ninja 2 with my axe", 8, 3)).text
    panel = await t.do(t.ann, "me")
    assert "ninja 1 (hurt)" in (await t.pick(t.ann, panel, "axe: attack damage 1d6+2")).buttons


@pytest.mark.parametrize(
    ("who", "text"),
    [
        ("ann", "I attack ninja 1 with my bow"),
        ("ann", "roll to attack ninja 1 using the bow"),
        ("ann", "melee attack ninja 1 with bow"),
        ("ann", "attack ninja 1 bow"),
        ("ann", "rina attacks ninja 1 with her bow"),
        ("gm", "rina attacks ninja 1 with her bow"),
        ("gm", "rina bow ninja 1"),
    ],
)
async def test_a_weapon_counts_wherever_an_attack_names_it(t, who, text):
    await fight(t, "dino")
    await t.do(t.ann, "r", text="attack damage +9", save="bow")
    card = await r(t, getattr(t, who), text, 15, 15)
    assert "Rina attacks ninja 1" in card.text and "· bow\n" in card.text
    assert "Damage +9" in card.text


@pytest.mark.parametrize("text", ["attack ninja 1 for the bow", 'attack ninja 1 damage +3 "bow"'])
async def test_a_weapons_name_in_a_purpose_is_no_weapon(t, text):
    await fight(t, "dino")
    await t.do(t.ann, "r", text="attack damage +9", save="bow")
    assert "Damage +3" in (await r(t, t.ann, text, 15, 15)).text


@pytest.mark.parametrize(
    ("who", "text"), [("ann", "I attack ninja 1"), ("gm", "rina attacks ninja 1")]
)
async def test_nobody_with_a_weapon_is_asked_for_their_damage(t, who, text):
    await fight(t, "rise")
    assert "takes 5 damage" in (await r(t, getattr(t, who), text, 8, 3)).text


async def test_the_only_weapon_is_not_taken_for_another_that_the_line_names(t):
    await fight(t, "rise")
    assert "“with a sword”" in (await r(t, t.ann, "attack ninja 1 with a sword")).question


async def test_the_gm_is_asked_once_for_a_defence_and_the_attack_stays_its_players(t):
    await cast(t, "rise")
    await foe(t, "rise", "Ogre", "Str 4")
    await t.do(t.gm, "fight", who="everyone, Ogre")
    first = await r(t, t.ann, "attack ogre")
    assert t.pinged(first) == {t.gm.id} and await t.records() == []
    assert "for someone else" in (await t.press(t.ann, first, "Ogre's Armor and HP")).refusal
    await t.restart()
    assert (
        "whole number"
        in (await t.fill(t.gm, first, "Ogre's Armor and HP", Armor="x", HP="9")).refusal
    )
    card = await t.fill(t.gm, first, "Ogre's Armor and HP", 8, 3, Armor="6", HP="20")
    assert "Rina attacks Ogre" in card.text and "Gwen" not in card.text and not first.buttons
    assert "Kael attacks Ogre" in (await r(t, t.bo, "attack ogre", 8, 3)).text
    assert await counter(t, "HP", "Ogre") == "HP 12/20"


async def test_a_second_attack_that_waited_for_the_same_numbers_needs_no_second_form(t):
    await cast(t, "rise")
    await foe(t, "rise", "Ogre", "Str 4")
    await t.do(t.gm, "fight", who="everyone, Ogre")
    t.any_dice()
    first, second = [await r(t, who, "attack ogre") for who in (t.ann, t.bo)]
    await t.fill(t.gm, first, "Ogre's Armor and HP", Armor="6", HP="20")
    pressed = await t.press(t.gm, second, "Ogre's Armor and HP")
    assert not pressed.result.modal and "Kael attacks Ogre" in pressed.text


async def test_a_player_who_gives_their_defence_gains_no_right_over_the_foes_roll(t):
    board = await fight(t, "rise")
    await t.press(t.cy, board, "Join")
    asked = await r(t, t.gm, "knife cy as ninja 1")
    card = await t.fill(t.cy, asked, "Cy's Armor and HP", 8, 3, Armor="6", HP="10")
    assert "Cy takes 3 damage · HP 7/10" in card.text
    assert "only its roller" in (await t.press(t.cy, card, "Correct")).refusal


@pytest.mark.parametrize(
    ("game", "boxes", "faces"),
    [
        ("rise", {"Accuracy": "+4", "Damage": "1d4"}, (4, 3)),
        ("dino", {"Attack": "+4", "Damage": "+2"}, (9, 19)),
    ],
)
async def test_the_attacker_is_asked_once_for_their_bonus_and_damage(t, game, boxes, faces):
    await t.seat(game, ann="Rina: Str 1")
    await foe(t, game)
    await r(t, t.gm, "climb as ninja", 5)
    form = await r(t, t.ann, "attack ninja")
    assert "Hit" in (await t.submit(t.ann, form, *faces, **boxes)).text
    assert "Hit" in (await r(t, t.ann, "attack ninja", *faces)).text


async def test_help_and_effects_count_and_an_effect_can_be_on_a_defence(t):
    await fight(t, "rise")
    await t.do(t.ann, "effect add", name="Aim", value="1", on="accuracy")
    await t.do(t.ann, "effect add", name="Calm", value="5", on="checks")
    await t.do(t.gm, "effect add", name="Prone", value="-1", on="armor", who="ninja 1")
    await t.do(t.gm, "effect add", name="Shaken", value="-5", who="ninja 1")
    await r(t, t.bo, "help rina attack", 1)
    assert "Hit" in (await r(t, t.ann, "axe ninja 1", 2, 1)).text  # 2 + 1 + 1 + 2 help, against 6
    assert "Glancing" in (await r(t, t.ann, "axe ninja 1", 3, 1)).text


async def test_a_hero_who_is_played_elsewhere_cannot_be_harmed_from_here(t):
    await cast(t, "rise")
    elsewhere = t.guild.create_text_channel("elsewhere")
    t.any_dice()
    await t.do(t.cy, "r", text="rise attack rina damage 99", at=elsewhere)
    assert "not part of this" in (await t.do(t.cy, "fight", who="Rina", at=elsewhere)).refusal
    assert await counter(t, "HP", "Rina") == "HP 12/12"


async def test_an_attack_still_answers_a_call_for_one(t):
    await cast(t, "dino")
    await t.do(t.gm, "dino call", skill="Attack", difficulty="12", who="Rina")
    assert "is complete" in (await r(t, t.ann, "attack", 10)).text


async def test_a_stat_called_attack_is_still_rolled_as_a_check(t):
    await t.seat("mello", ann="Rina: Attack 3, Fight 2")
    assert "Attack 10 vs 8" in (await r(t, t.ann, "attack 8", 3, 4)).text


SAME_VERDICTS = {
    "rise": [
        ("Accuracy 2, Armor 7, Mental 2, HP 30, DR 2", [(9, 3), (1,), (8, 6)]),
        ("Accuracy 2, Armor 6, Mental 9, HP 17, DR 9", [(9, 3), (1,), (8, 6)]),
    ],
    "dino": [
        (FOES["dino"], [(12, 14), (2,), (15, 6)]),
        (
            "Attack +4, Damage +6, Defense 11, Dodge 19, Parry 16, Toughness +4, Dex 4",
            [(12, 7), (2,), (15, 1)],
        ),
    ],
    "mello": [
        ("Fight 3, Health 4", [("sun sun rot rot", "shield rot rot")] * 3),
        ("Fight 2, Health 9", [("sun sun rot rot", "moon shield")] * 3),
    ],
}


async def seen_of_a_fight(t, game, foes, dice):
    board = await fight(t, game, foes=foes)
    for faces in dice:
        await r(t, t.ann, "attack ninja 1", *faces)
    for text in ("attack ninja 1", "attack ninja"):
        assert await t.suggest(t.ann, "r", "text", text)
    await t.press(t.ann, board, "Attack")
    await t.do(t.ann, "me")
    await t.do(t.gm, "log void", entry=(await t.records())[3 if game == "dino" else 0]["id"])
    await t.press(t.gm, await t.press(t.gm, board, "End"), "End the fight")
    return await everything_seen(t, t.ann)


@pytest.mark.parametrize("game", SAME_VERDICTS)
async def test_foes_with_other_numbers_look_the_same_while_the_verdicts_are(t, game):
    first, second = SAME_VERDICTS[game]
    assert await seen_of_a_fight(t, game, *first) == await seen_of_a_fight(
        another_table(t), game, *second
    )


async def test_that_comparison_sees_a_foe_go_down(t):
    first, _ = SAME_VERDICTS["rise"]
    frail = ("Accuracy 2, Armor 7, HP 11, DR 2", first[1])
    assert await seen_of_a_fight(t, "rise", *first) != await seen_of_a_fight(
        another_table(t), "rise", *frail
    )
