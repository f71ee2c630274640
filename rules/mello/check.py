"""An RPGmello skill check: 2d6 + points against a target, and +1 for each burned card."""

from dataclasses import dataclass, replace
from typing import Self

from rules.check import Check
from rules.dice import Throw
from rules.mello.skills import SKILLS
from rules.result import Part
from rules.text import counted


@dataclass(frozen=True, kw_only=True)
class MelloCheck(Check):
    """A skill check, on which the player may burn cards."""

    GAME = "mello"
    STORED_AS = "mello"
    SKILLS = SKILLS
    THROW = Throw(2, 6)

    burn: int = 0

    def modifier_parts(self) -> list[Part]:
        """Return the usual parts, and +1 for each burned card."""
        parts = super().modifier_parts()
        if self.burn:
            parts.append(Part(self.burn, f"{counted(self.burn, 'card')} burned"))
        return parts

    def again(self) -> Self:
        """Return the same check without the cards, which are gone."""
        return replace(super().again(), burn=0)
