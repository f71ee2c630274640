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


@pytest.mark.parametrize("save", ["Fortitude", "Toughness", "Reflex", "Will"])
def test_a_save_takes_no_aid(save):
    assert AID.worth(totalling(15, role="help"), DinoCheck(skill=save)) is None


def test_a_helper_faces_10_without_the_allys_challenges():
    check = AID.helpers_check(ready(difficulty=25, other_challenges=1, purpose="the mast"))
    assert (check.skill, check.purpose, check.total_difficulty) == ("Climb", "the mast", 10)


@pytest.mark.parametrize(
    ("modifier", "sure", "best"), [(5, 2, 3), (10, 2, 3), (11, 2, 4), (15, 2, 4), (16, 3, 4)]
)
def test_a_helper_for_whom_5_would_do_is_offered_the_choice(modifier, sure, best):
    check = ready(role="help", modifier=modifier)
    question = check.question()
    assert f"guaranteed +{sure}" in question.text and f"up to +{best}" in question.text
    assert [answer(check).take for answer in question.answers.values()] == ["5", "roll"]


@pytest.mark.parametrize(
    "typed",
    [
        {"role": "help", "modifier": 4},
        {"role": "help", "modifier": 5, "take": "roll"},
        {"difficulty": 10, "modifier": 5},
    ],
)
def test_nobody_else_is_offered_that_choice(typed):
    assert ready(**typed).question() is None
