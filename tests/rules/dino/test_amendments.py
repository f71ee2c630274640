from dataclasses import replace

import pytest

from rules.base.amendments import Rolled
from rules.base.check import Situation
from rules.base.sheet import Sheet
from rules.dino.amendments import Conviction, ConvictionPoints, LateStunt
from rules.dino.request import DinoRequest
from tests.support.checks import ready_check
from tests.support.dice import ScriptedDice
from tests.support.fights import counters

CONVICTION, STUNT = Conviction(), LateStunt()


def rolled(*faces, points=1, amended_by=(), **typed):
    situation = Situation(counters=counters(Conviction=points))
    check = ready_check(DinoRequest, situation, **{"skill": "Climb"} | typed)
    return Rolled(
        check=check,
        faces=faces,
        fallen=faces,
        known_check=check,
        known_result=check.judge(faces),
        situation=situation,
        amended_by=amended_by,
        verdict_is_a_clue=False,
        by_gm=False,
    )


def with_conviction(first, second, **typed):
    check, faces = CONVICTION.apply(rolled(first, **typed), {}, ScriptedDice(second))
    return check.judge(faces)


@pytest.mark.parametrize(
    ("first", "second", "total"), [(4, 1, 11), (4, 10, 20), (4, 11, 11), (15, 2, 15)]
)
def test_a_new_1_to_10_gains_10_and_the_better_die_stands(first, second, total):
    assert with_conviction(first, second).total == total


def test_conviction_judges_the_mishap_afresh():
    result = with_conviction(4, 7, modifier=6, difficulty=20, mishap=5)
    assert (result.total, result.succeeded, result.mishap) == (23, True, False)


def test_a_1_that_conviction_raised_is_no_natural_miss():
    assert with_conviction(4, 1, skill="Attack", difficulty=11).succeeded


def test_a_20_that_conviction_rolled_is_a_natural_hit():
    assert with_conviction(4, 20, skill="Attack", difficulty=30).succeeded


def test_conviction_needs_a_point_and_costs_one():
    assert CONVICTION.why_not(rolled(4, points=1)) is None
    assert "no Conviction" in CONVICTION.why_not(rolled(4, points=0))
    assert "no Conviction" in CONVICTION.why_not(replace(rolled(4), situation=Situation()))
    assert CONVICTION.COST == {"Conviction": -1}


def test_conviction_is_spent_once_on_a_check_and_never_on_a_number_taken():
    assert "only once" in CONVICTION.why_not(rolled(4, amended_by=("conviction",)))
    assert "No die" in CONVICTION.why_not(rolled(take="10"))


@pytest.mark.parametrize(
    ("values", "points"),
    [
        ({"Level": 1}, 3),
        ({"Level": 2}, 3),
        ({"Level": 3}, 4),
        ({"Level": 6}, 5),
        ({"Level": 6, "Conviction": 2}, 2),
        ({"Level": 6, "Conviction": 0}, 0),
    ],
)
def test_a_sheets_conviction_or_else_its_level_gives_the_points(values, points):
    assert str(ConvictionPoints().start(Sheet(values=values))) == f"Conviction {points}/{points}"


def test_a_sheet_with_neither_gives_no_points():
    assert ConvictionPoints().start(Sheet()) is None


def test_a_late_stunt_judges_the_check_afresh_and_is_its_only_one():
    before = rolled(12, difficulty=15, mishap=3)
    assert before.known_result.mishap and STUNT.why_not(before) is None
    check, faces = STUNT.apply(before, {"skill": "Jump", "modifier": "11"}, ScriptedDice())
    result = check.judge(faces)
    assert (result.total, result.succeeded, result.mishap) == (15, True, False)
    assert "one stunt" in STUNT.why_not(replace(before, check=check))


def test_toughness_is_the_one_save_that_takes_no_late_stunt():
    assert "no stunt" in STUNT.why_not(rolled(4, skill="Toughness"))
    assert STUNT.why_not(rolled(4, skill="Reflex")) is None
