import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.check import Situation
from rules.base.effects import in_force
from rules.base.sheet import Sheet
from rules.dino.request import DinoRequest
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
    assert untrained.total == 13 and "trained-only" in untrained.notes[0]
    assert not ready(situation, skill="Ride").judge((10,)).notes


@given(st.integers(-40, 60), st.integers(0, 30), st.integers(0, 40), st.integers(1, 15))
def test_a_higher_total_is_never_worse(total, more, difficulty, mishap):
    low, high = (totalling(n, difficulty=difficulty, mishap=mishap) for n in (total, total + more))
    assert high.succeeded >= low.succeeded and high.mishap <= low.mishap
