"""Requests: what a user typed, parsed and held to its limits.

A request is never stored. It gives plain values, so a limit can be lowered without making
anything that was stored unreadable.
"""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Self

from pydantic import BaseModel, ConfigDict

from rules.base.check import C, Modifier
from rules.boxes import Box
from rules.frozen import replace
from rules.reading.numbers import Number
from rules.reading.sums import Bonus, Difficulty, Sum
from rules.text import Purpose, SkillName


class Request(BaseModel):
    """The base of every request. A value that can't be read raises a `Refusal`."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    @classmethod
    def typed(cls, **options: object) -> Self:
        """Parse what a user typed. An option that they left out is passed as `None`."""
        left_out = {name for name in cls.model_fields if options.get(name) is None}
        return cls.model_validate({name: options[name] for name in options.keys() - left_out})

    @classmethod
    def split(cls, options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        """Divide a command's options into those that this request takes, and the rest."""
        own = {name: value for name, value in options.items() if name in cls.model_fields}
        rest = {name: value for name, value in options.items() if name not in own}
        return own, rest


BONUS_BOX = Box("bonus", "Bonus", "Such as +2, or: -5 moving, -1 dark")


class CheckRequest(Request, Generic[C]):
    """The options of a check. Each field has the name of the check's field that it sets."""

    FORM: ClassVar[tuple[Box, ...]] = (Box("modifier", "Modifier", "Such as +3"), BONUS_BOX)
    """The form for adjusting a roll. Its first box is the character's own number."""
    JUDGE_FORM: ClassVar[tuple[Box, ...]] = (Box("difficulty", "Difficulty", "Such as 15"),)
    """The form in which the GM gives a roll its stakes afterwards. Its first box is required."""

    skill: SkillName = ""
    difficulty: Difficulty | None = None
    modifier: Number | None = None
    bonus: Bonus = Sum(0)
    purpose: Purpose = None

    @classmethod
    def form(cls, check: C) -> tuple[Box, ...]:
        """Return the boxes in which a roller may adjust this check."""
        return cls.FORM

    @classmethod
    def from_form(cls, boxes: Mapping[str, str]) -> Self:
        """Parse the boxes of `FORM` that were filled in."""
        return cls.typed(**boxes)

    @abstractmethod
    def blank_check(self) -> C:
        """Return the check that this request would give if nothing had been typed."""

    def to_check(self) -> C:
        """Return the check that was asked for."""
        return self.laid_over(self.blank_check())

    def laid_over(self, check: C) -> C:
        """Return `check` with whatever was typed here in place of its own values."""
        return replace(check, **self.typed_values())

    def typed_values(self) -> dict[str, Any]:
        """Return each value that was typed, by the name of its field in a check."""
        values = {name: getattr(self, name) for name in self.model_fields_set}
        if self.modifier is not None:
            values["modifier"] = Modifier(self.modifier)
        if "bonus" in values:
            values.update(bonus=self.bonus.total, bonus_terms=self.bonus.terms)
        if self.difficulty is not None:
            values.update(difficulty=self.difficulty.total, difficulty_terms=self.difficulty.terms)
        return values
