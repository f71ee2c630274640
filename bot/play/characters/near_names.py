"""Names that are nearly those of someone at the table: `Rina` for Rina Vale, or `Rinna`."""

import re
import unicodedata
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from rules.text import key

SHORTEST_MISSPELLING = 4


def is_short_for(typed: str, name: str) -> bool:
    """Say whether `typed` is a name without its accents, or the first words of it."""
    typed_words = _words(typed)
    return bool(typed_words) and typed_words == _words(name)[: len(typed_words)]


def is_same(typed: str, name: str) -> bool:
    """Say whether `typed` is a whole name, but for its accents."""
    return _words(typed) == _words(name)


def is_among(typed: str, name: str) -> bool:
    """Say whether a first name is one of several words typed, as in `Rina/Bo` or `all but Rina`."""
    typed_words = _words(re.sub("[/+|]", " ", typed))
    return len(typed_words) > 1 and _words(name)[0] in typed_words


def resembles(typed: str, name: str) -> bool:
    """Say whether `typed` is a part of a name, or one typo from it or from a word of it."""
    wanted = "".join(_words(typed))
    words = _words(name)
    if is_short_for(typed, name):
        return True
    return any(_is_near(wanted, candidate) for candidate in ("".join(words), *words))


def _is_near(wanted: str, candidate: str) -> bool:
    if len(wanted) < SHORTEST_MISSPELLING:
        return False
    # Another first letter makes another name: Nina is not Rina.
    return wanted[0] == candidate[:1] and OSA.distance(wanted, candidate) <= 1


def _words(text: str) -> Sequence[str]:
    decomposed = unicodedata.normalize("NFKD", text)
    unaccented = re.sub("[\u0300-\u036f]", "", decomposed)
    return [key(word) for word in unaccented.split()]
