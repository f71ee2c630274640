"""Conditions and wounds in a fight: on rolls, on defences and on turns."""

import pytest

from tests.support.fights import board_text, counter, fight, live_board, next_turn, r, void
from tests.support.sight import another_table, everything_seen


async def test_two_vital_wounds_that_rolled_2_take_2_off_accuracy(t):
    await fight(t, "rise")
    await t.do(t.ann, "sheet set", game="rise", name="Rina", values="Accuracy 3")
    await r(t, t.ann, "took 30", 2, 4)
    assert "2 vital wounds (Accuracy −1 ×2)" in board_text(t)
    assert "Accuracy −1 ×2" in (await t.do(t.ann, "me")).text
    await r(t, t.ann, "axe ninja 1", 1)
    assert (await t.records())[-1]["total"] == 2


async def test_a_dead_hero_is_skipped_and_stays_dead_until_that_is_voided(t):
    await fight(t, "rise")
    await r(t, t.gm, "damage 66 Rina", 9, 9, 9, 9, 2)
    assert "Rina · down, dead" in board_text(t)
    assert "Rina is down" in (await r(t, t.ann, "axe ninja 1")).question
    await next_turn(t)
    assert t.pinged(await next_turn(t)) == {t.bo.id}
    await r(t, t.bo, "heal Rina 9")
    await t.do(t.gm, "table rest", length="long")
    assert "Rina · down, dead" in board_text(t)
    await void(t, 0)
    assert "Rina · HP 12/12, DR 6/6" in board_text(t)


async def test_a_long_rest_removes_the_worst_wound(t):
    await fight(t, "rise")
    await r(t, t.ann, "took 30", 4, 10)
    await t.do(t.gm, "table rest", length="short")
    assert "HP 12/12, DR 3/3, 2 vital wounds" in board_text(t)
    await t.do(t.gm, "table rest", length="long")
    assert "HP 12/12, DR 6/6, 1 vital wound (Reflex −2)" in board_text(t)


async def test_a_wound_that_rolled_1_fells_a_hero_until_they_are_healed_to_half(t):
    await fight(t, "rise")
    await r(t, t.ann, "took 19", 1)
    assert "unconscious, HP 5/12" in (await r(t, t.bo, "heal Rina 5")).text
    assert "· HP 6/12" in (await r(t, t.bo, "heal Rina 1")).text


async def test_a_wound_that_rolled_5_lowers_the_tolerance_of_fatigue(t):
    await fight(t, "rise")
    await r(t, t.ann, "took 19", 5)
    assert "(−1 to checks)" in (await t.do(t.ann, "counter", name="Fatigue", value="2")).text


async def test_what_vital_wounds_rolled_survives_an_export_and_an_import(t):
    await fight(t, "rise")
    await r(t, t.ann, "took 30", 7, 1)
    before = await counter(t, "Vital wounds", "Rina")
    exported = await (await t.do(t.ann, "sheet export")).file.read()
    await void(t)
    await t.do(t.ann, "sheet import", file=("sheets.json", exported))
    assert await counter(t, "Vital wounds", "Rina") == before


async def test_subdual_damage_tires_where_it_would_wound(t):
    await fight(t, "rise")
    await r(t, t.gm, "attack Rina damage 40 subdual as ninja 1", 9)
    assert (
        "HP −2/12, DR 0/6\n" in board_text(t) and await counter(t, "Fatigue", "Rina") == "Fatigue 3"
    )


async def test_a_void_takes_a_wounds_penalty_out_of_later_attacks_by_and_on_its_bearer(t):
    await fight(t, "rise")
    await r(t, t.gm, "damage 30 Rina", 6, 4)
    by_her = await r(t, t.ann, "attack ninja 1 damage 4", 6)
    on_her = await r(t, t.gm, "attack Rina damage 4 as ninja 2", 4)
    assert "Glancing" in by_her.text and "· Hit" in on_her.text
    await void(t, 0)
    assert "· Hit" in by_her.text and "Glancing" in on_her.text
    assert (
        "Rina · HP 12/12, DR 4/6" in board_text(t) and await counter(t, "HP", "ninja 1") == "HP 6/8"
    )


async def test_everyone_is_flat_footed_until_their_first_turn(t):
    await fight(t, "dino")
    await t.do(t.bo, "sheet set", game="dino", name="Kael", values="Defense 14, Dodge 16, Parry 17")
    assert "15 vs 14 · Hit" in (await r(t, t.gm, "attack Kael as ninja 1", 11)).text
    assert "Kael · unhurt\n" not in board_text(t) and "flat-footed" in board_text(t)
    await next_turn(t)
    assert "15 vs 17 · Miss" in (await r(t, t.gm, "attack Kael as ninja 1", 11)).text


async def test_a_wounded_hero_loses_one_turn(t):
    await fight(t, "dino")
    await t.do(t.gm, "counter", name="Wounded", value="+1", who="Kael")
    assert "lost a turn" in (await r(t, t.bo, "attack ninja 1")).question
    turn = await next_turn(t)
    assert "Turn: ninja 1" in turn.text and "Kael: can't act" in turn.text
    await next_turn(t)
    assert "Round 2 · Turn: Kael" in (await next_turn(t)).text


