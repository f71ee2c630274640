"""Grading symbols against those of a peril or a party check."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.result import Outcome
from rules.symbols import Symbol

GRADES = {
    Outcome.CRITICAL_SUCCESS: "Critical pass",
    Outcome.SUCCESS: "Pass",
    Outcome.FAILURE: "Failure",
    Outcome.CRITICAL_FAILURE: "Critical failure",
}


class Tally(NamedTuple):
    """How many symbols were asked for, and how many of those were matched once and twice."""

    slots: int
    matched: int
    doubled: int

    @property
    def grade(self) -> Outcome:
        """The first grade that fits, from the best down."""
        if self.matched == self.slots and 2 * self.doubled >= self.slots:
            return Outcome.CRITICAL_SUCCESS
        if self.matched == self.slots:
            return Outcome.SUCCESS
        if 2 * self.matched >= self.slots:
            return Outcome.FAILURE
        return Outcome.CRITICAL_FAILURE

    def __str__(self) -> str:
        half = (self.slots + 1) // 2
        endings = {
            Outcome.CRITICAL_SUCCESS: f" and doubled {self.doubled}, which is half or more.",
            Outcome.SUCCESS: f" and doubled {self.doubled}. A critical pass doubles {half}.",
            Outcome.FAILURE: ": half or more, so the failure is not critical.",
            Outcome.CRITICAL_FAILURE: ", which is less than half.",
        }
        return f"Matched {self.matched} of {self.slots}{endings[self.grade]}"


def tally(need: Sequence[Symbol], have: Sequence[Symbol]) -> Tally:
    """Count how well the symbols in hand meet the symbols asked for."""
    wanted = Counter(need)
    held = Counter(have)
    matched = wanted & held
    doubled = wanted & (held - wanted)
    return Tally(len(need), matched.total(), doubled.total())
