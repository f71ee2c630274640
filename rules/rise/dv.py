"""Difficulty values, by number or by name."""

import re
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from rules.errors import Refusal
from rules.numbers import parse_difficulty
from rules.text import key, listed, plain, quoted


class NamedDV(NamedTuple):
    name: str
    value: int
    meaning: str

    @property
    def label(self) -> str:
        return f"{self.name} ({self.value}): {self.meaning}"


NAMED_DVS = (
    NamedDV("Easy", 0, "anyone unimpaired can, like walking over rubble"),
    NamedDV("Average", 5, "needs no training, like going up a ladder"),
    NamedDV("Hard", 10, "needs training or luck, like swimming rapids"),
    NamedDV("Very Hard", 15, "needs experience, like picking a good lock"),
    NamedDV("Almost Impossible", 20, "needs a master's lucky day, like climbing bare rock"),
    NamedDV("Impossible", 25, "is beyond real people, like climbing glass"),
)

_BY_KEY = {
    key(text): dv.value
    for dv in NAMED_DVS
    for text in (dv.name, dv.label, f"{dv.name} {dv.value}", f"DV {dv.name}")
}


def parse_dv(typed: str | int) -> int:
    if isinstance(typed, int):
        return parse_difficulty(typed, "DV")
    if key(typed) in _BY_KEY:
        return _BY_KEY[key(typed)]
    if re.search("[0-9]", plain(typed)):
        return parse_difficulty(typed, "DV")
    fits = [dv for dv in NAMED_DVS if key(dv.name).startswith(key(typed))]
    if len(fits) == 1:
        return fits[0].value
    names = listed((dv.name for dv in NAMED_DVS), "or")
    raise Refusal(f"{quoted(typed)} is not a DV. Give a whole number, or {names}.", "dv: Hard")


def dv_name(value: int) -> str:
    hardest = NAMED_DVS[-1]
    return next((dv.name for dv in NAMED_DVS if dv.value == min(value, hardest.value)), "")


DV = Annotated[int, BeforeValidator(parse_dv)]
