from fractions import Fraction

import pytest

from rules.base.symbols import parse_symbols
from rules.mello.odds import best_burns, check_odds, peril_odds
from rules.mello.request import MelloRequest, PerilRequest
from tests.support.checks import typed_check


def test_each_card_lowers_the_roll_that_a_skill_check_needs_by_1():
    odds = check_odds(typed_check(MelloRequest, modifier=2, difficulty=9))
    assert [chance * 36 for chance in odds.sections["Success"].values()] == [21, 26, 30, 33]


@pytest.mark.parametrize(
    ("target", "advice", "best"),
    [
        (4, "certain already", "As it is"),
        (5, "1 card makes it certain", "Burning 1 card"),
        (7, "3 cards makes it certain", "Burning 3 cards"),
        (14, "10 cards makes it certain", None),
        (15, "1 card to have any chance", None),
    ],
)
def test_how_many_cards_make_a_skill_check_possible_or_certain(target, advice, best):
    odds = check_odds(typed_check(MelloRequest, modifier=2, difficulty=target))
    assert advice in odds.advice and odds.best == best


@pytest.mark.parametrize(
    ("dice", "hand", "best", "advice"),
    [
        (0, "moon", None, "no die for a card"),
        (2, "rot", None, "Keep your cards"),
        (2, "moon", "1 card", "all you can burn"),
        (2, "moon rot", "1 card", "gains nothing."),
        (2, "moon moon", "1 card", "likelier critical pass"),
    ],
)
def test_the_odds_of_a_peril_say_where_to_stop_burning(dice, hand, best, advice):
    odds = peril_odds(typed_check(PerilRequest, symbols="moon", modifier=dice), parse_symbols(hand))
    assert odds.chance == 1 - Fraction(5, 6) ** dice
    assert advice in odds.advice and odds.best == best
    assert list(odds.choices) == ([best] if best else [])


def test_between_equal_burns_the_best_is_the_likeliest_to_pass_critically():
    peril = typed_check(PerilRequest, symbols="moon", start="moon", modifier=1)
    for hand in ("moon rot", "rot moon"):
        assert best_burns(peril, parse_symbols(hand)) == [(parse_symbols("moon"), 1)]


def test_each_size_of_burn_has_its_chance_and_its_cards():
    peril = typed_check(PerilRequest, symbols="2 moons", modifier=2)
    odds = peril_odds(peril, parse_symbols("2 moons"))
    *_, burns = odds.sections.values()
    assert burns == {"1 card": Fraction(1, 6), "2 cards": 1}
    assert odds.choices == {"1 card": "1 Moon", "2 cards": "2 Moons"}
