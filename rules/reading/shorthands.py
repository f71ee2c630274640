"""What a sheet's text gives, and a game's own ways of writing part of a sheet."""

import re
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from rules.errors import Refusal
from rules.reading.notes import Note
from rules.text import key, plain, quoted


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


def combined(parts: Iterable[Reading]) -> Reading:
    """Return all that some readings give. Refuse a name that two of them give differently."""
    whole = Reading({}, [])
    trained: list[str] = []
    rolls: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for part in parts:
        whole.notes.extend(part.notes)
        trained += part.trained
        for name, value in part.values.items():
            if whole.values.setdefault(spellings.setdefault(key(name), name), value) != value:
                raise Refusal(f"{name} is given twice. Keep one of them.")
        for name, line in part.saved_rolls.items():
            if rolls.setdefault(name, line) != line:
                both = f"{quoted(rolls[name])} and {quoted(line)}"
                raise Refusal(f"The saved roll {name} is given twice, as {both}. Keep one of them.")
    return whole._replace(trained=tuple(dict.fromkeys(trained)), saved_rolls=rolls)
