"""The stored fight of a table."""

from dataclasses import dataclass

from bot.store.documents import Document
from bot.store.people import Actor
from rules.base.fighting import Rank


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """Someone in a fight, and their place in its order. Their health is in their counters."""

    actor: Actor
    rank: Rank


@dataclass(frozen=True, kw_only=True)
class Fight(Document):
    """A table's latest fight. One that is over has no fighters, and stays only for its board."""

    id: str
    table_id: int
    campaign_id: int
    game: str
    is_over: bool = False
    fighters: tuple[Fighter, ...] = ()
    turn: Rank = ()
    """The rank of those whose turn it is."""
    turns_passed: int = 0
    """It is in the `Next` button too, so that two presses pass one turn."""
    have_attacked: tuple[str, ...] = ()
    """The keys of those who have, in this turn."""
    down_as_round_began: tuple[str, ...] = ()
    """The keys of those who were."""
    switches: tuple[str, ...] = ()
    """The game's `FightSwitch`, if it is on."""

    def users_named(self) -> set[int | None]:
        """Return everyone who has a fighter in it, for erasing them."""
        return {fighter.actor.user_id for fighter in self.fighters}
