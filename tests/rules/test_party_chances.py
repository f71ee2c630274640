"""A party's chance with explode pools, against listing every throw."""

from fractions import Fraction

import pytest

from rules.base.symbols import Symbol
from rules.mello.chances import party_pass_chance

SUN, MOON, WYLD = Symbol.SUN, Symbol.MOON, Symbol.WYLD


def listed_chance(need, hand, rollers):
    if not rollers:
        return Fraction(all(hand.count(one) >= need.count(one) for one in need))
    (dice, pool), *others = rollers
    if dice == 0:
        return listed_chance(need, hand, others)
    total = Fraction(0)
    for face in Symbol:
        left = (dice, pool - 1) if face is WYLD and pool else (dice - 1, pool)
        total += listed_chance(need, (*hand, face), [left, *others]) / len(Symbol)
    return total


@pytest.mark.parametrize("need", [(SUN, SUN), (WYLD, WYLD, MOON), (SUN, MOON, WYLD)])
@pytest.mark.parametrize("rollers", [[(2, 1), (1, 2)], [(1, 0), (2, 2), (1, 0)], [(0, 3), (3, 0)]])
def test_each_roller_explodes_from_their_own_pool(need, rollers):
    assert party_pass_chance(need, (MOON,), rollers) == listed_chance(need, (MOON,), rollers)
