"""Stored documents that say what is to be erased, and where to find it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from bot.store.documents import Document

Subject = Literal["user", "table", "server"]


@dataclass(frozen=True, kw_only=True)
class Erasure(Document):
    """An erasure that has begun. It is stored until it is done, so a crash can't stop it.

    Meanwhile its subject can't play, or they could add rows as fast as it removed them.
    """

    of: Subject
    subject_id: int


@dataclass(frozen=True, kw_only=True)
class Naming(Document):
    """An index: a document that is not this user's own names them somewhere inside."""

    user_id: int
    document_id: str
    table_id: int


@dataclass(frozen=True, kw_only=True)
class Membership(Document):
    """A server that the bot has been seen to be a member of. Only from such a one is it removed."""

    server_id: int
    removed_at: datetime | None = None
    """When its removal was noticed."""

    @property
    def is_removed(self) -> bool:
        """The column that finds the servers whose data is waiting to be erased."""
        return self.removed_at is not None
