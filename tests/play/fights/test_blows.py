"""Defences, and working the harm out again after an amendment or a void."""

import random

import pytest

from rules.games import GAMES
from tests.support.fights import counter, fight, r, void
from tests.support.sight import another_table


async def test_an_npc_saves_at_once_and_unseen(t):
    await fight(t, "dino")
    card = await r(t, t.ann, "attack ninja 1", 12, 7)
    assert len(card.all) == 1 and "ninja 1 fails the save · hurt" in card.text
    assert await counter(t, "Wounded", "ninja 1") == "Wounded 1"
    assert [(await t.records(who))[-1]["total"] for who in (t.ann, t.gm)] == [None, 8]


async def test_a_hero_saves_by_pressing_roll_with_conviction_on_offer(t):
    board = await fight(t, "dino")
    attack = await r(t, t.gm, "attack rina as ninja 1", 15)
    assert t.pinged(attack) == {t.ann.id} and "Rina · unhurt" in board.text
    save = await t.press(t.ann, attack.messages[1], "Roll", 4)
    assert len(save.messages) == 1 and "takes a Disabled mark" in save.text
    assert "Try again" not in save.buttons and "Disabled" in board.text
    await t.press(t.ann, save, "Conviction", 2)
    assert "Rina · Hurt" in board.text and "Disabled" not in save.text


async def test_a_save_can_be_typed_or_rolled_by_the_gm(t):
    await fight(t, "dino")
    await r(t, t.gm, "attack rina as ninja 1", 15)
    assert "shrugs it off" in (await r(t, t.ann, "toughness", 19)).text
    attack = await r(t, t.gm, "attack kael as ninja 1", 15)
    asked = await t.press(t.gm, attack.messages[1], "Close")
    assert (
        "Kael fails the save, and takes a Hurt mark"
        in (await t.press(t.gm, asked, "Roll for them", 18)).text
    )


async def test_correcting_a_hit_to_a_miss_and_back_takes_the_save_with_it(t):
    board = await fight(t, "dino")
    attack = await r(t, t.gm, "attack rina as ninja 1", 12)
    await t.fill(t.gm, attack, "Correct", modifier="3")
    assert "Cancelled" in attack.text
    again = await t.fill(t.gm, attack, "Correct", modifier="4")
    await t.press(t.ann, again.messages[0], "Roll", 18)
    await t.fill(t.gm, attack, "Correct", modifier="3")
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
    await t.press(t.ann, await t.press(t.ann, attack.messages[1], "Roll", 4), "Conviction", 2)
    voided = await void(t, -2)
    assert "against it is void too" in voided.text and "Rina now: unhurt" in voided.text
    assert (
        await counter(t, "Conviction", "Rina") == "Conviction 4/4" and "Rina · unhurt" in board.text
    )


async def test_voiding_a_save_asks_for_it_again(t):
    board = await fight(t, "dino")
    attack = await r(t, t.gm, "attack rina as ninja 1", 15)
    await t.press(t.ann, attack.messages[1], "Roll", 4)
    voided = await void(t)
    assert "defence is rolled again" in voided.text and "Rina · unhurt" in board.text
    assert "Hurt mark" in (await t.press(t.ann, voided.messages[1], "Roll", 18)).text


async def test_a_defender_burns_cards_before_seeing_the_attackers_dice(t):
    board = await fight(t, "mello")
    attack = await r(t, t.gm, "attack rina as ninja 1", "sword sun shield")
    assert "⚔️" not in attack.text and (await t.records())[0]["dice"] == []
    panel = await t.press(t.ann, attack.messages[1], "Burn")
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
    assert "A later blow to Rina changes. Vital wound, 6 (d10): all defences" in voided.text


async def test_an_old_attack_does_nothing_to_the_next_fights_ninja(t):
    board = await fight(t, "rise")
    miss = await r(t, t.ann, "axe ninja 1", 1)
    await t.press(t.gm, await t.press(t.gm, board, "End"), "End the fight")
    board = await t.do(t.gm, "fight", who="everyone, ninja x1")
    await t.press(t.ann, miss, "Exert", 9, 6)
    assert "ninja 1 · unhurt" in board.text


