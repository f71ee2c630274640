"""Stunts: lending a second skill to a check."""

from typing import Self

from rules.check import Situation
from rules.dino.skills import SKILLS
from rules.errors import Refusal
from rules.model import Model
from rules.numbers import Number, signed
from rules.text import Purpose, SkillName, counted, key

STUNT_DIVISOR = 5


def stunt_bonus(skill_bonus: int, earlier: int) -> int:
    """A fifth of the skill's bonus, rounded up, less 1 for each earlier use in the scene."""
    return max(0, -(-skill_bonus // STUNT_DIVISOR) - earlier)


class Stunt(Model):
    skill: SkillName = ""
    modifier: Number | None = None
    how: Purpose = None
    earlier: int = 0

    @property
    def bonus(self) -> int:
        return stunt_bonus(self.modifier or 0, self.earlier)

    @property
    def mark(self) -> str:
        return f"stunt:{key(self.skill)}"

    def lent_to(self, checked: str, situation: Situation) -> Self:
        stunt = self.but(skill=SKILLS.find(self.skill, situation.sheet.values).name)
        if key(stunt.skill) == key(checked):
            raise Refusal(f"A stunt lends a second skill, and this check is already {checked}.")
        if stunt.modifier is None:
            entry = situation.sheet.number(stunt.skill, SKILLS)
            if entry is None:
                raise Refusal(
                    f"The stunt needs your {stunt.skill} bonus, and no sheet has it. "
                    "Give it as the stunt's modifier.",
                    "stunt_modifier: +6",
                )
            stunt = stunt.but(modifier=entry[1])
        return stunt.but(earlier=situation.marks.uses.get(stunt.mark, 0))

    def __str__(self) -> str:
        text = f"Stunt: {self.skill} {signed(self.modifier or 0)} ÷ {STUNT_DIVISOR}, rounded up"
        if self.earlier:
            text += f", less {counted(self.earlier, 'earlier use')} this scene"
        return f"{text}, gives {signed(self.bonus)}." + (f" “{self.how}”" if self.how else "")


def declared_stunt(skill: str | None, modifier: str | None) -> Stunt | None:
    """A stunt named along with its check."""
    if skill is None and modifier is not None:
        raise Refusal("A stunt's modifier needs the stunt's skill.", "stunt: Acrobatics")
    return None if skill is None else Stunt.typed(skill=skill, modifier=modifier)
