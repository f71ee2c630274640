"""A character's numbers."""

import re
from collections.abc import Iterable
from typing import Self

from pydantic import Field, model_validator

from rules.errors import Refusal
from rules.model import Model
from rules.numbers import parse_number
from rules.skills import SkillList, base_skill
from rules.symbols import Symbols
from rules.text import key, quoted, tidy

MAX_VALUES = 100
MAX_START = 12
RESERVED = ("name", "game", "npc", "start")

_NUMBER = r"[+＋\-−–—－]? ?\d+"
_NAME_FIRST = re.compile(rf"(?P<name>.*?[^\d\s:=+＋\-−–—－]|.+?(?= ))[ :=]*(?P<value>{_NUMBER})")
_NUMBER_FIRST = re.compile(rf"(?P<value>{_NUMBER}) (?P<name>\D+)")
_EXAMPLE = "Climb +4, Awareness 2, Str 3"


class Sheet(Model):
    values: dict[str, int] = Field(default_factory=dict)
    start: Symbols = ()

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if len(self.values) > MAX_VALUES:
            raise Refusal(f"A sheet holds at most {MAX_VALUES} values. Unset some first.")
        if len(self.start) > MAX_START:
            raise Refusal(f"A sheet holds at most {MAX_START} starting symbols.")
        return self

    def number(self, skill: str, skills: SkillList) -> tuple[str, int] | None:
        """The entry that a check of `skill` uses: the skill's own, else its attribute's."""
        for name in (skill, base_skill(skill), skills.attribute(skill)):
            if name is not None and name in self.values:
                return name, self.values[name]
        return None

    def with_values(self, values: dict[str, int]) -> Self:
        replaced = {key(name) for name in values}
        kept = {name: value for name, value in self.values.items() if key(name) not in replaced}
        return self.retyped(values=kept | values)


def split_entries(typed: str) -> list[str]:
    """Split a list at its commas, except those inside a speciality's brackets."""
    entries = re.findall(r"(?:\([^()]{0,64}\)|[^,;，\n])+", typed)
    return [entry for entry in map(tidy, entries) if entry]


def parse_values(typed: str, skills: SkillList) -> tuple[dict[str, int], list[str]]:
    """Read `Climb +4, Awareness 2`. Returns the values, and notes on any near misses."""
    pairs = []
    for entry in split_entries(typed):
        match = len(entry) < 100 and (
            _NAME_FIRST.fullmatch(entry) or _NUMBER_FIRST.fullmatch(entry)
        )
        # A number inside the name is a missing comma or a fraction, as in `Climb 4 Swim 2`.
        if not match or re.search(r"(?:^|[ +-])\d", re.sub(r"\(.*\)", "", match["name"])):
            raise Refusal(
                f"I can't read {quoted(entry)}. Give each skill one whole number, "
                "with commas between skills.",
                _EXAMPLE,
            )
        pairs.append((match["name"], match["value"]))
    return read_values(pairs, skills)


def read_values(
    pairs: Iterable[tuple[str, str | int]], skills: SkillList
) -> tuple[dict[str, int], list[str]]:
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
