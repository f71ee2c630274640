"""Defences, and working the harm out again after an amendment or a void."""

from tests.support.fights import HEROES, board_text, counter, fight, foe, live_board, r, void
from tests.support.table import buttons_of


async def test_an_npc_saves_at_once_and_unseen(t):
    await fight(t, "dino")
    card = await r(t, t.ann, "attack ninja 1", 12, 7)
    assert len(card.all) == 1 and "ninja 1 fails the save · hurt" in card.text
    assert await counter(t, "Wounded", "ninja 1") == "Wounded 1"
    assert [(await t.records(who))[-1]["total"] for who in (t.ann, t.gm)] == [None, 8]


async def test_a_hero_saves_on_the_blows_own_card_with_conviction_on_offer(t):
    board = await fight(t, "dino")
    attack = await r(t, t.gm, "attack rina as ninja 1", 15)
    assert len(attack.all) == 1 and t.pinged(attack) == {t.ann.id}
    assert "Rina · ⏳ owes Toughness" in board.text
    assert (await t.press(t.ann, attack, "Roll", 4)).all == []
    assert "takes a Disabled mark" in attack.text and "Roll" not in attack.buttons
    assert "Disabled" in board.text and "owes" not in board.text
    await t.press(t.ann, attack, "Conviction", 2)
    assert "Rina · Hurt" in board.text and "Disabled" not in attack.text


async def test_a_save_can_be_typed_or_rolled_by_the_gm(t):
    await fight(t, "dino")
    await r(t, t.gm, "attack rina as ninja 1", 15)
    assert "shrugs it off" in (await r(t, t.ann, "toughness", 19)).text
    attack = await r(t, t.gm, "attack kael as ninja 1", 15)
    asked = await t.press(t.gm, attack, "Close")
    assert (await t.press(t.gm, asked, "Roll for them", 18)).private
    assert "Kael takes a Hurt mark" in attack.text


async def test_correcting_a_hit_to_a_miss_and_back_takes_the_save_with_it(t):
    board = await fight(t, "dino")
    attack = await r(t, t.gm, "attack rina as ninja 1", 12)
    await t.fill(t.gm, attack, "Correct", modifier="3")
    assert "Roll" not in attack.buttons and "owes" not in board.text
    again = await t.fill(t.gm, attack, "Correct", modifier="4")
    assert t.pinged(again) == {t.ann.id} and "must now roll Toughness" in again.text
    await t.press(t.ann, attack, "Roll", 18)
    await t.submit(t.gm, await t.pick(t.gm, attack, "Correct: ninja 1's attack"), modifier="3")
    assert "Rina · unhurt" in board.text
    await t.fill(t.gm, attack, "Correct", modifier="5")
    assert "Rina · Hurt" in board.text


async def test_a_hit_that_becomes_critical_keeps_the_saves_die(t):
    await fight(t, "dino")
    card = await r(t, t.ann, "attack ninja 1", 12, 9)
    await t.press(t.ann, card, "Conviction", 20, 15)
    assert "Critical hit" in card.text and await counter(t, "Wounded", "ninja 1") == "Wounded 1"
    assert await counter(t, "Hurt", "ninja 1") == "Hurt 0"


async def test_voiding_an_attack_voids_its_save_and_refunds_what_that_cost(t):
    board = await fight(t, "dino")
    attack = await r(t, t.gm, "attack rina as ninja 1", 15)
    await t.press(t.ann, attack, "Roll", 4)
    await t.press(t.ann, attack, "Conviction", 2)
    voided = await void(t, -2)
    assert "against it is void too" in voided.text and "Rina now: unhurt" in voided.text
    assert (
        await counter(t, "Conviction", "Rina") == "Conviction 4/4" and "Rina · unhurt" in board.text
    )


async def test_voiding_a_save_asks_for_it_again(t):
    board = await fight(t, "dino")
    attack = await r(t, t.gm, "attack rina as ninja 1", 15)
    await t.press(t.ann, attack, "Roll", 4)
    voided = await void(t)
    assert "roll their defence again" in voided.text and "owes Toughness · unhurt" in board.text
    await t.press(t.ann, attack, "Roll", 18)
    assert "Hurt mark" in attack.text


