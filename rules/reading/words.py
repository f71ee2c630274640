"""The lexer that the readers share: recognising signs and quotations, and splitting a line."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rules.text import plain, tidy

DIFFICULTY_NAMES = ("difficulty", "diff", "target", "dc", "dv", "dr", "tn", "ac")
DIFFICULTY_WORDS = ("versus", "vs", "v", "against", *DIFFICULTY_NAMES)
"""The words that a difficulty follows."""
ARTICLES = ("the", "a", "an", "my", "his", "her", "their", "our")
SIGN_WORDS = {
    **dict.fromkeys(("plus", "плюс", "más", "mais", "più"), "+"),
    **dict.fromkeys(("minus", "минус", "menos", "moins", "meno"), "-"),
}

_LOOKALIKES = {
    **dict.fromkeys("×✖✕∗⋅", "*"),
    **dict.fromkeys("÷➗∕", "/"),
    **dict.fromkeys("➖―˗", "-"),
    "➕": "+",
    "\ufe0f": " ",  # asks for the sign before it to be drawn as an emoji
}
# Japanese keyboards type this for a minus. After kana it is part of a word.
_LONG_VOWEL_AS_MINUS = re.compile("(?<![ぁ-ヿ])ー")
_ONLY_EVER_A_MINUS = "−➖"
"""Characters that always mean minus, unlike a hyphen, which may be part of a name such as B-52."""


def fold(text: str) -> str:
    """Return text in lower case, with ordinary digits and signs.

    Each character keeps its offset, so that labels and purposes can be cut from what was typed.
    """
    if text.isascii():
        return text.lower()
    return _LONG_VOWEL_AS_MINUS.sub("-", "".join(map(_fold_character, text)))


def _fold_character(character: str) -> str:
    ordinary = _LOOKALIKES.get(character) or plain(character)
    is_a_power = unicodedata.category(character) == "No"  # d6² is not d62
    return character if is_a_power or len(ordinary) != 1 else ordinary


def with_plain_signs(typed: str) -> str:
    """Return tidied text with ordinary digits, pluses, minuses, brackets and separators.

    All else stays as it was typed, including the case of letters.
    """
    text = re.sub("(?<=[➕➖])\ufe0f", "", tidy(typed))
    pairs = zip(text, fold(text), strict=True)
    return "".join(folded if folded in "0123456789+-,;:()[]" else one for one, folded in pairs)


class Kind(Enum):
    """What kind of word something is."""

    PLAIN = auto()
    QUOTED = auto()
    SIGNED = auto()
    """A number with a sign, such as `-5` or `plus 2`."""
    NUMBER = auto()
    """A number with no sign, or a sum such as `5+2`."""
    DICE = auto()
    SIGNED_DICE = auto()
    FLAG = auto()
    """Another bot's option, such as `-b`."""
    ODD = auto()
    """A word of no other kind that holds a digit or arithmetic, such as `km3`."""


class Word(NamedTuple):
    """One word of a line."""

    kind: Kind
    text: str
    """The word in lower case, with ordinary digits and signs, and no punctuation around it."""
    start: int
    end: int
    is_closed: bool = False
    """Whether a comma or a semicolon follows the word."""
    is_named: bool = False
    """Whether a colon or an equals sign follows the word, as one follows an option's name."""


QUOTED = r"[\"“„«][^\"“”«»]*[\"”“»]"
_SIGN = rf"[-+−]|\b(?:{'|'.join(SIGN_WORDS)})\b"
_DICE = r"[0-9]*[dwкд](?:[0-9]|%|f\b)"
_WORD_END = r"(?=[\s,;]|$|(?<=[^\s\d(])[+−]\d)"
_MENTION = re.compile(r"<(?:@[!&]?|#|a?:\w+:)\d+>")
_BRACKETED_RULE = re.compile(
    rf"\(((?:[-+−]|(?:{'|'.join(DIFFICULTY_WORDS)})\W?)\d[^()]*)\)(?=[\s,;]|$)"
)
_KINDS = {
    Kind.NUMBER: re.compile(r"[0-9]+(?:[+-][0-9]+)*"),
    Kind.SIGNED_DICE: re.compile(rf"[+-] ?{_DICE}\S*"),
    Kind.DICE: re.compile(rf"\(*[+-]? ?{_DICE}\S*"),
    Kind.FLAG: re.compile(r"\(?(?:--?|\+)[a-z]\S*"),
    Kind.ODD: re.compile(r"[-+*/^%±·!]+.*|.*[\d+=|<>≤≥≠\\²³¹¼½¾].*"),
}


