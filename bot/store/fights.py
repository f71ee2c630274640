"""The stored fight of a table."""

from dataclasses import dataclass, field

from bot.store.documents import Document
from bot.store.people import Actor
from rules.base.fighting import Rank


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """Someone in a fight, and their place in its order. Their health is in their counters."""

    actor: Actor
    rank: Rank
    was_named: bool = False
    """Named one by one, and not through `everyone`, so a private thread pings them."""


@dataclass(frozen=True, kw_only=True)
class Fight(Document):
    """A table's latest fight. One that is over has no fighters, and stays only for its board."""

    id: str
    table_id: int
    campaign_id: int | None = None
    """The campaign under whose GMs it began. It is the home of its numbered copies."""
    game: str
    is_over: bool = False
    fighters: tuple[Fighter, ...] = ()
    absent: tuple[Fighter, ...] = ()
    """Those whose players have left the table. One who joins again has the same place."""
    turn: Rank = ()
    """The rank of those whose turn it is."""
    turns_passed: int = 0
    """It is in the `Next` button too, so that two presses pass one turn."""
    attacks: dict[str, str] = field(default_factory=dict)
    """The key of each attacker in this turn, by the id of their attack."""
    down_as_round_began: tuple[str, ...] = ()
    """The keys of those who were down when this round began."""
    switches: tuple[str, ...] = ()
    """The game's `FightSwitch`, if it is on."""

    def fighter_for(self, actor: Actor) -> Fighter | None:
        """Return an actor's place in it, if they have one."""
        return next((one for one in self.fighters if one.actor.key == actor.key), None)

    def users_named(self) -> set[int | None]:
        """Return everyone who has a fighter in it, for erasing them."""
        return {fighter.actor.user_id for fighter in (*self.fighters, *self.absent)}
