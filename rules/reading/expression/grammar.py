"""The notation of a free roll. It is matched against folded text."""

from lark import Lark

from rules.reading.numbers import NUMBER_WORDS
from rules.reading.words import DIFFICULTY_NAMES, VERSUS

COUNT = "|".join(["[0-9]+", *(word for word in NUMBER_WORDS if word != "a")])
HIGH = "highest|higher|high|best|top"
LOW = "lowest|lower|low|worst|bottom"
ADVANTAGE = r"(?:with )?(?:disadvantage|disadv|dis|advantage|adv)"
_VERSUS = rf"(?:{'|'.join(VERSUS)})\.?:? ?"
_DIFFICULTY = rf"(?:{'|'.join(name for name in DIFFICULTY_NAMES if name != 'target')})[:=]? ?"
TARGET = f"(?:{_VERSUS}(?:{_DIFFICULTY})?|{_DIFFICULTY})[-+]?[0-9]+"

_END = f"(?:{HIGH}|{LOW})"
_PICKED = f"(?:{_END}(?: ?(?:{COUNT}))?|(?:{COUNT})(?: {_END})?)"
SELECTION = f"(?:keep|drop) ?(?:the )?{_PICKED}|[kd][hl](?: ?[0-9]+)?|k ?[0-9]+|(?<=[0-9!])d[0-9]+"

_GRAMMAR = rf"""
    roll: [REPEATS] [ADVANTAGE] sum [TARGET [ADVANTAGE]]

    sum: product (SIGN product)*
    product: signed (TIMES signed)*
    signed: [SIGN] term [ADVANTAGE]

    term: DICE rule* [LABEL]   -> dice
        | NUMBER [LABEL]       -> number
        | "(" sum ")" [LABEL]  -> brackets
    ?rule: SELECTION | REROLL | LEAST | SUCCESS

    // The "!" of an explosion touches its dice. After a space, "!" starts the purpose.
    DICE.2: /(?:[0-9]+ ?)?[dwкд](?:[0-9]+|%|f(?![a-z]))!?/
    REPEATS.2: /[0-9]+ ?(?:#|x(?= ?[0-9]*d))/
    NUMBER: /[0-9]+/
    SIGN: "+" | "-"
    TIMES: "*" | "/"
    LABEL: /\[[^\[\]]+\]/
    SELECTION: /{SELECTION}/
    REROLL: /r[or]?(?:<=?)?[0-9]+/
    LEAST: /min?[0-9]+/
    SUCCESS: /t[0-9]+/
    ADVANTAGE: /{ADVANTAGE}/
    TARGET: /{TARGET}/

    %ignore " "
"""

PARSER = Lark(_GRAMMAR, start="roll", parser="lalr")
