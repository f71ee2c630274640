"""Finding the names that a new name may be a slip for."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import OSA

from rules.text import key

SHORTEST_START = 3
SHORTEST_WITH_A_TYPO = 4


def near_names(typed: str, names: Iterable[str]) -> list[str]:
    """Return each name that is one typo from `typed`, starts with it, or is the start of it."""
    by_key = {key(name): name for name in names}
    return [name for other, name in by_key.items() if _are_near(key(typed), other)]


def _are_near(one: str, other: str) -> bool:
    # Slots 1 and Slots 2 are told apart on purpose.
    if one == other or re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) >= SHORTEST_START and longer.startswith(shorter):
        return True
    return len(longer) >= SHORTEST_WITH_A_TYPO and OSA.distance(one, other) <= 1


def is_a_typo_of(typed: str, name: str) -> bool:
    """Say whether one slip, after the first letter and in no number, makes `typed` of a name."""
    one, other = key(typed), key(name)
    is_close = len(one) >= SHORTEST_WITH_A_TYPO and OSA.distance(one, other) == 1
    return is_close and one[0] == other[0] and _are_near(one, other)
