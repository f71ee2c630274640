from dataclasses import replace

from rules.mello.request import MelloRequest
from tests.support.checks import typed_check


def test_each_burned_card_adds_one_to_a_skill_check():
    check = typed_check(MelloRequest, modifier=2, difficulty=10)
    assert check.judge((3, 4)).failed
    assert replace(check, burn=1).judge((3, 4)).outcome == "success"
