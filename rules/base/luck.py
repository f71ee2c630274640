"""Whether a run of rolls is unusual."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import erfc, exp, factorial, lgamma, log, perm, sqrt
from typing import NamedTuple, Self

UNUSUAL = 0.01
"""Fair dice look this odd once in a hundred tries."""
ENOUGH_VARIANCE = 5
"""From here on, a count of successes is close to the normal curve."""
FEW_DICE = 30
"""Up to this many, every way that the dice could have fallen is counted."""
NEGLIGIBLE = 1e-18
"""Smaller chances are not followed up, which keeps a long run quick. Nothing is called rarer."""


class Luck(NamedTuple):
    """How many checks succeeded, beside how many their chances would lead one to expect."""

    successes: int
    chances: tuple[float, ...]

    @classmethod
    def of(cls, judged: Sequence[tuple[bool, float]]) -> Self:
        """Add up checks, each given as whether it succeeded and the chance that it had."""
        return cls(
            successes=sum(succeeded for succeeded, _ in judged),
            chances=tuple(chance for _, chance in judged),
        )

    @property
    def checks(self) -> int:
        """How many checks there were."""
        return len(self.chances)

    @property
    def expected(self) -> float:
        """How many successes fair dice would give on average."""
        return sum(self.chances)

    @property
    def likelihood(self) -> float:
        """How often fair dice stray this far from the expected successes, in either direction."""
        expected = self.expected
        gap = abs(self.successes - expected)
        variance = sum(chance * (1 - chance) for chance in self.chances)
        if variance >= ENOUGH_VARIANCE:
            # Successes are whole numbers and the normal curve is smooth, so allow half of one.
            corrected_gap = max(0, gap - 0.5)
            return erfc(corrected_gap / sqrt(2 * variance))
        as_far = 0.0
        for successes, chance in _chances_of_successes(self.chances).items():
            # Rounding must not lose a count that is exactly as far away.
            if abs(successes - expected) >= gap - 1e-9:
                as_far += chance
        return min(1.0, as_far + NEGLIGIBLE)


def _chances_of_successes(chances: Sequence[float]) -> dict[int, float]:
    """Return the chance of each number of successes, by taking in one check at a time."""
    so_far = {0: 1.0}
    for chance in chances:
        after: dict[int, float] = defaultdict(float)
        for successes, reached in so_far.items():
            if reached > NEGLIGIBLE:
                after[successes] += reached * (1 - chance)
                after[successes + 1] += reached * chance
        so_far = after
    return so_far


def evenness(counts: Sequence[int]) -> float | None:
    """Return how often a fair die falls this unevenly. `counts` has how often each face fell.

    This is the chi-squared test, which is worked out exactly for a few dice. It is `None` for
    more than a few that are still fewer than the faces, where the curve is a poor guide.
    """
    rolled = sum(counts)
    if rolled <= FEW_DICE:
        return _exact_evenness(counts)
    expected = rolled / len(counts)
    if expected < 1:
        return None
    chi_squared = sum((count - expected) ** 2 for count in counts) / expected
    return _chi_squared_tail(chi_squared, degrees_of_freedom=len(counts) - 1)


def _exact_evenness(counts: Sequence[int]) -> float:
    """Return the chance that fair dice fall at least this unevenly.

    For a given number of dice, chi-squared grows with the sum of the squared counts.
    """
    rolled = sum(counts)
    faces = len(counts)
    observed = _sum_of_squares(counts)
    as_uneven = 0
    for split in _splits(rolled, most_piles=faces, largest=rolled):
        if _sum_of_squares(split) >= observed:
            as_uneven += _ways_to_roll(split, faces)
    every_way: int = faces**rolled
    return as_uneven / every_way


def _sum_of_squares(counts: Sequence[int]) -> int:
    return sum([count * count for count in counts])


def _splits(dice: int, most_piles: int, largest: int) -> Iterator[tuple[int, ...]]:
    """Yield each way to split dice into piles, largest first: 3 is (3), (2, 1) or (1, 1, 1)."""
    if dice == 0:
        yield ()
        return
    for pile in range(min(dice, largest), 0, -1):
        if pile * most_piles < dice:
            return
        for rest in _splits(dice - pile, most_piles - 1, pile):
            yield (pile, *rest)


def _ways_to_roll(split: tuple[int, ...], faces: int) -> int:
    """Count the sequences of rolls whose matching faces make piles of these sizes."""
    ways = factorial(sum(split)) * perm(faces, len(split))
    for size, piles in Counter(split).items():
        ways //= factorial(size) ** piles * factorial(piles)
    return ways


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