async def test_a_defender_burns_cards_before_seeing_the_attackers_dice(t):
    board = await fight(t, "mello")
    attack = await r(t, t.gm, "attack rina as ninja 1", "sword sun shield")
    assert "⚔️" not in attack.text and (await t.records())[0]["dice"] == []
    panel = await t.press(t.ann, attack, "Burn")
    assert "Chance" not in panel.text
    await t.press(t.ann, panel, "Shield")
    await t.press(t.ann, panel, "Roll", "sword wyld rot")
    assert "2 hits and 1 block" in attack.text
    assert (
        "Rina · Health 4/5" in board.text and await counter(t, "Health", "ninja 1") == "Health 2/3"
    )


async def test_exerting_rolls_the_damage_that_a_miss_did_not_and_a_correction_keeps_it(t):
    await fight(t, "rise")
    card = await r(t, t.ann, "axe ninja 1", 1)
    await t.press(t.ann, card, "Exert", 2, 5)
    assert "Glancing blow" in card.text and "takes 3 damage" in card.text
    await t.fill(t.ann, card, "Correct", modifier="3")
    assert "takes 7 damage" in card.text and await counter(t, "HP", "ninja 1") == "HP 3/8"


async def test_after_a_void_a_later_blow_meets_the_resistance_that_is_back(t):
    board = await fight(t, "rise")
    await r(t, t.gm, "attack rina damage 20 as ninja 1", 9, 7)
    await r(t, t.gm, "attack rina damage 4 as ninja 2", 9)
    await void(t, 0)
    assert "Rina · HP 12/12, DR 2/6\n" in board.text


async def test_a_later_blows_vital_roll_keeps_its_die_and_is_told_again_if_it_changes(t):
    await fight(t, "rise")
    await r(t, t.gm, "attack rina damage 19 as ninja 1", 9, 10)
    assert "6 (d10) − 2 = 4" in (await r(t, t.gm, "attack rina damage 20 as ninja 2", 9, 6)).text
    voided = await void(t, 0)
    assert "a later hit on Rina. Vital wound, 6 (d10): all defences" in voided.text


async def test_an_old_attack_does_nothing_to_the_next_fights_ninja(t):
    board = await fight(t, "rise")
    miss = await r(t, t.ann, "axe ninja 1", 1)
    await t.press(t.gm, await t.press(t.gm, board, "End"), "End the fight")
    board = await t.do(t.gm, "fight", who="everyone, ninja x1")
    await t.press(t.ann, miss, "Exert", 9, 6)
    assert "ninja 1 · unhurt" in board.text


async def test_a_save_that_is_rolled_after_a_number_was_set_by_hand_still_counts(t):
    await fight(t, "dino")
    attack = await r(t, t.gm, "attack rina as ninja 1", 15)
    await t.do(t.gm, "counter", name="Hurt", value="2", who="Rina")
    await t.press(t.ann, attack, "Roll", 18)
    assert await counter(t, "Hurt", "Rina") == "Hurt 3"


async def test_a_round_of_seven_attacks_over_six_turns_is_13_messages(t):
    await t.seat(
        "dino", **{one: f"{one.title()}a: {HEROES['dino']}" for one in ("ann", "bo", "cy")}
    )
    for name in ("ninja", "Raptor", "Pirate"):
        await foe(t, "dino", name)
    await t.do(t.gm, "fight", 19, 17, 15, 9, 7, 5, who="everyone, ninja x2, Raptor, Pirate")
    start = t.latest().id
    turns = [[(t.ann, "Raptor", 15, 19)], [(t.bo, "Pirate", 15, 19)], [(t.cy, "ninja 1", 15, 19)]]
    turns += [[(t.gm, f"Anna as ninja {number}", 15) for number in (1, 2)]]
    turns += [[(t.gm, "Boa as Raptor", 15)], [(t.gm, "Cya as Pirate", 15)]]
    for attacks in turns:
        for who, whom, *faces in attacks:
            blow = await r(t, who, f"attack {whom}", *faces)
            if who is t.gm:
                await t.press(getattr(t, whom.split()[0][:-1].lower()), blow, "Roll", 18)
            assert len(blow.message.embeds[0].description.splitlines()) <= 4
        await t.press(who, live_board(t), "Next")
        assert t.latest().id == live_board(t).id
    public = [one for one in t.channel.history() if one.id > start and not one.flags.ephemeral]
    assert len(public) == 13 and "Round 2" in board_text(t)
    assert (
        sum("Next" in buttons_of(one) for one in t.channel.history() if not one.flags.ephemeral)
        == 1
    )
