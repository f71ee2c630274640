import pytest

from rules.rise import RISE
from rules.rise.check import RiseCheck
from rules.rise.request import RiseRequest
from tests.support.checks import typed_check

HELPING = RISE.helping


def judged(total, face=1, **typed):
    return typed_check(RiseRequest, **{"skill": "Swim", "modifier": total - face} | typed).judge(
        (face,)
    )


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


@pytest.mark.parametrize(("total", "bonus"), [(4, 0), (5, 2)])
def test_a_helper_must_reach_5_below_the_dv(total, bonus):
    helper = judged(total, difficulty=10, role="help")
    assert HELPING.worth(helper, RiseCheck(difficulty=10)) == bonus
    assert any("Gives +2" in line for line in helper.spoilers) == bool(bonus)


def test_no_helpers_give_no_bonus():
    assert HELPING.combine([]) == 0


def test_a_helper_makes_the_same_check_without_the_allys_numbers():
    ally = typed_check(RiseRequest, skill="Swim", difficulty=15, modifier=4, bonus=2, time="1 min")
    for check in (ally, ally.with_bonus_for_everyone()):
        result = HELPING.helpers_check(check).judge((10,))
        assert (result.total, result.difficulty, result.time) == (10, 10, None)


def test_a_helper_gets_no_part_of_a_bonus_that_was_typed_as_a_sum():
    ally = typed_check(RiseRequest, skill="Swim", difficulty=15, bonus="+2 rope +1 tide")
    for check in (ally, ally.with_bonus_for_everyone()):
        assert HELPING.helpers_check(check).total_modifier == 0