async def test_conviction_buys_a_lost_turn_back(t):
    await fight(t, "dino")
    await t.do(t.gm, "counter", name="Dazed", value="+1", who="Kael")
    label = "Conviction: keep Kael's turn"
    assert (await t.press(t.ann, live_board(t), label)).refusal
    await t.press(t.bo, live_board(t), label)
    assert await counter(t, "Conviction", "Kael") == "Conviction 3/4"
    assert "Turn: Kael" in (await next_turn(t)).text


async def test_a_disabled_hero_who_attacks_is_warned_and_then_dying(t):
    await fight(t, "dino")
    await t.do(t.gm, "counter", name="Disabled", value="1", who="Rina")
    asked = await r(t, t.ann, "attack ninja 1")
    assert "they become Dying" in asked.question
    assert "Rina collapses" in (await t.press(t.ann, asked, "Attack anyway", 2)).text
    assert await counter(t, "Dying", "Rina") == "Dying 1"
    await void(t)
    assert await counter(t, "Dying", "Rina") == "Dying 0"


@pytest.mark.parametrize(("answer", "hurt"), [("An ordinary scene", 1), ("Climactic", 0)])
async def test_the_gm_says_whether_the_scene_was_climactic(t, answer, hurt):
    await fight(t, "dino")
    await t.do(t.gm, "counter", name="Disabled", value="+1", who="Rina")
    await r(t, t.bo, "heal Rina")
    ended = await t.press(t.gm, await t.press(t.gm, live_board(t), "End"), "End the fight")
    assert (await t.press(t.ann, ended, "Recovery")).refusal
    await t.press(t.gm, await t.press(t.gm, ended, "Recovery"), answer)
    assert await counter(t, "Hurt", "Rina") == f"Hurt {hurt}"
    assert "has ended" in (await t.press(t.gm, ended, "Recovery")).refusal


async def test_a_mark_that_is_typed_as_an_effect_is_offered_as_a_mark(t):
    await fight(t, "dino")
    await t.press(t.gm, await t.do(t.gm, "effect add", name="dazed", who="Kael"), "Mark Dazed")
    assert "Dazed, loses the next turn" in board_text(t)


async def test_a_player_puts_a_condition_on_a_foe_in_public_and_takes_it_off(t):
    await fight(t, "dino")
    assert not (await t.do(t.ann, "effect add", name="prone", who="ninja 1")).private
    assert "ninja 1 · unhurt, flat-footed · ✨ Prone" in board_text(t)
    assert "6 (Attack) + 4 (target is Prone) =" in (await r(t, t.bo, "attack ninja 1", 2)).text
    assert (await t.do(t.ann, "effect add", name="Hex", value="-9", who="ninja 1")).refusal
    assert not (await t.do(t.ann, "effect remove", name="prone")).private
    assert "Prone" not in board_text(t)


async def test_a_players_condition_neither_shows_nor_ends_the_gms_secret_one(t):
    seen = []
    for table, secret in ((t, "Prone"), (another_table(t), "Shaken")):
        await fight(table, "rise")
        await table.do(table.gm, "effect add", name=secret, who="ninja 1", until="removed")
        await table.do(table.ann, "effect remove", name="Prone", who="ninja 1")
        await table.do(table.ann, "effect add", name="Prone", who="ninja 1")
        await table.suggest(table.ann, "effect remove", "name")
        await table.do(table.ann, "effect remove", name="Prone", who="ninja 1")
        seen.append(await everything_seen(table, table.ann))
        assert secret in (await table.do(table.gm, "me")).text
    assert seen[0] == seen[1]


async def test_a_stunned_foe_is_shown_so_and_skipped_until_the_givers_turn_comes_round(t):
    await fight(t, "dino", "everyone, ninja x1")
    await next_turn(t)
    given = await t.do(t.bo, "effect add", name="Stunned", who="ninja 1", until="1 round")
    assert "until initiative 13 in round 2" in given.text and "can't act" in board_text(t)
    assert "is Stunned" in (await r(t, t.gm, "attack Rina as ninja 1")).question
    assert "Round 2 · Turn: Rina" in (await next_turn(t)).text and "✨ Stunned" in board_text(t)
    assert "ninja 1: Stunned ended" in (await next_turn(t)).text and "✨" not in board_text(t)


async def test_in_rpgmello_a_fight_fills_the_explode_pool_and_any_rest_refills_health(t):
    board = await fight(t, "mello")
    await t.do(t.gm, "table rules", full_rules=True)
    await t.do(t.ann, "counter", name="Explosions", value="0")
    await r(t, t.ann, "took 2")
    await t.press(t.gm, await t.press(t.gm, board, "End"), "End the fight")
    await t.do(t.gm, "fight", who="everyone")
    assert await counter(t, "Explosions", "Rina") == "Explosions 2/2"
    await t.do(t.gm, "table rest", length="short")
    assert await counter(t, "Health", "Rina") == "Health 5/5"


@pytest.mark.parametrize(("words", "left"), [("", 3), ("pierce 1", 2), ("pierce 9 half", 2)])
async def test_piercing_hits_cannot_be_blocked(t, words, left):
    await fight(t, "mello")
    await r(t, t.ann, f"attack ninja 1 {words}", "sword sword sword rot", "shield shield shield")
    assert await counter(t, "Health", "ninja 1") == f"Health {left}/3"
