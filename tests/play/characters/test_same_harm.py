"""The same harm leaves the same health by whichever way it comes, and a void takes it back."""

import random
import re

import pytest

from tests.support.depth import some
from tests.support.fights import counter, r
from tests.support.table import buttons_of

COUNTERS = {
    "rise": ("HP", "DR", "Vital wounds"),
    "mello": ("Health",),
    "dino": ("Hurt", "Wounded", "Disabled", "Dying", "Dead"),
}
# The die with which Rina's save against the ninja earns each mark, even at −2.
SAVES = {"Hurt": 18, "Wounded": 9, "Disabled": 4}
SEEDS = range(2)


async def health(t, game):
    shown = {name: await counter(t, name, "Rina") for name in COUNTERS[game]}
    return {
        name: int(re.search("-?[0-9]+", text.replace("−", "-"))[0]) for name, text in shown.items()
    }


async def start(t, game, sheet):
    t.any_dice()
    await t.seat(game, ann=f"Rina: {sheet}")
    foe = {"rise": "HP 9", "mello": "Fight 4, Health 9", "dino": "Attack +4, Damage +6"}[game]
    await t.do(t.gm, "sheet set", game=game, name="ninja", values=foe, npc=True)
    await t.do(t.gm, "fight", who="everyone, ninja")


async def defend(t, attack, *faces):
    asking = next(message for message in attack.messages if "Roll" in buttons_of(message))
    await t.press(t.ann, asking, "Roll", *faces)


async def counting_dr(t, reply):
    """Answer the question about damage resistance, if it is asked."""
    for message in reply.messages:
        if "DR counts" in buttons_of(message):
            await t.press(t.ann, message, "DR counts")


# Each way to do a harm, which is the counter that it is aimed at and an amount


async def blow(t, game, name, amount):
    if game == "rise":
        await r(t, t.gm, f"attack rina mod 0 damage {amount} as ninja", 8)
    elif game == "mello":
        symbols = " ".join(["sword"] * amount + ["rot"] * (4 - amount))
        await defend(t, await r(t, t.gm, "attack rina as ninja", symbols), "rot")
    else:
        await defend(t, await r(t, t.gm, "attack rina mod 0 as ninja", 15), SAVES[name])


async def took(t, game, name, amount):
    await r(t, t.ann, f"took {amount}")


async def signed_counter(t, game, name, amount):
    sign = "+" if game == "dino" else "-"
    await counting_dr(t, await t.do(t.ann, "counter", name=name, value=f"{sign}{amount}"))


async def by_the_panel(t, game, name, amount):
    await t.fill(t.ann, await t.do(t.ann, "me"), "Damage", amount=str(amount))


async def by_a_trap(t, game, name, amount):
    if game == "dino":
        await defend(t, await r(t, t.gm, "damage +6 Rina"), SAVES[name])
    else:
        await r(t, t.gm, f"{amount} damage to Rina")


def a_hero_and_her_harms(game, seed):
    chance = random.Random(seed)
    if game == "rise":
        hp, dr = chance.randint(2, 5), chance.randint(1, 4)
        amounts = [chance.randint(1, 4), chance.randint(1, 4), hp + chance.randint(1, 3)]
        return f"Armor 5, HP {hp}, DR {dr}", [("HP", amount) for amount in amounts]
    if game == "mello":
        harms = [("Health", chance.randint(1, 4)) for _ in range(3)]
        most = harms[0][1] + harms[1][1] + chance.randint(1, 3)  # only the last harm can fell her
        return f"Fight 1, Health {most}", harms
    marks = chance.sample(["Hurt"] * 4 + ["Wounded"], 5) + chance.sample(list(SAVES), seed % 2)
    return "Defense 10, Toughness +2", [(mark, 1) for mark in marks]


async def after_each(t, game, way, harms):
    trail = []
    for name, amount in harms:
        t.any_dice(len(trail))  # the same vital rolls, whichever way the harm comes
        await way(t, game, name, amount)
        trail.append(await health(t, game))
    return trail


async def void_all(t, seed):
    """Void each blow and each entry of damage, in any order."""
    entries = [row["id"] for row in await t.records(t.gm) if row["target"] and not row["voided"]]
    for entry in random.Random(seed).sample(entries, len(entries)):
        await t.do(t.gm, "log void", entry=entry)


@pytest.mark.parametrize("seed", some(SEEDS))
@pytest.mark.parametrize(
    ("game", "way"),
    [
        *(
            (game, way)
            for game in ("rise", "mello")
            for way in (took, signed_counter, by_the_panel)
        ),
        *((game, by_a_trap) for game in COUNTERS),
        ("dino", signed_counter),
    ],
)
async def test_harm_by_any_way_is_as_a_blow_and_can_be_voided(t, game, way, seed):
    sheet, harms = a_hero_and_her_harms(game, seed)
    await start(t, game, sheet)
    unhurt = await health(t, game)
    by_blows = await after_each(t, game, blow, harms)
    assert by_blows[0] != unhurt
    await void_all(t, seed)
    assert await health(t, game) == unhurt

    assert await after_each(t, game, way, harms) == by_blows
    await void_all(t, seed)
    assert await health(t, game) == unhurt


@pytest.mark.parametrize("way", ["/counter", "/r", "/me"])
@pytest.mark.parametrize(("game", "name"), [("rise", "HP"), ("mello", "Health")])
async def test_healing_is_the_same_by_any_way_and_can_be_voided(t, game, name, way):
    await start(t, game, f"{name} 9, DR 1")
    await t.do(t.ann, "counter", name=name, value="3")
    before = await health(t, game)
    if way == "/me":
        await t.fill(t.ann, await t.do(t.ann, "me"), "Heal", amount="2")
    elif way == "/r":
        await r(t, t.ann, "heal 2")
    else:
        await t.do(t.ann, "counter", name=name, value="+2")
    assert await health(t, game) == before | {name: 5}
    await void_all(t, 0)
    assert await health(t, game) == before


async def test_a_mark_by_hand_on_a_full_row_of_marks_moves_up_a_row_as_a_blow_does(t):
    await start(t, "dino", "Defense 10, Toughness +2")
    await t.do(t.ann, "counter", name="Hurt", value="3")
    await blow(t, "dino", "Hurt", 1)
    by_a_blow = await health(t, "dino")
    await void_all(t, 0)
    await t.do(t.ann, "counter", name="Hurt", value="+1")
    assert await health(t, "dino") == by_a_blow
