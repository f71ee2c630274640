"""Voiding a character's latest roll leaves them as if it had never been made."""

import random
import re

import pytest

from tests.support.sight import another_table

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


@pytest.mark.parametrize("seed", range(30))
async def test_effects_and_counters_are_as_if_the_roll_had_never_been_made(t, seed):
    voided = await play(t, seed, with_the_roll=True)
    assert voided == await play(another_table(t), seed, with_the_roll=False)
