"""The notation of a free roll, and the plain characters that it is written in."""

import re
import unicodedata

from lark import Lark

from rules.reading.numbers import NUMBER_WORDS
from rules.text import plain

COUNT = "|".join(["[0-9]+", *(word for word in NUMBER_WORDS if word != "a")])
HIGH = "highest|higher|high|best|top"
LOW = "lowest|lower|low|worst|bottom"
ADVANTAGE = r"(?:with )?(?:disadvantage|disadv|dis|advantage|adv)"
TARGET = r"(?:versus|vs\.?):? ?(?:(?:dc|dv|dr|ac|tn):? ?)?[-+]?[0-9]+"

_END = f"(?:{HIGH}|{LOW})"
_PICKED = f"(?:{_END}(?: ?(?:{COUNT}))?|(?:{COUNT})(?: {_END})?)"
SELECTION = f"(?:keep|drop) ?(?:the )?{_PICKED}|[kd][hl](?: ?[0-9]+)?|k ?[0-9]+"

_GRAMMAR = rf"""
    roll: [REPEATS] [ADVANTAGE] sum [TARGET [ADVANTAGE]]

    sum: product (SIGN product)*
    product: signed (TIMES signed)*
    signed: [SIGN] term [ADVANTAGE]

    term: DICE [SELECTION] [LABEL]  -> dice
        | NUMBER [LABEL]            -> number
        | "(" sum ")" [LABEL]       -> brackets

    // The "!" of an explosion touches its dice. After a space, "!" starts the purpose.
    DICE.2: /(?:[0-9]+ ?)?[dwкд](?:[0-9]+|%)!?/
    REPEATS.2: /[0-9]+ ?#/
    NUMBER: /[0-9]+/
    SIGN: "+" | "-"
    TIMES: "*" | "/"
    LABEL: /\[[^\[\]]+\]/
    SELECTION: /{SELECTION}/
    ADVANTAGE: /{ADVANTAGE}/
    TARGET: /{TARGET}/

    %ignore " "
"""

PARSER = Lark(_GRAMMAR, start="roll", parser="lalr")

_LOOKALIKES = {
    "×": "*",
    "✖": "*",
    "✕": "*",
    "∗": "*",
    "⋅": "*",
    "÷": "/",
    "➗": "/",
    "∕": "/",
    "➕": "+",
    "➖": "-",
    "―": "-",
    "˗": "-",
    "\ufe0f": " ",  # asks for the sign before it to be drawn as an emoji
}
# Japanese keyboards type this for a minus. After kana it is part of a word.
_LONG_VOWEL_AS_MINUS = re.compile("(?<![ぁ-ヿ])ー")


def fold(text: str) -> str:
    """Return the text in lower case, with ordinary digits and signs.

    Each character keeps its place, so that labels and the purpose can be cut from what was typed.
    """
    folded = "".join(map(_fold_character, text))
    return _LONG_VOWEL_AS_MINUS.sub("-", folded)


def _fold_character(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if unicodedata.category(character) == "No":  # d6² is not d62
        return character
    ordinary = plain(character)
    if len(ordinary) != 1:
        return character
    return ordinary
