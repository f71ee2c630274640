"""Counters: named numbers that belong to a character, such as Fatigue or Magic."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal

from rules.base.sheet import Sheet
from rules.errors import Refusal
from rules.reading.numbers import parse_number
from rules.text import key, parse_name, plain, quoted

MAX_COUNTERS = 30
NO_COUNTERS = "none"
"""What a file says to clear a character's counters. An empty cell leaves them alone."""

Rest = Literal["short", "long"]


@dataclass(frozen=True, kw_only=True)
class Counter:
    """A counter, and the most that it can hold."""

    name: str
    value: int
    most: int | None = None

    def __str__(self) -> str:
        if self.most is None:
            return f"{self.name} {self.value}"
        return f"{self.name} {self.value}/{self.most}"


class CounterRule(ABC):
    """A counter that a game has rules for. Such a counter never goes below 0."""

    NAME: ClassVar[str]
    RESET_BY: ClassVar[tuple[Rest, ...]] = ()
    """The rests that put it back to its start."""
    NEEDS_SWITCH: ClassVar[str | None] = None
    """The house rule without which nobody has it unasked."""

    @abstractmethod
    def start(self, sheet: Sheet) -> Counter | None:
        """Return it as a character first has it, or `None` if their sheet gives them none."""

    def remark(self, value: int, sheet: Sheet) -> str:
        """Say what this value means for the character, if that needs saying."""
        return ""


def parse_counter_name(typed: str) -> str:
    """Tidy a counter's name. A file puts semicolons between counters, so a name has none."""
    if ";" in typed:
        raise Refusal("A counter's name can't have a semicolon in it.", "name: Magic")
    return parse_name(typed)


def parse_counters(typed: str) -> tuple[Counter, ...]:
    """Read `Magic 3/5; Fatigue 2`, as a sheet file has it."""
    if key(typed) == NO_COUNTERS:
        return ()
    counters = {}
    for entry in filter(None, map(str.strip, typed.split(";"))):
        name, _, numbers = entry.rpartition(" ")
        match = re.fullmatch(r"(-?\d+)(?:/(\d+))?", plain(numbers))
        if not (name and match):
            raise Refusal(f"I can't read {quoted(entry)} as a counter.", "Magic 3/5; Fatigue 2")
        most = parse_number(match[2], "maximum") if match[2] else None
        value = parse_number(match[1], f"value of {name}")
        counters[key(name)] = Counter(name=parse_name(name), value=value, most=most)
    if len(counters) > MAX_COUNTERS:
        raise Refusal(f"A character has at most {MAX_COUNTERS} counters.")
    return tuple(counters.values())
