"""A character's counters, as they are stored."""

from dataclasses import dataclass

from bot.store.documents import Document
from rules.counters import Counter


@dataclass(frozen=True, kw_only=True)
class Charge:
    """What one roll added to a counter, so that voiding the roll can take it back."""

    record_id: str
    counter: str
    change: int


@dataclass(frozen=True, kw_only=True)
class Counters(Document):
    """One actor's counters. They last through scenes, and are the same at every table."""

    server_id: int
    actor_key: str
    user_id: int | None
    counters: tuple[Counter, ...] = ()
    """Only those that have been changed. A game's own counters start from the sheet."""
    charges: tuple[Charge, ...] = ()
    """The latest, and only those made since their counter was last set or reset."""
