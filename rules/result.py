"""What came of a roll, in a form that every game shares."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from rules.dice import Throw
from rules.durations import Duration
from rules.effects import Giver
from rules.symbols import Symbol

Faces = tuple[int | Symbol, ...]


class Outcome(StrEnum):
    """A roll's verdict, from worst to best."""

    CRITICAL_FAILURE = "critical_failure"
    FAILURE = "failure"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical_success"

    @property
    def succeeded(self) -> bool:
        """Whether this is either kind of success."""
        return self in (Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS)

    @classmethod
    def of(cls, succeeded: bool) -> "Outcome":
        """Return a plain success or a plain failure."""
        return cls.SUCCESS if succeeded else cls.FAILURE


@dataclass(frozen=True)
class Part:
    """One term of a total or a difficulty, with the words that say where it came from."""

    value: int
    source: str = ""
    is_help: bool = False
    is_guess: bool = False
    """A +0 that stands in for a modifier which nobody gave."""
    giver: Giver | None = None
    """Who gave the effect that it comes from."""


def total_of(parts: Iterable[Part]) -> int:
    """Add up the terms of a total or a difficulty."""
    return sum([part.value for part in parts])


@dataclass(frozen=True)
class Repeat:
    """One of the totals of a free roll that was made several times, such as `3#1d20+4`."""

    parts: tuple[Part, ...]
    outcome: Outcome | None = None

    @property
    def total(self) -> int:
        """What this repeat came to."""
        return total_of(self.parts)


@dataclass(frozen=True, kw_only=True)
class Hand:
    """The symbols in a roll of symbol dice, other than those rolled."""

    need: tuple[Symbol, ...] = ()
    burned: tuple[Symbol, ...] = ()
    start: tuple[Symbol, ...] = ()
    bonus_dice: int = 0
    """How many of the last dice rolled were earned by Wylds."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """A roll as it was judged: its dice, its working and its verdict."""

    dice: Faces = ()
    sides: int | None = None
    """The size of each die, where they are all alike."""
    throws: tuple[Throw, ...] = ()
    """For a free roll, how many of its dice were of what size, in the order that they fell."""
    repeats: tuple[Repeat, ...] = ()
    parts: tuple[Part, ...] = ()
    total: int | None = None
    difficulty: int | None = None
    difficulty_parts: tuple[Part, ...] = ()
    hand: Hand | None = None
    outcome: Outcome | None = None
    mishap: bool = False
    chance: Fraction | None = None
    best_total: int | None = None
    """The most that the dice could have given, where even that falls short."""
    time: Duration | None = None
    notes: tuple[str, ...] = ()
    """Explanations that are safe for anyone who may see the dice and the verdict."""
    spoilers: tuple[str, ...] = ()
    """Explanations that say something about the difficulty or the stakes."""

    @property
    def succeeded(self) -> bool:
        """Whether it has a verdict, and that is a success."""
        return self.outcome is not None and self.outcome.succeeded

    @property
    def failed(self) -> bool:
        """Whether it has a verdict, and that is a failure."""
        return self.outcome is not None and not self.outcome.succeeded

    @property
    def rolled_symbols(self) -> tuple[Symbol, ...]:
        """The symbols on the dice, in the order that they fell."""
        return tuple(face for face in self.dice if isinstance(face, Symbol))

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        """Every symbol in play: starting, burned and rolled."""
        if self.hand is None:
            return ()
        return (*self.hand.start, *self.hand.burned, *self.rolled_symbols)

    @property
    def symbols_by_source(self) -> dict[str, tuple[Symbol, ...]]:
        """The same symbols, under a word for where each came from."""
        hand, rolled = self.hand or Hand(), self.rolled_symbols
        first_dice = len(rolled) - hand.bonus_dice
        by_source = {
            "Rolled": rolled[:first_dice],
            "Bonus": rolled[first_dice:],
            "Burned": hand.burned,
            "Start": hand.start,
        }
        return {source: symbols for source, symbols in by_source.items() if symbols}


@dataclass(frozen=True, kw_only=True)
class Odds:
    """Labelled chances, in headed sections. All but the notes are free of users' text."""

    title: str
    sections: dict[str, dict[str, Fraction]]
    """A section of more than a few rows counts up from one: one helper, two helpers, and so on."""
    chance_to: str = "to succeed"
    """What the first row of all is the chance of."""
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """By a row's label or a section's heading, what it is the chance of, if not a success."""
    choices: dict[str, str] = field(default_factory=dict)
    """By a row's label, what a player does to get that chance, where it is worth doing."""
    best: str | None = None
    """The label of the row to stop at. Those after it in its section are no likelier."""
    pointless: str | None = None
    """The heading of a section in which no row is better than doing nothing."""
    advice: str = ""
    notes: tuple[str, ...] = ()

    @property
    def chance(self) -> Fraction:
        """The chance that the roll has as it stands, which is the first row of all."""
        first_section = next(iter(self.sections.values()))
        return next(iter(first_section.values()))
