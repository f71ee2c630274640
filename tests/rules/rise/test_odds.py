from dataclasses import replace
from fractions import Fraction

from rules.rise.odds import parse_helpers, rise_odds
from rules.rise.request import RiseRequest
from tests.support.checks import typed_check


def test_odds_show_what_each_helper_adds():
    odds = rise_odds(typed_check(RiseRequest, difficulty=10, modifier=2), parse_helpers("0, − 1"))
    alone, helped = odds.sections.values()
    assert list(alone.values()) == [Fraction(3, 10), 0, Fraction(7, 10)]
    # The helpers succeed 6 and 5 times in 10, and help adds two faces.
    assert list(helped.values()) == [Fraction(42, 100), Fraction(46, 100)]


def test_a_helper_adds_nothing_to_help_that_is_already_given():
    check = replace(typed_check(RiseRequest, difficulty=10, modifier=2), help=2)
    given, helped = rise_odds(check, (0,)).sections.values()
    assert given["Success or better"] == helped["Helper 1 (+0)"] == Fraction(1, 2)
