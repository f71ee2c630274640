"""Striking out a roll, and giving back what it used."""

import random
import re

import pytest

from tests.support.depth import tries
from tests.support.sight import another_table

CLIMB = {"skill": "Climb", "dv": "10"}
LOOK = {"skill": "Awareness", "dv": "10", "purpose": "the door"}


async def void_last(t, who=None):
    return await t.do(who or t.gm, "log void", entry=(await t.records(t.gm))[-1]["id"])


async def test_voiding_the_latest_roll_gives_back_what_it_used_and_locked(t):
    await t.seat()
    await t.do(t.bo, "rise help", 9, ally=t.ann, **LOOK)
    look = await t.do(t.ann, "rise check", 1, **LOOK, free_action=True)
    assert "Only the GM" in (await void_last(t, t.ann)).refusal
    assert "is back" in (await void_last(t)).text
    assert "Void (was: Failure)" in look.text and look.buttons == []
    assert "already void" in (await void_last(t)).refusal
    again = await t.do(t.ann, "rise check", 1, **LOOK, free_action=True)
    assert "+ 2 (help)" in again.text and "Attempt" not in again.text
    assert [record["voided"] for record in await t.records()] == [False, True, False]


async def test_voiding_an_older_roll_only_marks_it(t):
    await t.do(t.ann, "rise check", 1, **LOOK)
    await t.do(t.ann, "rise check", 1, **CLIMB)
    [choice] = await t.suggest(t.gm, "log void", "entry", "door")
    tag = choice["name"].split()[-1]
    assert tag in (await t.do(t.gm, "log show")).text
    assert "is back" not in (await t.do(t.gm, "log void", entry=tag)).text
    assert (await t.do(t.ann, "rise check", **LOOK)).refusal


async def test_voiding_restores_style_and_stunts_and_withdraws_help(t):
    stunt = {"skill": "Perform", "stunt": "Jump", "stunt_modifier": "11"}
    await t.do(t.ann, "dino check", 20, skill="Climb", difficulty="10", style=True)
    await t.do(t.ann, "dino check", 10, **stunt)
    await void_last(t)
    await t.do(t.bo, "dino aid", 20, ally=t.ann, skill="Climb")
    await void_last(t)
    assert "= 15" in (await t.do(t.ann, "dino check", 10, **stunt)).text


async def test_voiding_an_answer_reopens_its_call_or_party_check(t):
    call = await t.do(t.gm, "rise call", **CLIMB, who=t.ann.mention)
    await t.do(t.ann, "rise check", 1, skill="Climb")
    await void_last(t)
    assert "Ann · yet to roll" in call.text and "Roll" in call.buttons
    party = await t.do(t.gm, "mello party", symbols="sun", stat="Wits", who=t.ann.mention)
    await t.do(t.ann, "mello contribute", "sun", dice=1)
    await void_last(t)
    await t.do(t.ann, "mello contribute", "rot", dice=1)
    assert "Critical failure" in party.text


async def test_voiding_a_standing_roll_cancels_it(t):
    kept = await t.do(t.ann, "rise opposed", 5, skill="Disguise", keep=True, purpose="hat")
    await void_last(t)
    assert "Cancelled" in kept.text and kept.buttons == []


async def test_an_older_voided_look_stays_locked_until_new_information(t):
    await t.do(t.ann, "rise check", 1, **LOOK)
    await t.do(t.ann, "rise check", 1, **CLIMB)
    await t.do(t.gm, "log void", entry=(await t.records())[0]["id"])
    refused = await t.do(t.ann, "rise check", **LOOK)
    allowed = await t.fill(t.ann, refused, "New information", reason="a torch")
    assert "Attempt 2" in (await t.press(t.ann, allowed, "Try again", 1)).text


async def test_voiding_does_not_reopen_a_task_that_the_gm_closed(t):
    await t.do(t.ann, "rise check", 1, **CLIMB, purpose="rope")
    await t.do(t.gm, "table task", task="rope", action="close")
    await void_last(t)
    assert "closed" in (await t.do(t.ann, "rise check", **CLIMB, purpose="rope")).refusal


async def test_a_scrap_of_an_id_voids_nothing(t):
    await t.do(t.ann, "rise check", 1, **CLIMB)
    (record,) = await t.records()
    for scrap in ("#1", "<#1>", f"#{record['id'][-6:-1]}0x"):
        assert "No entry here matches" in (await t.do(t.ann, "log void", entry=scrap)).refusal


UNTILS = ("next roll", "this round", "next turn", "scene", "rest", "removed")
CHECKS = {
    "rise": [("rise check", {"skill": "Climb", "dv": "25"}), ("rise check", {"skill": "Swim"})],
    "dino": [
        ("dino check", {"skill": "Jump", "difficulty": "8", "style": True, "take": "roll"}),
        ("dino check", {"skill": "Perform", "difficulty": "9", "style": True, "take": "roll"}),
        ("dino check", {"skill": "Diplomacy", "difficulty": "25"}),
    ],
    "mello": [("mello peril", {"stat": "Wits", "symbols": "sun", "burn": "wyld wyld"})],
}
SHEETS = {"rise": "Con 9", "dino": "Conviction 9", "mello": "Wits 9, Spirit 5"}


def table_step(generator):
    """Something that happens whether or not the roll is made."""
    effect = {"name": generator.choice("AB"), "value": "1", "until": generator.choice(UNTILS)}
    return generator.choice(
        [
            ("effect add", effect | {"who": "Rina"}),
            ("effect add", effect | {"who": "Rina", "until": "next roll"}),
            ("table round", {}),
            ("table scene", {}),
            ("table rest", {"length": generator.choice(("short", "long"))}),
        ]
    )


async def amend(t, card, generator):
    """Reroll or correct it, if it has the button. After a new scene that is refused."""
    label = generator.choice(["Exert", "Conviction", "Correct"])
    if label in card.buttons:
        pressed = await t.press(t.ann, card, label)
        if pressed.result.modal:
            await t.submit(t.ann, pressed, modifier=generator.choice(("-20", "20")))


async def void_latest(t):
    latest = [record for record in await t.records() if not record["voided"]][-1]
    await t.do(t.gm, "log void", entry=latest["id"])


async def play(t, seed, *, with_the_roll):
    game = list(CHECKS)[seed % 3]
    story, amendments = random.Random(seed), random.Random(seed)
    t.any_dice(seed)
    await t.seat(game, ann=f"Rina: {SHEETS[game]}")
    await t.do(t.gm, "table rules", full_rules=True)
    for _ in range(story.randrange(3, 9)):
        if story.random() < 0.5:
            command, options = story.choice(CHECKS[game])
            await amend(t, await t.do(t.ann, command, **options), story)
            if story.random() < 0.2:
                await void_latest(t)
        else:
            command, options = table_step(story)
            await t.do(t.gm, command, **options)

    command, options = story.choice(CHECKS[game])
    card = await t.do(t.ann, command, **options) if with_the_roll else None
    for _ in range(story.randrange(4)):
        for _ in range(3 * with_the_roll):
            await amend(t, card, amendments)
        command, options = table_step(story)
        await t.do(t.gm, command, **options)
    if with_the_roll:
        await void_latest(t)
    sheet = (await t.do(t.ann, "sheet show")).text
    return re.sub("\n\nCounters\nFatigue 0", "", sheet).strip()


@pytest.mark.parametrize("seed", range(tries(30)))
async def test_effects_and_counters_are_as_if_the_roll_had_never_been_made(t, seed):
    voided = await play(t, seed, with_the_roll=True)
    assert voided == await play(another_table(t), seed, with_the_roll=False)
