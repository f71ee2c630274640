"""What the table needs to know about a game, beyond its checks."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from rules.amendments import Amendment, Correction
from rules.check import Check
from rules.counters import CounterRule
from rules.effects import Effect
from rules.lines.dialect import Dialect
from rules.request import Box, CheckRequest
from rules.result import Outcome, Result
from rules.situation import Situation
from rules.skills import SkillList
from rules.symbols import Symbol
from rules.text import key


class Helping(ABC):
    """A game's rule for one character helping with another's check."""

    VERB: ClassVar[str]
    """What the game calls it: the label of its button, and its command."""
    SAME_SKILL: ClassVar[bool]
    """Whether a helper must roll the skill of the check that they help with."""
    NEEDS_DIFFICULTY: ClassVar[bool] = False
    """Whether help is judged by the ally's difficulty, so that in a contest one must be named."""

    @abstractmethod
    def helpers_check(self, check: Check) -> Check:
        """Return the check that someone makes to help with this one."""

    @abstractmethod
    def worth(self, helper: Result, ally: Check) -> int | None:
        """Return what a helper's result gives the ally's check. `None` leaves the help waiting."""

    def can_help_with(self, check: Check) -> bool:
        """Say whether this kind of check can be helped at all."""
        return True

    @abstractmethod
    def combine(self, bonuses: Sequence[int]) -> int:
        """Return what several helpers give between them."""


class PoolGrade(NamedTuple):
    """How a party's pooled rolls measure up."""

    outcome: Outcome
    explanation: str


class Pooling(ABC):
    """A game's rule for a party that pools its rolls against one check."""

    STAT_BOX: ClassVar[Box]
    """The box that asks a roller which stat they bring."""
    EXAMPLE: ClassVar[str]
    """A command that starts a party check."""

    @abstractmethod
    def with_stat(self, check: Check) -> Check:
        """Return a roller's check with a name for what they roll, or refuse it if it has none."""

    @abstractmethod
    def grade(self, check: Check, rolled: Sequence[Result]) -> PoolGrade:
        """Grade the rolls made so far."""

    @abstractmethod
    def chances(
        self, check: Check, rolled: Sequence[Result], to_come: Sequence[tuple[Check, Situation]]
    ) -> dict[int, Fraction]:
        """Return the pool's chance to pass, by the number of dice still to come."""


class Boosting(ABC):
    """A game's rule for giving something to a character who is about to roll in a group roll."""

    @abstractmethod
    def form(self, check: Check) -> tuple[Box, ...]:
        """Return the boxes that the giver fills in."""

    @abstractmethod
    def read(self, check: Check, boxes: Mapping[str, str]) -> tuple[Effect, ...]:
        """Return what those boxes give."""


class Burning(ABC):
    """A game's rule for burning cards, each of which fixes one of a roll's symbol dice."""

    @abstractmethod
    def with_cards(self, check: Check, cards: tuple[Symbol, ...]) -> Check:
        """Return a check on which these cards are burned."""

    @abstractmethod
    def dice_left(self, check: Check) -> int:
        """Return how many of a check's dice no card has fixed."""

    @abstractmethod
    def chance(self, check: Check) -> Fraction:
        """Return a check's chance to pass."""


class HouseRule(NamedTuple):
    """A rule that a table may switch on. Its threads take it up, until they set their own."""

    key: str
    when_on: str
    when_off: str


FULL_RULES = HouseRule("full_rules", "the full rules are on", "the full rules are off")
"""It turns on the rules that would change a result that nobody asked to change."""


class SceneSwitch(NamedTuple):
    """A state of the story that the GM turns on and off, at one table alone."""

    key: str
    """It is also its name in a sentence: "the … is on"."""
    when_on: str
    when_off: str


@dataclass(frozen=True, kw_only=True)
class Game:
    """One game: its checks, and the rules that it has beside them."""

    key: str
    title: str
    difficulty_name: str
    checks: Mapping[type[Check], type[CheckRequest[Any]]]
    """Each class of check, with the request that parses it."""
    dialect: Dialect
    sheet_example: str
    """The values of a small sheet, as `/sheet set` takes them."""
    amendments: tuple[Amendment, ...] = (Correction(),)
    helping: Helping | None = None
    pooling: Pooling | None = None
    boosting: Boosting | None = None
    burning: Burning | None = None
    conditions: tuple[Effect, ...] = ()
    counters: tuple[CounterRule, ...] = ()
    other_numbers: tuple[str, ...] = ()
    """The names on a sheet that the rules read, and that are no skills."""
    house_rules: tuple[HouseRule, ...] = ()
    full_rules_add: str = ""
    """What `FULL_RULES` turns on in this game, in a few words."""
    scene_switches: tuple[SceneSwitch, ...] = ()
    counted_in_a_scene: tuple[str, ...] = ()
    """What its checks' `uses` are called, in the message that starts a new scene."""
    counted_in_a_round: tuple[str, ...] = ()
    """The same, for a new round."""
    actor_wins_ties: bool = False
    has_symbols: bool = False

    @property
    def skills(self) -> SkillList:
        """Its skills and attributes."""
        return next(iter(self.checks)).SKILLS

    def condition(self, name: str) -> Effect | None:
        """Return the condition of that name, if the game has one."""
        for condition in self.conditions:
            if key(condition.name) == key(name.partition(":")[0]):  # a suggestion's label will do
                return condition
        return None

    def is_skill(self, name: str) -> bool:
        """Say whether a name on a sheet is something to roll."""
        others = ("Level", *self.other_numbers, *(counter.NAME for counter in self.counters))
        return key(name) not in map(key, others)
