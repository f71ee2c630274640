import pytest

from rules.dino.challenges import parse_standard_challenges
from rules.dino.request import DinoRequest
from rules.errors import Refusal
from tests.support.checks import ready_check
from tests.support.dice import ScriptedDice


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
    ("time", "fast", "taken"),
    [
        ("full-round", 1, "a standard action"),
        ("full-round", 2, "a move action"),
        ("standard", 1, "a move action"),
        ("move", 1, "a free action"),
        ("1 round", 1, "a standard action"),
        ("60 minutes", 1, "45 min"),
        ("60 minutes", 2, "30 min"),
        ("60 minutes", 3, "15 min"),
    ],
)
def test_fast_task(time, fast, taken):
    assert str(totalling(40, difficulty=10, time=time, fast=fast).time) == taken


@pytest.mark.parametrize(
    ("time", "fast"),
    [("full-round", 3), ("standard", 2), ("move", 2), ("free", 1), ("60 minutes", 4), (None, 4)],
)
def test_a_fast_task_that_buys_nothing_is_refused(time, fast):
    with pytest.raises(Refusal, match="Fast Task"):
        ready(time=time, fast=fast)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", (0, False)),
        ("Fast x2, Style", (2, True)),
        ("2 fast", (2, False)),
        ("fast fast", (2, False)),
        ("Done With Style", (0, True)),
    ],
)
def test_standard_challenges_in_a_form(typed, meant):
    assert parse_standard_challenges(typed) == meant
