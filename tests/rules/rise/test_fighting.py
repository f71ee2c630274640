"""Harm in Rise: damage resistance, hit points and vital wounds."""

import pytest

from rules.base.health import ROUND_ENDS, Harm
from rules.rise import RISE
from rules.rise.conditions import vital_wound
from tests.support.dice import ScriptedDice
from tests.support.fights import body


def after(someone, damage, *faces):
    dice = ScriptedDice(*faces)
    suffered = RISE.fighting.suffer(someone, Harm("damage", damage), dice)
    assert not dice.left
    return suffered


@pytest.mark.parametrize(
    ("damage", "dr", "hp", "wounds"),
    [
        (5, 1, 12, 0),
        (18, 0, 0, 0),
        (19, 0, -1, 1),
        (20, 0, -2, 1),
        (29, 0, -11, 1),
        (30, 0, -12, 2),
    ],
)
def test_damage_comes_off_dr_and_then_hp(damage, dr, hp, wounds):
    hero = after(body(DR=(6, 6), HP=(12, 12)), damage, *[10] * wounds).body
    assert [hero.value(name) for name in ("DR", "HP", "Vital wounds")] == [dr, hp, wounds]


def test_below_0_already_only_the_next_whole_maximum_gives_another_wound():
    hero = body(HP=(-2, 12), Vital_wounds=1)
    assert after(hero, 9).body.value("Vital wounds") == 1
    assert after(hero, 10, 5).body.value("Vital wounds") == 2


def test_a_vital_roll_of_4_with_two_wounds_held_is_0():
    (remark,) = after(body(HP=(0, 12), Vital_wounds=2), 1, 4).remarks
    assert "− 4 = 0: unconscious, and dead in a minute" in remark


@pytest.mark.parametrize(
    ("total", "brings"),
    [
        (-6, "death"),
        (-5, "dead in a minute"),
        (0, "dead in a minute"),
        (1, "under half"),
        (2, "Accuracy"),
        (3, "speed"),
        (4, "DR"),
        (5, "tolerance"),
        (6, "all defences"),
        (7, "Fortitude"),
        (8, "Reflex"),
        (9, "Mental"),
        (10, "no other effect"),
    ],
)
def test_what_each_vital_roll_brings(total, brings):
    assert brings in vital_wound(total).meaning


def test_an_npc_is_down_at_0_and_takes_no_vital_wound():
    states = [
        RISE.fighting.standing(after(body(npc=True, HP=(8, 8)), n).body).state
        for n in (0, 7, 8, 99)
    ]
    assert states == ["unhurt", "hurt", "down", "down"]


@pytest.mark.parametrize(("before", "then"), [(-5, 0), (3, 3)])
def test_hp_below_0_becomes_0_when_the_round_ends(before, then):
    suffered = RISE.fighting.suffer(body(HP=(before, 12)), Harm(ROUND_ENDS), ScriptedDice())
    assert suffered.body.value("HP") == then
