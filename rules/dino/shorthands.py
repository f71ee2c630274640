"""The lines that Dino-Pirates prints in a creature's block, and what each puts on a sheet."""

import re

from rules.reading.notes import Note
from rules.reading.shorthands import Reading, Shorthand
from rules.text import quoted

BASE_DEFENSE = 10
"""A defence that is printed with a sign lacks it."""

_FIGURE = r"[+-]?\d{1,3}"
_BRACKETS = r"\([^()]*+\)"
# What follows a first figure: its breakdown, with or without brackets, and other attacks' figures.
_MORE = rf"(?:{_BRACKETS}|(?:[+-]\d{{1,3}}|or)(?: [a-z]++)*+)"
_ANOTHER_SKILL = r"(?<=\)), [+-]\d+ [a-z]"  # as in `(claws), +6 Stealth`
_AND_MORE = rf"(?: {_MORE}(?:(?!{_ANOTHER_SKILL}),? {_MORE})*+)"
_DAMAGE_THEN_NAME = re.compile(
    r"(?P<damage>[+-]\d+) \((?!base\))(?P<names>[a-z][a-z -]*)(?P<rider>,[^()]*)?\)"
)
_ALTERNATIVE_IN_BRACKETS = re.compile(r"or \((?P<damage>[+-]\d+) (?P<names>[a-z ]+)\)")


def _read_heading(_match: re.Match[str]) -> Reading:
    return Reading({}, [])


def _read_minion(match: re.Match[str]) -> Reading:
    return Reading({"Minion": 0 if match["denied"] else 1}, [])


def _read_level(match: re.Match[str]) -> Reading:
    return Reading({"Level": int(match["level"])}, [])


def _read_defense(match: re.Match[str]) -> Reading:
    """Read one figure as Defense, and two as Dodge and Parry. A dash says that it has no Parry."""
    printed = match["figures"].replace(" ", "")
    names = ("Dodge", "Parry") if "/" in printed else ("Defense",)
    values = {}
    notes = []
    for name, figure in zip(names, printed.split("/"), strict=True):
        if figure.strip("-"):
            values[name] = int(figure) + (BASE_DEFENSE if figure[0] in "+-" else 0)
    kept_as = " and ".join(f"{name} {value}" for name, value in values.items())
    if re.search(r"[+-]\d", printed):
        sentence = f"Your Defense was written as a bonus, so I added {BASE_DEFENSE} and saved {{}}."
        notes.append(Note(sentence, f"{printed} as {kept_as}"))
    elif "/" in printed:
        notes.append(Note("Kept {}.", f"Defense {printed} as {kept_as}"))
    return Reading(values, notes)


def _read_attack(match: re.Match[str]) -> Reading:
    bonus = int(match["bonus"])
    note = Note("Took {}.", f"{bonus:+} for Attack from {quoted(match['printed'])}")
    return Reading({"Attack": bonus}, [note])


def _read_damage(match: re.Match[str]) -> Reading:
    """Take the first figure as Damage, and save an attack for each figure that has a name."""
    attacks: dict[str, str] = {}
    notes = []
    for pattern in (_DAMAGE_THEN_NAME, _ALTERNATIVE_IN_BRACKETS):
        for found in pattern.finditer(match[0]):
            for name in found["names"].split(" or "):
                attacks.setdefault(name, f"attack damage {found['damage']}")
            if rider := found.groupdict().get("rider"):
                notes.append(
                    Note(
                        "I don't apply {} automatically; the GM will need to handle it.",
                        quoted(rider.strip(", ")),
                    )
                )
    damage = int(match["damage"])
    notes.append(Note("Took {}.", f"{damage:+} for Damage from {quoted(match['printed'])}"))
    return Reading({"Damage": damage}, notes, saved_rolls=attacks)


SHORTHANDS = tuple(
    Shorthand(re.compile(pattern), read)
    for pattern, read in (
        (r"combat|skills none", _read_heading),
        (r"minion(?: (?:yes|y|true|x|(?P<denied>no|n|false)))?", _read_minion),
        (r"type (?P<level>\d{1,2})(?:st|nd|rd|th)?[ -]level [a-z ()]+", _read_level),
        (
            r"(?:defen[sc]e(?: dodge ?/ ?parry)?|dodge ?/ ?parry) "
            rf"(?P<figures>{_FIGURE} ?/ ?(?:{_FIGURE}|-+)|\+\d{{1,3}}|(?<=parry )\d{{1,3}})"
            rf"(?: {_BRACKETS})?",
            _read_defense,
        ),
        (rf"attack(?: bonus)? (?P<printed>(?P<bonus>{_FIGURE}){_AND_MORE})", _read_attack),
        (rf"damage (?P<printed>(?P<damage>{_FIGURE}){_AND_MORE})", _read_damage),
    )
)
