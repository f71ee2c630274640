"""Conviction: points that a character spends to roll a die again."""

from rules.amendments import Rerolling, Rolled
from rules.counters import Counter, CounterRule
from rules.sheet import Sheet

POINTS_AT_FIRST_LEVEL = 3
LOW_ROLL_BONUS = 10


class ConvictionPoints(CounterRule):
    """The Narrator hands points back after scenes, so no rest does."""

    NAME = "Conviction"

    def start(self, sheet: Sheet) -> Counter | None:
        """Take the sheet's Conviction, or else 3 at level 1 and one more at each odd level."""
        points = sheet.value_of(self.NAME)
        level = sheet.value_of("Level")
        if points is None and level is not None:
            points = POINTS_AT_FIRST_LEVEL + max(0, level - 1) // 2
        if points is None:
            return None
        return Counter(name=self.NAME, value=max(0, points), most=max(0, points))


class Conviction(Rerolling):
    """It is offered until the next roll, since a bot can't wait to announce a result."""

    KEY = "conviction"
    LABEL = "Conviction"
    COST = {ConvictionPoints.NAME: -1}  # noqa: RUF012

    def bonus(self, rolled_again: int) -> int:
        """Add 10 to a new roll of 1 to 10."""
        return LOW_ROLL_BONUS if rolled_again <= LOW_ROLL_BONUS else 0

    def why_not(self, rolled: Rolled) -> str | None:
        """Allow it while the character has a point."""
        if rolled.situation.counters.get(ConvictionPoints.NAME, 0) < 1:
            return "That character has no Conviction. /counter gives them some."
        return super().why_not(rolled)
