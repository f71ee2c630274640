"""Helping in a game from a file: a fixed number, advantage, or a roll of the helper's own."""

from collections.abc import Sequence

from rules.base.check import Check
from rules.base.game import Helping
from rules.base.result import Result
from rules.from_file.check import FileCheck
from rules.from_file.format import Help
from rules.frozen import replace


class FileHelping(Helping):
    """The `help` of a game file."""

    VERB = "Help"
    DOES = "helps"
    SAME_SKILL = False

    def __init__(self, rule: Help) -> None:
        self._rule = rule
        self.most_helpers = rule.most

    def helpers_check(self, check: Check) -> Check:
        """Return a check of the ally's skill. It is never against the ally's own difficulty."""
        assert isinstance(check, FileCheck)
        helper = FileCheck(mechanics=check.mechanics, role="help").blank()
        helper = replace(helper, skill=check.skill, purpose=check.purpose, role="help")
        if not self._rule.by_outcome:
            return replace(helper, difficulty=None)
        if self._rule.difficulty is None:
            return helper
        return replace(helper, difficulty=check.mechanics.as_difficulty(self._rule.difficulty))

    def worth(self, helper: Result, ally: Check) -> int:
        """Return the number that a helper adds. Advantage is worth none."""
        if helper.verdict and self._rule.by_outcome:
            return self._rule.by_outcome.get(helper.verdict.word, 0)
        return self._rule.adds

    def combine(self, bonuses: Sequence[int]) -> int:
        """Add the helpers' numbers up. Where help gives advantage, count the helpers."""
        return len(bonuses) if self._rule.advantage else sum(bonuses)
