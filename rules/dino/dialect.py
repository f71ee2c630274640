"""Dino-Pirates' words in a line."""

from collections.abc import Mapping

from rules.dino.request import DinoRequest
from rules.lines.dialect import Dialect
from rules.text import key


class DinoDialect(Dialect):
    """Reads `search 20 take 10`."""

    EXAMPLE = "search 20 take 10 for the map"
    KEYWORDS = {"take": "take", "mishap": "mishap", "fast": "fast"}  # noqa: RUF012
    CONTEST_COMMAND = "/dino opposed"

    def is_value(self, option: str, text: str) -> bool:
        """`take roll` insists on the die."""
        return option == "take" and key(text) == "roll"

    def request(self, options: Mapping[str, str]) -> DinoRequest:
        """Return the request of `/dino check`."""
        return DinoRequest.typed(**options)
