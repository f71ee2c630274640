"""Names and other free text: tidying it, limiting it, and telling when two are the same."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from rules.errors import Refusal

MAX_NAME = 64
MAX_PURPOSE = 200
MAX_REVEAL = 1500

# Controls and half characters break databases; direction overrides garble the text after them.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff\u202a-\u202e\u2066-\u2069]"
)
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_IGNORED = str.maketrans("", "", "\u02bc\ufe0e\ufe0f")


def tidy(text: str) -> str:
    """One line of printable text, with accents composed."""
    return unicodedata.normalize("NFC", " ".join(_UNPRINTABLE.sub("", text).split()))


def plain(text: str) -> str:
    """Text ready for a parser: lower case, with ordinary digits, signs and spaces."""
    return unicodedata.normalize("NFKC", tidy(text)).translate(_DASHES).casefold().strip()


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """What is left of a name without case, spacing and punctuation."""
    folded = plain(text).translate(_IGNORED)
    kept = "".join(c for c in folded if unicodedata.category(c)[0] in "LNM")
    return kept or folded


def quoted(text: str) -> str:
    """What a user typed, short enough to repeat in a refusal."""
    text = tidy(text)
    return f"“{text[:MAX_NAME]}…”" if len(text) > MAX_NAME else f"“{text}”"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def within(text: str, limit: int, what: str) -> str:
    if len(text) > limit:
        raise Refusal(
            f"{what} can be at most {limit:,} characters long, and that has {len(text):,}. "
            "Shorten it and try again."
        )
    return text


def parse_name(text: str) -> str:
    if not (name := tidy(text)):
        raise Refusal("A name needs at least one visible character.", "Rina")
    return within(name, MAX_NAME, "A name")


def parse_reveal(text: str) -> str | None:
    """Like a purpose, but longer, and it keeps its line breaks."""
    lines = "\n".join(tidy(line) for line in text.splitlines()).strip()
    return within(lines, MAX_REVEAL, "A secret") or None


def _skill(text: str) -> str:
    return within(tidy(text), MAX_NAME, "A skill")


def _purpose(text: str | None) -> str | None:
    return within(tidy(text or ""), MAX_PURPOSE, "A purpose or reason") or None


Name = Annotated[str, AfterValidator(parse_name)]
SkillName = Annotated[str, AfterValidator(_skill)]
Purpose = Annotated[str | None, AfterValidator(_purpose)]
