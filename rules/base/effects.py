"""Effects: named bonuses and penalties that a character carries from one check to the next."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from enum import StrEnum

from rules.base.symbols import Symbol, in_words
from rules.text import key, signed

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
    Until.NEXT_ROLL: "for the next roll it applies to",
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
    """It has no value of its own. If its name is a condition's, that says what it does."""
    on: tuple[str, ...] = ()
    """It counts in a check that has any of these among its `tags`. With none, it always counts."""
    scope: str = "everything"
    """The same in words."""
    until: Until = Until.SCENE
    last_round: int | None = None
    ends_at: tuple[int, ...] = ()
    """The turn at which it ends in its last round. With none, it lasts to that round's end."""
    is_wound: bool = False
    """It comes from its bearer's counters, and not from anyone's command."""
    is_public: bool = False
    """It is on an NPC, and the whole table knows of it."""
    counts_when_hidden: bool = True
    cards: tuple[Symbol, ...] = ()
    """The cards that an ally has burned for the roller."""
    stacks: bool = False
    giver: Giver | None = None
    granted_by: str | None = None
    """The id of the roll that earned it."""
    spent_by: str | None = None
    """The id of the roll that used it up, or of the passing of a turn that ended it."""

    def counts_in(self, tags: Set[str]) -> bool:
        """Say whether this effect bears on a check with these tags."""
        wanted = {tag.casefold() for tag in self.on}
        return not wanted or any(tag.casefold() in wanted for tag in tags)

    @property
    def is_a_number(self) -> bool:
        """Whether it is a part of a check's sum."""
        return not (self.cards or self.only_shown)

    def outlasts(self, *, scene_has_ended: bool, round_now: int) -> bool:
        """Say whether it is still stored in this round. A spent one stays, for undoing."""
        if scene_has_ended:
            return self.until in (Until.NEXT_ROLL, Until.REST, Until.REMOVED)
        return self.last_round is None or round_now <= self.last_round or bool(self.spent_by)

    def has_run_out(self, round_now: int, turn: tuple[int, ...] | None) -> bool:
        """Say whether it is over when a turn begins. With no turn, it is when the round begins."""
        if self.last_round == round_now and self.ends_at and turn is not None:
            return turn[: len(self.ends_at)] <= self.ends_at
        return self.last_round is not None and self.last_round < round_now

    @property
    def gain(self) -> str:
        """What it gives, as in `+2 Evil Eye` or `1 Moon, burned`."""
        if self.only_shown:
            return self.name
        if self.cards:
            return f"{in_words(self.cards)}, burned"
        return f"{signed(self.value)} {self.name}"

    @property
    def lasts(self) -> str:
        """How long it lasts, in words."""
        if self.last_round is None:
            return _LASTS[self.until]
        if self.ends_at:
            return f"until initiative {self.ends_at[0]} in round {self.last_round}"
        return f"until the end of round {self.last_round}"

    def __str__(self) -> str:
        if self.only_shown and not self.on:
            return f"{self.gain}, {self.lasts}"
        return f"{self.gain} on {self.scope}, {self.lasts}"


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
