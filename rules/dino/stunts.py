"""Stunts: lending a second skill to a check."""

from dataclasses import dataclass
from math import ceil
from typing import Self

from rules.base.check import Situation
from rules.base.request import Request
from rules.base.skills import base_skill
from rules.dino.skills import NOT_SKILLS, SKILLS
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.numbers import Number
from rules.reading.typed_skills import read_skill
from rules.text import Purpose, SkillName, counted, key, signed

STUNT_DIVISOR = 5


@dataclass(frozen=True, kw_only=True)
class Stunt:
    """A second skill that a character brings to a check."""

    skill: str
    modifier: int | None = None
    how: str | None = None
    earlier: int = 0
    """How many stunts the character has already made with this skill in the scene."""

    @property
    def bonus(self) -> int:
        """A fifth of the skill's bonus, rounded up, less 1 for each earlier use in the scene."""
        fifth = ceil((self.modifier or 0) / STUNT_DIVISOR)
        return max(0, fifth - self.earlier)

    @property
    def use_name(self) -> str:
        """The name under which stunts with this skill are counted."""
        return f"stunt:{key(self.skill)}"

    def lent_to(self, checked_skill: str, situation: Situation) -> Self:
        """Return this stunt with its skill named properly and its numbers filled in."""
        has_number = self.modifier is not None
        found = read_skill(self.skill, SKILLS, situation.sheet.values, has_number=has_number)
        stunt = replace(self, skill=found.name)
        if key(stunt.skill) == key(checked_skill):
            raise Refusal(
                f"This check already uses {checked_skill}. Pick a different skill for the stunt."
            )
        if base_skill(stunt.skill) in NOT_SKILLS or key(stunt.skill) in ("level", "conviction"):
            raise Refusal(f"{stunt.skill} isn't a skill. Pick a skill for the stunt.", "Acrobatics")
        if stunt.modifier is None:
            on_sheet = situation.sheet.number(stunt.skill, SKILLS)
            if on_sheet is None:
                raise Refusal(
                    f"The stunt needs your {stunt.skill} bonus, and no sheet has it. "
                    "Give it as the stunt's modifier.",
                    "stunt_modifier: +6",
                )
            stunt = replace(stunt, modifier=on_sheet.value)
        return replace(stunt, earlier=situation.uses.get(stunt.use_name, 0))

    def __str__(self) -> str:
        text = f"Stunt: {self.skill} {signed(self.modifier or 0)} ÷ {STUNT_DIVISOR}, rounded up"
        if self.earlier:
            text += f", minus {counted(self.earlier, 'earlier use')} for earlier stunts this scene"
        text += f", gives {signed(self.bonus)}."
        if self.how:
            text += f" “{self.how}”"
        return text


class StuntRequest(Request):
    """A stunt as it is typed, with its check or in a form afterwards."""

    skill: SkillName = ""
    modifier: Number | None = None
    how: Purpose = None

    def to_stunt(self) -> Stunt:
        """Return the stunt that was asked for."""
        return Stunt(skill=self.skill, modifier=self.modifier, how=self.how)


def parse_stunt(skill: str | None, modifier: str | None) -> Stunt | None:
    """Read a stunt that is named along with its check."""
    if skill is not None:
        return StuntRequest.typed(skill=skill, modifier=modifier).to_stunt()
    if modifier is not None:
        raise Refusal(
            "You entered a stunt modifier but no stunt skill. Add the skill too.",
            "stunt: Acrobatics",
        )
    return None
