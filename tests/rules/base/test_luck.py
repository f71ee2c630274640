from itertools import product
from math import prod

import pytest

from rules.base.luck import Luck, evenness


# Each has a chi-squared of 20, with 1, 4 and 5 degrees of freedom.
@pytest.mark.parametrize(
    ("counts", "likelihood"),
    [
        ([60, 20], 7.744e-06),
        ([20, 0, 10, 10, 10], 4.994e-04),
        ([20, 0, 10, 10, 10, 10], 1.2497e-03),
    ],
)
def test_evenness_matches_the_chi_squared_table(counts, likelihood):
    assert evenness(counts) == pytest.approx(likelihood, rel=1e-3)


@pytest.mark.parametrize(("faces", "rolled"), [(2, 9), (4, 6), (6, 4), (20, 2), (6, 1)])
def test_a_few_dice_are_judged_as_by_trying_every_fall(faces, rolled):
    falls = product(range(faces), repeat=rolled)
    tallies = [tuple(fall.count(face) for face in range(faces)) for fall in falls]
    spreads = [sum(count**2 for count in tally) for tally in tallies]
    for tally, spread in set(zip(tallies, spreads, strict=True)):
        as_uneven = sum(other >= spread for other in spreads)
        assert evenness(tally) == pytest.approx(as_uneven / len(spreads))


def test_a_few_checks_are_judged_as_by_trying_every_outcome():
    chances = [0.1, 0.55, 0.55, 0.95, 1.0, 0.3]
    runs = [list(zip(run, chances, strict=True)) for run in product((True, False), repeat=6)]

    def gap(run):
        return round(abs(sum(won - chance for won, chance in run)), 9)

    def chance_of(run):
        return prod(chance if won else 1 - chance for won, chance in run)

    for run in runs:
        as_far = sum(chance_of(other) for other in runs if gap(other) >= gap(run))
        assert Luck.of(run).likelihood == pytest.approx(as_far)


def test_twelve_failures_at_55_percent():
    assert Luck.of([(False, 0.55)] * 12).likelihood == pytest.approx(0.45**12)


def test_more_than_a_few_dice_but_fewer_than_the_faces_are_not_judged():
    assert evenness([1] * 31 + [0] * 6) is None


def test_sixty_heads_in_a_hundred():
    luck = Luck.of([(True, 0.5)] * 60 + [(False, 0.5)] * 40)
    assert luck.likelihood == pytest.approx(0.0569, abs=0.001)
