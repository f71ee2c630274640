from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.result import Outcome
from rules.errors import Refusal
from rules.rise import RISE
from rules.rise.check import RiseCheck
from rules.rise.dv import NAMED_DVS, parse_dv
from rules.rise.odds import parse_helpers, rise_odds
from rules.rise.request import RiseRequest
from tests.support.checks import typed_check

HELPING = RISE.helping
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


def test_named_dvs():
    names = ["Easy", "Average", "Hard", "Very Hard", "Almost Impossible", "Impossible"]
    assert [parse_dv(name) for name in names] == [0, 5, 10, 15, 20, 25]
    assert [parse_dv(dv.label) for dv in NAMED_DVS] == [0, 5, 10, 15, 20, 25]


@pytest.mark.parametrize("typed", ["very hard", "Very-Hard", "DV 15", "dc15", "very", "１５"])
def test_ways_to_type_a_dv(typed):
    assert parse_dv(typed) == 15


@pytest.mark.parametrize("typed", ["a", "tough", "hard 12", "1000", "", "1.5"])
def test_an_unclear_dv_is_refused(typed):
    with pytest.raises(Refusal):
        parse_dv(typed)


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


def test_more_helpers_never_raise_the_bonus():
    ally = RiseCheck(difficulty=10)
    helpers = [judged(total, difficulty=10, role="help") for total in (4, 5, 12)]
    assert [helper.succeeded for helper in helpers] == [False, True, True]
    assert HELPING.combine([HELPING.worth(helper, ally) for helper in helpers]) == 2


def test_help_is_judged_by_the_dv_of_the_check_that_uses_it():
    helper = judged(6, difficulty=10, role="help")
    assert HELPING.worth(helper, RiseCheck(difficulty=15)) == 0
    assert HELPING.worth(helper, RiseCheck()) == 2
    assert HELPING.worth(judged(6, role="help"), RiseCheck()) is None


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


def test_odds_show_what_each_helper_adds():
    odds = rise_odds(typed_check(RiseRequest, difficulty=10, modifier=2), parse_helpers("0, − 1"))
    alone, helped = odds.sections.values()
    assert list(alone.values()) == [Fraction(3, 10), 0, Fraction(7, 10)]
    # The helpers succeed 6 and 5 times in 10, and help adds two faces.
    assert list(helped.values()) == [Fraction(42, 100), Fraction(46, 100)]
