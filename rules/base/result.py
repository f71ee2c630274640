"""What came of a roll: its verdict, and its working as a sum or as symbols."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import ClassVar, Literal

from rules.base.dice import Throw
from rules.base.durations import Duration
from rules.base.effects import Giver
from rules.base.symbols import Symbol

Faces = tuple[int | Symbol, ...]
Manner = Literal["adds", "pool", "under", "unrolled"]
"""What a character's number does: it adds to the dice, counts them, or is the most they may show.

Help that needs no roll is `unrolled`.
"""


class Outcome(StrEnum):
    """The four outcomes of the log's export, from worst to best."""

    CRITICAL_FAILURE = "critical_failure"
    FAILURE = "failure"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical_success"


class Tone(StrEnum):
    """How good a verdict is, from best to worst. It picks the icon and the colour."""

    TRIUMPH = "triumph"
    GOOD = "good"
    MIXED = "mixed"
    BAD = "bad"
    DISASTER = "disaster"


@dataclass(frozen=True)
class Verdict:
    """How a roll went. Each game defines its own, and a roll stores the one that it got."""

    word: str
    tone: Tone
    outcome: Outcome
    """What it counts as in the export, in statistics, and for being told a hidden secret."""
    summary: str
    """What a call's summary says after the names of those who got it, such as `passed`."""
    may_retry: bool = False


SUCCESS = Verdict("Success", Tone.GOOD, Outcome.SUCCESS, "passed")
FAILURE = Verdict("Failure", Tone.BAD, Outcome.FAILURE, "failed", may_retry=True)


def success_if(has_succeeded: bool) -> Verdict:
    """Return a plain success or a plain failure."""
    return SUCCESS if has_succeeded else FAILURE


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


def written_sum(parts: Iterable[Part]) -> str:
    """Write out the terms of a total as plain text, as in `7 (2d6: 3, 4) − 2`."""
    terms: list[str] = []
    for part in parts:
        sign = "−" if part.value < 0 else "+"
        term = f"{abs(part.value)} ({part.source})" if part.source else str(abs(part.value))
        terms.append(f"{sign} {term}" if terms else sign.strip("+") + term)
    return " ".join(terms)


@dataclass(frozen=True)
class Repeat:
    """One of the totals of a free roll that was made several times, such as `3#1d20+4`."""

    parts: tuple[Part, ...]
    verdict: Verdict | None = None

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
class _Judged:
    """What every result has."""

    sides: int | None = None
    """The size of each die, where they are all alike."""
    parts: tuple[Part, ...] = ()
    """The terms of a sum's total, or of the number of symbol dice."""
    verdict: Verdict | None = None
    chance: Fraction | None = None
    """The chance that it had to succeed."""
    notes: tuple[str, ...] = ()
    """Explanations that are safe for anyone who may see the dice and the verdict."""
    spoilers: tuple[str, ...] = ()
    """Explanations that say something about the difficulty or the stakes."""

    @property
    def outcome(self) -> Outcome | None:
        """What its verdict counts as, if it has one."""
        return self.verdict.outcome if self.verdict else None

    @property
    def succeeded(self) -> bool:
        """Whether it has a verdict, and that counts as a success."""
        return self.outcome in (Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS)

    @property
    def failed(self) -> bool:
        """Whether it has a verdict, and that counts as a failure."""
        return self.verdict is not None and not self.succeeded


@dataclass(frozen=True, kw_only=True)
class SumResult(_Judged):
    """A roll of numbered dice. Unless its manner `adds`, `parts` is the character's number."""

    manner: Manner = "adds"
    dice: tuple[int, ...] = ()
    rolled: Part | None = None
    """What the dice of a pool or of a roll under came to, and how they fell."""
    throws: tuple[Throw, ...] = ()
    """For a free roll, how many of its dice were of what size, in the order that they fell."""
    repeats: tuple[Repeat, ...] = ()
    total: int | None = None
    difficulty: int | None = None
    difficulty_parts: tuple[Part, ...] = ()
    mishap: bool = False
    best_total: int | None = None
    """The most that the dice could have given, where even that falls short."""
    time: Duration | None = None


@dataclass(frozen=True, kw_only=True)
class SymbolResult(_Judged):
    """A roll of symbol dice. It has no total, and no difficulty that is a number."""

    total: ClassVar[None] = None
    difficulty: ClassVar[None] = None

    dice: tuple[Symbol, ...] = ()
    hand: Hand

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        """Every symbol in play: starting, burned and rolled."""
        return (*self.hand.start, *self.hand.burned, *self.dice)

    @property
    def symbols_by_source(self) -> dict[str, tuple[Symbol, ...]]:
        """The same symbols, under a word for where each came from."""
        first_dice = len(self.dice) - self.hand.bonus_dice
        by_source = {
            "Rolled": self.dice[:first_dice],
            "Bonus": self.dice[first_dice:],
            "Burned": self.hand.burned,
            "Start": self.hand.start,
        }
        return {source: symbols for source, symbols in by_source.items() if symbols}


Result = SumResult | SymbolResult


@dataclass(frozen=True, kw_only=True)
class Odds:
    """Labelled chances, in headed sections."""

    title: str
    sections: dict[str, dict[str, Fraction]]
    counts_up: bool = True
    """Whether the rows of a long section count up from one: one helper, two helpers, and so on."""
    chance_to: str = "to succeed"
    """What the first row of all is the chance of."""
    tones: dict[str, Tone] = field(default_factory=dict)
    """By a row's label or a section's heading, how good it is, if not simply good."""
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
