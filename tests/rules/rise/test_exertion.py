import pytest

from rules.base.amendments import Rolled
from rules.base.check import Situation
from rules.base.sheet import Sheet
from rules.rise.exertion import Exertion
from rules.rise.request import RiseRequest
from tests.support.checks import ready_check
from tests.support.dice import ScriptedDice
from tests.support.fights import counters

EXERT = Exertion()


def rolled(face, fatigue=0, amended_by=(), **typed):
    situation = Situation(
        sheet=Sheet(values={"Constitution": 1}), counters=counters(Fatigue=fatigue)
    )
    check = ready_check(RiseRequest, situation, **{"skill": "Swim", "difficulty": 10} | typed)
    return Rolled(
        check=check,
        faces=(face,),
        fallen=(face,),
        known_check=check,
        known_result=check.judge((face,)),
        situation=situation,
        amended_by=amended_by,
        verdict_is_a_clue=False,
        by_gm=False,
    )


@pytest.mark.parametrize(
    ("first", "second", "modifier", "total"), [(2, 8, 8, 18), (7, 3, 0, 7), (7, 6, 0, 8)]
)
def test_exerting_rolls_again_with_2_more_and_keeps_the_better(first, second, modifier, total):
    before = rolled(first, modifier=modifier, difficulty=12)
    check, faces = EXERT.apply(before, {}, ScriptedDice(second))
    assert check.judge(faces).total == total


def test_exerting_costs_2_fatigue():
    assert EXERT.COST == {"Fatigue": 2}


def test_a_character_can_exert_at_a_penalty_of_4_but_not_of_5():
    assert EXERT.why_not(rolled(1, fatigue=8, modifier=4)) is None
    assert "unconscious" in (EXERT.why_not(rolled(1, fatigue=9)) or "")
    assert "unconscious" in EXERT.why_not(rolled(1, fatigue=10))


def test_a_failure_or_an_open_roll_can_be_exerted_but_not_a_success():
    assert EXERT.why_not(rolled(9)) is None
    assert EXERT.why_not(rolled(10, difficulty=None)) is None
    assert "succeeded" in EXERT.why_not(rolled(10))


def test_nobody_exerts_on_a_task_of_a_minute_or_more():
    assert EXERT.why_not(rolled(1, time="59 seconds")) is None
    assert "a minute or more" in EXERT.why_not(rolled(1, time="1 minute"))


def test_a_roll_is_exerted_only_once():
    assert "only once" in EXERT.why_not(rolled(1, amended_by=("exert",)))


@pytest.mark.parametrize(("time", "warned"), [("59 seconds", False), ("1 minute", True)])
def test_the_gm_is_told_if_an_exerted_task_was_too_long(time, warned):
    check, faces = EXERT.apply(rolled(1, time=time), {}, ScriptedDice(9))
    assert any("allow exertion" in line for line in check.judge(faces).spoilers) == warned


def test_exerting_is_allowed_only_where_it_can_reach():
    assert EXERT.why_not(rolled(1, modifier=4, difficulty=16)) is None
    assert "16 at best" in EXERT.why_not(rolled(1, modifier=4, difficulty=17))


@pytest.mark.parametrize(
    ("typed", "best"),
    [({"difficulty": 16}, None), ({"difficulty": 17}, 14), ({"difficulty": 15, "time": "1h"}, 14)],
)
def test_a_roll_is_hopeless_only_if_exerting_could_not_save_it(typed, best):
    assert rolled(1, modifier=4, **typed).known_result.best_total == best


def test_the_best_total_of_an_exerted_roll_counts_the_exertion():
    check, faces = EXERT.apply(rolled(1, modifier=4, difficulty=17), {}, ScriptedDice(9))
    result = check.judge(faces)
    assert (result.total, result.best_total) == (15, 16)
