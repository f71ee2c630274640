"""The lines that Rise prints in a monster's block, and what each puts on a sheet."""

import re

from rules.base.damage import DAMAGE_SHORTHAND, PRINTED_DICE, notes_on_remark
from rules.reading.notes import Note
from rules.reading.shorthands import Reading, Shorthand

_NAME = r"(?!the )(?P<name>[a-z]+(?: [a-z]+){0,2}?)"
_ACCURACY = r"(?P<accuracy>[+-]\d{1,2})"
_ROLES = "brute|leader|mystic|skirmisher|sniper|warrior"


def _read_strike(match: re.Match[str]) -> Reading:
    """Save an attack whose printed accuracy is its whole modifier."""
    line = f"attack mod {match['accuracy']} damage {match['dice'].replace(' ', '')}"
    defence = match.groupdict().get("defence")
    if defence not in (None, "armor"):
        line += f" vs {defence}"
    return Reading({}, notes_on_remark(match), saved_rolls={match["name"]: line})


def _read_armor(match: re.Match[str]) -> Reading:
    return Reading({"Armor": int(match["armor"])}, [Note("Read {}.", "“AD” as Armor")])


def _read_level(match: re.Match[str]) -> Reading:
    return Reading({"Level": int(match["level"])}, [])


_OWN = tuple(
    Shorthand(re.compile(pattern), read)
    for pattern, read in (
        (
            rf"(?:strike )?{_NAME} {_ACCURACY} \({PRINTED_DICE}(?: (?P<remark>[a-z ]+))?\)",
            _read_strike,
        ),
        (
            rf"{_NAME}(?: (?:standard|elite|minor) action)?(?: the [a-z ]{{1,40}})? "
            rf"makes an? {_ACCURACY} (?:[a-z]+ )?(?:strike|attack) vs\.? "
            r"(?P<defence>armor|fortitude|reflex|mental)\.? (?:hit )?(?:the target )?"
            rf"takes {PRINTED_DICE}(?: (?P<remark>[a-z ]+))? damage",
            _read_strike,
        ),
        (r"ad (?P<armor>\d{1,3})", _read_armor),
        (rf"[^\d,]{{1,60}} level (?P<level>\d{{1,2}}) (?:{_ROLES})(?: -+ elite)?", _read_level),
    )
)


SHORTHANDS = (DAMAGE_SHORTHAND, *_OWN)
