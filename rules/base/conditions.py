"""Conditions, such as Stunned or a wound: rows of data that say what each does to its bearer.

A game lists its rows. Someone bears one because an effect has its name, or because their counters
bring it. `brought_by` turns both into plain effects, which rolls and defences then count.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.base.effects import Effect, Until
from rules.frozen import replace
from rules.text import signed

# The traits that every game's fights know. A trait is the words that describe it.
NO_TURN = "no turn"
LOSES_NEXT_TURN = "loses the next turn"
NEVER_MENDS = "no rest or healing helps"


class Change(NamedTuple):
    """A number that a condition adds to some rolls or defences."""

    value: int
    scope: str
    """What it is added to, in words."""
    on: tuple[str, ...] = ()
    """The same as an effect's tags. With none, it is added to every roll."""

    def __str__(self) -> str:
        return f"{self.scope} {signed(self.value)}"

    def as_effect(self, source: Effect) -> Effect:
        """Return it as an effect, with the name, giver and ending of the one that it comes from."""
        return replace(source, only_shown=False, value=self.value, on=self.on, scope=self.scope)


@dataclass(frozen=True)
class Condition:
    """One row of a game's table of conditions."""

    name: str
    changes: tuple[Change, ...] = ()
    traits: tuple[str, ...] = ()
    """What else is true of its bearer. A trait that no rule looks for is only shown."""
    family: str = ""
    """Of the conditions in one family, only the worst one's numbers count."""
    warning: str = ""
    """What its bearer is told before they attack."""

    @property
    def meaning(self) -> str:
        """All that it does, in a few words."""
        return "; ".join([*map(str, self.changes), *self.traits])

    @property
    def severity(self) -> int:
        """How bad it is, beside the others of its family."""
        return sum(abs(change.value) for change in self.changes)


class Borne(NamedTuple):
    """A condition that someone has, and the effect that stands for it."""

    condition: Condition
    source: Effect

    @classmethod
    def as_a_wound(cls, condition: Condition) -> "Borne":
        """Return a condition that comes from someone's counters."""
        source = Effect(name=condition.name, value=0, until=Until.REMOVED, is_wound=True)
        return cls(condition, source)


def brought_by(borne: Sequence[Borne]) -> Iterable[Effect]:
    """Yield an effect for each number in some conditions, with only the worst of each family."""
    for one in borne:
        family = [other for other in borne if other.condition.family == one.condition.family]
        worst = max(family, key=lambda other: other.condition.severity)
        if one is worst or not one.condition.family:
            yield from (change.as_effect(one.source) for change in one.condition.changes)
