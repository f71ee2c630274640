"""Telling what a heading in a sheet file stands for."""

import re

from rules.games import IN_PYTHON
from rules.reading.sheet_values import RESERVED
from rules.reading.stat_blocks import after_trained_label
from rules.text import MAX_NAME, key

SAVED_ROLL = "saved roll:"
"""The prefix of a saved roll's heading, as in `saved roll: axe`."""

_WORD_FOR_VALUES = re.compile(
    r"(?<![a-z])(skills?|stats?|statblock|attributes?|abilit(y|ies)|saves|values|scores"
    r"|modifiers|mods|bonuses)(?![a-z])",
    re.IGNORECASE,
)
_WORD_FOR_AN_ASIDE = re.compile(
    r"(?<![a-z])(notes?|description|special|racial|feats?|features?|gear|equipment|items?"
    r"|inventory|speeds?|movement|pets?|mounts?|companions?|familiars?)(?![a-z])",
    re.IGNORECASE,
)


def heading_key(cell: str) -> str:
    """Return a cell's text as a `key` for comparing, or "" if it is too long to be a heading.

    Keys are slow to make and are cached, so a page of prose must not be given one.
    """
    if not cell or len(cell) > 2 * MAX_NAME:
        return ""
    return key(cell)


def saved_roll_in(heading: str) -> str | None:
    """Return the name in a heading such as `saved roll: axe`, or `None` for any other."""
    if heading.lower().startswith(SAVED_ROLL):
        return heading[len(SAVED_ROLL) :].strip()
    return None


def is_skill(cell: str) -> bool:
    """Say whether a cell names a skill or attribute, as `Climb (Str)` does.

    Only the three games that are written in Python count, and not those from files.
    """
    name = heading_key(cell.partition("(")[0])
    return any(game.skills.exactly(name) for game in IN_PYTHON)


def holds_values(heading: str) -> bool:
    """Tell whether a heading, such as `Skills` or `Ability scores`, stands over several values."""
    if is_aside(heading):
        return False
    return bool(heading_key(heading) and _WORD_FOR_VALUES.search(heading))


def holds_a_list(heading: str) -> bool:
    """Tell whether a heading stands over several values, or over the trained skills."""
    return holds_values(heading) or bool(
        heading_key(heading) and after_trained_label(heading) == ""
    )


def is_aside(heading: str) -> bool:
    """Tell whether the skills named under a heading, such as `Gear`, are not the character's."""
    return bool(heading_key(heading) and _WORD_FOR_AN_ASIDE.search(heading))


def is_heading(cell: str) -> bool:
    """Tell whether a cell is a heading that the bot knows, and so is not a character's name."""
    return heading_key(cell) in RESERVED or is_skill(cell) or holds_values(cell)
