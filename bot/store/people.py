"""Stored documents about users, their characters and those characters' counters.

A name is stored only beside its `user_id`, which is how `/privacy forget` finds every copy.
"""

from dataclasses import dataclass, field
from datetime import datetime

from bot.store.documents import Document
from bot.store.ids import digest
from rules import text
from rules.base.counters import Counter, CounterChange, Rest
from rules.base.health import Harm
from rules.base.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Person:
    """A user as they were known at the time. Both fields are empty once they are forgotten."""

    user_id: int | None = None
    name: str | None = None

    def __str__(self) -> str:
        return self.name or "That player"


@dataclass(frozen=True, kw_only=True)
class Actor(Person):
    """Whoever a roll is for: a character, a user with no sheet, or a GM's NPC."""

    key: str
    npc: bool = False
    copy_of: str | None = None
    """The key of the sheet behind one of several like NPCs."""
    made_up: bool = False
    """An NPC that was named on the spot, and has no sheet."""


@dataclass(frozen=True, kw_only=True)
class Character(Document):
    """A named sheet, which belongs to one user, one server and one game."""

    server_id: int
    key: str
    user_id: int
    game: str
    name: str
    npc: bool = False
    sheet: Sheet = field(default_factory=Sheet)
    campaign_id: int | None = None
    """Its home: the one campaign where it is in play. See `bot.play.characters.homes`."""
    party_sheet_id: str | None = None
    """The sheet in a GM's party that it was claimed from, and that the GM can update."""

    @property
    def name_key(self) -> str:
        """What its name is looked up by."""
        return name_key(self.name)

    @property
    def actor(self) -> Actor:
        """This character as the subject of a roll."""
        return Actor(user_id=self.user_id, name=self.name, key=self.key, npc=self.npc)


def name_key(name: str) -> str:
    """Return the key that a name shares with its other spellings."""
    return digest(text.key(name))


@dataclass(frozen=True, kw_only=True)
class Seat(Document):
    """A user at a table. In a thread, whatever is unset comes from the parent channel."""

    table_id: int
    user_id: int
    name: str | None = None
    seated: bool | None = None
    active: dict[str, str] = field(default_factory=dict)
    """The key of the character played here, for each game."""
    game: str | None = None
    """The game of the character that they last chose, claimed or rolled here."""


@dataclass(frozen=True, kw_only=True)
class Setting(Document):
    """One fact about a user or the application. Servers share these, so each has its own row."""

    owner_id: int
    name: str
    value: str = ""


@dataclass(frozen=True, kw_only=True)
class UnsentCopy(Document):
    """A file of deleted or replaced sheets, kept until Discord confirms that its owner has it."""

    id: str
    user_id: int
    server_id: int
    text: str
    filename: str
    contents: str


@dataclass(frozen=True, kw_only=True)
class Event:
    """One thing that happened to an actor's counters, with all that is needed to do it again.

    It is a harm, a change or a rest. One that is none of them marks the moment of a roll that
    they made or that was at them, and that has done them no harm.
    """

    before: tuple[Counter, ...] = ()
    """The actor's stored counters until then."""
    record_id: str | None = None
    """The entry in the log that it came from."""
    turn_id: str | None = None
    """The passing of a fight's turn that it came from."""
    harm: Harm | None = None
    change: CounterChange | None = None
    rest: Rest | None = None
    dice: tuple[int, ...] = ()
    """The faces that its harm has needed, such as for vital wounds."""
    at: datetime | None = None
    """When it happened, if someone else caused it and the log has no entry for it."""


@dataclass(frozen=True, kw_only=True)
class Counters(Document):
    """One actor's counters. They last through scenes, and a sheet's are the same at every table."""

    server_id: int
    actor_key: str
    user_id: int | None
    table_id: int | None = None
    """The table that they are erased with, if they are a made-up NPC's or a numbered copy's."""
    counters: tuple[Counter, ...] = ()
    """Only those that have been changed. A game's own counters start from the sheet."""
    history: tuple[Event, ...] = ()
    """The latest events, from the oldest that came from an entry in the log."""
