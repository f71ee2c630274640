import pytest

from rules.base.check import Situation
from rules.base.sheet import Sheet
from rules.rise.fatigue import Fatigue
from rules.rise.request import RiseRequest
from tests.support.checks import ready_check
from tests.support.fights import counters


@pytest.mark.parametrize(
    ("values", "fatigue", "penalty"),
    [
        ({}, 3, 0),
        ({}, 4, -1),
        ({"Constitution": 1}, 2, 0),
        ({"Constitution": 1}, 4, 0),
        ({"Constitution": 1}, 6, -2),
        ({"Constitution": 1}, 9, -5),
        ({"Constitution": -4}, 0, 0),
        ({"Constitution": -4}, 1, -1),
        ({"Constitution": 1, "Fatigue tolerance": 7}, 8, -1),
        ({"Constitution": 1, "Fatigue tolerance": 0}, 1, -1),
    ],
)
def test_checks_lose_1_for_each_point_above_the_tolerance(values, fatigue, penalty):
    situation = Situation(sheet=Sheet(values=values), counters=counters(Fatigue=fatigue))
    check = ready_check(RiseRequest, situation, skill="Swim", modifier=0)
    assert check.judge((10,)).total == 10 + penalty


@pytest.mark.parametrize(
    ("fatigue", "remark"), [(4, ""), (5, "−1 to checks"), (8, "−4 to checks"), (9, "unconscious")]
)
def test_a_character_falls_unconscious_at_a_penalty_of_5(fatigue, remark):
    assert Fatigue().remark(counters(Fatigue=fatigue), Sheet(values={"Constitution": 1})) == remark


def test_fatigue_starts_at_nothing_and_only_a_long_rest_clears_it():
    assert str(Fatigue().start(Sheet())) == "Fatigue 0"
    assert Fatigue.RESET_BY == ("long",)


def test_a_character_with_no_counter_has_no_fatigue():
    situation = Situation(sheet=Sheet(values={"Fatigue tolerance": 0}))
    assert ready_check(RiseRequest, situation, skill="Swim", modifier=0).total_modifier == 0
