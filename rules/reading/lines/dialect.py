"""The words that one game adds to a line."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from rules.base.request import CheckRequest


class Phrase(NamedTuple):
    """A way to set an option in the game's own words, such as `done with style`."""

    pattern: str
    """It must match whole words, folded and joined by spaces."""
    option: str
    value: str = "true"
    """It is used unless the pattern has a group that matched."""
    is_a_likely_label: bool = False
    """After a bare bonus, it may be meant as that bonus's label."""


class Dialect(ABC):
    """A game's own words in a line.

    Each field of its requests can be written as `name: value` without being listed here, and the
    colon may be left out. Options are named as those fields are.
    """

    EXAMPLE: ClassVar[str]
    """A line that the game reads."""
    PHRASES: ClassVar[tuple[Phrase, ...]] = ()
    OTHER_NAMES: ClassVar[Mapping[str, str]] = {}
    """More words that a value follows, each with the option whose values it takes."""
    SKILL_OPTIONS: ClassVar[tuple[str, ...]] = ()
    """The options whose value is a skill."""
    WORDS: ClassVar[Mapping[str, str]] = {}
    """Each word of its rules that is never passed over as a purpose, and how it is written."""
    STAKES_OPTION: ClassVar[str] = "difficulty"
    """The option that `names_stakes` finds."""
    STAKES_WORDS: ClassVar[tuple[str, ...]] = ()
    """The words in which it is written, so that a slip in one is asked about."""
    OPPOSED_BY: ClassVar[Mapping[str, str] | None] = None
    """The usual skill to set against each of some skills, or `None` if the game has no contests."""

    def names_stakes(self, text: str) -> bool:
        """Say whether text gives the stakes in the game's own words, as `hard` does."""
        return False

    def may_be_a_purpose(self, stakes: str, skill: str | None) -> bool:
        """Say whether words that name stakes are as likely to be ordinary ones, after a skill."""
        return False

    def answers(self, options: Mapping[str, str]) -> list[CheckRequest[Any]]:
        """Return each request that these options could be in an open roll, the likeliest first.

        Only a game with several kinds of check needs it, where the stakes tell them apart.
        """
        return []

    @abstractmethod
    def request(self, options: Mapping[str, str]) -> CheckRequest[Any]:
        """Return the request that the game's full command would make of these options."""
