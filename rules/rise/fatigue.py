"""Fatigue, and what it takes off every check."""

from collections.abc import Mapping

from rules.base.counters import Counter, CounterRule
from rules.base.sheet import Sheet
from rules.rise.conditions import LOWERS_TOLERANCE, vital_rolls
from rules.rise.skills import SKILLS

BASE_TOLERANCE = 3
LOST_TO_A_WOUND = 2
UNCONSCIOUS_AT = -5
TOLERANCE_ON_SHEET = "Fatigue tolerance"


def fatigue_penalty(counters: Mapping[str, Counter], sheet: Sheet) -> int:
    """Return what checks lose: 1 for each point of fatigue above the character's tolerance."""
    fatigue = counters.get(Fatigue.NAME)
    if fatigue is None or not fatigue.value:
        return 0
    tolerance = sheet.value_of(TOLERANCE_ON_SHEET)
    if tolerance is None:
        constitution = sheet.number("Constitution", SKILLS)
        tolerance = BASE_TOLERANCE + (constitution.value if constitution else 0)
    tolerance -= LOST_TO_A_WOUND * vital_rolls(counters).count(LOWERS_TOLERANCE)
    return min(0, max(0, tolerance) - fatigue.value)


class Fatigue(CounterRule):
    """The Fatigue counter, which a long rest clears."""

    NAME = "Fatigue"
    RESET_BY = ("long",)

    def start(self, sheet: Sheet) -> Counter:
        """Start at 0, whatever the sheet says."""
        return Counter(name=self.NAME, value=0)

    def remark(self, counters: Mapping[str, Counter], sheet: Sheet) -> str:
        """Give the penalty, or say that the character has fallen unconscious."""
        penalty = fatigue_penalty(counters, sheet)
        if penalty <= UNCONSCIOUS_AT:
            return "unconscious"
        return f"−{-penalty} to checks" if penalty else ""
