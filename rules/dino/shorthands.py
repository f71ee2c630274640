"""Dino-Pirates' own ways of writing part of a sheet: `minion` and `Defense 16/17`."""

import re

from rules.reading.notes import Note
from rules.reading.shorthands import Reading, Shorthand

_MINION = re.compile(r"minion(?: (?:yes|y|true|x|(?P<denied>no|n|false)))?")
_DEFENSE = re.compile(r"(?:defen[sc]e|dodge ?/ ?parry) (?P<dodge>\d{1,3}) ?/ ?(?P<parry>\d{1,3})")


def _read_minion(match: re.Match[str]) -> Reading:
    return Reading({"Minion": 0 if match["denied"] else 1}, [])


def _read_defense(match: re.Match[str]) -> Reading:
    dodge = int(match["dodge"])
    parry = int(match["parry"])
    note = Note("Kept {}.", f"Defense {dodge}/{parry} as Dodge {dodge} and Parry {parry}")
    return Reading({"Dodge": dodge, "Parry": parry}, [note])


SHORTHANDS = (Shorthand(_MINION, _read_minion), Shorthand(_DEFENSE, _read_defense))
