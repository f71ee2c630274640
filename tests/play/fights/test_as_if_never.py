"""Any order of blows, voids and `Back` leaves everyone as a fight without the voided ones would.

A void can turn a later miss into a hit, which then needs dice that the other fight rolled earlier.
So each die here always shows one face, and the variety comes from the numbers that are typed.
"""

import os
import random
from itertools import product

import pytest

from rules.games import GAMES
from tests.support.depth import THOROUGH
from tests.support.fights import board_text, counter, fight, foe, live_board, next_turn, r
from tests.support.sight import another_table

STEPS = 14
SEEDS = int(os.environ.get("VOID_SEEDS", 4 if THOROUGH else 0))
ALWAYS = [("rise", 13), ("rise", 17), ("dino", 16), ("mello", 0)]
"""In the first fight, Back undoes what a turn did. In the next two, a void alters an attack."""
HEROES = {
    "rise": "HP 8, DR 3, Armor 7",
    "dino": "Conviction 99, Toughness 7, Defense 12, Dodge 17",
    "mello": "Health 9",
}
FOES = {
    "rise": "Accuracy 4, Armor 6, HP 25, DR 4",
    "dino": "Attack +9, Damage +0, Defense 11, Dodge 15, Toughness +6",
    "mello": "Fight 3, Health 9",
}
OTHER_SIDE = {"Rina": "ninja", "Kael": "ninja", "ninja 1": "hero", "ninja 2": "hero"}
SIDES = {"ninja": ["ninja 1", "ninja 2"], "hero": ["Rina", "Kael"]}


class OneFace:
    def __init__(self, chance):
        self.faces = {10: chance.choice([5, 6, 6, 7, 8]), 20: chance.randint(10, 14), 6: 3}

    def randint(self, _least, sides):
        return self.faces[sides]


def a_line(game, kind, chance):
    attacker = chance.choice([*OTHER_SIDE, "ninja 1", "ninja 2"])
    targets = ", ".join(chance.sample(SIDES[OTHER_SIDE[attacker]], chance.choice([1, 1, 2])))
    amount = {
        "rise": f"{chance.randint(3, 12)} {chance.choice(['', '', 'subdual'])}",
        "dino": f"+{chance.randint(3, 20)} {chance.choice(['', 'nonlethal'])}",
        "mello": str(chance.randint(1, 3)),
    }[game]
    if kind == "heal":
        return f"heal {'' if game == 'dino' else chance.randint(1, 6)} {targets}"
    if kind == "damage":
        return f"damage {amount}, {targets}"
    if game == "mello":
        return f"attack {targets}, burn {chance.choice(['sword', 'shield shield'])}, as {attacker}"
    return f"attack {targets}, mod {chance.randint(-2, 4)}, damage {amount}, as {attacker}"


def plan_of_a_fight(game, seed):
    """Each step's kind and line, and the number of the step before which it is taken back."""
    chance = random.Random(f"{game} {seed}")
    kinds = ("attack", "damage", "heal", "round", "rest", "mistaken next")
    plan = []
    for number, kind in enumerate(chance.choices(kinds, (12, 4, 4, 2, 0.5, 2), k=STEPS)):
        back_at = chance.randint(number + 1, STEPS) if chance.random() < 0.4 else None
        plan.append((kind, a_line(game, kind, chance), back_at))
    return plan, OneFace(chance)


async def roll_what_is_owed(t):
    for player, hero in ((t.ann, "Rina"), (t.bo, "Kael")):
        while f"{hero} · ⏳" in board_text(t):
            panel = await t.do(player, "me")
            await t.press(player, panel, panel.buttons[0])


async def strike(t, line):
    """Return the ids of the entries that a line makes."""
    known = len(await t.records(t.gm))
    reply = asked = await r(t, t.gm, line)
    while asked.private and "Attack anyway" in asked.buttons:
        reply = await t.press(t.gm, asked, "Attack anyway")
    assert not reply.private, reply.text
    return [row["id"] for row in (await t.records(t.gm))[known:] if row["target"]]


async def to_the_last_turn(t):
    """The statue is last in the order, and never harmed, so each fighter's turn comes once."""
    await next_turn(t)
    while "statue" not in board_text(t).splitlines()[0]:
        await roll_what_is_owed(t)
        await next_turn(t)


async def start(t, game, dice):
    await fight(t, game, foes=FOES[game])
    t.dice.spare = dice
    for player, hero in ((t.ann, "Rina"), (t.bo, "Kael")):
        await t.do(player, "sheet set", game=game, name=hero, values=HEROES[game])
    await foe(t, game, "statue", "Dex -50")
    await t.do(t.gm, "fight", who="statue")
    await to_the_last_turn(t)


async def play(t, game, seed, *, with_mistakes):
    plan, dice = plan_of_a_fight(game, seed)
    await start(t, game, dice)
    to_void, owes_a_back = {}, False
    for number, (kind, line, back_at) in enumerate([*plan, ("round", "", None)]):
        for entries in to_void.pop(number, ()):
            reply = await t.do(t.gm, "log void", entry=entries[-1])
            if len(entries) > 1:
                await t.press(t.gm, reply, f"All {len(entries)}")
            await roll_what_is_owed(t)
        if owes_a_back and kind in ("round", "mistaken next"):
            await t.press(t.gm, live_board(t), "Back")
            await roll_what_is_owed(t)
            owes_a_back = False
        if kind == "round":
            await to_the_last_turn(t)
        elif kind == "rest":
            await t.do(t.gm, "table rest", length="long")
        elif kind == "mistaken next" and with_mistakes:
            await next_turn(t)
            owes_a_back = True
        elif kind != "mistaken next" and (with_mistakes or not back_at):
            to_void.setdefault(back_at, []).append(await strike(t, line))
        await roll_what_is_owed(t)
    names = [rule.NAME for rule in GAMES[game].all_counters if rule.NAME != "Explosions"]
    return board_text(t).split("·")[0], {
        name: await counter(t, name, "Rina, Kael, ninja 1, ninja 2") for name in names
    }


@pytest.mark.parametrize(
    ("game", "seed"),
    sorted({*ALWAYS, *product(HEROES, range(SEEDS))}),
)
async def test_what_is_taken_back_leaves_no_trace(t, game, seed):
    with_mistakes = await play(t, game, seed, with_mistakes=True)
    assert with_mistakes == await play(another_table(t), game, seed, with_mistakes=False)
