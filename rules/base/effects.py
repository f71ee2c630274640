"""Effects: named bonuses and penalties that a character carries from one check to the next."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from enum import StrEnum

from rules.base.symbols import Symbol, in_words
from rules.reading.numbers import signed
from rules.text import key

A_CHECK = "#check"
"""The tag of an ordinary check. A save, an attack or a peril does not have it."""


class Until(StrEnum):
    """When an effect, or the count of something used, comes to an end."""

    NEXT_ROLL = "next roll"
    ROUND = "this round"
    NEXT_TURN = "next turn"
    """This round and the next."""
    SCENE = "scene"
    REST = "rest"
    REMOVED = "removed"


_LASTS = {
    Until.NEXT_ROLL: "for the next such roll",
    Until.ROUND: "for this round",
    Until.NEXT_TURN: "until the end of next turn",
    Until.SCENE: "for this scene",
    Until.REST: "until a rest",
    Until.REMOVED: "until it is removed",
}


@dataclass(frozen=True, kw_only=True)
class Giver:
    """Who gave an effect. Both fields are empty once that user is forgotten."""

    user_id: int | None = None
    name: str | None = None

    def __str__(self) -> str:
        return self.name or "someone"


@dataclass(frozen=True, kw_only=True)
class Effect:
    """A named bonus. It knows which rolls granted and spent it, so that either can be undone."""

    name: str
    value: int
    only_shown: bool = False
    """It was given no value, as Prone may be, and the table knows what it means."""
    on: tuple[str, ...] = ()
    """It counts in a check that has any of these among its `tags`. With none, it always counts."""
    scope: str = "everything"
    """The same in words."""
    until: Until = Until.SCENE
    last_round: int | None = None
    counts_when_hidden: bool = True
    cards: tuple[Symbol, ...] = ()
    """The cards that an ally has burned for the roller."""
    stacks: bool = False
    giver: Giver | None = None
    granted_by: str | None = None
    """The id of the roll that earned it."""
    spent_by: str | None = None
    """The id of the roll that used it up."""

    def counts_in(self, tags: Set[str]) -> bool:
        """Say whether this effect bears on a check with these tags."""
        wanted = {tag.casefold() for tag in self.on}
        return not wanted or any(tag.casefold() in wanted for tag in tags)

    @property
    def is_a_number(self) -> bool:
        """Whether it is a part of a check's sum."""
        return not (self.cards or self.only_shown)

    def outlasts(self, *, scene_has_ended: bool, round_now: int) -> bool:
        """Say whether it is still there in this round."""
        if scene_has_ended:
            return self.until in (Until.NEXT_ROLL, Until.REST, Until.REMOVED)
        return self.last_round is None or round_now <= self.last_round

    @property
    def gain(self) -> str:
        """What it gives, as in `+2 Evil Eye` or `1 Moon, burned`."""
        if self.only_shown:
            return self.name
        if self.cards:
            return f"{in_words(self.cards)}, burned"
        return f"{signed(self.value)} {self.name}"

    def __str__(self) -> str:
        lasts = _LASTS[self.until]
        if self.last_round is not None:
            lasts = f"until the end of round {self.last_round}"
        if self.only_shown and not self.on:
            return f"{self.gain}, {lasts}"
        return f"{self.gain} on {self.scope}, {lasts}"


def givers_of(effects: Iterable[Effect]) -> set[int | None]:
    """Return the id of each user who gave one of these effects."""
    return {effect.giver.user_id for effect in effects if effect.giver}


def in_force(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """Return the effects that are not spent. Of several with one name, only the latest counts."""
    by_name: dict[object, Effect] = {}
    for position, effect in enumerate(effects):
        if effect.spent_by is None:
            by_name[position if effect.stacks else key(effect.name)] = effect
    return tuple(by_name.values())
