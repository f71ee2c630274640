"""Helping in Rise: the same check at DV − 5, for a +2 that never stacks."""

from collections.abc import Sequence

from rules.check import TYPED, Check
from rules.game import Helping
from rules.result import Result
from rules.rise.check import HELP_BONUS, HELPER_DISCOUNT


def as_helper(check: Check) -> Check:
    return check.again().but(role="help", modifier=None, source=TYPED, bonus=0, time=None)


def worth(helper: Result, ally: Check) -> int | None:
    """Help is judged against the ally's real DV, so naming a low one gains nothing."""
    needed = helper.difficulty if ally.difficulty is None else ally.difficulty - HELPER_DISCOUNT
    if needed is None or helper.total is None:
        return None
    return HELP_BONUS if helper.total >= needed else 0


def combine(bonuses: Sequence[int]) -> int:
    return max(bonuses, default=0)


HELPING = Helping(verb="Help", same_skill=True, as_helper=as_helper, worth=worth, combine=combine)
