"""A peril: one symbol die for each point in a stat, to match the GM's symbols."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from rules.check import Check, Source
from rules.dice import Dice
from rules.errors import Refusal
from rules.mello import chances
from rules.mello.grades import GRADES, tally
from rules.mello.skills import SKILLS
from rules.result import Faces, Hand, Outcome, Result
from rules.situation import Situation
from rules.symbols import Symbol
from rules.text import counted

MAX_DICE = 30
FACES = tuple(Symbol)


@dataclass(frozen=True, kw_only=True)
class Peril(Check):
    """A roll of symbol dice. Its `skill` is the stat, and its `modifier` the points in it."""

    GAME = "mello"
    STORED_AS = "peril"
    SKILLS = SKILLS
    HAS_TOTAL = False
    TERMS = ("symbols",)
    DIFFICULTY_TERM = "symbols"

    symbols: tuple[Symbol, ...] = ()
    burn: tuple[Symbol, ...] = ()
    start: tuple[Symbol, ...] | None = None
    """The symbols that are matched before the roll. `None` takes them from the sheet."""
    explode: int = 0
    """How many Wylds may each earn another die."""

    @property
    def log_type(self) -> str:
        """Either a peril, or a part of a party check."""
        return "party" if self.role == "party" else "peril"

    @property
    def needed_symbols(self) -> tuple[Symbol, ...]:
        """The GM's symbols."""
        return self.symbols

    @property
    def dice(self) -> int:
        """How many dice it has. Boosts and penalties count, down to no dice at all."""
        return max(0, self.total_modifier)

    def has_same_term(self, other: Check, term: str) -> bool:
        """The order of the symbols does not matter."""
        return sorted(self.needed_symbols) == sorted(other.needed_symbols)

    def without_stakes(self) -> Self:
        """Return this peril without the symbols to match."""
        return replace(self, symbols=())

    def in_situation(self, situation: Situation) -> Self:
        """Fill in the points, and the sheet's starting symbols unless some were typed."""
        peril = super().in_situation(situation)
        if self.start is None:
            return replace(peril, start=situation.sheet.start)
        return peril

    def require_allowed(self, situation: Situation) -> None:
        """Refuse a peril with no known number of dice, too many, or fewer than its cards."""
        has_no_number = self.modifier is not None and self.modifier.source is Source.UNKNOWN
        if has_no_number and not self.skill:
            raise Refusal("Name the stat that this peril tests, or give its dice.", "skill: Wits")
        if has_no_number:
            raise Refusal(
                f"A peril rolls a die for each point of {self.skill}, and no sheet "
                "has that number. Give it, or save it with /sheet set.",
                "dice: 4",
            )
        if self.dice > MAX_DICE:
            raise Refusal(f"A peril has at most {MAX_DICE} dice, not {self.dice}.")
        if len(self.burn) > self.dice:
            raise Refusal(
                f"Each burned card replaces a die, so with {counted(self.dice, 'die', 'dice')} "
                f"you can't burn {counted(len(self.burn), 'card')}."
            )

    def roll(self, dice: Dice) -> Faces:
        """Roll each die that no card has replaced, and any that Wylds earn on the way."""
        unburned = self.dice - len(self.burn)
        faces: Faces = ()
        while len(faces) < unburned + self._bonus_dice(faces):
            faces += (FACES[dice.roll(len(FACES)) - 1],)
        return faces

    def _bonus_dice(self, rolled: Faces) -> int:
        """Burned and rolled Wylds each earn a die while the pool lasts. Starting ones do not."""
        wylds = (*self.burn, *rolled).count(Symbol.WYLD)
        return min(self.explode, wylds)

    def judge(self, faces: Faces) -> Result:
        """Grade the symbols. A part of a party check has no grade of its own."""
        notes: tuple[str, ...] = ()
        if self.explode:
            spent = self._bonus_dice(faces)
            notes = (f"Wylds spent {spent} of the explode pool; {self.explode - spent} left.",)
        result = Result(
            dice=faces,
            sides=len(FACES),
            parts=tuple(self.modifier_parts()),
            hand=Hand(need=self.symbols, burned=self.burn, start=self.start or ()),
            notes=notes,
        )
        if self.role == "party":
            return result
        score = tally(self.symbols, result.symbols)
        chance = self.pass_chance()
        return replace(result, outcome=score.grade, chance=chance, spoilers=(str(score),))

    @classmethod
    def name_outcome(cls, outcome: Outcome) -> str:
        """Call a success a pass."""
        return GRADES[outcome]

    def grade_chances(self) -> dict[Outcome, Fraction]:
        """Return the exact chance of each grade, before the roll."""
        return chances.grade_chances(self.symbols, *self._before_the_roll())

    def pass_chance(self) -> Fraction:
        """Return the exact chance of a pass or better."""
        return chances.pass_chance(self.symbols, *self._before_the_roll())

    def critical_chance(self) -> Fraction:
        """Return the exact chance of a critical pass."""
        return chances.critical_chance(self.symbols, *self._before_the_roll())

    def _before_the_roll(self) -> tuple[tuple[Symbol, ...], int, int]:
        """The symbols that are held, the dice to roll, and the pool that is left for them."""
        earned = self._bonus_dice(())
        held = (*(self.start or ()), *self.burn)
        return held, self.dice - len(self.burn) + earned, self.explode - earned
