"""Stored documents about users and their characters.

A name is stored only beside its `user_id`, which is how `/privacy forget` finds every copy.
"""

from pydantic import Field

from bot.store.ids import digest
from rules import text
from rules.model import Model
from rules.sheet import Sheet


class Person(Model):
    """A user as they were known at the time. Both fields are empty once they are forgotten."""

    user_id: int | None = None
    name: str | None = None

    def __str__(self) -> str:
        return self.name or "That player"


class Actor(Person):
    """Whoever a roll is for: a character, a user with no sheet, or a GM's NPC."""

    key: str
    npc: bool = False
    copy_of: str | None = None
    """The sheet behind one of several like NPCs."""


class Character(Model):
    server_id: int
    key: str
    user_id: int
    game: str
    name: str
    npc: bool = False
    sheet: Sheet = Field(default_factory=Sheet)

    @property
    def name_key(self) -> str:
        return digest(text.key(self.name))

    @property
    def actor(self) -> Actor:
        return Actor(user_id=self.user_id, name=self.name, key=self.key, npc=self.npc)


class Seat(Model):
    """In a thread, whatever a seat leaves unset comes from the parent channel."""

    table_id: int
    user_id: int
    name: str | None = None
    seated: bool | None = None
    active: dict[str, str] = Field(default_factory=dict)
    """The key of the character played here, for each game."""


class Setting(Model):
    """One fact about a user or the application. Servers share these, so each has its own row."""

    owner_id: int
    name: str
    value: str = ""
