"""Burning cards on a peril, one at a time."""

from dataclasses import replace
from fractions import Fraction

from rules.check import Check
from rules.game import Burning
from rules.mello.peril import Peril
from rules.symbols import Symbol


class PerilBurning(Burning):
    """RPGmello's rule for burning."""

    def with_cards(self, check: Check, cards: tuple[Symbol, ...]) -> Check:
        """Put the cards in place of any that the peril had."""
        assert isinstance(check, Peril)
        return replace(check, burn=cards)

    def dice_left(self, check: Check) -> int:
        """Count allies' cards too, since each takes a die."""
        assert isinstance(check, Peril)
        return check.dice - len(check.burned)

    def chance(self, check: Check) -> Fraction:
        """Return the chance of a pass or better."""
        assert isinstance(check, Peril)
        return check.pass_chance()
