"""Judging: the GM gives a roll its difficulty afterwards, or mends one that was mistyped."""

from collections.abc import Mapping
from typing import Any

from rules.amendments import Amendment, Rolled
from rules.check import Check
from rules.dice import Dice
from rules.errors import Refusal
from rules.request import Box, CheckRequest
from rules.result import Faces

MAX_JUDGEMENTS = 8


class Judging(Amendment):
    """The dice stay, and the roll is then an ordinary check against the new difficulty."""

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
            return "Only a check has a difficulty of its own to give."
        if not rolled.check.difficulty_known:
            return "That roll's difficulty is secret. Void it, and call for it again."
        if rolled.amended_by.count(self.KEY) >= MAX_JUDGEMENTS:
            return f"A check can be judged {MAX_JUDGEMENTS} times. The GM can void it."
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
        """Put the typed stakes in place. A die is rolled only where a taken 5 no longer does."""
        first = self.form(rolled.check)[0]
        if first.name not in boxes:
            raise Refusal(f"Fill in the first box: {first.label}.")
        check: Check = self._requests[type(rolled.check)].typed(**boxes).laid_over(rolled.check)
        if check == rolled.check:
            raise Refusal("That is what it was rolled against already.")
        return check, rolled.faces or check.faces_after_correction(rolled.fallen, dice)
