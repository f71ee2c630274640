import pytest

from rules.dino import DINO
from rules.dino.check import DinoCheck
from rules.dino.request import DinoRequest
from tests.support.checks import ready_check
from tests.support.dice import ScriptedDice

AID = DINO.helping


def ready(situation=None, **typed):
    return ready_check(DinoRequest, situation, **{"skill": "Climb"} | typed)


def played(*faces, **typed):
    check, dice = ready(**typed), ScriptedDice(*faces)
    result = check.judge(check.roll(dice))
    assert not dice.left
    return result


def totalling(total, **typed):
    return played(1, modifier=total - 1, take="roll", **typed)


@pytest.mark.parametrize(
    ("total", "bonus"), [(9, 0), (10, 2), (20, 2), (21, 3), (30, 3), (31, 4), (41, 5)]
)
def test_aid(total, bonus):
    assert AID.worth(totalling(total, role="help"), DinoCheck()) == bonus


def test_every_helper_counts():
    helpers = (totalling(total, role="help") for total in (12, 25))
    assert AID.combine([AID.worth(helper, DinoCheck()) for helper in helpers]) == 5
