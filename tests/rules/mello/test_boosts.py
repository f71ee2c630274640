import pytest

from rules.base.check import Situation
from rules.base.effects import Until, in_force
from rules.errors import Refusal
from rules.mello.boosts import read_boost
from rules.mello.check import MelloCheck
from rules.mello.peril import Peril
from rules.mello.request import MelloRequest, PerilRequest
from tests.support.checks import ready_check
from tests.support.dice import ScriptedDice


def test_a_boost_counts_for_one_roll():
    (boost,) = read_boost(Peril(), {"name": "Evil Eye", "value": "+2"})
    assert (boost.name, boost.value, boost.until) == ("Evil Eye", 2, Until.NEXT_ROLL)


@pytest.mark.parametrize("cards", [1, 3])
def test_the_cards_of_two_allies_each_add_1_to_a_skill_check(cards):
    effects = in_force(read_boost(MelloCheck(), {"burn": str(cards)}) * 2)
    check = ready_check(MelloRequest, Situation(effects=effects), modifier=0)
    assert check.total_modifier == 2 * cards


@pytest.mark.parametrize(
    ("dice", "faces", "fixed"), [(1, (), 0), (2, (), 1), (3, (), 2), (4, ("rot",), 2)]
)
def test_allies_cards_fix_only_the_dice_that_the_roller_has_left(dice, faces, fixed):
    situation = Situation(effects=in_force(read_boost(Peril(), {"burn": "moon"}) * 2))
    peril = ready_check(PerilRequest, situation, symbols="moon", modifier=dice, burn="sun")
    result = peril.judge(peril.roll(ScriptedDice(*faces)))
    assert len(result.dice) == len(faces) and len(result.hand.burned) == 1 + fixed
    assert any("no dice left" in note for note in result.notes) == (fixed < 2)


@pytest.mark.parametrize(
    ("check", "boxes"),
    [
        (Peril(), {}),
        (Peril(), {"name": "Evil Eye", "burn": "moon"}),
        (Peril(), {"burn": "none"}),
        (MelloCheck(), {"burn": "0"}),
    ],
)
def test_a_boost_with_no_bonus_or_no_cards_is_refused(check, boxes):
    with pytest.raises(Refusal):
        read_boost(check, boxes)
