"""Counters: named numbers that belong to a character, such as Fatigue or Magic."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal

from rules.base.sheet import Sheet
from rules.base.unrolled import LARGE_AMOUNTS, unrolled_name
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.numbers import parse_number
from rules.text import key, parse_name, plain, quoted

MAX_COUNTERS = 30
NO_COUNTERS = "none"
"""What a file says to clear a character's counters. An empty cell leaves them alone."""

_ROLLED = re.compile(r"(?<= \(rolled )(-?[0-9]{1,4}(?:, ?-?[0-9]{1,4})*)\)$")

Rest = Literal["short", "long"]
Refill = Literal["short rest", "long rest", "never"]
RESTS_THAT_REFILL: dict[Refill, tuple[Rest, ...]] = {
    "short rest": ("short", "long"),
    "long rest": ("long",),
    "never": (),
}


@dataclass(frozen=True, kw_only=True)
class Counter:
    """A counter, and the most that it can hold."""

    name: str
    value: int
    most: int | None = None
    follows_sheet: bool = False
    """Whether its most is the sheet's number of the same name."""
    refill: Refill | None = None
    """The rest that fills it, in place of any that its game gives."""
    rolls: tuple[int, ...] = ()
    """What was rolled for each wound that it counts. When it goes down, the lowest are dropped."""

    def __str__(self) -> str:
        most = "" if self.most is None else f"/{self.most}"
        refill = f" (refill: {self.refill})" if self.refill else ""
        return f"{self.name} {self.value}{most}{refill}"

    @property
    def as_in_a_file(self) -> str:
        """All of it, as `parse_counters` reads it."""
        rolled = f" (rolled {', '.join(map(str, self.rolls))})" if self.rolls else ""
        return f"{self}{rolled}"

    def on_sheet(self, sheet: Sheet) -> "Counter":
        """Return it with the most that the sheet has now, if it follows the sheet."""
        most = sheet.value_of(self.name) if self.follows_sheet else None
        if most is None or most < 0:
            return self
        return replace(self, value=min(self.value, most), most=most)


@dataclass(frozen=True, kw_only=True)
class CounterChange:
    """A change to one counter that goes through no rule of fighting."""

    counter: str
    action: Literal["add", "set", "remove"] = "add"
    amount: int = 0
    most: int | None = None
    refill: Refill | None = None


def started_from(sheet: Sheet, name: str) -> Counter | None:
    """Return a full counter of the sheet's number of that name. Gold has no maximum, nor has 0."""
    number = sheet.value_of(name)
    if number is None:
        return None
    if number <= 0 or unrolled_name(name) in LARGE_AMOUNTS:
        return Counter(name=name, value=number)
    return Counter(name=name, value=number, most=number, follows_sheet=True)


class CounterRule(ABC):
    """A counter that a game has rules for."""

    NAME: str
    RESET_BY: ClassVar[tuple[Rest, ...]] = ()
    """The rests that put it back to its start."""
    LEAST: ClassVar[int] = 0

    @abstractmethod
    def start(self, sheet: Sheet) -> Counter | None:
        """Return it as a character first has it, or `None` if their sheet gives them none."""

    def is_held_unasked(self, house_rules: Mapping[str, bool]) -> bool:
        """Say whether a character has it before anything has changed it."""
        return True

    def change_in_rest(self) -> int | None:
        """Return what a rest adds, if it does not put it all the way back."""
        return None

    def limited(self, counter: Counter, others: Mapping[str, Counter]) -> Counter:
        """Return it within any limit that the character's other counters, by name, put on it."""
        return counter

    def remark(self, counters: Mapping[str, Counter], sheet: Sheet) -> str:
        """Say what its value means for a character with these counters, if that needs saying."""
        return ""


class Pool(CounterRule):
    """A counter that starts full, at the sheet's number of the same name."""

    def start(self, sheet: Sheet) -> Counter | None:
        """Take the sheet's number."""
        return started_from(sheet, self.NAME)


class Tally(CounterRule):
    """A count of wounds of one kind, which nobody is shown until they have one."""

    def __init__(self, name: str, meaning: str = "") -> None:
        self.NAME = name
        self._meaning = meaning

    def remark(self, counters: Mapping[str, Counter], sheet: Sheet) -> str:
        """Explain a name that is not the game's own."""
        return self._meaning

    def start(self, sheet: Sheet) -> Counter:
        """Start at 0."""
        return Counter(name=self.NAME, value=0)

    def is_held_unasked(self, house_rules: Mapping[str, bool]) -> bool:
        """Nobody has it until then."""
        return False


def parse_counter_name(typed: str) -> str:
    """Tidy a counter's name. A file puts semicolons between counters, so a name has none."""
    if ";" in typed:
        raise Refusal("A counter's name can't have a semicolon in it.", "name: Magic")
    return parse_name(typed)


def parse_counters(typed: str) -> tuple[Counter, ...]:
    """Read `Magic 3/5 (refill: long rest); Fatigue 2`, as a sheet file has it."""
    if key(typed) == NO_COUNTERS:
        return ()
    counters = {}
    for entry in filter(None, map(str.strip, typed.split(";"))):
        rolled = _ROLLED.search(plain(entry))
        rolls = tuple(map(int, rolled[1].split(","))) if rolled else ()
        counted, refill = _without_refill(entry.rpartition("(")[0].strip() if rolled else entry)
        name, _, numbers = counted.rpartition(" ")
        match = re.fullmatch(r"(-?\d+)(?:/(\d+))?", plain(numbers))
        if not (name and match):
            raise Refusal(f"I can't read {quoted(entry)} as a counter.", "Magic 3/5; Fatigue 2")
        most = parse_number(match[2], "maximum") if match[2] else None
        value = parse_number(match[1], f"value of {name}")
        counters[key(name)] = Counter(
            name=parse_name(name), value=value, most=most, refill=refill, rolls=rolls
        )
    if len(counters) > MAX_COUNTERS:
        raise Refusal(f"A character has at most {MAX_COUNTERS} counters.")
    return tuple(counters.values())


def _without_refill(entry: str) -> tuple[str, Refill | None]:
    for refill in RESTS_THAT_REFILL:
        ending = f" (refill: {refill})"
        if entry.lower().endswith(ending):
            return entry[: -len(ending)], refill
    return entry, None
