import pytest

from rules.dino import DINO
from rules.dino.request import DinoRequest
from tests.support.checks import ready_check
from tests.support.fights import bearing, situation_of

SKILLS = ("Climb", "Stealth", "Notice", "Search", "Attack", "Reflex", "Initiative")


@pytest.mark.parametrize(
    ("name", "penalties"),
    [
        ("Shaken", [-2, -2, -2, -2, -2, -2, -2]),
        ("Sickened", [-2, -2, -2, -2, -2, 0, -2]),
        ("Dazzled", [0, 0, -1, -1, -1, 0, 0]),
        ("Blinded", [-4, -4, 0, 0, 0, 0, 0]),
        ("Grappled", [0, 0, 0, 0, -2, 0, 0]),
        ("Prone", [0, 0, 0, 0, -4, 0, 0]),
        ("Slowed", [0, 0, 0, 0, -1, -1, 0]),
    ],
)
def test_what_each_condition_takes_off(name, penalties):
    situation = situation_of(bearing(DINO, name))
    checks = [ready_check(DinoRequest, situation, skill=skill) for skill in SKILLS]
    assert [check.total_modifier for check in checks] == penalties
