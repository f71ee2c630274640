"""What the GM does to a fight: `Back`, who leaves, allies and initiative, also from her DM."""

from tests.support.fights import board_text, cast, counter, fight, foe, live_board, next_turn, r
from tests.support.table import text_of


async def back(t):
    return await t.press(t.gm, live_board(t), "Back")


async def test_back_undoes_a_round_with_what_ended_in_it(t):
    await fight(t, "rise")
    await t.do(t.ann, "effect add", name="Ready", value="1", until="this round")
    await next_turn(t)
    await r(t, t.gm, "attack Kael damage 20 as ninja 1", 9, 10)
    before = board_text(t)
    mistake = await next_turn(t)
    await r(t, t.ann, "climb 5", 5)
    assert "Only the GM" in (await t.press(t.ann, mistake, "Back")).refusal
    again = await back(t)
    assert again.text == before and "Back" not in again.buttons
    assert (mistake.text, mistake.buttons) == (
        "↩️ The GM pressed Back, so play has returned to the turn before this one.",
        [],
    )


async def test_back_undoes_a_players_own_next(t):
    board = await fight(t, "rise")
    await t.press(t.ann, board, "Next")
    assert "Turn: Rina and Kael" in (await back(t)).text


async def test_back_gives_back_a_life_that_the_turn_took(t):
    await fight(t, "dino")
    await t.do(t.gm, "counter", name="Dying", value="1", who="Kael")
    turn = await next_turn(t)
    await t.press(t.bo, turn.messages[0], "Roll", 2)
    assert "Dead" in board_text(t)
    await back(t)
    assert "Kael · down, Dying" in board_text(t) and "owes" not in board_text(t)


async def test_back_gives_back_a_lost_turn_so_that_it_can_be_bought(t):
    await fight(t, "dino")
    await t.do(t.gm, "counter", name="Dazed", value="+1", who="Kael")
    await next_turn(t)
    assert "Conviction: keep Kael's turn" in (await back(t)).buttons
    assert "loses the next turn, flat-footed" in board_text(t)


async def test_with_no_gm_a_second_next_asks_before_it_ends_everyones_turn(t):
    for player, name in ((t.ann, "Rina"), (t.bo, "Kael")):
        await t.do(player, "sheet set", game="mello", name=name, values="Fight 2")
        await t.do(player, "table join")
    board = await t.do(t.ann, "fight", who="everyone")
    await t.press(t.ann, board, "Next")
    asked = await t.press(t.ann, board, "Next")
    assert "Round 2" in (await t.press(t.ann, asked, "End the turn for everyone")).text


async def test_a_foe_who_flees_leaves_the_board_and_can_come_back_as_hurt(t):
    old = await fight(t, "rise", "everyone, ninja x3")
    await r(t, t.ann, "damage 5 ninja 2")
    board = await t.do(t.gm, "fight", remove="ninja 2 and 3")
    assert "ninja 2: left the fight" in board.text and "ninja 2 ·" not in board.text
    assert (
        old.buttons == []
        and "Only the GM" in (await t.do(t.ann, "fight", remove="ninja 1")).refusal
    )
    board = await t.do(t.gm, "fight", who="ninja 2, ninja x1")
    assert "ninja 2 · hurt" in board.text and "ninja 4 · unhurt" in board.text


async def test_an_ally_acts_with_the_heroes_and_is_no_target_or_foe(t):
    await cast(t, "rise")
    await foe(t, "rise", "Wolf", "Accuracy 1, Armor 4, HP 6, Damage 3")
    board = await t.do(t.gm, "fight", who="everyone, ninja", allies="Wolf")
    assert "Turn: Rina, Kael and Wolf" in board.text and "Wolf · ally, unhurt" in board.text
    assert (await t.press(t.ann, board, "Attack")).buttons == ["ninja", "Cancel"]
    assert "Accept" in (await r(t, t.ann, "damage 1 Wolf")).buttons
    await r(t, t.gm, "damage 50 ninja")
    await next_turn(t)
    assert "No foe is left standing" in (await next_turn(t)).text


async def test_a_foe_changes_sides(t):
    await fight(t, "mello")
    assert "Turn: Rina, Kael and ninja 2" in (await t.do(t.gm, "fight", allies="ninja 2")).text


async def test_the_gm_sets_initiative(t):
    await fight(t, "dino")
    board = await t.do(t.gm, "fight", initiative="ninja 2 25, Kael 1")
    rows = [line.split(" · ")[1] for line in board.message.embeds[0].description.splitlines()]
    assert rows == ["**ninja 2**", "**Rina**", "**ninja 1**", "**Kael**"]
    assert "Turn: ninja 2" in board.text
    assert "total" in (await t.do(t.gm, "fight", initiative="Kael")).refusal


async def test_an_initiative_that_was_just_rolled_counts_once(t):
    await cast(t, "dino")
    await r(t, t.bo, "initiative", 20)
    board = await t.do(t.gm, "fight", 5, who="everyone")
    assert "23 · Kael" in board.text
    await t.press(t.gm, await t.press(t.gm, board, "End"), "End the fight")
    await r(t, t.ann, "initiative", 9)
    board = await t.do(t.gm, "fight", 2, who="everyone")
    assert "5 · Kael" in board.text and "12 · Rina" in board.text


