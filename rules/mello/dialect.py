"""RPGmello's words in a line: symbols, and the cards to burn."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rules.errors import Refusal
from rules.lines.dialect import Dialect
from rules.mello.request import MelloRequest, PerilRequest
from rules.request import CheckRequest
from rules.symbols import Symbol, parse_symbols


class MelloDialect(Dialect):
    """Reads `stealth 9 burn 1` as a skill check, and `wits moon moon burn moon` as a peril."""

    EXAMPLE = "wits moon moon sword dice 4"
    KEYWORDS = {  # noqa: RUF012
        "burn": "burn",
        "start": "start",
        "explode": "explode",
        "dice": "modifier",
    }
    STAKES_OPTION = "symbols"
    STAKES_WORDS = tuple(Symbol)

    def names_stakes(self, text: str) -> bool:
        """Know symbols, however they are written."""
        try:
            return bool(parse_symbols(text))
        except Refusal:
            return False

    def is_value(self, option: str, text: str) -> bool:
        """Cards and starting symbols are written as a peril's symbols are."""
        return option in ("burn", "start") and self.names_stakes(text)

    def answers(self, options: Mapping[str, str]) -> list[CheckRequest[Any]]:
        """With no target or symbols, `wits` may answer a call for a check or for a peril."""
        if "symbols" in options or "difficulty" in options:
            return []
        requests: list[CheckRequest[Any]] = []
        with suppress(Refusal):
            requests.append(self.request(options))
        with suppress(Refusal):
            requests.append(PerilRequest.typed(**options))
        return requests

    def request(self, options: Mapping[str, str]) -> MelloRequest | PerilRequest:
        """Return the request of `/mello peril` if there are symbols, or else of `/mello check`."""
        if "symbols" in options and "difficulty" in options:
            raise Refusal("Give a target for a skill check, or symbols for a peril, but not both.")
        if "symbols" in options:
            return PerilRequest.typed(**options)
        for option in ("start", "explode"):
            if option in options:
                raise Refusal(f"Only a peril takes “{option}”: give symbols.", f"/r {self.EXAMPLE}")
        if self.names_stakes(options.get("burn", "")):
            raise Refusal(
                "Only a peril burns symbols: give the symbols to match first. "
                "On a skill check, say how many cards you burn.",
                "/r wits moon moon sword burn moon",
            )
        return MelloRequest.typed(**options)
