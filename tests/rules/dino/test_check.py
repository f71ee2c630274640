from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.check import Situation
from rules.base.effects import in_force
from rules.base.sheet import Sheet
from rules.dino.request import DinoRequest
from rules.dino.stunts import Stunt
from rules.errors import Refusal
from tests.support.checks import ready_check
from tests.support.dice import ScriptedDice


def ready(situation=None, **typed):
    return ready_check(DinoRequest, situation, **{"skill": "Climb"} | typed)


def played(*faces, **typed):
    check, dice = ready(**typed), ScriptedDice(*faces)
    result = check.judge(check.roll(dice))
    assert not dice.left
    return result


def totalling(total, **typed):
    return played(1, modifier=total - 1, take="roll", **typed)


def test_a_natural_1_or_20_means_nothing():
    assert played(1, modifier=14, difficulty=15, take="roll").outcome == "success"
    assert played(20, modifier=0, difficulty=21).outcome == "failure"
    assert played(20, modifier=4, difficulty=10).outcome == "success"


def test_taking_5_happens_by_itself():
    result = played(modifier=10, difficulty=15)
    assert (result.dice, result.total, result.outcome) == ((), 15, "success")


def test_a_challenge_is_counted_before_taking_5():
    result = played(9, modifier=10, difficulty=15, other_challenges=1)
    assert (result.dice, result.difficulty, result.outcome) == ((9,), 20, "failure")
    assert played(modifier=10, difficulty=15, other_challenges=1, take="10").succeeded


def test_a_player_may_insist_on_rolling_or_take_5_and_fall_short():
    assert played(2, modifier=10, difficulty=15, take="roll").failed
    assert played(modifier=2, difficulty=15, take="5").failed


def test_nobody_takes_5_against_a_difficulty_that_they_do_not_know():
    secret = Situation(difficulty_known=False)
    assert played(3, situation=secret, modifier=20, difficulty=15).dice == (3,)


@pytest.mark.parametrize(
    "typed", [{"situation": Situation(switches={"pressure"})}, {"pressure": True}, {"role": "help"}]
)
def test_taking_10_needs_calm_and_is_not_for_helpers(typed):
    with pytest.raises(Refusal, match="take 10"):
        ready(take="10", **typed)


@pytest.mark.parametrize(
    ("time", "taken"), [("1 minute", "20 min"), ("full-round", "20 rounds (2 min)")]
)
def test_taking_20_takes_20_times_as_long(time, taken):
    result = played(modifier=1, difficulty=21, take="20", time=time)
    assert (result.total, str(result.time)) == (21, taken)


def test_taking_20_warns_of_a_mishap_and_then_brings_it():
    assert "mishap" in ready(take="20", mishap=5, difficulty=10).question().text
    assert ready(take="20", difficulty=10).question() is None
    result = played(take="20", mishap=5, difficulty=10)
    assert result.succeeded and result.mishap


@pytest.mark.parametrize(
    ("total", "succeeded", "mishap"), [(10, False, True), (11, False, False), (20, True, False)]
)
def test_a_mishap_is_measured_from_the_raised_difficulty(total, succeeded, mishap):
    result = totalling(total, difficulty=15, other_challenges=1, mishap=10)
    assert (result.succeeded, result.mishap) == (succeeded, mishap)


@pytest.mark.parametrize(
    ("skill", "wide", "bonus"),
    [
        ("Diplomacy", False, 2),
        ("Perform (jig)", False, 2),
        ("Bluff", False, 0),
        ("Bluff", True, 2),
        ("Climb", True, 0),
    ],
)
def test_style_waits_for_an_interaction_check(skill, wide, bonus):
    styled = ready(style=True, difficulty=0)
    result = styled.judge((10,))
    earned_twice = in_force(styled.aftermath(result).grants * 2)
    switches = {"wide_interaction"} if wide else set()
    check = ready(Situation(effects=earned_twice, switches=switches), skill=skill)
    assert check.total_modifier == bonus
    assert bool(check.effects) == bool(bonus)


