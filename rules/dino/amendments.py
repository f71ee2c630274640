"""How a Dino-Pirates roll can be changed after its die has fallen: a stunt, or Conviction."""

from collections.abc import Mapping

from rules.base.amendments import Amendment, Rerolling, Rolled
from rules.base.check import Check
from rules.base.counters import Counter, CounterRule
from rules.base.dice import Dice
from rules.base.result import Faces
from rules.base.sheet import Sheet
from rules.boxes import Box
from rules.dino.check import DinoCheck
from rules.dino.skills import NO_STUNT, TOUGHNESS
from rules.dino.stunts import StuntRequest
from rules.frozen import replace

POINTS_AT_FIRST_LEVEL = 3
LOW_ROLL_BONUS = 10


class LateStunt(Amendment):
    """A stunt that is declared once the result is known."""

    KEY = "stunt"
    LABEL = "Stunt"

    def why_not(self, rolled: Rolled) -> str | None:
        """Allow one stunt for each check."""
        assert isinstance(rolled.check, DinoCheck)
        if rolled.check.stunt:
            return "Only one stunt is allowed per check, and this check already has one."
        if rolled.check.skill == TOUGHNESS:
            return NO_STUNT
        return None

    def form(self, check: Check) -> tuple[Box, ...]:
        """Ask for the second skill, and how it is used."""
        return (
            Box("skill", "Skill", "The skill you are using for the stunt", required=True),
            Box("how", "How", "What your character does"),
            Box("modifier", "That skill's bonus", "Only if it is not on your sheet"),
        )

    def apply(self, rolled: Rolled, boxes: Mapping[str, str], dice: Dice) -> tuple[Check, Faces]:
        """Add the stunt to the check. No die is rolled for it."""
        assert isinstance(rolled.check, DinoCheck)
        stunt = StuntRequest.typed(**boxes).to_stunt()
        check = replace(rolled.check, stunt=stunt.lent_to(rolled.check.skill, rolled.situation))
        return check, rolled.faces


class ConvictionPoints(CounterRule):
    """The Conviction counter. No rest refills it, since the Narrator hands points back."""

    NAME = "Conviction"

    def start(self, sheet: Sheet) -> Counter | None:
        """Take the sheet's Conviction, or else 3 at level 1 and one more at each odd level."""
        points = sheet.value_of(self.NAME)
        level = sheet.value_of("Level")
        if points is None and level is not None:
            points = POINTS_AT_FIRST_LEVEL + max(0, level - 1) // 2
        if points is None:
            return None
        return Counter(name=self.NAME, value=max(0, points), most=max(0, points))


class Conviction(Rerolling):
    """A reroll for a point. It is offered until the next roll, since results show at once."""

    KEY = "conviction"
    LABEL = "Conviction"
    COST = {ConvictionPoints.NAME: -1}  # noqa: RUF012

    def bonus(self, rolled_again: int) -> int:
        """Add 10 to a new roll of 1 to 10."""
        return LOW_ROLL_BONUS if rolled_again <= LOW_ROLL_BONUS else 0

    def why_not(self, rolled: Rolled) -> str | None:
        """Allow it while the character has a point."""
        if rolled.situation.value(ConvictionPoints.NAME) < 1:
            return "That character has no Conviction. /counter gives them some."
        return super().why_not(rolled)
