"""Amendments: the ways in which a roll can be changed after its dice have fallen.

A game lists the amendments that it has. The table offers a button for each, keeps the earlier
result, and works out again what follows from the verdict.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from rules.base.check import Check, Modifier, Situation
from rules.base.dice import Dice
from rules.base.request import CheckRequest
from rules.base.result import Faces, Result
from rules.base.sum_check import Reroll, SumCheck
from rules.boxes import Box
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.numbers import parse_number

MAX_CORRECTIONS = 8
MAX_JUDGEMENTS = 8


@dataclass(frozen=True, kw_only=True)
class Rolled:
    """A roll that someone may want to amend."""

    check: Check
    faces: Faces
    """The dice that stand."""
    fallen: Faces
    """The same, or if a correction has set them aside, the dice that it set aside."""
    known_check: Check
    known_result: Result | None
    """The check and its result as the table knows them. Only these may decide what is allowed."""
    situation: Situation
    amended_by: tuple[str, ...]
    """The key of each amendment that has been made to it."""
    verdict_is_a_clue: bool
    """Its player sees the verdict, but not the difficulty."""
    by_gm: bool
    character_is_deleted: bool = False


class Amendment(ABC):
    """One way to change a roll."""

    KEY: ClassVar[str]
    """Its name in buttons and in storage. It never changes."""
    LABEL: ClassVar[str]
    EMOJI: ClassVar[str | None] = None
    COST: ClassVar[Mapping[str, int]] = {}
    """What it adds to each of the character's counters."""
    SETS_STAKES: ClassVar[bool] = False
    """Whether it gives the roll another difficulty. That is the GM's job, and it can be done
    after the character has rolled something else."""

    @abstractmethod
    def why_not(self, rolled: Rolled) -> str | None:
        """Say why this roll can't be amended in this way. If it can, its card has the button."""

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

    def why_not(self, rolled: Rolled) -> str | None:
        """Allow a player one correction against a secret difficulty, and anyone a few otherwise."""
        corrections = rolled.amended_by.count(self.KEY)
        if rolled.check.manner == "unrolled":
            return "That help had no modifier, so there is nothing to correct."
        if rolled.check.manner == "pool":
            return (
                "Correcting this would change how many dice were rolled, so it isn't allowed. "
                "Ask the GM to void it, and then roll again."
            )
        if rolled.verdict_is_a_clue and corrections and not rolled.by_gm:
            return "More corrections could reveal the secret difficulty. Ask the GM to correct it."
        if corrections >= MAX_CORRECTIONS:
            return (
                f"This check has been corrected {MAX_CORRECTIONS} times, which is the limit. If "
                "it is still wrong, ask the GM to void it."
            )
        return None

    def form_title(self, check: Check) -> str:
        """Name the check that is being corrected."""
        return f"Correct {check.skill}"

    def form(self, check: Check) -> tuple[Box, ...]:
        """Ask for the right modifier."""
        hint = (
            f"The check was entered as {_modifier_of(check):+}. Changing it won't reroll the dice."
        )
        return (Box("modifier", "Modifier", hint, required=True),)

    def apply(self, rolled: Rolled, boxes: Mapping[str, str], dice: Dice) -> tuple[Check, Faces]:
        """Put the typed modifier in place of the old one."""
        value = parse_number(boxes.get("modifier", ""), "modifier")
        if value == _modifier_of(rolled.check):
            raise Refusal(f"The modifier is already {value:+}.")
        assert isinstance(rolled.check, SumCheck)
        check = replace(rolled.check, modifier=Modifier(value))
        return check, check.faces_after_correction(rolled.fallen, dice)


def _modifier_of(check: Check) -> int:
    return check.modifier.value if check.modifier else 0


class Rerolling(Amendment):
    """Rolling the dice again, once, at a cost. The better of the two stands."""

    @abstractmethod
    def bonus(self, rolled_again: int) -> int:
        """Return what is added to the new roll."""

    def why_not(self, rolled: Rolled) -> str | None:
        """Allow one reroll, of a die that the player can see."""
        if rolled.character_is_deleted:
            return "That character has been deleted, so nothing more is rolled for them."
        if rolled.known_result is None:
            return "A roll that you can't see can't be rolled again."
        if not rolled.known_result.dice:
            return "No die was rolled, so there is none to roll again."
        if self.KEY in rolled.amended_by:
            return "A check can be rolled again only once."
        return None

    def apply(self, rolled: Rolled, boxes: Mapping[str, str], dice: Dice) -> tuple[Check, Faces]:
        """Roll again, and keep the new dice only if they are better."""
        assert isinstance(rolled.check, SumCheck)
        faces = rolled.check.THROW.roll(dice)
        first, second = sum(map(int, rolled.faces)), sum(faces)
        reroll = Reroll(name=self.LABEL, first=first, second=second, bonus=self.bonus(second))
        return replace(rolled.check, reroll=reroll), faces if reroll.stands else rolled.faces


class Judging(Amendment):
    """The GM gives a roll its difficulty afterwards, or mends a mistyped one. The dice stay."""

    KEY = "judge"
    LABEL = "Judge"
    EMOJI = "⚖️"
    SETS_STAKES = True

    def __init__(self, requests: Mapping[type[Check], type[CheckRequest[Any]]]) -> None:
        """Take the request that parses each of the game's classes of check."""
        self._requests = requests

    def why_not(self, rolled: Rolled) -> str | None:
        """Allow it on a check whose difficulty is the table's to know."""
        if rolled.check.role != "check":
            return "You can set a difficulty only on a check, and this roll isn't one."
        if not rolled.check.difficulty_known:
            return (
                "That roll's difficulty is secret and can't be changed. Void the roll, and ask "
                "for a new one."
            )
        if rolled.amended_by.count(self.KEY) >= MAX_JUDGEMENTS:
            return (
                f"This check's difficulty has been set {MAX_JUDGEMENTS} times, which is the "
                "limit. The GM can void the check."
            )
        return None

    def form_title(self, check: Check) -> str:
        """Name the check that is being judged."""
        return f"Judge {check.skill}"

    def form(self, check: Check) -> tuple[Box, ...]:
        """Ask for the difficulty, and then for whatever else the game lets the GM set."""
        first, *others = self._requests[type(check)].JUDGE_FORM
        hint = f"{first.hint}. The dice stay as they fell."
        return (first._replace(required=True, hint=hint), *others)

    def apply(self, rolled: Rolled, boxes: Mapping[str, str], dice: Dice) -> tuple[Check, Faces]:
        """Put the typed stakes in place, with the dice that would have stood against them."""
        first = self.form(rolled.check)[0]
        if first.name not in boxes:
            raise Refusal(f"Fill in the first box: {first.label}.")
        check: Check = self._requests[type(rolled.check)].typed(**boxes).laid_over(rolled.check)
        if check == rolled.check:
            raise Refusal("The roll already uses that difficulty, so nothing changed.")
        if isinstance(check, SumCheck):
            return check, check.faces_after_correction(rolled.fallen, dice)
        return check, rolled.faces
