"""The stored fight of a table."""

from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any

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
    is_ally: bool = False
    """An NPC on the heroes' side."""
    placed_by: str | None = None
    """The id of their own roll or the GM's command that gave their rank, if the bot did not."""

    @property
    def is_a_foe(self) -> bool:
        """Whether they fight against the heroes."""
        return self.actor.npc and not self.is_ally


@dataclass(frozen=True, kw_only=True)
class News:
    """Something that happened to someone as time passed, such as an effect that ended."""

    actor: Actor
    text: str
    is_public: bool = True


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far a fight's round has got. Each tuple of texts holds the keys of some fighters."""

    turn: Rank = ()
    """The rank of those whose turn it is."""
    attacks: dict[str, str] = field(default_factory=dict)
    """The key of each attacker in this turn, by the id of their attack."""
    done: tuple[str, ...] = ()
    """Those who have ended their own part of a turn that their side shares."""
    sitting_out: tuple[str, ...] = ()
    """Those whose turn it is, and who have lost it."""
    yet_to_act: tuple[str, ...] = ()
    """Those whose first turn is not over."""
    down_as_round_began: tuple[str, ...] = ()

    @property
    def progress(self) -> dict[str, Any]:
        """These fields alone, by name."""
        return {one.name: getattr(self, one.name) for one in fields(Progress)}


@dataclass(frozen=True, kw_only=True)
class BeforeNext(Progress):
    """A fight's progress before the latest `Next`, which `Back` returns to."""

    id: str
    """The mark on each effect that this `Next` ended, and on each change to health that it made."""
    round: int
    roll_ids: tuple[str, ...] = ()
    """The rolls that it made and the calls that it posted, such as for staying alive."""


@dataclass(frozen=True, kw_only=True)
class Fight(Progress, Document):
    """A table's latest fight. One that is over has no fighters, and stays only for its board."""

    id: str
    table_id: int
    campaign_id: int | None = None
    """The campaign under whose GMs it began. It is the home of its numbered copies."""
    game: str
    is_over: bool = False
    fighters: tuple[Fighter, ...] = ()
    absent: tuple[Fighter, ...] = ()
    """Those who have left it. One who joins again has the same place."""
    turns_passed: int = 0
    """It is in the `Next` button too, so that two presses pass one turn."""
    before: BeforeNext | None = None
    news: tuple[News, ...] = ()
    """What the board says has happened since the turn before."""
    switches: tuple[str, ...] = ()
    """The game's `FightSwitch`, if it is on."""
    nudged_at: datetime | None = None
    """When those whose turn it is were last reminded."""

    def fighter_for(self, actor: Actor) -> Fighter | None:
        """Return an actor's place in it, if they have one."""
        return next((one for one in self.fighters if one.actor.key == actor.key), None)

    def has_held(self, actor: Actor) -> bool:
        """Say whether an actor is in it, or has left it."""
        return any(one.actor.key == actor.key for one in (*self.fighters, *self.absent))

    def users_named(self) -> set[int | None]:
        """Return everyone whose fighter or character it names, for erasing them."""
        named: tuple[Fighter | News, ...] = (*self.fighters, *self.absent, *self.news)
        return {one.actor.user_id for one in named}