# Any order of attacks, amendments, healing and voids, against the same without the voided rolls

SIDES = (("ann", "Rina", "ninja 1"), ("bo", "Kael", "ninja 1"), ("gm", "ninja 2", "Rina"))
HEALING = {"rise": ("HP", "+4"), "dino": ("Hurt", "-1"), "mello": ("Health", "+2")}
REROLLS = {"rise": "Exert", "dino": "Conviction", "mello": None}
STURDY = {
    "rise": "Accuracy 4, Armor 5, HP 25, DR 4",
    "dino": "Attack +9, Damage +0, Defense 9, Toughness +6",
    "mello": "Fight 3, Health 9",
}


def plan_of_a_fight(seed):
    """Each step, and for an attack the number of the step before which it is voided, if it is."""
    chance = random.Random(seed)
    kinds = chance.choices(("attack", "heal", "round", "rest"), (12, 4, 2, 0.5), k=16)
    return [
        (
            kind,
            chance.choice(SIDES),
            chance.randint(number + 1, 16) if chance.random() < 0.4 else None,
        )
        for number, kind in enumerate(kinds)
    ]


async def attack_and_amend(t, game, side, seed):
    """Its dice depend on its seed alone."""
    who, attacker, target = getattr(t, side[0]), *side[1:]
    t.any_dice(seed)
    damage = " damage 2d6" if game == "rise" else ""
    reply = await r(t, who, f"attack {target}{damage} as {attacker}")
    while reply.buttons[-1:] == ["Cancel"]:
        reply = await t.press(who, reply, "Attack anyway")
    record_id = [row for row in await t.records() if row["target"]][-1]["id"]
    if len(reply.messages) > 1:
        await t.press(t.ann, reply.messages[1], "Roll")
    if seed % 3 == 0 and REROLLS[game] in reply.buttons:
        t.any_dice(seed + 1)
        await t.press(who, reply, REROLLS[game])
    elif seed % 3 == 1 and "Correct" in reply.buttons:
        t.any_dice(seed + 1)
        corrected = await t.fill(who, reply, "Correct", modifier=str(10 + seed % 5))
        for call in corrected.messages:
            if "Toughness" in call.content:
                await t.press(t.ann, call, "Roll")
    return record_id


async def play(t, game, seed, *, leaving_out_the_voided):
    await fight(t, game, foes=STURDY[game])
    for player, hero in ((t.ann, "Rina"), (t.bo, "Kael")):
        # Neither tiredness nor a want of points may change a later roll.
        extra = {"rise": "Fatigue tolerance 99", "dino": "Conviction 99, Toughness 7"}.get(game)
        await t.do(player, "sheet set", game=game, name=hero, values=extra or "Health 9")
    to_void = {}
    for number, (kind, side, voided_at) in enumerate([*plan_of_a_fight(seed), ("end", None, None)]):
        for record_id in to_void.pop(number, ()):
            t.any_dice()
            await t.do(t.gm, "log void", entry=record_id)
        t.any_dice(seed)
        if kind == "attack" and not (voided_at and leaving_out_the_voided):
            record_id = await attack_and_amend(t, game, side, 100 * seed + number)
            to_void.setdefault(voided_at, []).append(record_id)
        elif kind == "heal":
            await t.do(t.gm, "counter", name=HEALING[game][0], value=HEALING[game][1], who=side[2])
        elif kind == "round":
            await t.do(t.gm, "table round")
        elif kind == "rest":
            await t.do(t.gm, "table rest", length="long")
    names = [rule.NAME for rule in GAMES[game].all_counters if rule.NAME != "Explosions"]
    return {name: await counter(t, name, "Rina, Kael, ninja 1, ninja 2") for name in names}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", HEALING)
async def test_voids_leave_everyone_as_if_the_rolls_had_never_been_made(t, game, seed):
    with_voids = await play(t, game, seed, leaving_out_the_voided=False)
    assert with_voids == await play(another_table(t), game, seed, leaving_out_the_voided=True)
