"""A server's own games, each stored as the file that a GM added."""

from dataclasses import dataclass

from bot.store.documents import Document
from rules.from_file.game import FileGame
from rules.from_file.reading import stored_game


@dataclass(frozen=True, kw_only=True)
class ServerGame(Document):
    """One game file. It outlasts its game's removal, so that its sheets and rolls still open."""

    server_id: int
    key: str
    user_id: int | None = None
    """Who added it, until they are forgotten."""
    is_removed: bool = False
    text: str

    @property
    def game(self) -> FileGame:
        """The game that its file describes."""
        return stored_game(self.text)
