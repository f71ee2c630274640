"""A check whose dice are added to a modifier, and whose total may have to meet a difficulty."""

from dataclasses import dataclass
from typing import ClassVar, Self

from rules.base.check import Check
from rules.base.dice import Dice, Throw
from rules.base.result import Faces, Part, SumResult, success_if, total_of
from rules.frozen import replace


@dataclass(frozen=True, kw_only=True)
class Reroll:
    """A check's second roll of its dice, beside the first."""

    name: str
    first: int
    second: int
    bonus: int
    """What is added to the second."""

    @property
    def stands(self) -> bool:
        """Whether the second roll is the better."""
        return self.second + self.bonus > self.first

    def __str__(self) -> str:
        second = f"{self.second} + {self.bonus}" if self.bonus else str(self.second)
        which = "which stands" if self.stands else f"so the {self.first} stands"
        return f"{self.name}: rolled {self.first}, then {second}, {which}."


@dataclass(frozen=True, kw_only=True)
class SumCheck(Check):
    """Dice plus a modifier. With a difficulty, meeting it succeeds."""

    THROW: ClassVar[Throw]
    TERMS: ClassVar[tuple[str, ...]] = ("difficulty",)

    difficulty: int | None = None
    difficulty_terms: tuple[Part, ...] = ()
    """How the difficulty was made up, if it was typed as a sum."""
    reroll: Reroll | None = None

    def difficulty_parts(self) -> list[Part]:
        """Return the terms of the difficulty. An open roll has none."""
        if self.difficulty is None:
            return []
        return list(self.difficulty_terms) or [Part(self.difficulty)]

    @property
    def total_difficulty(self) -> int | None:
        """The total that it must reach, or `None` for an open roll."""
        parts = self.difficulty_parts()
        return total_of(parts) if parts else None

    @property
    def goal(self) -> str:
        """That total, after the game's name for it."""
        total = self.total_difficulty
        return "" if total is None else f"{self.goal_name} {total}"

    @property
    def gets_a_verdict(self) -> bool:
        """Whether it has a difficulty."""
        return self.total_difficulty is not None

    def with_terms_of(self, other: Check) -> Self:
        """Take the working of the other's difficulty along with its terms."""
        assert isinstance(other, SumCheck)
        return replace(super().with_terms_of(other), difficulty_terms=other.difficulty_terms)

    def again(self) -> Self:
        """Return the same check for another attempt, which has not been rerolled."""
        return replace(super().again(), reroll=None)

    def without_stakes(self) -> Self:
        """Return this check without its difficulty."""
        return replace(self, difficulty=None, difficulty_terms=())

    # Rolling it

    def roll(self, dice: Dice) -> Faces:
        """Roll the game's dice."""
        return self.THROW.roll(dice)

    def faces_after_correction(self, faces: Faces, dice: Dice) -> Faces:
        """Return the dice that stand now that its numbers are right, given those that fell."""
        return faces

    def judge(self, faces: Faces) -> SumResult:
        """Work out the total and the verdict for these faces."""
        numbers = tuple(map(int, faces))
        return self._add_up(Part(sum(numbers), self.THROW.describe(numbers)), numbers)

    def _add_up(self, rolled: Part, faces: tuple[int, ...]) -> SumResult:
        """Add the modifiers to what was rolled or taken, and compare that with any difficulty."""
        modifier_parts = self.modifier_parts()
        difficulty_parts = self.difficulty_parts()
        modifier = total_of(modifier_parts)
        rolled_parts = [rolled]
        if self.reroll and self.reroll.stands and self.reroll.bonus:
            rolled_parts.append(Part(self.reroll.bonus, self.reroll.name))
        total = total_of(rolled_parts) + modifier
        difficulty = verdict = chance = best_total = None
        if difficulty_parts:
            difficulty = total_of(difficulty_parts)
            verdict = success_if(total >= difficulty)
            if faces:
                chance = self.THROW.chance_of_at_least(difficulty - modifier)
            if total < difficulty and self.THROW.highest + modifier < difficulty:
                best_total = self.THROW.highest + modifier
        return SumResult(
            dice=faces,
            sides=self.THROW.sides,
            parts=(*rolled_parts, *modifier_parts),
            total=total,
            difficulty=difficulty,
            difficulty_parts=tuple(difficulty_parts),
            verdict=verdict,
            chance=chance,
            best_total=best_total,
        )

    # In a contest

    @property
    def handicap(self) -> int:
        """How far above an opponent's total this check must reach."""
        return 0

    def contest_score(self, result: SumResult) -> int:
        """Return the number by which a contest ranks this result."""
        return (result.total or 0) - self.handicap

    def roll_tie_break(self, dice: Dice) -> int:
        """Roll a fresh score, to break a tie."""
        return sum(self.THROW.roll(dice)) + self.total_modifier - self.handicap

    def describe_score(self, score: int) -> str:
        """Write the score of a tie-break."""
        return str(score).replace("-", "−")
