"""A peril: one symbol die for each point in a stat, to match the GM's symbols."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import model_validator

from rules.check import BONUS_INPUT, UNKNOWN, Check, Input, Situation
from rules.dice import Dice
from rules.errors import Refusal
from rules.mello import chances
from rules.mello.check import POINTS_INPUT
from rules.mello.grades import tally
from rules.mello.skills import SKILLS
from rules.numbers import between
from rules.result import Faces, Hand, Outcome, Result
from rules.sheet import MAX_START
from rules.symbols import Symbol, Symbols
from rules.text import counted

MAX_DICE = 30
MAX_SLOTS = 12
MAX_PARTY_SLOTS = 24
MAX_EXPLODE = 20

FACES = tuple(Symbol)


class Peril(Check):
    """Its `skill` is the stat, and its `modifier` the points in it."""

    GAME = "mello"
    SKILLS = SKILLS
    TERMS = ("symbols",)
    INPUTS = (
        POINTS_INPUT,
        BONUS_INPUT,
        Input("burn", "Burn", "The cards' symbols, such as: moon sword"),
        Input("explode", "Explode", "The explode pool that you have left"),
    )

    form: Literal["peril"] = "peril"
    symbols: Symbols
    burn: Symbols = ()
    start: Symbols | None = None
    explode: Annotated[int, between(0, MAX_EXPLODE, "explode pool")] = 0

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        what, most = ("A peril", MAX_SLOTS)
        if self.role == "party":
            what, most = ("A party check", MAX_PARTY_SLOTS)
        if not 1 <= len(self.symbols) <= most:
            raise Refusal(f"{what} has from 1 to {most} slots, not {len(self.symbols)}.")
        if len(self.start or ()) > MAX_START:
            raise Refusal(f"At most {MAX_START} symbols can start already matched.")
        return self

    @property
    def log_type(self) -> str:
        return "party" if self.role == "party" else "peril"

    @property
    def dice(self) -> int:
        """Boosts and penalties count, down to no dice at all."""
        return max(0, self.added)

    def adjusted(self, typed: Mapping[str, str]) -> Self:
        rest = dict(typed)
        return self.retyped(skill=rest.pop("stat", None), modifier=rest.pop("points", None), **rest)

    def at_table(self, situation: Situation) -> Self:
        peril = super().at_table(situation)
        if peril.source == UNKNOWN:
            raise Refusal(
                f"A peril rolls a die for each point of {self.skill or 'a stat'}, and no sheet "
                "has that number. Give it, or save it with /sheet set.",
                "dice: 4",
            )
        if peril.dice > MAX_DICE:
            raise Refusal(f"A peril has at most {MAX_DICE} dice, not {peril.dice}.")
        if len(self.burn) > peril.dice:
            raise Refusal(
                f"Each burned card replaces a die, so with {counted(peril.dice, 'die', 'dice')} "
                f"you can't burn {counted(len(self.burn), 'card')}."
            )
        return peril if self.start is not None else peril.but(start=situation.sheet.start)

    def _bonus_dice(self, rolled: Faces) -> int:
        """Burned and rolled Wylds each earn a die while the pool lasts. Starting ones do not."""
        return min(self.explode, (*self.burn, *rolled).count(Symbol.WYLD))

    def roll(self, dice: Dice) -> Faces:
        faces: Faces = ()
        while len(faces) < self.dice - len(self.burn) + self._bonus_dice(faces):
            faces += (FACES[dice.roll(len(FACES)) - 1],)
        return faces

    def _to_come(self) -> tuple[tuple[Symbol, ...], int, int]:
        """The symbols held before the roll, the dice to roll, and the pool left for them."""
        earned = self._bonus_dice(())
        held = (*(self.start or ()), *self.burn)
        return held, self.dice - len(self.burn) + earned, self.explode - earned

    def grade_chances(self) -> dict[Outcome, Fraction]:
        return chances.grade_chances(self.symbols, *self._to_come())

    def pass_chance(self) -> Fraction:
        return chances.pass_chance(self.symbols, *self._to_come())

    def critical_chance(self) -> Fraction:
        return chances.critical_chance(self.symbols, *self._to_come())

    def judge(self, faces: Faces) -> Result:
        notes: tuple[str, ...] = ()
        if self.explode:
            spent = self._bonus_dice(faces)
            notes = (f"Wylds spent {spent} of the explode pool; {self.explode - spent} left.",)
        result = Result(
            dice=faces,
            sides=len(FACES),
            parts=tuple(self.modifiers()),
            hand=Hand(need=self.symbols, burned=self.burn, start=self.start or ()),
            notes=notes,
        )
        if self.role == "party":
            return result
        score = tally(self.symbols, result.symbols)
        return result.but(outcome=score.grade, chance=self.pass_chance(), spoilers=(str(score),))
