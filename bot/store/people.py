"""Stored documents about users, their characters and those characters' counters.

A name is stored only beside its `user_id`, which is how `/privacy forget` finds every copy.
"""

from dataclasses import dataclass, field
from typing import Literal

from bot.store.documents import Document
from bot.store.ids import digest
from rules import text
from rules.base.counters import Counter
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
    brought: tuple[str, ...] = ()
    """At a campaign's head, the keys of the characters that they have acted as in it."""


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
class Charge:
    """What one roll added to a counter, so that voiding the roll can take it back."""

    record_id: str
    counter: str
    change: int


@dataclass(frozen=True, kw_only=True)
class CounterChange:
    """A change to one counter that no rule of fighting made: by `/counter`, or by a rest."""

    counter: str
    action: Literal["add", "set", "remove"]
    amount: int = 0


@dataclass(frozen=True, kw_only=True)
class HealthEvent:
    """One thing that happened to an actor's health, with all that is needed to do it again."""

    before: dict[str, int]
    """What each of the game's health counters held until then."""
    record_id: str | None = None
    """The roll that it came from."""
    harm: Harm | None = None
    change: CounterChange | None = None
    dice: tuple[int, ...] = ()
    """The faces that its harm has needed, such as for vital wounds."""
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Counters(Document):
    """One actor's counters. They last through scenes, and a sheet's are the same at every table."""

    server_id: int
    actor_key: str
    user_id: int | None
    table_id: int | None = None
    """The head of the campaign that a made-up NPC belongs to. Its `actor_key` starts with this."""
    counters: tuple[Counter, ...] = ()
    """Only those that have been changed. A game's own counters start from the sheet."""
    charges: tuple[Charge, ...] = ()
    """The latest, and only those made since their counter was last set or reset."""
    history: tuple[HealthEvent, ...] = ()
    """The latest, from the first harm that a roll did."""
