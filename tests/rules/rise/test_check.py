from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.check import Situation
from rules.base.effects import Until
from rules.base.result import Outcome
from rules.errors import Refusal
from rules.rise.request import RiseRequest
from tests.support.checks import ready_check, typed_check

RANK = list(Outcome)


def judged(total, face=1, **typed):
    return typed_check(RiseRequest, **{"skill": "Swim", "modifier": total - face} | typed).judge(
        (face,)
    )


@pytest.mark.parametrize(
    ("total", "outcome"),
    [(9, "failure"), (10, "success"), (19, "success"), (20, "critical_success")],
)
def test_meeting_the_dv_succeeds_and_ten_over_is_critical(total, outcome):
    assert judged(total, difficulty=10).outcome == outcome


def test_there_is_no_critical_failure():
    assert judged(-500, difficulty=25).outcome == "failure"


def test_an_open_roll_has_a_total_and_no_verdict():
    result = judged(14)
    assert (result.total, result.outcome, result.chance) == (14, None, None)


def test_a_critical_climb_goes_at_double_speed():
    assert "double speed" in " ".join(judged(20, difficulty=10, skill="Climb").notes)
    assert "double speed" not in " ".join(judged(20, difficulty=10).notes)


@pytest.mark.parametrize(
    ("skill", "kind", "information"),
    [
        ("Awareness", None, True),
        ("Deduction", None, True),
        ("Knowledge (arcana)", None, True),
        ("Social Insight", None, True),
        ("Climb", None, False),
        ("Awareness", "action", False),
        ("Climb", "information", True),
    ],
)
def test_which_checks_give_information(skill, kind, information):
    lock = typed_check(RiseRequest, skill=skill, kind=kind).lock(None)
    assert lock == ("information" if information else None)


@pytest.mark.parametrize(
    ("time", "total", "taken"),
    [
        ("10 minutes", 9, "None"),
        ("10 minutes", 14, "10 min"),
        ("10 minutes", 15, "5 min"),
        ("10 minutes", 20, "2 min 30 s"),
        ("10 minutes", 25, "1 min 15 s"),
        ("1 minute", 20, "15 s"),
        ("59 seconds", 20, "59 s"),
    ],
)
def test_timed_tasks(time, total, taken):
    assert str(judged(total, difficulty=10, time=time).time) == taken


@given(st.integers(-60, 60), st.integers(0, 40), st.integers(-20, 40), st.integers(1, 9999))
def test_a_higher_total_is_never_worse_or_slower(total, more, dv, seconds):
    low, high = (judged(n, difficulty=dv, time=f"{seconds}s") for n in (total, total + more))
    assert RANK.index(high.outcome) >= RANK.index(low.outcome)
    assert low.time is None or high.time.seconds <= low.time.seconds


@given(st.integers(-15, 15), st.integers(-5, 30))
def test_the_chance_is_the_share_of_faces_that_succeed(modifier, dv):
    check = typed_check(RiseRequest, difficulty=dv, modifier=modifier)
    results = [check.judge((face,)) for face in range(1, 11)]
    assert results[0].chance == Fraction(sum(result.succeeded for result in results), 10)


def test_a_time_replaces_the_double_speed_of_a_critical_climb():
    result = judged(20, difficulty=10, skill="Climb", time="10 minutes")
    assert "double speed" not in " ".join(result.notes + result.spoilers)


@pytest.mark.parametrize(("total", "taken"), [(10, "10 min"), (19, "5 min")])
def test_a_task_is_done_at_its_dv_and_only_a_whole_5_halves_it(total, taken):
    assert str(judged(total, difficulty=10, time="10 minutes").time) == taken


@pytest.mark.parametrize(
    ("first", "second"),
    [({"purpose": "the rope"}, {"skill": "Jump", "purpose": "the rope"}), ({}, {})],
)
def test_a_round_has_one_free_action_for_each_purpose_or_else_each_skill(first, second):
    check = ready_check(RiseRequest, skill="Swim", free_action=True, **first)
    uses = check.aftermath(check.judge((5,))).uses
    assert list(uses.values()) == [Until.ROUND]
    later, second = Situation(uses=dict.fromkeys(uses, 1)), {"skill": "Swim"} | second
    with pytest.raises(Refusal, match="free-action check"):
        ready_check(RiseRequest, later, free_action=True, **second)
    ready_check(RiseRequest, later, free_action=True, skill="Swim", purpose="the boat")
    ordinary = ready_check(RiseRequest, later, **second)
    assert not ordinary.aftermath(ordinary.judge((5,))).uses
