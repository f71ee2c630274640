"""Whose turn it is, and what comes with a turn, a round and the end of a scene."""

from tests.support.fights import board_text, counter, fight, live_board, next_turn, r
from tests.support.table import buttons_of


async def test_a_players_next_ends_only_their_own_part_of_a_sides_turn(t):
    board = await fight(t, "rise")
    await t.do(t.ann, "effect add", name="Ready", value="1", until="this round")
    assert (await t.press(t.ann, board, "Next")).private and "Turn: Kael" in board.text
    assert "already" in (await t.press(t.ann, board, "Next")).refusal
    foes = await t.press(t.bo, board, "Next")
    assert "Turn: ninja 1 and ninja 2" in foes.text and t.pinged(foes) == {t.gm.id}
    assert (board.text, board.buttons) == ("Round 1 · Turn of Rina and Kael", [])
    assert "whose turn it is" in (await t.press(t.ann, foes, "Next")).refusal
    heroes = await t.press(t.gm, foes, "Next")
    assert len(heroes.messages) == 1 and t.pinged(heroes) == {t.ann.id, t.bo.id}
    assert "Round 2" in heroes.text and "Ready ended" in heroes.text


async def test_two_presses_of_next_pass_one_turn(t):
    board = await fight(t, "dino")
    turn = await t.press(t.ann, board, "Next")
    assert "Turn: ninja 1" in (await t.press(t.bo, turn, "Next")).text
    assert "passed already" in (await t.press_late(t.gm, turn, "Next")).refusal
    assert "Round 1 · Turn: ninja 1" in board_text(t) and turn.buttons == []


async def test_table_round_goes_back_to_the_top(t):
    board = await fight(t, "dino")
    await t.press(t.ann, board, "Next")
    old = live_board(t)
    assert "Round 2 · Turn: Rina" in (await t.do(t.gm, "table round")).text
    assert (old.content, buttons_of(old)) == ("Round 1 · Turn of **Kael**", [])


async def test_a_rise_foe_who_drops_still_acts_in_that_round(t):
    board = await fight(t, "rise")
    await r(t, t.ann, "attack ninja 1 damage 10", 9)
    assert "ninja 1 · down, but still acts this round" in board.text
    assert "Turn: ninja 1 and ninja 2" in (await t.press(t.gm, board, "Next")).text
    assert "Miss" in (await r(t, t.gm, "knife rina as ninja 1", 1)).text
    await next_turn(t)
    assert "Turn: ninja 2\n" in (await next_turn(t)).text
    assert "ninja 1 is down" in (await r(t, t.gm, "knife rina as ninja 1")).question


async def test_those_who_are_down_are_skipped(t):
    board = await fight(t, "dino")
    await t.do(t.gm, "counter", name="Unconscious", value="1", who="Kael, ninjas")
    turn = await t.press(t.ann, board, "Next")
    assert "Round 2 · Turn: Rina" in turn.text and "No foe is left standing" in turn.text


async def test_hp_below_0_becomes_0_with_the_round_or_before_healing(t):
    board = await fight(t, "rise")
    for hero in ("rina", "kael"):
        await r(t, t.gm, f"attack {hero} damage 20 as ninja 1", 9, 10)
    assert "Kael · HP -2/12" in board.text.replace("−", "-")
    healed = await t.do(t.bo, "counter", name="HP", value="+3")
    assert "Kael gains 3 HP · HP 3/12" in healed.text
    await t.do(t.gm, "table round")
    assert "Rina · HP 0/12, DR 0/6, 1 vital wound" in board_text(t)


async def test_any_rest_refills_and_a_long_one_removes_one_vital_wound(t):
    board = await fight(t, "rise")
    await r(t, t.gm, "attack rina damage 30 as ninja 1", 9, 10, 10)
    await t.do(t.gm, "table rest", length="short")
    assert "Rina · HP 12/12, DR 6/6, 2 vital wounds" in board.text
    await t.do(t.gm, "table rest", length="long")
    assert await counter(t, "Vital wounds", "Rina") == "Vital wounds 1 (no other effect)"


async def test_a_dying_heros_turn_is_a_constitution_check(t):
    board = await fight(t, "dino")
    await t.do(t.gm, "counter", name="Dying", value="1", who="Kael")
    turn = await t.press(t.ann, board, "Next")
    assert "Turn: Kael" in turn.text
    card = await t.press(t.bo, turn.messages[0], "Roll", 8)
    assert "Kael dies" in card.text and "Try again" not in card.buttons and "Dead" in turn.text
    await t.press(t.bo, card, "Conviction", 9)
    assert "Kael pulls through" in card.text and "Dead" not in turn.text


async def test_a_hero_who_is_saved_before_their_dying_check_does_not_die_of_it(t):
    board = await fight(t, "dino")
    await t.do(t.gm, "counter", name="Dying", value="1", who="Kael")
    turn = await t.press(t.ann, board, "Next")
    await t.do(t.gm, "counter", name="Dying", value="0", who="Kael")
    card = await t.press(t.bo, turn.messages[0], "Roll", 2)
    assert "dies" not in card.text and "Kael no longer needed that roll" in card.text
    assert "Kael · unhurt" in turn.text


async def test_a_dying_npc_rolls_unseen_and_is_skipped(t):
    board = await fight(t, "dino", "everyone, ninja x1")
    await t.do(t.gm, "counter", name="Dying", value="1", who="ninja 1")
    await t.press(t.gm, board, "Next")
    seen = await t.records()
    assert "Round 2" in (await next_turn(t, 3)).text
    assert await t.records() == seen and await counter(t, "Dead", "ninja 1") == "Dead 1"


async def test_a_new_scene_clears_light_marks_and_gives_the_badly_hurt_one_roll(t):
    await fight(t, "dino")
    await t.do(t.gm, "counter", name="Hurt", value="2", who="Rina, Kael")
    await t.do(t.gm, "counter", name="Wounded", value="1", who="Kael")
    scene = await t.press(t.gm, await t.do(t.gm, "table scene"), "New scene")
    assert "Rina: unhurt" in scene.text and t.pinged(scene) == {t.bo.id}
    assert "Dazed, Hurt ×2" in (await t.press(t.bo, scene.messages[1], "Roll", 9)).text
    assert "ended" in (await t.press_late(t.bo, scene.messages[1], "Roll")).refusal


async def test_night_is_the_gms_to_bring_and_ends_with_the_fight(t):
    board = await fight(t, "mello")
    assert "Only the GM" in (await t.press(t.ann, board, "Night")).refusal
    await t.press(t.gm, board, "Night")
    assert board.buttons[-1] == "Day"
    by_night = await r(t, t.ann, "attack ninja 1", "moon moon sun rot", "rot rot rot")
    assert "ninja 1 loses 2 Health" in by_night.text
    await t.press(t.gm, await t.press(t.gm, board, "End"), "End the fight")
    assert "Day" in (await t.do(t.gm, "fight", who="everyone")).text


async def test_those_who_have_attacked_are_ticked_off_and_the_last_is_offered_next(t):
    board = await fight(t, "rise")
    panel = await t.press(t.ann, board, "Attack")
    await t.press(t.ann, panel, "ninja 1", 1)
    assert (
        "Still to attack: Kael" in panel.text and "✅ Rina" in board.text and "▶️ Kael" in board.text
    )
    panel = await t.press(t.bo, board, "Attack")
    await t.press(t.bo, panel, "ninja 1", 1)
    await t.press(t.ann, board, "Next")
    assert "Turn: ninja 1" in (await t.press(t.bo, panel, "Next")).text and board.buttons == []
    assert "✅" not in board_text(t)
