"""How hurt someone is, and the things that change it. Each game says what those do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from rules.base.conditions import Condition
from rules.base.counters import Counter
from rules.base.effects import Effect
from rules.base.sheet import Sheet
from rules.frozen import replace

State = Literal["unhurt", "hurt", "down"]

# The causes that every game has.
ROUND_ENDS = "round ends"
SCENE_ENDS = "scene ends"
FIGHT_STARTS = "fight starts"
TURN_COMES = "turn comes"


@dataclass(frozen=True)
class Harm:
    """Something that happens to a character's health, for the worse or the better."""

    cause: str
    """The game's own word for it, such as `damage`. It is stored, so it never changes.

    It may be the name of a health counter, and `amount` is then a signed change to that counter.
    """
    amount: int = 0
    is_plain: bool = False
    """It only adds `amount` to the counter that `cause` names, whatever the game's rules."""


@dataclass(frozen=True, kw_only=True)
class Body:
    """Someone as a fight sees them."""

    sheet: Sheet = field(default_factory=Sheet)
    counters: Mapping[str, Counter] = field(default_factory=dict)
    """Those of the game's own counters that they have, by name."""
    effects: tuple[Effect, ...] = ()
    """The effects that are in force, and one for each number that their conditions change."""
    conditions: tuple[Condition, ...] = ()
    is_npc: bool = False

    def has(self, trait: str) -> bool:
        """Say whether any of their conditions has a trait."""
        return any(trait in condition.traits for condition in self.conditions)

    def value(self, name: str) -> int:
        """Return what a counter holds, which is 0 if they lack it."""
        return self.counters[name].value if name in self.counters else 0

    def has_lost(self, name: str) -> bool:
        """Say whether a counter is below its most."""
        counter = self.counters.get(name)
        return counter is not None and counter.most is not None and counter.value < counter.most

    def standing_by(self, pool: str) -> "Standing":
        """Say how they stand in a game where one pool is their health, and 0 is down."""
        if pool not in self.counters:
            return Standing("unhurt")
        details = (str(self.counters[pool]),)
        if self.value(pool) <= 0:
            return Standing("down", details)
        return Standing("hurt" if self.has_lost(pool) else "unhurt", details)

    def with_value(self, name: str, value: int) -> Self:
        """Return them with another value in one counter."""
        counter = self.counters.get(name) or Counter(name=name, value=0)
        return replace(self, counters={**self.counters, name: replace(counter, value=value)})

    def plus(self, name: str, change: int) -> Self:
        """Return them with a number added to one counter."""
        return self.with_value(name, self.value(name) + change)


class Suffered(NamedTuple):
    """Someone after a harm, and what the table is to hear of it besides their counters."""

    body: Body
    remarks: tuple[str, ...] = ()


class Standing(NamedTuple):
    """How someone stands. Of an NPC, players learn only the `state`."""

    state: State
    details: tuple[str, ...] = ()