@lru_cache(maxsize=16)
def _pattern(keywords: frozenset[str]) -> re.Pattern[str]:
    longest_first = sorted(filter(str.isalpha, {*DIFFICULTY_WORDS, *keywords}), key=len)[::-1]
    any_keyword, any_name = "|".join(longest_first), "|".join(DIFFICULTY_NAMES)
    return re.compile(
        rf"""(?P<quoted>{QUOTED})
        | (?P<label>\[[^\[\]]+\])
        | (?P<sign>{_SIGN})\ *(?:(?P<digits>[0-9]+)(?=[\s,;]|$|[-+−]\d)|(?P<dice>{_DICE}[^\s,;]*))
        | -{{0,2}}(?P<name>[a-z_]+)\ ?[:=](?![:/])
        | -{{0,2}}(?P<keyword>{any_keyword})(?=\d+(?:[\s,;+-]|$))
        | --?(?P<flag>{any_name})(?=\ [0-9])
        | [\#!](?=[^\W\d])
        | [^\s,;]+?{_WORD_END}""",
        re.VERBOSE,
    )


class Line:
    """A line of text, and its words. One of the `keywords` may touch its number, as in `dc15`."""

    def __init__(self, text: str, keywords: frozenset[str] = frozenset(), start: int = 0) -> None:
        """Split the text into words, beginning at the offset `start`."""
        self.text = text
        folded = "".join(
            "−" if typed in _ONLY_EVER_A_MINUS else one
            for typed, one in zip(text, fold(text), strict=True)
        )
        folded = _BRACKETED_RULE.sub(r" \1,", re.sub(r"(?<=\d)[.!?]$", " ", folded))
        self.words = [_word(found) for found in _pattern(keywords).finditer(folded, start)]

    def span(self, words: Sequence[Word]) -> str:
        """Return what was typed, from the first of these words to the last."""
        if not words:
            return ""
        end = words[-1].end + (self.text[words[-1].end :][:1] == "\ufe0f")
        return self.text[words[0].start : end]

    def respelt(self, words: Sequence[Word], spelling: str) -> str:
        """Return the whole line, with something else in place of these words."""
        before = self.text[: words[0].start]
        after = self.text[words[0].start + len(self.span(words)) :]
        return tidy(f"{before}{spelling}{after}")


def _word(found: re.Match[str]) -> Word:
    text = found[0].replace("−", "-")
    if found["quoted"]:
        kind = Kind.QUOTED
    elif found["sign"]:
        kind = Kind.SIGNED if found["digits"] else Kind.SIGNED_DICE
        sign = SIGN_WORDS.get(found["sign"], text[0])
        text = sign + (found["digits"] or found["dice"])
    elif bare := found["name"] or found["keyword"] or found["flag"] or found["label"]:
        kind, text = Kind.PLAIN, bare
    else:
        unmentioned = _MENTION.sub("someone", text)
        kind = next((one for one in _KINDS if _KINDS[one].fullmatch(unmentioned)), Kind.PLAIN)
        if kind is Kind.PLAIN:
            text = text.strip("().!?…").replace("’", "'") or text
    is_closed = found.string[found.end() :].lstrip()[:1] in (",", ";")
    return Word(kind, text, found.start(), found.end(), is_closed, is_named=bool(found["name"]))


def in_quotes(text: str) -> str:
    """Return text in quotation marks, which make it a purpose whatever it holds."""
    return '"{}"'.format(re.sub('["“”„«»]', "'", text))
