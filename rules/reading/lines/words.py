"""Splitting a line into words, and telling what kind each is."""

import re

from rules.reading.sums import with_plain_signs
from rules.text import tidy

DIFFICULTY_KEYWORDS = ("v", "vs", "vs.", "versus", "against", "dc", "dv", "dr", "tn", "target")

_QUOTED = r"[\"“„«][^\"“”«»]*[\"”“»]"
_SIGN = "[+＋\\-−–—]"
_WORD = re.compile(rf"{_QUOTED}|\S+")
_SIGN_APART = re.compile(rf"(?<!\S)({_SIGN}) (?=\d)")
_SIGN_IN_WORDS = re.compile(r"\b(?:(plus)|minus) (?=\d)", re.IGNORECASE)
# As in `climb+2` and `dark,-1`. A hyphen after a letter may belong to a name, such as B-52.
_JOINED_SIGN = re.compile(rf"(?<=[^\s\d])(?=[+＋−]\d)|(?<=[,;])(?={_SIGN}\d)")
_JOINED_KEYWORD = re.compile(r"\b(vs|dc|dv|dr|tn|take|mod)[:=]?(?=\d)", re.IGNORECASE)
_BRACKETED_RULE = re.compile(
    rf"\(((?:{_SIGN}|(?:vs|dc|dv)\W?)\d[^()]*)\)(?:[,;]|(?!\S))", re.IGNORECASE
)
_STOP_AFTER_A_NUMBER = re.compile(r"(?<=\d)[.!?]$")
_SIGNED = re.compile(r"[+-][0-9]+")
_SUM = re.compile(r"[0-9]+(?:[+-][0-9]+)*")
_DICE = re.compile(r"[+-]?[0-9]*[dwкд](?:[0-9]|%)", re.IGNORECASE)
_STARTS_WITH_DICE = re.compile(
    r"[0-9(+-]|[dwкд] ?[0-9%]|(?:adv|dis)\w* [0-9]*d[0-9]", re.IGNORECASE
)


def split(line: str) -> list[str]:
    """Split a line at its spaces. What is in quotation marks stays whole, and as it was typed."""
    words: list[str] = []
    line = _STOP_AFTER_A_NUMBER.sub("", tidy(line))
    for number, piece in enumerate(re.split(f"({_QUOTED})", line)):
        is_quoted = number % 2 == 1
        words += [piece] if is_quoted else _WORD.findall(_spaced(piece))
    return words


def _spaced(text: str) -> str:
    text = _BRACKETED_RULE.sub(r" \1,", text)
    text = _SIGN_IN_WORDS.sub(lambda word: "+" if word[1] else "-", text)
    text = _SIGN_APART.sub(r"\1", text)
    return _JOINED_KEYWORD.sub(r"\1 ", _JOINED_SIGN.sub(" ", text))


def bare(word: str) -> str:
    """Return a word in lower case, without the punctuation that may follow it."""
    return with_plain_signs(word).lower().rstrip(",;:")


def is_quoted(word: str) -> bool:
    """Say whether a word is a phrase in quotation marks."""
    return re.fullmatch(_QUOTED, word) is not None


def is_signed(word: str) -> bool:
    """Say whether a word is a number with a sign, such as `-5`."""
    return _SIGNED.fullmatch(bare(word)) is not None


def is_number(word: str) -> bool:
    """Say whether a word is a number with no sign, such as `10` or `5+2`."""
    return _SUM.fullmatch(bare(word)) is not None


def looks_like_a_rule(word: str) -> bool:
    """Say whether a word is dice, or starts as a signed number does, and so is no purpose."""
    text = bare(word).lstrip("([")
    return bool(_DICE.match(text) or _SIGNED.match(text))


def is_free_roll(line: str) -> bool:
    """Say whether a line starts with dice, and not with a skill."""
    return _STARTS_WITH_DICE.match(with_plain_signs(line)) is not None
