"""Names and other free text: tidying it, limiting it, and telling when two are the same."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Annotated, TypeVar

from pydantic import AfterValidator

from rules.errors import Refusal

T = TypeVar("T")

MAX_NAME = 64
MAX_PURPOSE = 200
MAX_REVEAL = 1500
STROKE = "\u0336"
"""The combining character that strikes out the character before it."""

# Controls and half characters break databases; direction overrides garble the text after them.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff\u202a-\u202e\u2066-\u2069]"
)
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_IGNORED = str.maketrans("", "", "\u02bc\ufe0e\ufe0f")


def tidy(text: str) -> str:
    """Return the text as one printable line, with its accents composed."""
    printable = _UNPRINTABLE.sub("", text)
    one_line = " ".join(printable.split())
    return unicodedata.normalize("NFC", one_line)


def plain(text: str) -> str:
    """Return the text ready for a parser: lower case, with ordinary digits, signs and spaces."""
    ordinary = unicodedata.normalize("NFKC", tidy(text))
    return ordinary.translate(_DASHES).casefold().strip()


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """Return a name without its case, spacing and punctuation, so that two can be compared.

    A name with no letters or digits, such as an emoji, keeps its symbols.
    Keys are stored, so how they are made must never change.
    """
    folded = plain(text).translate(_IGNORED)
    kept = "".join(filter(_is_letter_number_or_mark, folded))
    return kept or folded


def exact_key(text: str) -> tuple[str, ...]:
    """Return a name's `key` and then each number in it, so that Room 1.1 is not Room 11."""
    return key(text), *numbers_in(plain(text))


def numbers_in(text: str) -> list[str]:
    """Return each run of digits in a text. Names that differ in these are never the same name."""
    return re.findall(r"\d+", text)


def digest(*parts: object) -> str:
    """Return the same id whenever the parts are the same, short enough for a button."""
    return blake2b("\0".join(map(str, parts)).encode(), digest_size=10).hexdigest()


def _is_letter_number_or_mark(character: str) -> bool:
    return unicodedata.category(character)[0] in "LNM"


def quoted(text: str) -> str:
    """Put what a user typed in quotation marks, cut short enough to repeat in a refusal."""
    text = tidy(text)
    if len(text) > MAX_NAME:
        return f"“{without_half_a_mention(text[:MAX_NAME])}…”"
    return f"“{text}”"


def without_half_a_mention(cut_text: str) -> str:
    """Drop a mention or a server's emoji that was cut through, since it would show as an id."""
    return re.sub(r"<(?:[@#][!&]?\d*|a?:\w*(?::\d*)?)$", "", cut_text)


def listed(items: Iterable[str], last: str = "and") -> str:
    """Join items as a sentence would, with the word `last` before the final one: `a, b and c`."""
    words = list(items)
    if not words:
        return ""
    if len(words) == 1:
        return words[0]
    all_but_final = ", ".join(words[:-1])
    return f"{all_but_final} {last} {words[-1]}"


def some_listed(items: Sequence[str], most: int, last: str = "and") -> str:
    """Join the first `most` items as `listed` does, and count the rest: `a, b and 3 more`."""
    shown = list(items[:most])
    if len(items) > most:
        shown.append(f"{len(items) - most} more")
    return listed(shown, last)


def with_others(people: Sequence[T], most: int) -> list[T | str]:
    """Cut a list of people to `most` entries, the last of which then counts them: `3 others`."""
    if len(people) <= most:
        return list(people)
    named = people[: most - 1]
    return [*named, f"{len(people) - len(named)} others"]


def counted(count: int, one: str, many: str | None = None) -> str:
    """Write a count with its noun: `1 roll`, `2 rolls`. Give `many` for an irregular plural."""
    if count == 1:
        return f"{count:,} {one}"
    plural = many or f"{one}s"
    return f"{count:,} {plural}"


def signed(value: int) -> str:
    """Write a number with its sign, using a true minus: `+2`, `−1`."""
    return f"{value:+}".replace("-", "−")


def struck_out(text: str) -> str:
    """Draw a line through plain text."""
    return "".join(character + STROKE for character in text)


def within(text: str, limit: int, what: str) -> str:
    """Return the text, or refuse it if it is longer than `limit`. The refusal calls it `what`."""
    if len(text) > limit:
        raise Refusal(
            f"{what} can be at most {limit:,} characters long, and that has {len(text):,}. "
            "Shorten it and try again."
        )
    return text


def parse_name(text: str) -> str:
    """Tidy a name, and refuse one that is blank or too long."""
    name = tidy(text)
    if not name:
        raise Refusal("A name needs at least one visible character.", "Rina")
    return within(name, MAX_NAME, "A name")


def parse_reveal(text: str) -> str | None:
    """Tidy a GM's secret, keeping its line breaks. Return `None` if it is blank."""
    lines = map(tidy, text.splitlines())
    secret = "\n".join(lines).strip()
    if not secret:
        return None
    return within(secret, MAX_REVEAL, "A secret")


def _parse_skill(text: str) -> str:
    return within(tidy(text), MAX_NAME, "A skill")


def parse_purpose(text: str | None) -> str | None:
    purpose = tidy(text or "")
    if not purpose:
        return None
    return within(purpose, MAX_PURPOSE, "A purpose or reason")


Name = Annotated[str, AfterValidator(parse_name)]
SkillName = Annotated[str, AfterValidator(_parse_skill)]
Purpose = Annotated[str | None, AfterValidator(parse_purpose)]
