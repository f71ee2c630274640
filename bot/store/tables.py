"""Stored documents about a table and what is under way at it."""

from dataclasses import dataclass, field
from typing import Literal

from bot.store.documents import Document
from bot.store.people import Actor
from rules.base.check import Lock
from rules.base.effects import Effect, Until, givers_of, in_force

Ruling = Literal["allow", "close"]
"""A GM's word on a task: one more try, or no more."""
Presence = Literal["in play", "has counters", "gone"]


@dataclass(frozen=True)
class Place:
    """A channel, thread or DM as Discord knows it, whichever table is played there."""

    channel_id: int
    parent_id: int | None = None

    @property
    def home_id(self) -> int:
        """The id of the channel that it is, or is a thread of."""
        return self.parent_id or self.channel_id


@dataclass(frozen=True, kw_only=True)
class Table(Document):
    """A channel, thread or DM where people play.

    A thread takes its GMs, game and house rules from its channel until it sets them.
    """

    table_id: int
    server_id: int
    parent_id: int | None = None
    direct: bool = False
    """Whether it is a DM."""
    label: str = ""
    """Only for suggestions, which cannot show a channel mention."""
    gms: tuple[int, ...] | None = None
    max_helpers: int | None = None
    game: str | None = None
    """The game that the table has said that it plays."""
    latest_game: str | None = None
    """The game of the latest check that the table has seen."""
    house_rules: dict[str, bool] = field(default_factory=dict)
    """Each game's `HouseRule` that has been set here, by its key."""
    scene_switches: tuple[str, ...] = ()
    """The keys of each game's `SceneSwitch` that is on."""
    scene: int = 1
    scene_name: str | None = None
    round: int = 1
    linked_thread: Place | None = None
    """Where it is played, if that is a thread of a linked channel. Its id is then no channel's."""

    @property
    def place(self) -> Place:
        """Its own channel or thread."""
        return self.linked_thread or Place(self.table_id, self.parent_id)

    @property
    def channel_id(self) -> int:
        """The id by which Discord knows that."""
        return self.linked_thread.channel_id if self.linked_thread else self.table_id


@dataclass(frozen=True, kw_only=True)
class ChannelLink(Document):
    """That a channel plays at another's table."""

    channel_id: int
    server_id: int
    table_id: int | None = None
    """`None` once it is unlinked. The row stays, since that table's buttons are still there."""


def scene_title(number: int, name: str | None) -> str:
    """Name a scene, as in `Scene 2: The docks`."""
    return f"Scene {number}: {name}" if name else f"Scene {number}"


@dataclass(frozen=True, kw_only=True)
class GmPost(Document):
    """An index of `Table.gms`, for finding a GM's tables from a DM."""

    user_id: int
    table_id: int
    came_late: bool = False
    """Other people had rolled at the table, or in its threads, before this GM was named."""


@dataclass(frozen=True, kw_only=True)
class HelpTarget:
    """Which of an ally's checks some help is for. A field that is `None` matches any."""

    skill: str | None = None
    purpose: str | None = None
    task_root_id: str | None = None


@dataclass(frozen=True, kw_only=True)
class WaitingHelp:
    """A helper's roll, which waits for the ally's check."""

    record_id: str
    target: HelpTarget


@dataclass(frozen=True, kw_only=True)
class Use:
    """One use of something that the rules count, such as a free action, and by which roll."""

    name: str
    until: Until
    record_id: str | None = None


@dataclass(frozen=True, kw_only=True)
class CharacterState(Document):
    """What one character carries at one table between checks. Every list in it is bounded."""

    table_id: int
    actor: Actor
    game: str = ""
    scene: int
    round: int
    """The scene and round when it was last stored, to tell what has ended since."""
    has_counters: bool = False
    """Whether an NPC had any counters then."""
    latest_ids: tuple[str, ...] = ()
    """The character's latest roll, or all those that one command made."""
    latest_by_skill: dict[str, str] = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    uses: tuple[Use, ...] = ()
    help: tuple[WaitingHelp, ...] = ()

    @property
    def id(self) -> str:
        """What finds it among its table's."""
        return self.actor.key

    @property
    def presence(self) -> Presence:
        """The column that keeps NPCs who have come and gone out of a table's way."""
        if not self.actor.npc or self.help or in_force(self.effects):
            return "in play"
        return "has counters" if self.has_counters else "gone"

    def users_named(self) -> set[int | None]:
        """Return those who gave its effects, for erasing them."""
        return givers_of(self.effects) - {self.user_id}

    @property
    def actor_key(self) -> str:
        """The column that it is found by."""
        return self.actor.key

    @property
    def user_id(self) -> int | None:
        """The column that finds one user's."""
        return self.actor.user_id


@dataclass(frozen=True, kw_only=True)
class Task(Document):
    """A character, a skill and a purpose: what the rules for trying again bind."""

    id: str
    table_id: int
    actor: Actor
    skill: str
    purpose: str | None = None
    root_id: str
    """The call or the first attempt that it began with."""
    last_attempt_id: str
    attempts: int
    done: bool = False
    lock: Lock | None = None
    ruling: Ruling | None = None
    pleas: tuple[str, ...] = ()
    """The reason in each request for another try that the GM has yet to answer. It may be empty."""

    @property
    def user_id(self) -> int | None:
        """The column that finds one user's."""
        return self.actor.user_id

    @property
    def blocked(self) -> Lock | Literal["close"] | None:
        """What stops another try, if anything does. A GM's ruling outranks the rules' lock."""
        if self.ruling == "allow":
            return None
        return self.ruling or self.lock

    @property
    def listed(self) -> bool:
        """Whether `/table show` lists it as locked.

        A check of one try with no purpose blocks only its own buttons, so it is left out.
        """
        if self.blocked in ("information", "permission"):
            return bool(self.purpose)
        return self.blocked is not None


@dataclass(frozen=True, kw_only=True)
class HiddenAttempt(Document):
    """That a hidden check with one try was made. It is kept apart from what players see."""

    id: str
    table_id: int
    scene: int
    """0 for a roll against a standing roll, which outlasts the scene."""


@dataclass(frozen=True, kw_only=True)
class Posted(Document):
    """The Discord message that shows a record or a group roll."""

    id: str
    table_id: int
    message_id: int
    linked_place: Place | None = None
    """Where the message is, if that is in a linked channel."""

    @classmethod
    def at(cls, table_id: int, place: Place, subject_id: str, message_id: int) -> "Posted":
        """Return the note of a message that was posted for a table, in this place."""
        linked = None if place.channel_id == table_id else place
        return cls(id=subject_id, table_id=table_id, message_id=message_id, linked_place=linked)

    @property
    def channel_id(self) -> int:
        """The id of the channel or thread that holds the message."""
        return self.linked_place.channel_id if self.linked_place else self.table_id
