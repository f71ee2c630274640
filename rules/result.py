"""What came of a roll, in a form that every game shares."""

from enum import StrEnum
from fractions import Fraction

from rules.durations import Duration
from rules.model import Model
from rules.symbols import Symbol

Faces = tuple[int | Symbol, ...]


class Outcome(StrEnum):
    CRITICAL_FAILURE = "critical_failure"
    FAILURE = "failure"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical_success"

    @property
    def succeeded(self) -> bool:
        return self in (Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS)

    @classmethod
    def of(cls, succeeded: bool) -> "Outcome":
        return cls.SUCCESS if succeeded else cls.FAILURE


class Part(Model):
    """One term of a total or a difficulty, and where it came from."""

    value: int
    source: str
    is_help: bool = False


class Hand(Model):
    """The symbols of a peril, other than those rolled."""

    need: tuple[Symbol, ...] = ()
    burned: tuple[Symbol, ...] = ()
    start: tuple[Symbol, ...] = ()


class Result(Model):
    dice: Faces = ()
    sides: int | None = None
    """The size of each die, where they are all alike."""
    parts: tuple[Part, ...] = ()
    total: int | None = None
    difficulty: int | None = None
    difficulty_parts: tuple[Part, ...] = ()
    hand: Hand | None = None
    outcome: Outcome | None = None
    mishap: bool = False
    chance: Fraction | None = None
    time: Duration | None = None
    notes: tuple[str, ...] = ()
    """Explanations that are safe for anyone who may see the dice and the verdict."""
    spoilers: tuple[str, ...] = ()
    """Explanations that say something about the difficulty."""

    @property
    def succeeded(self) -> bool:
        return self.outcome is not None and self.outcome.succeeded

    @property
    def failed(self) -> bool:
        return self.outcome is not None and not self.outcome.succeeded

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        """Every symbol in play: starting, burned and rolled."""
        rolled = tuple(face for face in self.dice if isinstance(face, Symbol))
        return (*self.hand.start, *self.hand.burned, *rolled) if self.hand else ()


class Odds(Model):
    """Labelled chances, in headed sections."""

    title: str
    sections: dict[str, dict[str, Fraction]]
    notes: tuple[str, ...] = ()
