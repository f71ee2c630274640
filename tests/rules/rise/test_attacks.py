"""Rise's attacks: the four verdicts, the open-ended die, and damage."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest

from rules.base.check import Situation
from rules.base.sheet import Sheet
from rules.errors import Refusal
from rules.rise import RISE
from rules.rise.skills import SKILLS
from tests.support.dice import ScriptedDice
from tests.support.fights import bearing, body, counters, played


def attack(sheet=None, **options):
    asked = RISE.fighting.attack({"skill": "Attack", **options})
    return asked.in_situation(Situation(skills=SKILLS, sheet=Sheet(values=sheet or {})))


def damage_dealt(made, result):
    harm = made.blows(result, None).to_target
    return harm.amount if harm else 0


def strike(*faces, **options):
    dice = ScriptedDice(*faces)
    made, result = played(attack(**options), dice)
    assert not dice.left
    return result.verdict.word, damage_dealt(made, result)


def test_accuracy_1_against_armor_7():
    made = attack(modifier="1", difficulty="7", damage="1d6")
    falls = [((first,), Fraction(1, 10)) for first in range(1, 10)]
    falls += [((10, second), Fraction(1, 100)) for second in range(1, 11)]
    chances = Counter()
    for faces, chance in falls:
        chances[made.judge(faces).verdict.word] += chance * 100
    assert chances == {"Miss": 30, "Glancing blow": 20, "Hit": 45, "Critical hit": 5}


@pytest.mark.parametrize("armor", range(-3, 36))
def test_the_chance_that_is_shown_agrees_with_icepool(armor):
    open_ended = icepool.d10.explode(depth=5)
    shown = attack(modifier="2", difficulty=str(armor)).judge((1,)).chance
    assert shown == (open_ended + 2).probability(">=", armor)


def test_a_10_and_a_7_make_a_critical_hit_with_dice_and_bonus_doubled():
    made, result = played(
        attack(modifier="1", difficulty="7", damage="1d6+2"), ScriptedDice(10, 7, 3, 6)
    )
    assert (result.total, result.verdict.word) == (18, "Critical hit")
    assert damage_dealt(made, result) == 3 + 6 + 4


@pytest.mark.parametrize(
    ("faces", "verdict", "damage"),
    [
        ((4,), "Miss", 0),
        ((5, 5), "Glancing blow", 2),
        ((6, 1), "Glancing blow", 0),
        ((7, 5), "Hit", 5),
        ((10, 6, 5), "Hit", 5),
        ((10, 7, 5, 1), "Critical hit", 6),
        ((10, 10, 6, 5, 1), "Critical hit", 6),
        ((10, 10, 7, 5, 1, 2), "Critical hit", 8),
    ],
)
def test_the_margin_sets_the_verdict_and_the_damage(faces, verdict, damage):
    assert strike(*faces, modifier="0", difficulty="7", damage="1d6") == (verdict, damage)


@pytest.mark.parametrize("damage", [{}, {"damage": "0"}])
def test_an_attack_with_no_damage_has_no_glancing_blow(damage):
    assert strike(6, modifier="0", difficulty="7", **damage) == ("Miss", 0)


def test_damage_is_never_below_0():
    assert strike(7, 1, modifier="0", difficulty="7", damage="1d4-3") == ("Hit", 0)


@pytest.mark.parametrize(
    ("sheet", "accuracy"),
    [
        ({"Accuracy": 3, "Level": 9}, 3),
        ({"Level": 5, "Perception": 2}, 3),
        ({"Level": 1, "Perception": -2}, -1),
        ({"Attack": 4}, 4),
        ({}, 0),
    ],
)
def test_accuracy_is_the_sheets_or_else_half_of_level_and_perception(sheet, accuracy):
    assert attack(sheet).total_modifier == accuracy


def test_fatigue_lowers_accuracy():
    tired = Situation(sheet=Sheet(values={"Accuracy": 3}), counters=counters(Fatigue=5))
    assert RISE.fighting.attack({"skill": "Attack"}).in_situation(tired).total_modifier == 1


@pytest.mark.parametrize(("against", "defence"), [("Armor", 7), ("Fortitude", 5), ("Mental", 2)])
def test_it_is_against_the_defence_that_it_names(against, defence):
    target = body(sheet={"Armor": 7, "Fort": 5, "Mental": 2})
    assert attack(against=against).aimed_at(target, set()).difficulty == defence


@pytest.mark.parametrize("options", [{"damage": "+2"}, {"damage": "2#1d6"}])
def test_what_an_attack_has_no_use_for_is_refused(options):
    with pytest.raises(Refusal):
        attack(**options)


@pytest.mark.parametrize(
    ("conditions", "armor", "reflex", "mental"),
    [
        (("Stunned", "Dazed", "Prone"), 3, 3, 5),
        (("Dazed",), 6, 6, 6),
        (("Stunned", "Confused"), 5, 5, 5),
        (("Slowed",), 5, 5, 7),
        (("Immobilized", "Slowed"), 3, 3, 7),
        (("Shaken",), 7, 7, 6),
        (("Shaken", "Frightened"), 7, 7, 5),
        (("Panicked", "Frightened"), 7, 7, 3),
        (("Prone", "Grappled"), 3, 3, 7),
        (("Unaware", "Helpless", "Paralyzed", "Unconscious"), 1, 1, 7),
    ],
)
def test_what_conditions_leave_of_defences_of_7(conditions, armor, reflex, mental):
    target = bearing(RISE, *conditions, sheet={"Armor": 7, "Reflex": 7, "Mental": 7})
    aimed = [attack(against=one).aimed_at(target, set()) for one in ("armor", "reflex", "mental")]
    assert [one.difficulty for one in aimed] == [armor, reflex, mental]


def test_subdual_damage_is_halved():
    assert strike(7, modifier="0", difficulty="7", damage="9", subdual="true") == ("Hit", 4)
