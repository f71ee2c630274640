"""The lines that Rise prints in a monster's block, and what each puts on a sheet."""

import re

from rules.reading.notes import Note
from rules.reading.shorthands import Reading, Shorthand
from rules.text import quoted

WEAPON = "weapon"

_DICE = r"(?P<dice>(?:[1-9]\d?)?d[1-9]\d{0,2}(?: ?[+-] ?\d{1,3})?)"
_NAME = r"(?!the )(?P<name>[a-z]+(?: [a-z]+){0,2}?)"
_ACCURACY = r"(?P<accuracy>[+-]\d{1,2})"
_ROLES = "brute|leader|mystic|skirmisher|sniper|warrior"


def _read_damage(match: re.Match[str]) -> Reading:
    """Make a saved attack of the dice, since a sheet's values are whole numbers."""
    dice = match["dice"].replace(" ", "")
    return Reading({}, _notes_on_remark(match), saved_rolls={WEAPON: f"attack damage {dice}"})


def _read_strike(match: re.Match[str]) -> Reading:
    """Save an attack whose printed accuracy is its whole modifier."""
    line = f"attack mod {match['accuracy']} damage {match['dice'].replace(' ', '')}"
    defence = match.groupdict().get("defence")
    if defence not in (None, "armor"):
        line += f" vs {defence}"
    return Reading({}, _notes_on_remark(match), saved_rolls={match["name"]: line})


def _notes_on_remark(match: re.Match[str]) -> list[Note]:
    if not match["remark"]:
        return []
    return [Note("Left out {}, after the dice of the damage.", quoted(match["remark"]))]


def _read_armor(match: re.Match[str]) -> Reading:
    return Reading({"Armor": int(match["armor"])}, [Note("Read {}.", "“AD” as Armor")])


def _read_level(match: re.Match[str]) -> Reading:
    return Reading({"Level": int(match["level"])}, [])


SHORTHANDS = tuple(
    Shorthand(re.compile(pattern), read)
    for pattern, read in (
        (rf"(?:damage|dmg) {_DICE}(?: (?P<remark>\([^()]*\)|[a-z][a-z ]*))?", _read_damage),
        (rf"(?:strike )?{_NAME} {_ACCURACY} \({_DICE}(?: (?P<remark>[a-z ]+))?\)", _read_strike),
        (
            rf"{_NAME}(?: (?:standard|elite|minor) action)?(?: the [a-z ]{{1,40}})? "
            rf"makes an? {_ACCURACY} (?:[a-z]+ )?(?:strike|attack) vs\.? "
            r"(?P<defence>armor|fortitude|reflex|mental)\.? (?:hit )?(?:the target )?"
            rf"takes {_DICE}(?: (?P<remark>[a-z ]+))? damage",
            _read_strike,
        ),
        (r"ad (?P<armor>\d{1,3})", _read_armor),
        (rf"[^\d,]{{1,60}} level (?P<level>\d{{1,2}}) (?:{_ROLES})(?: -+ elite)?", _read_level),
    )
)
