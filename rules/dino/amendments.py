"""How a Dino-Pirates roll can be changed after its die has fallen."""

from collections.abc import Mapping
from dataclasses import replace

from rules.amendments import Amendment, Rolled
from rules.check import Check
from rules.dice import Dice
from rules.dino.check import DinoCheck
from rules.dino.stunts import StuntRequest
from rules.errors import Refusal
from rules.request import Box
from rules.result import Faces


class LateStunt(Amendment):
    """A stunt that is declared once the result is known."""

    KEY = "stunt"
    LABEL = "Stunt"

    def is_offered(self, check: Check) -> bool:
        """Offer it on a check that has had no stunt."""
        return isinstance(check, DinoCheck) and check.stunt is None

    def require_allowed(self, rolled: Rolled) -> None:
        """Allow one stunt for each check."""
        if not self.is_offered(rolled.check):
            raise Refusal("A check takes one stunt, and this one has had it.")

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
