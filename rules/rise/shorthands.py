"""Rise's own way of writing part of a sheet: `Damage 1d6+2`."""

import re

from rules.reading.notes import Note
from rules.reading.shorthands import Reading, Shorthand
from rules.text import quoted

WEAPON = "weapon"

_DICE = r"(?:[1-9]\d?)?d[1-9]\d{0,2}"
_DAMAGE = re.compile(
    rf"(?:damage|dmg) (?P<dice>{_DICE}(?: ?[+-] ?\d{{1,3}})?)(?: (?P<remark>[(a-z].*))?"
)


def _read_damage(match: re.Match[str]) -> Reading:
    """Make a saved attack of the dice, since a sheet's values are whole numbers."""
    dice = match["dice"].replace(" ", "")
    notes = []
    if match["remark"]:
        notes.append(Note("Left out {}, after the dice of the damage.", quoted(match["remark"])))
    return Reading({}, notes, saved_rolls={WEAPON: f"attack damage {dice}"})


SHORTHANDS = (Shorthand(_DAMAGE, _read_damage),)
