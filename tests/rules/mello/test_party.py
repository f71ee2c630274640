from fractions import Fraction

import pytest

from rules.base.check import Situation
from rules.base.symbols import parse_symbols
from rules.mello.party import pass_chances
from rules.mello.request import PartyRequest
from tests.support.checks import typed_check

NEED, POOL = parse_symbols("moon sun"), parse_symbols("sun")


def chances(*rollers):
    perils = [typed_check(PartyRequest, skill="Wits", **typed) for typed in rollers]
    return pass_chances(NEED, POOL, [peril.in_situation(Situation()) for peril in perils])


@pytest.mark.parametrize(
    ("rollers", "dice", "chance"),
    [
        ([{"modifier": 2}, {"modifier": 1}], 3, Fraction(91, 216)),
        ([{"modifier": 1}, {"modifier": 0}], 1, Fraction(1, 6)),
        ([{"modifier": 1, "explode": 1}], 1, Fraction(7, 36)),
        ([{"modifier": 1, "start": "moon"}, {"modifier": 1}], 2, 1),
        ([{"modifier": 1, "burn": "moon"}], 0, 1),
    ],
)
def test_a_partys_chance_counts_the_dice_and_pools_still_to_come(rollers, dice, chance):
    assert chances(*rollers) == {dice: chance}


def test_an_unknown_number_gives_the_chance_for_3_6_and_12_more_dice():
    assert chances({"modifier": 2}, {}) == {n: 1 - Fraction(5, 6) ** n for n in (3, 6, 12)}


def test_a_roller_may_bring_30_dice():
    assert chances({"modifier": 30}) == {30: 1 - Fraction(5, 6) ** 30}
