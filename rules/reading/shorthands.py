"""What a sheet's text gives, and a game's own ways of writing part of a sheet."""

import re
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from rules.errors import Refusal
from rules.reading.notes import Note
from rules.text import plain, quoted


class Reading(NamedTuple):
    """What some text puts on a sheet, and what the user should know of how it was read."""

    values: dict[str, int]
    notes: list[Note]
    trained: tuple[str, ...] = ()
    saved_rolls: Mapping[str, str] = MappingProxyType({})

    @property
    def is_empty(self) -> bool:
        """Whether it puts nothing on a sheet."""
        return not (self.values or self.trained or self.saved_rolls)


class Shorthand(NamedTuple):
    """Something among a sheet's values that is not one name with one whole number."""

    pattern: re.Pattern[str]
    """The pattern for a whole printed line, or for a name followed by its value.

    The text is first put in lower case, with spaces in place of colons and equals signs.
    """
    read: Callable[[re.Match[str]], Reading]


def read_shorthand(name: str, value: str, shorthands: Iterable[Shorthand]) -> Reading | None:
    """Return what a name and its value stand for, if they are one of these shorthands."""
    text = plain(re.sub("[:=]", " ", f"{name} {value}")).removesuffix(".")
    for shorthand in shorthands:
        if match := shorthand.pattern.fullmatch(text):
            return shorthand.read(match)
    return None


def gathered(values: dict[str, int], notes: list[Note], parts: Iterable[Reading]) -> Reading:
    """Return these values and notes, with the trained skills and saved rolls of all the parts."""
    trained: list[str] = []
    rolls: dict[str, str] = {}
    for part in parts:
        trained += part.trained
        for name, line in part.saved_rolls.items():
            if rolls.setdefault(name, line) != line:
                both = f"{quoted(rolls[name])} and {quoted(line)}"
                raise Refusal(f"The saved roll {name} is given twice, as {both}. Keep one of them.")
    return Reading(values, notes, tuple(dict.fromkeys(trained)), rolls)
