"""Helping in Rise: the same check at DV − 5, for a +2 that never stacks."""

from collections.abc import Sequence

from rules.base.check import Check
from rules.base.game import Helping
from rules.base.result import Result
from rules.frozen import replace
from rules.rise.check import HELP_BONUS, HELPER_DISCOUNT, RiseCheck


class RiseHelping(Helping):
    """Rise's rule for helping."""

    VERB = "Help"
    DOES = "helps"
    SAME_SKILL = True
    NEEDS_DIFFICULTY = True

    def helpers_check(self, check: Check) -> Check:
        """Return the same kind of check, without the ally's own numbers."""
        assert isinstance(check, RiseCheck)
        plain = replace(check.again(), bonus=0, bonus_terms=(), group_bonus=0, group_bonus_terms=())
        return replace(plain, role="help", modifier=None, time=None)

    def worth(self, helper: Result, ally: Check) -> int | None:
        """Judge the helper against the ally's real DV, so that naming a low one gains nothing.

        Where the ally's check has no DV, the one that the helper named counts.
        """
        assert isinstance(ally, RiseCheck)
        needed = helper.difficulty
        if ally.difficulty is not None:
            needed = ally.difficulty - HELPER_DISCOUNT
        if needed is None or helper.total is None:
            return None
        return HELP_BONUS if helper.total >= needed else 0

    def combine(self, bonuses: Sequence[int]) -> int:
        """Give the best one: more helpers improve the chance, and never the bonus."""
        return max(bonuses, default=0)
