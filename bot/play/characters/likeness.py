"""Comparing a typed name with the name of a character or player at the table."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

from rules.reading.near_names import near_names, stem_of
from rules.text import key

PLURAL_ENDINGS = {"s": [""], "es": [""], "ies": ["y"], "ves": ["f", "fe"], "men": ["man"]}
"""Each ending of a plural, with the endings that its singular may have."""


class Likeness(IntEnum):
    """How a typed name is like a known one. The lower, the more alike."""

    EXACT = 0
    """The two names differ at most in case, spacing, punctuation and accents."""
    FIRST_NAME = 1
    PLURAL = 2
    NEAR = 3
    """The typed name may be a slip for the known one, which is offered but never assumed."""
    AMONG = 4
    """The known name is one of several words typed, as in `Rina/Bo` or `all but Rina`."""
    UNKNOWN = 5


@lru_cache(maxsize=4096)
def likeness(typed: str, name: str) -> Likeness:
    """Say how closely a typed name matches someone's name: exactly, as a plural, and so on."""
    typed_words, words = _words(typed), _words(name)
    wanted, whole = "".join(typed_words), "".join(words)
    if not (wanted and whole):
        return Likeness.UNKNOWN
    if wanted == whole:
        return Likeness.EXACT
    if typed_words == words[: len(typed_words)]:
        return Likeness.NEAR if words[len(typed_words)].isdecimal() else Likeness.FIRST_NAME
    if whole in singulars(wanted):
        return Likeness.PLURAL
    stem, known_stem = stem_of(typed), stem_of(name)
    if stem and known_stem:
        is_near = typed_words[-1] == words[-1] and likeness(stem, known_stem) < Likeness.UNKNOWN
    else:
        # Another first letter makes another name: Nina is not Rina.
        alike = [one for one in (whole, *words) if one[0] == wanted[0]]
        is_near = wanted in alike or bool(near_names(wanted, alike))
    if is_near:
        return Likeness.NEAR
    is_among = len(typed_words) > 1 and words[0] in typed_words and not (stem and known_stem)
    return Likeness.AMONG if is_among else Likeness.UNKNOWN


def singulars(plural: str) -> list[str]:
    """Return each word that this one could be the plural of."""
    return [
        plural.removesuffix(ending) + singular_ending
        for ending, singular_endings in PLURAL_ENDINGS.items()
        if plural.endswith(ending) and plural != ending
        for singular_ending in singular_endings
    ]


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    """Return the key of each word of a name, without its accents."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return tuple(filter(None, map(key, re.split(r"[\s/+|]+", unaccented))))