def test_a_trained_only_skill_that_the_sheet_lacks_is_noted():
    situation = Situation(sheet=Sheet(values={"Dexterity": 3, "Ride": 5}))
    untrained = ready(situation, skill="Acrobatics").judge((10,))
    assert untrained.total == 13 and "needs training" in untrained.notes[0]
    assert not ready(situation, skill="Ride").judge((10,)).notes


@given(st.integers(-40, 60), st.integers(0, 30), st.integers(0, 40), st.integers(1, 15))
def test_a_higher_total_is_never_worse(total, more, difficulty, mishap):
    low, high = (totalling(n, difficulty=difficulty, mishap=mishap) for n in (total, total + more))
    assert high.succeeded >= low.succeeded and high.mishap <= low.mishap


def test_the_die_is_rolled_when_5_is_one_short():
    assert played(6, modifier=9, difficulty=15).dice == (6,)


def test_a_player_who_is_warned_may_take_20_anyway_or_roll():
    check = ready(take="20", mishap=5, difficulty=10)
    anyway, instead = (answer(check) for answer in check.question().answers.values())
    assert (anyway.take, instead.take) == ("20", "roll")
    assert anyway.question() is None and instead.question() is None


def test_taking_20_against_a_secret_difficulty_warns_of_any_mishap():
    assert "any mishap" in ready(Situation(difficulty_known=False), take="20").question().text


@pytest.mark.parametrize(
    ("skill", "typed"),
    [
        ("Will", {"take": "5"}),
        ("Will", {"take": "10"}),
        ("Will", {"take": "20"}),
        ("Reflex", {"style": True}),
        ("Fortitude", {"role": "help"}),
        ("Toughness", {"stunt": Stunt(skill="Jump", modifier=5)}),
        ("Attack", {"take": "5"}),
        ("Attack", {"take": "20"}),
        ("Attack", {"fast": 1}),
        ("Attack", {"other_challenges": 1}),
        ("Attack", {"harder": True}),
    ],
)
def test_what_a_save_or_an_attack_may_not_do(skill, typed):
    with pytest.raises(Refusal, match=r"sav(e|ing)|attack"):
        ready(skill=skill, **typed)


def test_a_save_is_rolled_even_when_5_would_do_and_may_take_a_stunt():
    assert played(4, skill="Will", modifier=2, difficulty=7).failed
    assert played(4, skill="Reflex", stunt=Stunt(skill="Jump", modifier=5)).total == 5


def test_an_attack_may_be_done_with_style_or_take_10_with_a_note():
    assert played(15, skill="Attack", difficulty=10, style=True).succeeded
    assert "minions" in " ".join(played(skill="Attack", take="10").notes)


@pytest.mark.parametrize(
    ("face", "difficulty", "hits", "twentieths"),
    [
        (1, 10, False, 19),
        (2, 10, True, 19),
        (19, 40, False, 1),
        (20, 40, True, 1),
        (11, 23, True, 10),
    ],
)
def test_an_attacks_natural_20_hits_and_its_natural_1_misses(face, difficulty, hits, twentieths):
    result = played(face, skill="Attack", modifier=12, difficulty=difficulty)
    assert (result.succeeded, result.failed) == (hits, not hits)
    assert (result.chance, result.best_total) == (Fraction(twentieths, 20), None)


def test_a_contest_puts_an_attacks_natural_rolls_beyond_any_total():
    def score(face, modifier):
        check = ready(skill="Attack", modifier=modifier)
        return check.contest_score(check.judge((face,)))

    assert score(1, 50) < score(2, -50) < score(19, 50) < score(20, -50)


