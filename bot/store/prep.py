"""Stored documents for what a GM prepares: saved checks, and a party for the players to claim."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.store.documents import AnyCheck, Document
from bot.store.people import Person
from bot.store.rolls import Visibility
from rules.base.counters import Counter
from rules.base.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class SavedCall:
    """The options that only a call has."""

    kind: Literal["call"]
    visibility: Visibility = Visibility.OPEN
    max_helpers: int | None = None


@dataclass(frozen=True, kw_only=True)
class SavedHiddenCheck:
    """The options that only a hidden check has."""

    kind: Literal["hidden"]
    reveal: str | None = None
    against: str | None = None


@dataclass(frozen=True, kw_only=True)
class SavedCheck(Document):
    """A call or hidden check that one GM has saved under a name, at one table."""

    id: str
    table_id: int
    user_id: int
    name: str
    check: AnyCheck
    who: str | None = None
    """As it was typed, so that it means whoever is at the table when it is run."""
    named: tuple[Person, ...] = ()
    """Each item of `who`, beside the id of any player whom it meant when it was saved."""
    terms: Annotated[SavedCall | SavedHiddenCheck, Field(discriminator="kind")]

    def users_named(self) -> set[int | None]:
        """Return the players whom it names, for erasing them."""
        return {item.user_id for item in self.named}


@dataclass(frozen=True, kw_only=True)
class PartySheet(Document):
    """A character for a player to claim: one that a GM has imported, or a copy of a leaver's."""

    id: str
    table_id: int
    game: str
    name: str
    sheet: Sheet
    counters: tuple[Counter, ...] | None = None
    character_key: str | None = None
    """The character that was made from it, when it was last claimed."""
    left_by: int | None = None
    """The player who left the table, if it is a copy of their character."""
    original_key: str | None = None
    """The character that they kept."""

    def users_named(self) -> set[int | None]:
        """Return the player whose character it copies, for erasing them."""
        return {self.left_by}
