"""Dino-Pirates' attacks, Toughness saves, marks, dying and recovering."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rules.base.check import Modifier, Situation
from rules.base.health import SCENE_ENDS, Harm
from rules.base.sheet import Sheet
from rules.dino import DINO
from rules.dino.marks import MARKS
from rules.dino.skills import SKILLS
from tests.support.dice import ScriptedDice
from tests.support.fights import bearing, body, played, situation_of

D20 = range(1, 21)
FIGHTING = DINO.fighting


def attack(sheet=None, **options):
    asked = FIGHTING.attack({"skill": "Attack", **options})
    return asked.in_situation(Situation(skills=SKILLS, sheet=Sheet(values=sheet or {})))


def marks_of(someone):
    return {mark: someone.value(mark) for mark in MARKS if someone.value(mark)}


def after(someone, *harms):
    for harm in harms:
        someone = FIGHTING.suffer(someone, harm, ScriptedDice()).body
    return someone


def harm_of(face, toughness, **options):
    made, hit = played(attack(modifier="0", difficulty="1", **options), ScriptedDice(10))
    save = replace(made.defence(hit), modifier=Modifier(toughness))
    return made.blows(hit, save.judge((face,))).to_target


def test_attack_6_against_defense_16():
    made = attack(modifier="6", difficulty="16")
    results = [played(made, ScriptedDice(*faces))[1] for faces in product(D20, D20)]
    assert Fraction(sum(result.succeeded for result in results), 400) == Fraction(55, 100)
    critical = sum(result.verdict.word == "Critical hit" for result in results)
    assert Fraction(critical, 400) == Fraction(275, 10_000)


@pytest.mark.parametrize("defense", [-5, 7, 8, 16, 26, 27, 40])
def test_the_chance_that_is_shown_agrees_with_every_roll(defense):
    made = attack(modifier="6", difficulty=str(defense))
    hits = sum(played(made, ScriptedDice(face, 1))[1].succeeded for face in D20)
    assert made.judge((10,)).chance == Fraction(hits, 20)


def test_a_critical_hit_adds_3_to_the_damage():
    for second, difficulty in ((10, 24), (9, 21)):
        made, result = played(
            attack(modifier="6", difficulty="16", damage="+6"), ScriptedDice(20, second)
        )
        assert made.defence(result).total_difficulty == difficulty


@pytest.mark.parametrize(("npc", "verdict"), [(False, "Hit"), (True, "Critical hit")])
def test_a_minion_scores_no_critical_hit_on_a_hero(npc, verdict):
    made = attack({"Minion": 1}).aimed_at(body(npc=npc, sheet={"Defense": 5}), set())
    assert played(made, ScriptedDice(20, 20))[1].verdict.word == verdict


@pytest.mark.parametrize(
    ("sheet", "options", "defense"),
    [
        ({"Dodge": 16, "Parry": 17}, {}, 17),
        ({"Dodge": 18, "Parry": 17}, {}, 18),
        ({"Dodge": 16, "Parry": 17}, {"range": "ranged"}, 16),
        ({"Defense": 14}, {"range": "ranged"}, 14),
    ],
)
def test_the_better_of_dodge_and_parry_counts_unless_it_is_ranged(sheet, options, defense):
    assert attack(**options).aimed_at(body(sheet=sheet), set()).difficulty == defense


def test_toughness_2_against_damage_6():
    got = Counter(
        next(iter(marks_of(after(body(), harm_of(face, 2, damage="+6")))), None) for face in D20
    )
    assert {mark: 5 * count for mark, count in got.items()} == {
        None: 10,
        "Hurt": 45,
        "Wounded": 25,
        "Disabled": 20,
    }


@pytest.mark.parametrize(
    ("failed_by", "lethal", "nonlethal"),
    [
        (1, "Hurt", "Bruised"),
        (9, "Hurt", "Bruised"),
        (10, "Wounded", "Dazed"),
        (14, "Wounded", "Dazed"),
        (15, "Disabled", "Staggered"),
        (19, "Disabled", "Staggered"),
        (20, "Dying", "Unconscious"),
    ],
)
def test_how_far_the_save_fails_sets_the_mark(failed_by, lethal, nonlethal):
    for mark, options in ((lethal, {}), (nonlethal, {"lethality": "nonlethal"})):
        harm = harm_of(15, 0, damage=str(failed_by), **options)
        assert marks_of(after(body(), harm)) == {mark: 1}


def test_a_natural_20_on_the_save_gives_hurt_at_worst():
    assert marks_of(after(body(), harm_of(20, 0, damage="+40"))) == {"Hurt": 1}


def test_with_three_hurt_a_save_that_fails_by_4_gives_wounded():
    assert marks_of(after(body(Hurt=3), harm_of(11, 0, damage="0"))) == {"Hurt": 3, "Wounded": 1}


def test_both_kinds_share_the_boxes_and_lethal_marks_take_them_first():
    hurt, bruised = Harm("lethal", 1), Harm("nonlethal", 1)
    first = after(body(), hurt, hurt, bruised, bruised)
    assert marks_of(first) == {"Hurt": 2, "Bruised": 1, "Dazed": 1}
    assert marks_of(after(first, hurt, hurt)) == {"Hurt": 3, "Wounded": 1}


def test_past_the_last_row_is_dead():
    dead = after(body(Dying=1), Harm("lethal", 4))
    assert FIGHTING.standing(dead) == ("down", ("Dead",))
    assert FIGHTING.check_on_turn(dead) is None and FIGHTING.check_after_scene(dead) is None


def test_a_minion_is_down_at_any_failed_save():
    assert FIGHTING.standing(body(Bruised=1, sheet={"Minion": 1})).state == "down"
    assert FIGHTING.standing(body(Bruised=1, sheet={"Minion": 0})).state == "hurt"


@pytest.mark.parametrize("skill", ["Climb", "Will", "Attack"])
def test_disabled_is_2_off_checks_attacks_and_saves(skill):
    check = DINO.dialect.request({"skill": skill, "modifier": "5"}).to_check()
    assert check.in_situation(situation_of(bearing(DINO, Disabled=1))).total_modifier == 3


def ordeal(someone, check, total):
    check = replace(check, modifier=Modifier(0))
    return marks_of(after(someone, check.aftermath(check.judge((total,))).harm))


@pytest.mark.parametrize(
    ("total", "marks"),
    [
        (9, {"Dead": 1}),
        (10, {"Dying": 1}),
        (19, {"Dying": 1}),
        (20, {"Disabled": 1, "Unconscious": 1}),
    ],
)
def test_the_dying_roll_constitution(total, marks):
    dying = body(Dying=1)
    assert ordeal(dying, FIGHTING.check_on_turn(dying), total) == marks


def test_an_ordeal_is_always_rolled_and_never_tried_again():
    check = replace(FIGHTING.check_on_turn(body(Dying=1)), modifier=Modifier(9))
    assert check.roll(ScriptedDice(11)) == (11,) and not check.is_repeatable


def test_light_marks_clear_when_a_scene_ends_and_no_others_do():
    light = body(Hurt=3, Dazed=1, Unconscious=1)
    assert marks_of(after(light, Harm(SCENE_ENDS))) == {}
    assert FIGHTING.check_after_scene(light) is None
    assert marks_of(after(body(Hurt=1, Wounded=1), Harm(SCENE_ENDS))) == {"Hurt": 1, "Wounded": 1}


@pytest.mark.parametrize(
    ("before", "total", "then"),
    [
        ({"Hurt": 1, "Wounded": 1}, 9, {"Hurt": 1, "Wounded": 1}),
        ({"Hurt": 1, "Wounded": 1}, 10, {"Hurt": 1, "Dazed": 1}),
        ({"Wounded": 1, "Staggered": 1}, 10, {"Wounded": 1}),
    ],
)
def test_recovering_softens_or_clears_the_worst_mark(before, total, then):
    assert ordeal(body(**before), FIGHTING.check_after_scene(body(**before)), total) == then


NIMBLE = {"Defense": 14, "Dodge": 16, "Parry": 17}


@pytest.mark.parametrize(
    ("conditions", "marks", "defense", "in_melee", "at_range"),
    [
        ((), {}, 17, 0, 0),
        (("Flat-footed",), {}, 14, 0, 0),
        (("Grappled",), {}, 14, 0, 0),
        (("Blinded",), {}, 12, 0, 0),
        (("Stunned",), {}, 12, 0, 0),
        (("Pinned",), {}, 10, 0, 0),
        (("Slowed",), {}, 16, 0, 0),
        (("Prone",), {}, 17, 4, -4),
        (("Helpless", "Paralyzed"), {}, 5, 4, 0),
        ((), {"Dying": 1}, 5, 4, 0),
        (("Unconscious",), {"Unconscious": 1}, 5, 4, 0),
        ((), {"Staggered": 1, "Reeling": 1}, 14, 0, 0),
        ((), {"Staggered": 1}, 17, 0, 0),
    ],
)
def test_what_an_attack_meets_in_each_condition(conditions, marks, defense, in_melee, at_range):
    target = bearing(DINO, *conditions, sheet=NIMBLE, **marks)
    melee = attack(modifier="0").aimed_at(target, set())
    ranged = attack(modifier="0", range="ranged").aimed_at(target, set())
    assert (melee.difficulty, melee.total_modifier) == (defense, in_melee)
    assert ranged.total_modifier == at_range


def test_an_npcs_secret_condition_changes_its_defense_and_not_the_attack():
    made = attack(modifier="0").aimed_at(bearing(DINO, "Prone", sheet=NIMBLE, npc=True), set())
    assert (made.difficulty, made.total_modifier) == (13, 0)


@pytest.mark.parametrize(
    ("sheet", "defense"),
    [
        ({"Dodge": 16, "Dexterity": 3}, 13),
        ({"Dodge": 9, "Dexterity": -1}, 9),
        ({"Defense": 15}, 15),
    ],
)
def test_the_flat_footed_defense_of_a_sheet_with_one_number(sheet, defense):
    assert attack().aimed_at(bearing(DINO, "Flat-footed", sheet=sheet), set()).difficulty == defense


def test_prone_costs_nothing_on_a_ranged_attack():
    made = FIGHTING.attack({"modifier": "3", "range": "ranged"})
    assert made.in_situation(situation_of(bearing(DINO, "Prone"))).total_modifier == 3


def test_a_threat_range_of_19_to_20_with_4_more_damage():
    made = attack(modifier="6", difficulty="16", damage="+6", threat="19-20", critical_damage="+4")
    outcomes = [played(made, ScriptedDice(*faces)) for faces in product(D20, D20)]
    critical = [(one, result) for one, result in outcomes if result.verdict.word == "Critical hit"]
    assert Fraction(len(critical), 400) == Fraction(55, 1000)
    assert {one.defence(result).difficulty for one, result in critical} == {25}


def test_only_a_natural_20_always_hits():
    made = attack(modifier="0", difficulty="40", threat="19-20")
    assert [played(made, ScriptedDice(face, 1))[1].succeeded for face in (19, 20)] == [False, True]


@pytest.mark.parametrize("conditions", [("Prone",), ("Pinned", "Slowed"), ("Helpless",)])
@pytest.mark.parametrize("npc", [False, True])
def test_the_chance_against_conditions_agrees_with_every_roll(conditions, npc):
    made = attack(modifier="1").aimed_at(bearing(DINO, *conditions, sheet=NIMBLE, npc=npc), set())
    hits = sum(played(made, ScriptedDice(face, 1))[1].succeeded for face in D20)
    assert made.judge((10,)).chance == Fraction(hits, 20)


@pytest.mark.parametrize(
    ("row", "healed", "hurt"), [(2, 2, 0), (3, 2, 1), (4, 2, 2), (3, 0, 1), (4, 1, 2)]
)
def test_whoever_was_disabled_or_dying_starts_the_next_scene_hurt(row, healed, hurt):
    someone = after(body(), Harm("lethal", row), *[Harm("recovery")] * healed)
    assert after(someone, Harm(SCENE_ENDS)).value("Hurt") == hurt
    assert after(someone, FIGHTING.OTHER_SCENE_END.harm).value("Hurt") == 0