@pytest.mark.parametrize(
    ("skill", "typed", "margin"),
    [
        ("Climb", None, 5),
        ("Swim", None, 5),
        ("Disable Device", None, 5),
        ("Intimidate", None, 5),
        ("Diplomacy", None, 10),
        ("Climb", 1, 1),
        ("Climb", 8, 8),
    ],
)
def test_a_skills_own_mishap_comes_at_its_margin_unless_one_is_typed(skill, typed, margin):
    check = ready(Situation(switches={"full_rules"}), skill=skill, difficulty=15, mishap=typed)
    assert not check.judge((16 - margin,)).mishap
    assert check.lock(check.judge((15 - margin,))) == "mishap"


def test_a_skill_has_no_mishap_without_the_full_rules_or_with_a_mishap_of_0():
    assert not played(1, difficulty=15).mishap
    assert not played(
        1, situation=Situation(switches={"full_rules"}), difficulty=15, mishap=0
    ).mishap


@pytest.mark.parametrize(
    ("skill", "switches", "face", "lock"),
    [
        ("Bluff", {"full_rules"}, 14, "permission"),
        ("Bluff", {"full_rules"}, 15, None),
        ("Bluff", set(), 14, None),
        ("Climb", {"full_rules"}, 14, None),
    ],
)
def test_some_skills_need_permission_after_a_failure(skill, switches, face, lock):
    check = ready(Situation(switches=switches), skill=skill, difficulty=15)
    assert check.lock(check.judge((face,))) == lock


@pytest.mark.parametrize(
    ("fallen", "typed", "stands"),
    [
        ((), {"modifier": 10}, ()),
        ((), {"modifier": 9}, (12,)),
        ((4,), {"modifier": 9}, (4,)),
        ((4,), {"modifier": 10}, ()),
        ((5,), {"modifier": 10}, (5,)),
        ((4,), {"modifier": 10, "take": "roll"}, (4,)),
    ],
)
def test_a_correction_gives_the_dice_that_the_right_modifier_would_have(fallen, typed, stands):
    assert ready(difficulty=15, **typed).faces_after_correction(fallen, ScriptedDice(12)) == stands


def test_a_task_that_is_retried_alone_loses_its_10_and_its_stunt():
    again = ready(difficulty=15, harder=True, stunt=Stunt(skill="Jump", modifier=5)).again()
    assert (again.total_difficulty, again.total_modifier) == (15, 0)


@pytest.mark.parametrize(("face", "earned"), [(14, False), (15, True)])
def test_only_a_success_earns_the_style_bonus(face, earned):
    check = ready(style=True, difficulty=10)
    assert bool(check.aftermath(check.judge((face,))).grants) == earned


@pytest.mark.parametrize(("take", "next_time"), [("roll", "roll"), ("10", None), ("20", None)])
def test_a_number_that_failed_is_not_taken_again(take, next_time):
    assert ready(difficulty=25, take=take).again().take == next_time


@pytest.mark.parametrize(("total", "mishap"), [(0, True), (1, False)])
def test_a_total_of_0_misses_by_the_whole_difficulty(total, mishap):
    assert totalling(total, difficulty=5, mishap=5).mishap == mishap


@pytest.mark.parametrize(("face", "mishap"), [(8, True), (9, False)])
def test_missing_by_1_is_short_of_a_mishap_at_2(face, mishap):
    assert played(face, difficulty=10, mishap=2).mishap == mishap


@pytest.mark.parametrize(
    ("values", "skill", "modifier", "untrained"),
    [
        ({"Dexterity": 3}, "Ride", 3, True),
        ({"Dexterity": 3}, "Stealth", None, False),
        ({"Craft": 3}, "Craft (rope)", None, False),
        ({"Craft (rope)": 3}, "Craft (rope)", None, False),
        ({}, "Ride", None, True),
    ],
)
def test_who_lacks_training(values, skill, modifier, untrained):
    check = ready(Situation(sheet=Sheet(values=values)), skill=skill, modifier=modifier)
    assert check.untrained == untrained
