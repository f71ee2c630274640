"""An RPGmello skill check: 2d6 + points against a target, and +1 for each burned card."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from rules.check import BONUS_INPUT, Check, Input
from rules.dice import Pool
from rules.mello.skills import SKILLS
from rules.numbers import between
from rules.result import Part
from rules.text import counted

MAX_BURN = 30
POINTS_INPUT = Input("points", "Points", "Your points in the stat or skill, such as 4")


class MelloCheck(Check):
    GAME = "mello"
    SKILLS = SKILLS
    POOL = Pool(2, 6)
    INPUTS = (POINTS_INPUT, BONUS_INPUT, Input("burn", "Burn", "How many cards, for +1 each"))

    form: Literal["mello"] = "mello"
    burn: Annotated[int, between(0, MAX_BURN, "number of cards burned")] = 0

    def adjusted(self, typed: Mapping[str, str]) -> Self:
        rest = dict(typed)
        return self.retyped(modifier=rest.pop("points", None), **rest)

    def again(self) -> Self:
        # The cards are gone.
        return super().again().but(burn=0)

    def modifiers(self) -> list[Part]:
        burned = Part(value=self.burn, source=f"{counted(self.burn, 'card')} burned")
        return super().modifiers() + [burned] * bool(self.burn)
