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
