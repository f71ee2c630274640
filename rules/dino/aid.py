"""Aid in Dino-Pirates: Difficulty 10, and every successful helper's bonus counts."""

from rules.check import Check
from rules.game import Helping
from rules.result import Result

AID_DIFFICULTY = 10


def aid_bonus(total: int) -> int:
    """For a successful helper: +2, or +3 above 20, +4 above 30, and so on."""
    return max(2, (total - 1) // 10 + 1)


def as_helper(check: Check) -> Check:
    return type(check)(skill=check.skill, purpose=check.purpose, role="help")


def worth(helper: Result, ally: Check) -> int:
    return aid_bonus(helper.total or 0) if helper.succeeded else 0


AID = Helping(verb="Aid", same_skill=False, as_helper=as_helper, worth=worth, combine=sum)
