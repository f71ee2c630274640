"""The explode pool, which runs down from roll to roll under the full rules."""

from rules.counters import Counter, CounterRule
from rules.game import FULL_RULES
from rules.sheet import Sheet

MAX_EXPLODE = 20


class Explosions(CounterRule):
    """It starts at Spirit, and any rest refills it."""

    NAME = "Explosions"
    RESET_BY = ("short", "long")
    NEEDS_SWITCH = FULL_RULES.key

    def start(self, sheet: Sheet) -> Counter | None:
        """Take the sheet's Spirit."""
        spirit = sheet.value_of("Spirit")
        if spirit is None:
            return None
        return Counter(name=self.NAME, value=max(0, spirit), most=max(0, spirit))
