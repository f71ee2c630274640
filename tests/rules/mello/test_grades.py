import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.result import Outcome
from rules.base.symbols import Symbol, parse_symbols
from rules.mello.grades import tally

symbols = st.sampled_from(Symbol)


@pytest.mark.parametrize(
    ("need", "have", "grade"),
    [
        ("☪☪⚔", "☪☪⚔⚔", "success"),
        ("☪☪⚔", "☪☪☪☪⚔", "critical_success"),
        ("☪☪⚔", "☪⚔⚔⚔", "failure"),
        ("☪☪⚔", "⚔⚔⚔", "critical_failure"),
        ("⚔🛡", "⚔", "failure"),
        ("⚔🛡", "⚔⚔🛡", "critical_success"),
        ("☀", "none", "critical_failure"),
        ("☀", "☀", "success"),
        ("☀", "☀☀", "critical_success"),
        ("☀", "☘⥁", "critical_failure"),
    ],
)
def test_grades(need, have, grade):
    assert tally(parse_symbols(need), parse_symbols(have)).grade.outcome == grade


@given(st.lists(symbols, min_size=1, max_size=12), st.lists(symbols, max_size=30), symbols)
def test_an_extra_symbol_never_lowers_a_grade(need, have, extra):
    rank = list(Outcome).index
    assert rank(tally(need, [*have, extra]).grade.outcome) >= rank(tally(need, have).grade.outcome)


@pytest.mark.parametrize(("slots", "half"), [(1, 1), (2, 1), (3, 2), (4, 2)])
def test_a_pass_says_how_many_doubles_are_critical(slots, half):
    suns = [Symbol.SUN] * slots
    assert str(tally(suns, suns)).endswith(f"A critical pass needs {half} matched twice.")
