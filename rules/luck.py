"""Whether a run of rolls is unusual."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt
from typing import NamedTuple, Self

UNUSUAL = 0.01
"""Fair dice look this odd once in a hundred tries."""
ENOUGH = 5
"""Both tests are approximations, which need about this many expected in each class."""


class Luck(NamedTuple):
    checks: int
    successes: int
    expected: float
    variance: float

    @classmethod
    def of(cls, judged: Sequence[tuple[bool, float]]) -> Self:
        """From each check's success, and the chance that it had."""
        return cls(
            len(judged),
            sum(succeeded for succeeded, _ in judged),
            sum(chance for _, chance in judged),
            sum(chance * (1 - chance) for _, chance in judged),
        )

    @property
    def likelihood(self) -> float | None:
        """How often fair dice stray this far from the expected successes, if one can tell yet."""
        if self.variance < ENOUGH:
            return None
        gap = max(0, abs(self.successes - self.expected) - 0.5)
        return erfc(gap / sqrt(2 * self.variance))


def evenness(counts: Sequence[int]) -> float | None:
    """How often a fair die falls this unevenly, by the chi-squared test, if one can tell yet."""
    expected = sum(counts) / len(counts)
    if expected < ENOUGH:
        return None
    half = sum((count - expected) ** 2 for count in counts) / expected / 2
    if half == 0:
        return 1.0
    # The tail has a closed form for whole degrees of freedom: a sum, plus erfc if they are odd.
    freedom = len(counts) - 1
    powers = (step / 2 for step in range(freedom % 2, freedom, 2))
    tail = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return tail + (erfc(sqrt(half)) if freedom % 2 else 0)
