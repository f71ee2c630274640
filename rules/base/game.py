"""What the table needs to know about a game, beyond its checks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from rules.base.amendments import Amendment, Correction
from rules.base.check import C, Check
from rules.base.conditions import Condition
from rules.base.contest import Ties
from rules.base.counters import CounterRule
from rules.base.effects import A_CHECK, Effect
from rules.base.fighting import DEFENCES, Fighting
from rules.base.request import CheckRequest
from rules.base.result import Manner, Odds, Result
from rules.base.skills import SkillList, base_skill
from rules.base.unrolled import is_unrolled
from rules.reading.lines.clauses import Dialect
from rules.text import key


class Helping(ABC):
    """A game's rule for one character helping with another's check."""

    VERB: ClassVar[str]
    """What the game calls it: the label of its button, and its command."""
    DOES: ClassVar[str]
    """The same between two names, as in `Rina helps Kael`."""
    SAME_SKILL: ClassVar[bool]
    """Whether a helper must roll the skill of the check that they help with."""
    NEEDS_DIFFICULTY: ClassVar[bool] = False
    """Whether help is judged by the ally's difficulty, so that in a contest one must be named."""
    most_helpers: int | None = None
    """The game's own limit on the helpers of one attempt."""

    def limit(self, tables: int | None) -> int | None:
        """Return the most helpers that one attempt may have, given the table's own limit."""
        return min((one for one in (tables, self.most_helpers) if one is not None), default=None)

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


class HouseRule(NamedTuple):
    """A rule that a table may switch on. Its threads take it up, until they set their own."""

    key: str
    """It is also the name of its option in `/table rules`."""
    description: str
    """`{additions}` in it stands for each game's `full_rules_add`."""
    when_on: str
    when_off: str

    def description_in(self, games: Iterable["Game"]) -> str:
        """Describe the rule to those who play these games."""
        having = [game for game in games if self in game.house_rules]
        additions = "; ".join(f"{game.full_rules_add} in {game.title}" for game in having)
        return self.description.format(additions=additions)


FULL_RULES = HouseRule(
    "full_rules",
    "Add {additions}",
    when_on="the full rules are on",
    when_off="the full rules are off",
)
"""It turns on the rules that would change a result that nobody asked to change."""


class SceneSwitch(NamedTuple):
    """A state of the story that the GM turns on and off, at one table alone."""

    key: str
    noun: str
    """Its name in a sentence: "the … is on"."""
    when_on: str
    when_off: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """One game: its checks, and the rules that it has beside them."""

    key: str
    title: str
    full_title: str
    help: str = ""
    """Its page of `/help`, if it has one. A test runs every command that it shows."""
    skills: SkillList
    checks: Mapping[type[Check], type[CheckRequest[Any]]]
    """Each class of check, with the request that parses it."""
    odds: Callable[[Any], Odds]
    """It works out the odds of any of those checks."""
    dialect: Dialect
    sheet_example: str
    """The values of a small sheet, as `/sheet set` takes them."""
    call_example: str
    """A check for `/call` and `/hidden`, for the pages of `/help` that all games share."""
    amendments: tuple[Amendment, ...] = (Correction(),)
    helping: Helping | None = None
    fighting: Fighting | None = None
    conditions: tuple[Condition, ...] = ()
    kinds_of_roll: Mapping[str, tuple[str, ...]] = field(
        default_factory=lambda: {"checks": (A_CHECK,)}
    )
    """What an effect can be on besides skills, with the tags of such rolls."""
    counters: tuple[CounterRule, ...] = ()
    other_numbers: tuple[str, ...] = ()
    """The numbers of its own that are never rolled. Those of every game are in `unrolled`."""
    house_rules: tuple[HouseRule, ...] = ()
    full_rules_add: str = ""
    """What `FULL_RULES` turns on in this game, in a few words."""
    scene_switches: tuple[SceneSwitch, ...] = ()
    counted_in_a_scene: tuple[str, ...] = ()
    """What its checks' `uses` are called, in the message that starts a new scene."""
    counted_in_a_round: tuple[str, ...] = ()
    """The same, for a new round."""
    ties: Ties = "reroll"
    manner: Manner = "adds"
    """What a character's number does in an ordinary check."""
    has_symbols: bool = False

    def as_it_was_for(self, check: Check) -> "Game":
        """Return this game with the rules that a stored check was made under."""
        return self

    def up_to_date(self, check: C) -> C:
        """Return a check that a GM saved for later, under this game's present rules."""
        return check

    @property
    def fight_rules(self) -> Fighting:
        """Its rules for fights, or only turns if its file has dropped them since a fight began."""
        return self.fighting or Fighting()

    @property
    def has_attacks(self) -> bool:
        """Whether anyone can attack in it."""
        return self.fight_rules.ATTACKS is not None

    @property
    def difficulty_name(self) -> str:
        """What it calls the difficulty of an ordinary check."""
        return next(iter(self.checks)).GOAL_NAME

    @property
    def health_counters(self) -> tuple[CounterRule, ...]:
        """The counters that harm changes."""
        return self.fight_rules.HEALTH

    @property
    def all_counters(self) -> tuple[CounterRule, ...]:
        """Every counter that the game has a rule for, with those of health first."""
        return (*self.health_counters, *self.counters)

    def counter_rule(self, name: str) -> CounterRule | None:
        """Return the game's rule for a counter, if it has one."""
        return next((rule for rule in self.all_counters if key(rule.NAME) == key(name)), None)

    def condition(self, name: str) -> Condition | None:
        """Return the condition of that name, if the game has one."""
        for condition in self.conditions:
            if key(condition.name) == key(name.partition(":")[0]):  # a suggestion's label will do
                return condition
        return None

    def effect_of(self, condition: Condition) -> Effect:
        """Return the effect that gives a condition.

        If all it does is change some rolls, then only those can be its `next roll`.
        """
        defences = {DEFENCES, *self.fight_rules.DEFENCES}
        tags = tuple(tag for change in condition.changes for tag in change.on)
        on = () if condition.traits or not defences.isdisjoint(tags) else tags
        return Effect(name=condition.name, value=0, only_shown=True, on=on)

    def describe(self, effect: Effect) -> str:
        """Write an effect with what it does and how long it lasts."""
        if effect.only_shown and (condition := self.condition(effect.name)):
            return f"{condition.name} ({condition.meaning}), {effect.lasts}"
        return str(effect)

    def is_skill(self, name: str) -> bool:
        """Say whether a name on a sheet is something to roll, and no number such as Level."""
        name = base_skill(name)
        if self.skills.exactly(name):
            return True
        others = (*self.other_numbers, *(counter.NAME for counter in self.all_counters))
        return not is_unrolled(name) and key(name) not in map(key, others)
