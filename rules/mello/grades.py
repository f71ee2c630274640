"""Grading symbols against the slots of a peril or a party check."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.result import Outcome
from rules.symbols import Symbol


class Tally(NamedTuple):
    slots: int
    matched: int
    doubled: int

    @property
    def grade(self) -> Outcome:
        if self.matched == self.slots:
            return Outcome.CRITICAL_SUCCESS if 2 * self.doubled >= self.slots else Outcome.SUCCESS
        return Outcome.CRITICAL_FAILURE if 2 * self.matched < self.slots else Outcome.FAILURE

    def __str__(self) -> str:
        half = (self.slots + 1) // 2
        text = f"Matched {self.matched} of {self.slots}"
        return (
            text
            + {
                Outcome.CRITICAL_SUCCESS: f" and doubled {self.doubled}, which is half or more.",
                Outcome.SUCCESS: f" and doubled {self.doubled}. A critical pass doubles {half}.",
                Outcome.FAILURE: ".",
                Outcome.CRITICAL_FAILURE: ", which is less than half.",
            }[self.grade]
        )


def tally(need: Sequence[Symbol], have: Sequence[Symbol]) -> Tally:
    wanted, held = Counter(need), Counter(have)
    matched = wanted & held
    doubled = wanted & (held - wanted)
    return Tally(len(need), matched.total(), doubled.total())
