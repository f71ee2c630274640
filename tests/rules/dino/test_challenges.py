from dataclasses import replace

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


def test_fast_task_goes_by_quarters_only_past_a_full_round():
    assert str(totalling(40, time="6 seconds", fast=1).time) == "a standard action"
    assert totalling(40, time="8 seconds", fast=3).time.seconds == 2
    with pytest.raises(Refusal, match="full-round, standard or move"):
        ready(time="5 seconds", fast=1)


@pytest.mark.parametrize(
    ("time", "limit"), [("1 round", "a move action"), ("7 seconds", "quarter")]
)
def test_one_fast_task_too_many_is_told_its_limit(time, limit):
    with pytest.raises(Refusal, match=limit):
        ready(time=time, fast=4)


def test_taking_20_multiplies_the_shortened_time():
    assert str(played(take="20", time="1 minute", fast=1).time) == "15 min"


@pytest.mark.parametrize(
    ("typed", "difficulty"),
    [
        ({"fast": 1}, 15),
        ({"fast": 3}, 25),
        ({"style": True}, 15),
        ({"other_challenges": 2}, 20),
        ({"harder": True}, 20),
        ({"fast": 1, "style": True, "other_challenges": 1, "harder": True}, 35),
    ],
)
def test_each_challenge_adds_5_and_a_second_task_10(typed, difficulty):
    assert totalling(1, difficulty=10, **typed).difficulty == difficulty


def test_a_fast_task_that_a_secret_time_has_no_room_for_buys_nothing():
    check = replace(ready(time="standard", fast=1), fast=2)
    assert str(check.judge((10,)).time) == "a move action"
