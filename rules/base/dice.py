"""The source of chance, and the dice that a check throws."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from sys import maxsize
from typing import Protocol


class Dice(Protocol):
    """Where random numbers come from. The rules are handed one, and never make their own."""

    def roll(self, sides: int) -> int:
        """Roll one fair die, giving a number from 1 to `sides`."""


@dataclass(frozen=True)
class Throw:
    """The dice of one check, such as 2d6: it rolls them, and gives the chances of their sum."""

    count: int
    sides: int

    def __str__(self) -> str:
        if self.count == 1:
            return f"d{self.sides}"
        return f"{self.count}d{self.sides}"

    def roll(self, dice: Dice) -> tuple[int, ...]:
        """Roll each die, and return the faces."""
        return tuple(dice.roll(self.sides) for _ in range(self.count))

    @property
    def values(self) -> tuple[int, ...]:
        """What each face of one die counts as, from the first face up."""
        return tuple(range(1, self.sides + 1))

    def in_words(self, values: Sequence[int]) -> str:
        """Write the values that some of these dice show."""
        return " ".join(map(str, values))

    def describe(self, faces: tuple[int, ...]) -> str:
        """Name the dice for a result's working, such as `d10` or `2d6: 1 and 2`."""
        if len(faces) == 1:
            return str(self)
        return f"{self}: {' and '.join(map(str, faces))}"

    def chance_of_at_least(self, needed: int) -> Fraction:
        """Return the exact chance that the total reaches `needed`."""
        enough = sum(total >= needed for total in self._every_total)
        return Fraction(enough, len(self._every_total))

    @property
    def highest(self) -> int:
        """The best total that these dice can give."""
        return self.count * self.sides

    @cached_property
    def _every_total(self) -> list[int]:
        every_fall = product(range(1, self.sides + 1), repeat=self.count)
        return [sum(faces) for faces in every_fall]


@dataclass(frozen=True)
class FateThrow(Throw):
    """Fate dice, whose three kinds of face count as −1, 0 and +1."""

    def __str__(self) -> str:
        return f"{self.count}dF"

    @property
    def values(self) -> tuple[int, ...]:
        """Minus, blank and plus."""
        return (-1, 0, 1)

    def in_words(self, values: Sequence[int]) -> str:
        """Write each die as its face."""
        return " ".join("−0+"[value + 1] for value in values)


@dataclass(frozen=True)
class OpenEndedThrow(Throw):
    """One die, which is rolled again and added for as long as it shows its highest face."""

    def roll(self, dice: Dice) -> tuple[int, ...]:
        """Roll until a lower face falls, and return them all."""
        faces = [dice.roll(self.sides)]
        while faces[-1] == self.sides:
            faces.append(dice.roll(self.sides))
        return tuple(faces)

    def chance_of_at_least(self, needed: int) -> Fraction:
        """Return the exact chance that the total reaches `needed`."""
        highest_faces, rest = divmod(max(needed, 1) - 1, self.sides)
        return Fraction(self.sides - rest, self.sides ** (highest_faces + 1))

    @property
    def highest(self) -> int:
        """No total is out of its reach."""
        return maxsize
