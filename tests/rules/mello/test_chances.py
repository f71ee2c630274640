"""Exact chances, against listing every throw and against icepool."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.check import Modifier
from rules.base.result import Outcome
from rules.base.symbols import Symbol, parse_symbols
from rules.mello.chances import grade_chances, party_pass_chance
from rules.mello.grades import tally
from rules.mello.odds import best_burns
from rules.mello.peril import Peril
from rules.mello.request import PerilRequest
from tests.support.checks import typed_check
from tests.support.icepool_odds import icepool_chances

symbols = st.sampled_from(Symbol)


def hands(least, most):
    return st.lists(symbols, min_size=least, max_size=most).map(tuple)


class NeedsAnotherDie(Exception):
    pass


class Prefix:
    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, sides):
        if not self.faces:
            raise NeedsAnotherDie
        return self.faces.pop(0)


def brute_force(peril):
    """Every way that the real `roll` can go, each graded by the real rule."""
    chances, prefixes = Counter(), [()]
    while prefixes:
        prefix = prefixes.pop()
        try:
            faces = peril.roll(Prefix(prefix))
        except NeedsAnotherDie:
            prefixes += [(*prefix, face) for face in range(1, 7)]
        else:
            have = (*peril.start, *peril.burn, *faces)
            chances[tally(peril.symbols, have).grade.outcome] += Fraction(1, 6 ** len(faces))
    return {grade: chances[grade] for grade in Outcome}


def test_the_games_own_peril():
    assert typed_check(
        PerilRequest, symbols="☪☪⚔", modifier=5, bonus=2, start="☪"
    ).grade_chances() == {
        "critical_success": Fraction(10829, 93312),
        "success": Fraction(35861, 93312),
        "failure": Fraction(61741, 139968),
        "critical_failure": Fraction(128, 2187),
    }


@settings(max_examples=60)
@given(hands(1, 4), hands(0, 2), hands(0, 2), st.integers(0, 3), st.integers(0, 2))
def test_small_perils_match_brute_force(need, start, burn, rolled, explode):
    dice = rolled + len(burn)
    peril = Peril(symbols=need, start=start, burn=burn, modifier=Modifier(dice), explode=explode)
    assert peril.grade_chances() == brute_force(peril)


def test_exploding_wylds_that_are_needed_match_brute_force():
    peril = typed_check(
        PerilRequest, symbols="2 wylds, sun", start="wyld", burn="wyld", modifier=3, explode=3
    )
    assert peril.grade_chances() == brute_force(peril)


@pytest.mark.parametrize(
    ("need", "held", "dice", "pool"),
    [
        ("2 moons, sword", "moon", 7, 0),
        ("2 moons 2 swords 2 suns 2 rots 2 wylds 2 shields", "none", 30, 0),
        ("12 suns", "3 suns", 30, 0),
        ("5 moons, 4 wylds, 2 rots", "rot rot rot", 18, 0),
        ("2 moons, 3 wylds, sword", "wyld", 9, 4),
        ("3 suns, 2 swords", "none", 12, 6),
        ("2 moons, 2 wylds", "moon", 5, 20),
    ],
)
def test_large_perils_match_icepool(need, held, dice, pool):
    case = parse_symbols(need), parse_symbols(held), dice, pool
    assert grade_chances(*case) == icepool_chances(*case)


@settings(max_examples=25)
@given(hands(1, 5), hands(1, 4), st.integers(1, 6), st.integers(0, 2))
def test_no_burn_of_the_same_size_beats_the_best(need, hand, dice, explode):
    peril = Peril(symbols=need, modifier=Modifier(dice), explode=explode)
    burns = best_burns(peril, hand)
    assert [len(burn) for burn, _ in burns] == list(range(1, min(len(hand), dice) + 1))
    for burn, chance in burns:
        assert not Counter(burn) - Counter(hand)
        rivals = combinations(hand, len(burn))
        assert chance == max(replace(peril, burn=rival).pass_chance() for rival in rivals)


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


def test_two_faces_that_are_each_needed_three_times_match_a_count_by_hand():
    chances = grade_chances(parse_symbols("3 moons, 3 suns"), (), 6)
    assert chances[Outcome.SUCCESS] == Fraction(20, 6**6)  # 20 ways to choose the Moons' dice
