"""The words that one game adds to a line."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from rules.base.request import CheckRequest


class Dialect(ABC):
    """A game's own words in a line. Options are named as the fields of its requests are."""

    EXAMPLE: ClassVar[str]
    """A line that the game reads."""
    KEYWORDS: ClassVar[Mapping[str, str]] = {}
    """For each word that a value follows, as in `take 10`, the option that it sets."""
    STAKES_OPTION: ClassVar[str] = "difficulty"
    """The option that `names_stakes` finds."""
    STAKES_WORDS: ClassVar[tuple[str, ...]] = ()
    """The words in which it is written, so that a slip in one is not taken for a purpose."""
    CONTEST_COMMAND: ClassVar[str | None] = None
    """The command that rolls against someone, which a line can't."""

    def names_stakes(self, text: str) -> bool:
        """Say whether text gives the stakes in the game's own words, as `hard` does."""
        return False

    def is_value(self, option: str, text: str) -> bool:
        """Say whether text that is no number is a value for a keyword's option."""
        return False

    def answers(self, options: Mapping[str, str]) -> list[CheckRequest[Any]]:
        """Return each request that these options could be in a call, the likeliest first.

        Only a game with several kinds of check needs it, where the stakes tell them apart.
        """
        return []

    @abstractmethod
    def request(self, options: Mapping[str, str]) -> CheckRequest[Any]:
        """Return the request that the game's full command would make of these options."""
