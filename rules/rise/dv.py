"""Difficulty values, by number or by name."""

import re
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from rules.errors import Refusal
from rules.reading.numbers import parse_difficulty
from rules.reading.sums import Sum, parse_sum
from rules.text import key, listed, plain, quoted


class NamedDV(NamedTuple):
    """A difficulty value that the rules give a name to."""

    name: str
    value: int
    meaning: str

    @property
    def label(self) -> str:
        """The name, number and meaning on one line, as a suggestion shows them."""
        return f"{self.name} ({self.value}): {self.meaning}"


NAMED_DVS = (
    NamedDV("Easy", 0, "anyone unimpaired can, like walking over rubble"),
    NamedDV("Average", 5, "needs no training, like going up a ladder"),
    NamedDV("Hard", 10, "needs training or luck, like swimming rapids"),
    NamedDV("Very Hard", 15, "needs experience, like picking a good lock"),
    NamedDV("Almost Impossible", 20, "needs a master's lucky day, like climbing bare rock"),
    NamedDV("Impossible", 25, "is beyond real people, like climbing glass"),
)


def _index_named_dvs() -> dict[str, int]:
    """Map the key of each way to write a named DV to its value."""
    value_by_key = {}
    for dv in NAMED_DVS:
        for spelling in (dv.name, dv.label, f"{dv.name} {dv.value}", f"DV {dv.name}"):
            value_by_key[key(spelling)] = dv.value
    return value_by_key


_VALUE_BY_KEY = _index_named_dvs()


def parse_dv(typed: str | int) -> int:
    """Read a DV given as a number, as a name, or as the start of just one name."""
    if isinstance(typed, int):
        return parse_difficulty(typed, "DV")
    wanted = key(typed)
    if wanted in _VALUE_BY_KEY:
        return _VALUE_BY_KEY[wanted]
    if re.search("[0-9]", plain(typed)):
        return parse_difficulty(typed, "DV")
    candidates = [dv for dv in NAMED_DVS if key(dv.name).startswith(wanted)]
    if len(candidates) == 1:
        return candidates[0].value
    names = listed((dv.name for dv in NAMED_DVS), "or")
    raise Refusal(f"{quoted(typed)} is not a DV. Give a whole number, or {names}.", "dv: Hard")


def dv_name(value: int) -> str:
    """Return a DV's name, or "" if it has none. Any DV past the hardest shares its name."""
    hardest = NAMED_DVS[-1]
    if value > hardest.value:
        return hardest.name
    for dv in NAMED_DVS:
        if dv.value == value:
            return dv.name
    return ""


DV = Annotated[Sum, PlainValidator(lambda typed: parse_sum(typed, "DV", parse_dv))]
