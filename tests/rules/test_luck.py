import pytest

from rules.luck import Luck, evenness


# Each has a chi-squared of 20, with 1, 4 and 5 degrees of freedom.
@pytest.mark.parametrize(
    ("counts", "likelihood"),
    [([20, 0], 7.744e-06), ([20, 0, 10, 10, 10], 4.994e-04), ([20, 0, 10, 10, 10, 10], 1.2497e-03)],
)
def test_evenness_matches_the_chi_squared_table(counts, likelihood):
    assert evenness(counts) == pytest.approx(likelihood, rel=1e-3)


def test_too_few_rolls_are_not_judged():
    assert evenness([9, 0]) is None
    assert Luck.of([(True, 0.5)] * 10).likelihood is None


def test_sixty_heads_in_a_hundred():
    luck = Luck.of([(True, 0.5)] * 60 + [(False, 0.5)] * 40)
    assert luck.likelihood == pytest.approx(0.0569, abs=0.001)
