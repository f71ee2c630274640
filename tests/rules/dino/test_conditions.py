import pytest

from rules.base.check import Situation
from rules.dino.conditions import CONDITIONS
from rules.dino.request import DinoRequest
from tests.support.checks import ready_check

SKILLS = ("Climb", "Stealth", "Notice", "Search", "Attack", "Reflex", "Initiative")


@pytest.mark.parametrize(
    ("name", "penalties"),
    [
        ("Shaken", [-2, -2, -2, -2, -2, -2, -2]),
        ("Sickened", [-2, -2, -2, -2, -2, 0, -2]),
        ("Dazzled", [0, 0, -1, -1, -1, 0, 0]),
        ("Blinded", [-4, -4, 0, 0, 0, 0, 0]),
    ],
)
def test_what_each_condition_takes_off(name, penalties):
    situation = Situation(effects=tuple(one for one in CONDITIONS if one.name == name))
    checks = [ready_check(DinoRequest, situation, skill=skill) for skill in SKILLS]
    assert [check.total_modifier for check in checks] == penalties
