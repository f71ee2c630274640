"""Desperate Exertion: rolling a check again with +2, for 2 fatigue."""

from rules.base.amendments import Rerolling, Rolled
from rules.rise.check import EXERTION_BONUS, RiseCheck
from rules.rise.fatigue import UNCONSCIOUS_AT, Fatigue, fatigue_penalty


class Exertion(Rerolling):
    """The Exert button. It is the same attempt, so help still counts. Fatigue is paid after it."""

    KEY = "exert"
    LABEL = "Exert"
    COST = {Fatigue.NAME: 2}  # noqa: RUF012

    def bonus(self, rolled_again: int) -> int:
        """Add 2, whatever is rolled."""
        return EXERTION_BONUS

    def why_not(self, rolled: Rolled) -> str | None:
        """Allow it after a failure or an open roll, on a quick task, while conscious.

        It is not allowed against a known DV that it can't reach, since it would only tire.
        """
        assert isinstance(rolled.known_check, RiseCheck)
        situation = rolled.situation
        reason = super().why_not(rolled)
        if reason:
            return reason
        if rolled.known_result and rolled.known_result.succeeded:
            return "That check has succeeded, so it needs no exertion."
        if rolled.known_check.is_long_task:
            return "Nobody can exert themselves on a task of a minute or more."
        if fatigue_penalty(situation.counters, situation.sheet) <= UNCONSCIOUS_AT:
            return "That character is unconscious from fatigue. A long rest clears it."
        best = rolled.known_check.best_exerted_total
        known_dv = rolled.known_result.difficulty if rolled.known_result else None
        if known_dv is not None and best < known_dv:
            return f"Exerting gives a total of {best} at best, which can't reach DV {known_dv}."
        return None
