from collections import Counter

import pytest

from rules.base.check import Situation
from rules.base.sheet import Sheet
from rules.dino.request import DinoRequest
from rules.dino.stunts import Stunt
from rules.errors import Refusal
from tests.support.checks import ready_check


def ready(situation=None, **typed):
    return ready_check(DinoRequest, situation, **{"skill": "Climb"} | typed)


def test_a_stunt_skill_is_worth_less_each_time_in_a_scene():
    uses, bonuses = Counter(), []
    for _ in range(5):
        check = ready(Situation(uses=uses), stunt=Stunt(skill="Jump", modifier=11))
        bonuses.append(check.stunt.bonus)
        uses.update(list(check.aftermath(check.judge((10,))).uses))
    assert bonuses == [3, 2, 1, 0, 0]


@pytest.mark.parametrize(
    ("on_sheet", "bonus"), [(-6, 0), (0, 0), (1, 1), (5, 1), (6, 2), (10, 2), (11, 3)]
)
def test_a_stunt_gives_a_fifth_rounded_up_and_never_less_than_0(on_sheet, bonus):
    situation = Situation(sheet=Sheet(values={"Jump": on_sheet}))
    assert ready(situation, stunt=Stunt(skill="jump")).total_modifier == bonus


@pytest.mark.parametrize(
    ("skill", "modifier", "reason"),
    [
        ("climb", 5, "different skill"),
        ("Will", 5, "isn't a skill"),
        ("Level", 5, "isn't a skill"),
        ("Jump", None, "no sheet"),
    ],
)
def test_a_stunt_needs_a_second_skill_and_its_bonus(skill, modifier, reason):
    with pytest.raises(Refusal, match=reason):
        ready(stunt=Stunt(skill=skill, modifier=modifier))
