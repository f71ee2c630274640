"""Grading symbols against those of a peril or a party check."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.base.result import FAILURE, SUCCESS, Outcome, Tone, Verdict
from rules.base.symbols import Symbol
from rules.frozen import replace

CRITICAL_PASS = Verdict("Critical pass", Tone.TRIUMPH, Outcome.CRITICAL_SUCCESS, "passed")
PASS = replace(SUCCESS, word="Pass")
CRITICAL_FAILURE = replace(
    FAILURE, word="Critical failure", tone=Tone.DISASTER, outcome=Outcome.CRITICAL_FAILURE
)
GRADES = {grade.outcome: grade for grade in (CRITICAL_PASS, PASS, FAILURE, CRITICAL_FAILURE)}


class Tally(NamedTuple):
    """How many symbols were asked for, and how many of those were matched once and twice."""

    slots: int
    matched: int
    doubled: int

    @property
    def grade(self) -> Verdict:
        """The first grade that fits, from the best down."""
        if self.matched == self.slots and 2 * self.doubled >= self.slots:
            return CRITICAL_PASS
        if self.matched == self.slots:
            return PASS
        if 2 * self.matched >= self.slots:
            return FAILURE
        return CRITICAL_FAILURE

    def __str__(self) -> str:
        half = (self.slots + 1) // 2
        endings = {
            CRITICAL_PASS: (
                f" and matched {self.doubled} twice. That is at least half the symbols, so it is "
                "a critical pass."
            ),
            PASS: f" and matched {self.doubled} twice. A critical pass needs {half} matched twice.",
            FAILURE: ": half or more, so the failure is not critical.",
            CRITICAL_FAILURE: ", which is less than half.",
        }
        return f"Matched {self.matched} of {self.slots}{endings[self.grade]}"


def tally(need: Sequence[Symbol], have: Sequence[Symbol]) -> Tally:
    """Count how well the symbols in hand meet the symbols asked for."""
    wanted = Counter(need)
    held = Counter(have)
    matched = wanted & held
    doubled = wanted & (held - wanted)
    return Tally(len(need), matched.total(), doubled.total())
