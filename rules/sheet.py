"""A character's numbers, and reading them from what was typed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from rules.errors import Refusal
from rules.numbers import parse_number
from rules.skills import SkillList, base_skill
from rules.symbols import Symbol
from rules.text import key, quoted, tidy

MAX_VALUES = 100
MAX_START = 12
RESERVED = ("name", "game", "npc", "start", "counters")

_NUMBER = r"[+＋\-−–—－]? ?\d+"
_NAME_FIRST = re.compile(rf"(?P<name>.*?[^\d\s:=+＋\-−–—－]|.+?(?= ))[ :=]*(?P<value>{_NUMBER})")
_NUMBER_FIRST = re.compile(rf"(?P<value>{_NUMBER}) (?P<name>\D+)")
_LONGEST_ENTRY = 99


class Entry(NamedTuple):
    """One name on a sheet, and its number."""

    name: str
    value: int


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A character's skills and attributes, and the symbols that their perils start with."""

    values: dict[str, int] = field(default_factory=dict)
    start: tuple[Symbol, ...] = ()
    stats: dict[str, str] = field(default_factory=dict)
    """The attribute that the player has chosen for a skill whose own is not known."""

    def value_of(self, name: str) -> int | None:
        """Return the number under a name, however that is spelt."""
        if name in self.values:
            return self.values[name]
        wanted = key(name)
        for entry, value in self.values.items():
            if key(entry) == wanted:
                return value
        return None

    def attribute(self, skill: str, skills: SkillList) -> str | None:
        """Return the attribute that a skill uses for this character."""
        return skills.attribute(skill) or self.stats.get(skill)

    def number(self, skill: str, skills: SkillList) -> Entry | None:
        """Find the entry that a check of `skill` uses: the skill's own, else its attribute's."""
        for name in (skill, base_skill(skill), self.attribute(skill, skills)):
            if name is None:
                continue
            if name in self.values:
                return Entry(name, self.values[name])
            for entry, value in self.values.items():
                if skills.exactly(entry) == name:  # such as an older sheet's Fort, for Fortitude
                    return Entry(entry, value)
        return None

    def with_values(self, values: Mapping[str, int]) -> Self:
        """Return this sheet with these values added, in place of any of the same names."""
        replaced = {key(name) for name in values}
        merged = {name: value for name, value in self.values.items() if key(name) not in replaced}
        merged.update(values)
        if len(merged) > MAX_VALUES:
            raise Refusal(f"A sheet holds at most {MAX_VALUES} values. Unset some first.")
        return replace(self, values=merged)

    def with_start(self, start: tuple[Symbol, ...]) -> Self:
        """Return this sheet with other starting symbols."""
        if len(start) > MAX_START:
            raise Refusal(f"A sheet holds at most {MAX_START} starting symbols.")
        return replace(self, start=start)


def split_entries(typed: str) -> list[str]:
    """Split a list at its commas, except those inside a speciality's brackets."""
    entries = re.findall(r"(?:\([^()]{0,64}\)|[^,;，\n])+", typed)
    return [entry for entry in map(tidy, entries) if entry]


def parse_values(typed: str, skills: SkillList) -> tuple[dict[str, int], list[str]]:
    """Read `Climb +4, Awareness 2`. Return the values, and notes on any near misses."""
    return read_values(map(_name_and_number, split_entries(typed)), skills)


def _name_and_number(entry: str) -> tuple[str, str]:
    match = None
    if len(entry) <= _LONGEST_ENTRY:
        match = _NAME_FIRST.fullmatch(entry) or _NUMBER_FIRST.fullmatch(entry)
    if match is None or _holds_a_number(match["name"]):
        raise Refusal(
            f"I can't read {quoted(entry)}. Give each skill one whole number, "
            "with commas between skills.",
            "Climb +4, Awareness 2, Str 3",
        )
    return match["name"], match["value"]


def _holds_a_number(name: str) -> bool:
    """A number inside a name is a missing comma or a fraction, as in `Climb 4 Swim 2`."""
    outside_brackets = re.sub(r"\(.*\)", "", name)
    return bool(re.search(r"(?:^|[ +-])\d", outside_brackets))


def read_values(
    pairs: Iterable[tuple[str, str | int]], skills: SkillList
) -> tuple[dict[str, int], list[str]]:
    """Name each skill properly and parse its number. Return them, and notes on near misses."""
    values: dict[str, int] = {}
    notes = []
    for typed, value in pairs:
        name, note = skills.find(typed)
        if key(name) in RESERVED:
            raise Refusal(f"{quoted(name)} can't be a skill: sheet files use it as a heading.")
        if key(name) in map(key, values):
            raise Refusal(f"{name} is given twice. Keep one of them.")
        if len(values) == MAX_VALUES:
            raise Refusal(f"A sheet holds at most {MAX_VALUES} values.")
        values[name] = parse_number(value, f"value of {name}")
        if note:
            notes.append(note)
    return values, notes
