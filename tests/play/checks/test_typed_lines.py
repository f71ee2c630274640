"""Whom a line of `/r` rolls for."""

import pytest

from tests.support.fights import fight, r


@pytest.fixture
async def party(t):
    t.any_dice()
    await t.seat("dino", ann="Rina Vale: Climb 4", bo="Kael: Climb 1")
    await t.do(t.gm, "table rules", game="dino")


async def rolled(t, *columns):
    return [tuple(row[column] for column in columns) for row in await t.records(t.gm)]


async def test_the_roller_is_named_in_front_or_after_as(t, party):
    for line in ("Kael's climb", "Kael climb", "climb 15 as rina"):
        await r(t, t.gm, line)
    assert await rolled(t, "character", "skill", "difficulty", "purpose") == [
        ("Kael", "Climb", None, None),
        ("Kael", "Climb", None, None),
        ("Rina Vale", "Climb", 15, None),
    ]


async def test_a_near_miss_after_as_is_asked_about(t, party):
    asked = await r(t, t.gm, "climb as Kale")
    assert asked.question and await t.records() == []
    await t.press(t.gm, asked, "Kael")
    assert await rolled(t, "character", "skill", "purpose") == [("Kael", "Climb", None)]


@pytest.mark.parametrize("line", ["attack rina as ninja 1", "ninja 1 attacks rina"])
async def test_an_attacker_is_told_from_the_target(t, line):
    t.any_dice()
    await fight(t, "rise")
    await r(t, t.gm, line)
    assert await rolled(t, "character", "target") == [("ninja 1", "Rina")]