async def test_an_initiative_during_a_fight_joins_or_replaces_the_bots_roll_once(t):
    await cast(t, "dino")
    board = await t.do(t.gm, "fight", 15, 2, who="Rina, ninja")
    assert "joins the fight, with initiative 13" in (await r(t, t.bo, "initiative", 10)).text
    await r(t, t.ann, "initiative", 1)
    assert "keeps initiative 4" in (await r(t, t.ann, "initiative", 20)).text
    assert "Turn: Kael" in board.text and "4 · Rina" in board.text


async def test_end_says_what_is_still_owed(t):
    board = await fight(t, "dino")
    attack = await r(t, t.gm, "attack Rina as ninja 1", 15)
    asked = await t.press(t.gm, board, "End")
    assert "will be cancelled: Rina's Toughness" in asked.question
    await t.press(t.gm, asked, "End the fight")
    assert "did not roll Toughness" in attack.text and "Roll" not in attack.buttons


async def test_from_her_dm_the_gm_sees_the_board_and_her_foes_and_her_buttons_keep_working(t):
    await cast(t, "dino")
    await t.do(t.gm, "table use")
    first = await t.dm(t.gm, "fight", 15, 10, 2, who="everyone, ninja x2")
    assert "18 · Rina" in first.text and "Defense 13" in first.text
    await t.press(t.ann, live_board(t), "Next")
    fresh = await t.press(t.gm.user, first, "Next")
    assert "Turn: Kael" in fresh.text and "Turn: Kael" in board_text(t)
    await t.press(t.gm.user, fresh, "Next")
    assert "Turn: ninja 1" in text_of(t.latest())
    blow = await t.dm(t.gm, "r", 3, text="damage +0 ninja 1")
    assert "fails the save" in blow.text and "hurt, Wounded" in blow.text
    assert await counter(t, "Wounded", "ninja 1") == "Wounded 1"


async def test_a_save_rolled_after_her_turn_began_costs_the_next_turn(t):
    await fight(t, "dino")
    await next_turn(t)
    await next_turn(t)
    blow = await r(t, t.gm, "attack rina as ninja 2", 18)
    await next_turn(t)
    await t.press(t.ann, blow, "Roll", 8)
    assert "acts now, but skips their next turn" in board_text(t)
    await next_turn(t)
    await next_turn(t)
    assert "Rina: can't act, so the turn is skipped" in (await next_turn(t)).text


async def test_voiding_a_wound_gives_back_the_turn_that_it_is_costing(t):
    await fight(t, "dino")
    await r(t, t.ann, "attack ninja 1", 15, 6)
    (attack,) = [row for row in await t.records(t.gm) if row["target"]]
    await next_turn(t)
    assert "ninja 1 · hurt, can't act" in (await next_turn(t)).text
    await t.do(t.gm, "log void", entry=attack["id"])
    assert "▶️ 6 · ninja 1 · unhurt" in board_text(t)


async def test_each_trap_outside_a_fight_can_bring_a_vital_wound(t):
    await cast(t, "rise")
    await r(t, t.gm, "damage 19 rina", 10)
    await r(t, t.gm, "damage 5 rina", 10)
    assert (await counter(t, "Vital wounds", "Rina")).startswith("Vital wounds 2")
    await t.do(t.gm, "fight", who="everyone, ninja")
    assert await counter(t, "HP", "Rina") == "HP 0/12"


async def test_harm_in_a_thread_shows_on_the_channels_board(t):
    await fight(t, "rise")
    await t.do(t.bo, "r", text="took 14", at=await t.thread())
    assert "Kael · HP 4/12, DR 0/6" in board_text(t)


async def test_a_player_does_not_strike_an_ally_unasked(t):
    await fight(t, "rise", who="everyone, ninja x3")
    await t.do(t.gm, "fight", allies="ninja 3")
    assert "until the GM confirms" in (await r(t, t.ann, "axe ninja 3")).text
    asked = await r(t, t.ann, "axe ninjas")
    blow = await t.press(t.ann, asked, "Only the foes", 9, 3)
    assert "ninja 2" in blow.text and "ninja 3" not in blow.text


async def test_one_who_rejoins_by_rolling_has_that_initiative(t):
    await fight(t, "dino")
    await t.do(t.gm, "fight", remove="kael")
    await r(t, t.bo, "initiative", 20)
    assert "23 · Kael" in board_text(t) and "left the fight" not in board_text(t)


async def test_the_board_says_when_a_new_initiative_puts_off_a_turn(t):
    await fight(t, "dino")
    await next_turn(t)
    board = await t.do(t.gm, "fight", initiative="ninjas 25")
    assert "ninja 1: has a new initiative, and so next acts in the next round." in board.text


async def test_me_is_a_target_of_healing_and_damage(t):
    await fight(t, "rise")
    await r(t, t.ann, "damage 9 me and kael")
    assert await counter(t, "HP", "Rina") == "HP 12/12"  # it waits for Bo
    await r(t, t.ann, "damage 9 me")
    await r(t, t.ann, "heal me 2")
    assert await counter(t, "HP", "Rina") == "HP 11/12"
