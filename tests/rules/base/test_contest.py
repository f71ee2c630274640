import random

from hypothesis import given
from hypothesis import strategies as st

from rules.base.contest import pair_off, race

scores = st.lists(st.integers(0, 4), min_size=2, max_size=25).map(lambda s: dict(enumerate(s)))


def rerolls(*totals):
    left = list(totals)
    return lambda entrant: left.pop(0)


def test_a_reroll_only_orders_the_tied():
    decision = race({0: 12, 1: 12, 2: 11}, rerolls(3, 5))
    assert decision.order == (1, 0, 2)
    assert [tie.scores for tie in decision.ties] == [{0: 3, 1: 5}]


def test_ties_are_broken_at_every_place_as_often_as_it_takes():
    decision = race({0: 20, 1: 5, 2: 5}, rerolls(7, 7, 30, 31))
    assert decision.order == (0, 2, 1) and len(decision.ties) == 2


def test_a_pairs_reroll_leaves_the_first_total_standing_against_the_rest():
    decision = pair_off({0: 12, 1: 12, 2: 11}, [0], rerolls(1, 2), rule="reroll")
    assert [(bout.winner, bout.loser) for bout in decision.bouts] == [(1, 0), (0, 2)]
    assert [decision.won(n) for n in range(3)] == [None, True, False]


def test_the_one_acting_can_win_a_tie():
    decision = pair_off({0: 12, 1: 12}, [1], rerolls(), rule="actor")
    assert decision.won(1) and not decision.ties


@given(scores, st.integers())
def test_a_race_always_ends_in_a_strict_order(scores, seed):
    generator = random.Random(seed)
    order = race(scores, lambda entrant: generator.randint(1, 3)).order
    assert sorted(order) == list(scores)
    assert [scores[n] for n in order] == sorted(scores.values(), reverse=True)


@given(scores, st.integers(), st.sampled_from(["reroll", "actor"]))
def test_every_pair_gets_one_winner(scores, seed, rule):
    generator, side = random.Random(seed), range(len(scores) // 2)
    bouts = pair_off(scores, side, lambda entrant: generator.randint(1, 3), rule=rule).bouts
    pairs = sorted(tuple(sorted((bout.winner, bout.loser))) for bout in bouts)
    assert pairs == [(a, b) for a in side for b in scores if b not in side]
    assert all(scores[bout.winner] >= scores[bout.loser] for bout in bouts)
