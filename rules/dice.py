"""The source of chance, and the exact chance of a sum."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple, Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """One fair die: a number from 1 to `sides`."""


class Pool(NamedTuple):
    """Some like dice that are added up, such as 2d6."""

    size: int
    sides: int

    def __str__(self) -> str:
        return f"{self.size if self.size > 1 else ''}d{self.sides}"

    def roll(self, dice: Dice) -> tuple[int, ...]:
        return tuple(dice.roll(self.sides) for _ in range(self.size))

    def at_least(self, needed: int) -> Fraction:
        throws = product(range(1, self.sides + 1), repeat=self.size)
        return Fraction(sum(total >= needed for total in map(sum, throws)), self.sides**self.size)
