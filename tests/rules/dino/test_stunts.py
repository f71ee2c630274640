from collections import Counter

from rules.base.check import Situation
from rules.dino.request import DinoRequest
from rules.dino.stunts import Stunt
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
