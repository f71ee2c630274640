"""Aid in Dino-Pirates: Difficulty 10, and every successful helper's bonus counts."""

from collections.abc import Sequence

from rules.base.check import Check
from rules.base.game import Helping
from rules.base.result import Result
from rules.base.skills import base_skill
from rules.dino.skills import SAVES
from rules.frozen import replace

AID_DIFFICULTY = 10


def aid_bonus(total: int) -> int:
    """Return what a successful helper gives: +2, or +3 above 20, +4 above 30, and so on."""
    return max(2, (total - 1) // 10 + 1)


class Aid(Helping):
    """Dino-Pirates' rule for helping."""

    VERB = "Aid"
    DOES = "aids"
    SAME_SKILL = False

    def helpers_check(self, check: Check) -> Check:
        """Return a check with the ally's skill and purpose, and none of their other terms."""
        return replace(check.blank(), skill=check.skill, purpose=check.purpose, role="help")

    def worth(self, helper: Result, ally: Check) -> int | None:
        """Go by the helper's total alone, whatever the ally's Difficulty."""
        if not self.can_help_with(ally):
            return None
        if not helper.succeeded:
            return 0
        return aid_bonus(helper.total or 0)

    def can_help_with(self, check: Check) -> bool:
        """Allow aid with anything but a save."""
        return base_skill(check.skill) not in SAVES

    def combine(self, bonuses: Sequence[int]) -> int:
        """Add them all up."""
        return sum(bonuses)
