from dataclasses import replace

from rules.base.check import Situation
from rules.base.sheet import Sheet
from rules.mello.request import MelloRequest
from tests.support.checks import ready_check, typed_check


def test_each_burned_card_adds_one_to_a_skill_check():
    check = typed_check(MelloRequest, modifier=2, difficulty=10)
    assert check.judge((3, 4)).failed
    assert replace(check, burn=1).judge((3, 4)).outcome == "success"


def test_burned_cards_do_not_count_in_another_try():
    assert typed_check(MelloRequest, modifier=2, burn=3).again().total_modifier == 2


def test_only_a_skill_of_no_known_stat_asks_which_it_uses():
    situation = Situation(sheet=Sheet(values={"Body": 2, "Wits": 5}))
    for typed in ({"skill": "Stealth"}, {"skill": "Spirit"}, {"skill": "Survival", "modifier": 1}):
        assert ready_check(MelloRequest, situation, **typed).question() is None
    answers = ready_check(MelloRequest, situation, skill="Survival").question().answers
    assert list(answers) == ["Body", "Wits"]
    check = answers["Wits"](typed_check(MelloRequest, skill="Survival")).in_situation(situation)
    result = check.judge((3, 4))
    assert (check.question(), result.total, check.aftermath(result).attribute) == (None, 12, "Wits")
