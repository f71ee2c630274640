"""Whether a run of rolls is unusual."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt
from typing import NamedTuple, Self

UNUSUAL = 0.01
"""Fair dice look this odd once in a hundred tries."""
ENOUGH = 5
"""Both tests are approximations, which need about this many expected in each class."""


class Luck(NamedTuple):
    """How many checks succeeded, beside how many their chances would lead one to expect."""

    checks: int
    successes: int
    expected: float
    variance: float

    @classmethod
    def of(cls, judged: Sequence[tuple[bool, float]]) -> Self:
        """Add up checks, each given as whether it succeeded and the chance that it had."""
        return cls(
            checks=len(judged),
            successes=sum(succeeded for succeeded, _ in judged),
            expected=sum(chance for _, chance in judged),
            variance=sum(chance * (1 - chance) for _, chance in judged),
        )

    @property
    def likelihood(self) -> float | None:
        """How often fair dice stray this far from the expected successes. `None` if too early."""
        if self.variance < ENOUGH:
            return None
        gap = abs(self.successes - self.expected)
        # Successes are whole numbers and the normal curve is smooth, so allow half of one.
        corrected_gap = max(0, gap - 0.5)
        return erfc(corrected_gap / sqrt(2 * self.variance))


def evenness(counts: Sequence[int]) -> float | None:
    """Return how often a fair die falls this unevenly, or `None` if it is too early to tell.

    `counts` holds how many times each face fell. This is the chi-squared test.
    """
    expected = sum(counts) / len(counts)
    if expected < ENOUGH:
        return None
    chi_squared = sum((count - expected) ** 2 for count in counts) / expected
    return _chi_squared_tail(chi_squared, degrees_of_freedom=len(counts) - 1)


def _chi_squared_tail(chi_squared: float, degrees_of_freedom: int) -> float:
    """Return the chance of a statistic at least this large.

    The tail has a closed form for whole degrees of freedom: a sum, plus erfc if they are odd.
    """
    half = chi_squared / 2
    if half == 0:
        return 1.0
    terms = []
    for step in range(degrees_of_freedom % 2, degrees_of_freedom, 2):
        power = step / 2
        log_of_term = power * log(half) - half - lgamma(power + 1)
        terms.append(exp(log_of_term))
    tail = sum(terms)
    if degrees_of_freedom % 2 == 1:
        tail += erfc(sqrt(half))
    return tail
