"""An RPGmello skill check: 2d6 + points against a target, and +1 for each burned card."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from rules.check import Check, Question, Source
from rules.dice import Throw
from rules.mello.skills import SKILLS
from rules.result import Part
from rules.situation import Situation
from rules.text import counted


@dataclass(frozen=True, kw_only=True)
class MelloCheck(Check):
    """A skill check, on which the player may burn cards."""

    GAME = "mello"
    STORED_AS = "mello"
    SKILLS = SKILLS
    THROW = Throw(2, 6)

    burn: int = 0
    stats_to_ask: tuple[str, ...] = ()
    """The stats on the sheet, if it lacks this skill and nobody knows which of them that uses."""

    def in_situation(self, situation: Situation) -> Self:
        """Fill in the usual numbers, and see whether the skill's stat must be asked for."""
        check = super().in_situation(situation)
        has_no_number = check.modifier is not None and check.modifier.source is Source.UNKNOWN
        has_a_stat = self.skill in SKILLS.attributes or situation.sheet.attribute(
            self.skill, SKILLS
        )
        if has_no_number and not (has_a_stat or self.attribute):
            on_sheet = [stat for stat in SKILLS.attributes if stat in situation.sheet.values]
            return replace(check, stats_to_ask=tuple(on_sheet))
        return replace(check, stats_to_ask=())

    @property
    def asks_for_attribute(self) -> bool:
        """Whether the player will be asked which stat the skill uses."""
        return bool(self.stats_to_ask)

    def question(self) -> Question[Self] | None:
        """Ask which stat a skill uses, where that is not known."""
        if not self.stats_to_ask:
            return None
        answers = {stat: partial(replace, attribute=stat) for stat in self.stats_to_ask}
        return Question(f"Which stat does {self.skill} use? I will keep your answer.", answers)

    def modifier_parts(self) -> list[Part]:
        """Return the usual parts, and +1 for each burned card."""
        parts = super().modifier_parts()
        if self.burn:
            parts.append(Part(self.burn, f"{counted(self.burn, 'card')} burned"))
        return parts

    def again(self) -> Self:
        """Return the same check without the cards, which are gone."""
        return replace(super().again(), burn=0)
