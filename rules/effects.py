"""Effects: named bonuses that a character carries from one check to the next."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from enum import StrEnum


class Until(StrEnum):
    """When an effect, or the count of something used, comes to an end."""

    NEXT_ROLL = "next roll"
    ROUND = "this round"
    SCENE = "scene"


@dataclass(frozen=True, kw_only=True)
class Effect:
    """A named bonus. It knows which rolls granted and spent it, so that either can be undone."""

    name: str
    value: int
    on: tuple[str, ...] = ()
    """It counts in a check that has any of these among its `tags`. With none, it always counts."""
    until: Until
    counts_when_hidden: bool = True
    granted_by: str | None = None
    """The id of the roll that earned it."""
    spent_by: str | None = None
    """The id of the roll that used it up."""

    def counts_in(self, tags: Set[str]) -> bool:
        """Say whether this effect bears on a check with these tags."""
        return not self.on or not tags.isdisjoint(self.on)


def in_force(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """Return the effects that are not spent. Of several with one name, only the latest counts."""
    by_name = {effect.name: effect for effect in effects if effect.spent_by is None}
    return tuple(by_name.values())
