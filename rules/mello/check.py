"""An RPGmello skill check: 2d6 + points against a target, and +1 for each burned card."""

from dataclasses import dataclass
from functools import partial
from typing import Self

from rules.base.check import Aftermath, Choice, Situation, Source
from rules.base.dice import Throw
from rules.base.result import Part, Result
from rules.base.sum_check import SumCheck
from rules.frozen import replace
from rules.mello.skills import SKILLS
from rules.text import counted


@dataclass(frozen=True, kw_only=True)
class MelloCheck(SumCheck):
    """A skill check, on which the player may burn cards."""

    game = "mello"
    STORED_AS = "mello"
    THROW = Throw(2, 6)
    GOAL_NAME = "target"

    burn: int = 0
    attribute: str | None = None
    """The stat that the player has just chosen for a skill whose own is not known."""
    stats_to_ask: tuple[str, ...] = ()
    """The stats on the sheet, if it lacks this skill and nobody knows which of them that uses."""

    def in_situation(self, situation: Situation) -> Self:
        """Fill in the usual numbers, and see whether the skill's stat must be asked for."""
        sheet = situation.sheet
        if self.attribute:
            sheet = replace(sheet, stats=sheet.stats | {self.skill: self.attribute})
        check = super().in_situation(replace(situation, sheet=sheet))
        has_no_number = check.modifier is not None and check.modifier.source is Source.UNKNOWN
        has_a_stat = self.skill in SKILLS.attributes or sheet.attribute(self.skill, SKILLS)
        if has_no_number and not has_a_stat:
            on_sheet = [stat for stat in SKILLS.attributes if stat in sheet.values]
            return replace(check, stats_to_ask=tuple(on_sheet))
        return replace(check, stats_to_ask=())

    def question(self) -> Choice[Self] | None:
        """Ask which stat a skill uses, where that is not known."""
        if not self.stats_to_ask:
            return None
        answers = {stat: partial(replace, attribute=stat) for stat in self.stats_to_ask}
        return Choice(f"Which stat does {self.skill} use? I will keep your answer.", answers)

    def aftermath(self, result: Result) -> Aftermath:
        """Keep the answer to that question."""
        return Aftermath(attribute=self.attribute)

    def modifier_parts(self) -> list[Part]:
        """Return the usual parts, and +1 for each burned card."""
        parts = super().modifier_parts()
        if self.burn:
            parts.append(Part(self.burn, f"{counted(self.burn, 'card')} burned"))
        return parts

    def again(self) -> Self:
        """Return the same check without the cards, which are gone."""
        return replace(super().again(), burn=0)
