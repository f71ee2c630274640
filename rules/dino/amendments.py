"""How a Dino-Pirates roll can be changed after its die has fallen."""

from collections.abc import Mapping
from dataclasses import replace

from rules.amendments import Amendment, Rolled
from rules.check import Check
from rules.dice import Dice
from rules.dino.check import DinoCheck
from rules.dino.skills import NO_STUNT, TOUGHNESS
from rules.dino.stunts import StuntRequest
from rules.request import Box
from rules.result import Faces


class LateStunt(Amendment):
    """A stunt that is declared once the result is known."""

    KEY = "stunt"
    LABEL = "Stunt"

    def why_not(self, rolled: Rolled) -> str | None:
        """Allow one stunt for each check."""
        assert isinstance(rolled.check, DinoCheck)
        if rolled.check.stunt:
            return "A check takes one stunt, and this one has had it."
        if rolled.check.skill == TOUGHNESS:
            return NO_STUNT
        return None

    def form(self, check: Check) -> tuple[Box, ...]:
        """Ask for the second skill, and how it is used."""
        return (
            Box("skill", "Skill", "The second skill that you bring to it", required=True),
            Box("how", "How", "What your character does"),
            Box("modifier", "That skill's bonus", "Only if it is not on your sheet"),
        )

    def apply(self, rolled: Rolled, boxes: Mapping[str, str], dice: Dice) -> tuple[Check, Faces]:
        """Add the stunt to the check. No die is rolled for it."""
        assert isinstance(rolled.check, DinoCheck)
        stunt = StuntRequest.typed(**boxes).to_stunt()
        check = replace(rolled.check, stunt=stunt.lent_to(rolled.check.skill, rolled.situation))
        return check, rolled.faces
