"""Breaking ties in the order of turns."""

from hypothesis import given
from hypothesis import strategies as st

from rules.base.fighting import without_ties
from tests.support.dice import ScriptedDice


def test_a_tie_goes_to_the_higher_modifier_and_then_to_a_die():
    assert without_ties([(15, 3), (15, 4)], ScriptedDice()) == [(15, 3), (15, 4)]
    assert without_ties([(15, 3), (15, 3)], ScriptedDice(7, 7, 2, 9)) == [
        (15, 3, 7, 2),
        (15, 3, 7, 9),
    ]


@given(st.lists(st.tuples(st.integers(1, 2), st.integers(0, 1)), max_size=25), st.integers())
def test_a_newcomer_never_changes_the_order_of_the_others(arrivals, seed):
    dice, ranks = ScriptedDice(seed=seed), []
    for newcomer in arrivals:
        order = sorted(range(len(ranks)), key=ranks.__getitem__)
        ranks = without_ties([*ranks, newcomer], dice)
        assert len(set(ranks)) == len(ranks)
        assert sorted(range(len(ranks) - 1), key=ranks.__getitem__) == order
