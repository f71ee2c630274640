"""Amendments: the ways in which a roll can be changed after its dice have fallen.

A game lists the amendments that it has. The table offers a button for each, keeps the earlier
result, and works out again what follows from the verdict.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from rules.check import Check, Modifier
from rules.dice import Dice
from rules.errors import Refusal
from rules.numbers import parse_number
from rules.request import Box
from rules.result import Faces
from rules.situation import Situation

MAX_CORRECTIONS = 8


@dataclass(frozen=True, kw_only=True)
class Rolled:
    """A roll that someone wants to amend."""

    check: Check
    faces: Faces
    """The dice that stand."""
    fallen: Faces
    """The same, or if a correction has set them aside, the dice that it set aside."""
    situation: Situation
    verdict_is_a_clue: bool
    """Its player sees the verdict, but not the difficulty."""
    times_amended: int
    """How often this same amendment has been made to it."""
    by_gm: bool


class Amendment(ABC):
    """One way to change a roll."""

    KEY: ClassVar[str]
    """Its name in buttons and in storage. It never changes."""
    LABEL: ClassVar[str]
    EMOJI: ClassVar[str | None] = None

    @abstractmethod
    def is_offered(self, check: Check) -> bool:
        """Say whether a check's card has this amendment's button."""

    @abstractmethod
    def require_allowed(self, rolled: Rolled) -> None:
        """Raise a `Refusal` if this roll can't be amended in this way now."""

    def form_title(self, check: Check) -> str:
        """Return the title of the form that its button opens."""
        return self.LABEL

    def form(self, check: Check) -> tuple[Box, ...]:
        """Return the boxes to fill in. With none, pressing the button is enough."""
        return ()

    @abstractmethod
    def apply(self, rolled: Rolled, boxes: Mapping[str, str], dice: Dice) -> tuple[Check, Faces]:
        """Return the changed check, and the dice that now stand."""


class Correction(Amendment):
    """Mending a mistyped modifier, which every game allows."""

    KEY = "correct"
    LABEL = "Correct"
    EMOJI = "✏️"  # bare, under a verdict, "Correct" reads like another

    def is_offered(self, check: Check) -> bool:
        """Offer it wherever the modifier is added to the dice, and is not their number."""
        return check.HAS_TOTAL

    def require_allowed(self, rolled: Rolled) -> None:
        """Allow a player one correction against a secret difficulty, and anyone a few otherwise."""
        if rolled.verdict_is_a_clue and rolled.times_amended and not rolled.by_gm:
            raise Refusal(
                "More corrections would feel out the secret difficulty. Ask the GM to do it."
            )
        if rolled.times_amended >= MAX_CORRECTIONS:
            raise Refusal(f"A check can be corrected {MAX_CORRECTIONS} times. The GM can void it.")

    def form_title(self, check: Check) -> str:
        """Name the check that is being corrected."""
        return f"Correct {check.skill}"

    def form(self, check: Check) -> tuple[Box, ...]:
        """Ask for the right modifier."""
        hint = f"It was {_modifier_of(check):+}. The dice stay as they fell."
        return (Box("modifier", "Modifier", hint, required=True),)

    def apply(self, rolled: Rolled, boxes: Mapping[str, str], dice: Dice) -> tuple[Check, Faces]:
        """Put the typed modifier in place of the old one."""
        value = parse_number(boxes.get("modifier", ""), "modifier")
        if value == _modifier_of(rolled.check):
            raise Refusal(f"The modifier is already {value:+}.")
        check = replace(rolled.check, modifier=Modifier(value))
        return check, check.faces_after_correction(rolled.fallen, dice)


def _modifier_of(check: Check) -> int:
    return check.modifier.value if check.modifier else 0
