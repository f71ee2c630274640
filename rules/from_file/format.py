"""The keys of a game file. Each class is one TOML table, and each field is one key.

These classes are also stored inside rolls, so they hold no limits. `faults` has those.
"""

from dataclasses import dataclass, field, fields
from fractions import Fraction
from math import ceil, floor
from typing import Literal

from rules.base.dice import FateThrow, Throw

Steps = dict[int, int]
"""A table of steps. Each value holds from its key up to the next key."""


@dataclass(frozen=True, kw_only=True)
class Roll:
    """What is rolled, and what the character's number does to it."""

    dice: str
    number: Literal["adds", "pool", "under"] = "adds"
    read: Literal["highest", "count"] | None = None
    hits: tuple[int, ...] = ()
    empty: Literal["lower of two", "one die"] | None = None
    difficulty: Literal["target", "scales"] | None = None
    usual: int | str | None = None
    round: Literal["down", "up", "nearest"] = "down"
    advantage: bool = False

    @property
    def throw(self) -> Throw:
        """The dice. For a pool, it is one of them."""
        count, _, sides = self.dice.lower().partition("d")
        if sides == "f":
            return FateThrow(int(count or 1), 3)
        return Throw(int(count or 1), 100 if sides == "%" else int(sides))

    def part_of(self, number: int, share: int | str) -> int:
        """Return a share of a number, such as `1/5`, rounded as this game rounds."""
        exact = number * Fraction(share)
        if self.round == "nearest":
            return floor(exact + Fraction(1, 2))
        return ceil(exact) if self.round == "up" else floor(exact)


@dataclass(frozen=True, kw_only=True)
class Band:
    """One row of `outcomes`."""

    name: str
    wins: bool = False
    critical: bool = False
    note: str = ""
    margin: int | None = None
    share: int | str | None = None

    @property
    def has_a_threshold(self) -> bool:
        """Whether a margin or a share says when it applies."""
        return self.margin is not None or self.share is not None

    def is_no_easier_than(self, other: "Band") -> bool:
        """Say whether both have a threshold of one kind, and this one is at least as hard."""
        if self.margin is not None and other.margin is not None:
            return self.margin >= other.margin
        if self.share is not None and other.share is not None:
            return Fraction(self.share) <= Fraction(other.share)
        return False


@dataclass(frozen=True, kw_only=True)
class Showing:
    """A test that at least so many dice show one face."""

    face: int
    dice: int = 1


@dataclass(frozen=True, kw_only=True)
class Special:
    """One row of `specials`: some tests, and what happens to the outcome if they all pass."""

    natural: tuple[int, int] | None = None
    showing: Showing | None = None
    number_at_most: int | None = None
    on: Literal["attack"] | None = None
    becomes: str | None = None
    shift: int = 0


@dataclass(frozen=True, kw_only=True)
class Help:
    """What a helper gives."""

    adds: int = 0
    advantage: bool = False
    difficulty: int | str | None = None
    by_outcome: dict[str, int] = field(default_factory=dict)
    most: int | None = None


@dataclass(frozen=True, kw_only=True)
class Contest:
    """How a contest is settled."""

    tie: Literal["reroll", "stands"] = "reroll"


@dataclass(frozen=True, kw_only=True)
class SheetRules:
    """The names on a character's sheet, and how their numbers are worked out."""

    attributes: tuple[str, ...] = ()
    skills: dict[str, tuple[str, ...]] | tuple[str, ...] = ()
    modifier: Steps = field(default_factory=dict)
    trained: Steps = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class FightRules:
    """The names on a sheet that a fight uses, and what a critical hit does."""

    health: str
    defence: str | None = None
    initiative: str | None = None
    critical: Literal["double dice", "double total"] | None = None


@dataclass(frozen=True, kw_only=True)
class Mechanics:
    """All that decides a check. Each check keeps a copy, so replacing its game can't change it."""

    key: str
    roll: Roll
    outcomes: tuple[Band, ...]
    specials: tuple[Special, ...] = ()
    ladder: dict[str, int | str] = field(default_factory=dict)
    help: Help | None = None
    retry: Literal["freely", "ask"] = "freely"
    contest: Contest = Contest()

    @property
    def mechanics(self) -> "Mechanics":
        """These fields alone, without the others that a whole file has."""
        return Mechanics(**{one.name: getattr(self, one.name) for one in fields(Mechanics)})

    def as_difficulty(self, given: int | str | None) -> int | None:
        """Return the difficulty that a check stores for a number or a name on the ladder.

        Where the ladder scales the character's number, that is the name's place on the ladder.
        """
        if not isinstance(given, str):
            return given
        if self.roll.difficulty == "scales":
            return list(self.ladder).index(given)
        return int(self.ladder[given])


@dataclass(frozen=True, kw_only=True)
class GameFile(Mechanics):
    """A whole file."""

    format: Literal[1]
    name: str
    sheet: SheetRules = field(default_factory=SheetRules)
    fight: FightRules | None = None
    credit: str = ""
