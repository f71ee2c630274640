"""Telling when a typed word may be a slip for a known one."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import OSA, LCSseq

from rules.text import key, numbers_in

SHORTEST_START = 3
SHORTEST_WITH_A_TYPO = 4


def near_names(typed: str, names: Iterable[str]) -> list[str]:
    """Return each name that is one typo from `typed`, starts with it, or is the start of it."""
    by_key = {key(name): name for name in names}
    return [name for other, name in by_key.items() if _are_near(key(typed), other)]


def _are_near(one: str, other: str) -> bool:
    if one == other or numbers_in(one) != numbers_in(other):
        return False
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) >= SHORTEST_START and longer.startswith(shorter):
        return True
    return len(longer) >= SHORTEST_WITH_A_TYPO and OSA.distance(one, other) <= 1


def may_stand_for(typed: str, word: str) -> bool:
    """Say whether `typed` may be a typo for `word`, or `word` with letters left out."""
    is_shortened = typed[0] == word[:1] and LCSseq.similarity(typed, word) == len(typed)
    is_a_typo = OSA.distance(typed, word) == 1 and (typed[0] == word[:1] or word in typed)
    return (is_shortened and len(typed) >= SHORTEST_START) or (
        is_a_typo and len(typed) >= SHORTEST_WITH_A_TYPO
    )


def stem_of(name: str) -> str | None:
    """Return `ninja` for `ninja 2`, and `None` for a name that ends in no number."""
    stem = re.sub(r" [0-9]+$", "", name)
    return stem if stem != name else None
