"""The words after the dice: telling a purpose from a rule that would otherwise be lost."""

import re
from typing import NamedTuple

from rules.errors import Refusal
from rules.reading.expression.grammar import ADVANTAGE, COUNT, HIGH, LOW, SELECTION, TARGET, fold
from rules.text import quoted

EXAMPLES = "2d6+3, d%, 4d6kh3, 1d20+5 adv or 1d10! fire damage"


class Lookalike(NamedTuple):
    """Words that look like a rule, with what to tell whoever typed them."""

    pattern: str
    advice: str
    example: str
    moved: str | None = None
    """How to respell the match so that it can follow the dice, as a template for `expand`."""


# A number, but not the start of "2nd attack".
_NUMBER = r"(?!\d+(?:st|nd|rd|th)\b)\d+"
_AMOUNT = rf"(?:{COUNT})\b"
_DICE = r"\d*d[\d%]\w*|\d+[wкд]\d\w*|^[wкд]\d+\b|\d+df\b"
_END = rf"(?:{HIGH}|{LOW})\b"
_PICKING = "(?:take|taking|pick|use|keeping|dropping|discard|remove|ignore|without|no)"
_PLUS = "plus|add|плюс|más|mais|più"
_MINUS = "minus|subtract|negative|take away|минус|menos|moins|meno"
_SIGNS_FIRST = "Put numbers and their signs with the dice, before any words."

_ADVANTAGE = Lookalike(
    # "dis" is also the start of a hyphenated word.
    rf"\b(?:(?:no|not|without) )?{ADVANTAGE}(?:\d+)?\b(?!-\w)"
    r"|\b(?:(?:dis)?advantaged|disad|vorteil|nachteil|преимуществом?|помех(?:а|ой))\b",
    "Put adv or dis straight after the dice.",
    "1d20+5 adv stealth",
    r" \g<0>",
)

# The first that matches gives the advice, so the more particular come first.
_LOOKALIKES = (
    Lookalike(
        rf"\b{TARGET}\S*|^(?:v|vs|versus|against)\.? {_AMOUNT}$",
        "Give vs one whole number, straight after the dice.",
        "1d20+5 vs 15",
        r" \g<0>",
    ),
    Lookalike(
        rf"\b(?:{SELECTION})\b|\b(?:k|[kd][hl])\d\w*|^d[1-3]\b|^[hl]\d*$"
        r"|^(?:k|keep|drop|high|higher|highest|best|low|lower|lowest|worst)$"
        rf"|\b{_PICKING} (?:the )?(?:highest|lowest)\b|^{_PICKING} (?:the )?{_END}(?: \d+)?$"
        rf"|\b(?:best|worst|highest|lowest) (?:of )?{_AMOUNT}",
        "Put keep or drop straight after the dice that it is for.",
        "4d6kh3+2 or 4d6 drop lowest",
    ),
    Lookalike(
        r"\b(?:r|ro|rr|ra|ir)[<>=]*\d\w*|^(?:r|ro|rr|ir)(?: \d+|$)"
        rf"|\bre-?roll(?:ing)? (?:on |any |all )?(?:\d+\w*|ones|{_AMOUNT})",
        "I don't reroll dice: roll those again yourself.",
        "2d6",
    ),
    Lookalike(
        r"\bi?e[<>=]*\d\w*|^i?e(?: \d+|$)|^ie\b|^!+$|^!!"
        r"|^explod(?:e|es|ing)(?: dice)?$|\bexplod(?:e|es|ing) (?:on )?\d+",
        "Dice explode on their highest face, if one ! touches them.",
        "1d10!",
    ),
    Lookalike(
        rf"\b(?:t|cs|cf)[<>=]*\d\w*|^f\d+\b|^(?:t|target) \d+|[<>=≤≥≠]+ ?{_NUMBER}"
        r"|\b\d+\+(?!\S)",
        "I don't count successes, but I show the dice, and vs judges their total.",
        "5d10 or 1d20+5 vs 15",
    ),
    Lookalike(
        # The second x is Cyrillic.
        rf"\b[xх] ?\d\w*|^· ?\d+\b|\b\d+ ?x\b|\btimes {_AMOUNT}|^{_AMOUNT} times\b"
        rf"|^(?:twice|doubled?)$|\b(?:multiplied by|multiply by|repeat) {_AMOUNT}",
        "Multiply with *, or repeat a roll with # in front.",
        "2d6*2 or 3#1d20+4",
    ),
    Lookalike(
        rf"\bdivided? by {_AMOUNT}|^(?:half|halved)$|^\\ ?\d+",
        "Divide with /, which rounds down.",
        "8d6/2",
    ),
    Lookalike(
        r"^\(?round(?:ed|ing)? up\)?$",
        "Division rounds down. To round a half up, add 1 first.",
        "(8d6+1)/2",
    ),
    Lookalike(
        r"^(?:and|less) \d+$|^(?:mod|modifier|bonus|penalty) \d+\b",
        "Give that number a + or a -, in place of the word.",
        "2d6+3",
    ),
    Lookalike(rf"\b(?:{_PLUS}) ?({_DICE}|{_AMOUNT})", "Add with +.", "2d6+3", r"+\1"),
    Lookalike(rf"\b(?:{_MINUS}) ?({_DICE}|{_AMOUNT})", "Subtract with -.", "2d6-1", r"-\1"),
    Lookalike(
        rf"[-+*/^±][ (]*(?:{_DICE}|{_NUMBER}[\w.]*)", _SIGNS_FIRST, "1d20-2 stealth", r"\g<0>"
    ),
    Lookalike(rf"\b(?:{_DICE})", "Put + between groups of dice.", "2d6+1d8", r"+\g<0>"),
    Lookalike(
        r"\b(?:mi|ma)\d\w*|^(?:min|max)(?:imum)? ?\d+\b|^(?:[bpsm]|ma|mi|sa|sd)\d\b"
        r"|^(?:[dsx]|sa|sd)$|^d \d+",
        "That is not a rule that I know.",
        EXAMPLES,
    ),
    Lookalike(
        r"^[-+*/^<>=%±≤≥].*|(?<![^ (])\+\w+|^\(-\w+|^plus\b.*|^minus\b.*",
        "A sign needs a number or dice after it, and each bracket needs its pair.",
        "(2d6+3)*2",
    ),
    Lookalike(
        rf"^[ (\[.,:;!~&|@]*(?:{_NUMBER}|[²³¹¼½¾])\S*",
        "A number must be whole, and needs + or - before it.",
        "1d20+4",
    ),
)

# "#3" is a name, and "-dex" is a subtraction, so neither begins with a marker.
_MARKER = re.compile(r"^(?:[-,:]+ |!(?!!) ?(?=.)|#(?!\d) ?)")
_ONLY_A_RULE = re.compile(
    rf"{ADVANTAGE}|{SELECTION}|{TARGET}|[-+*/] ?(?:\d+|{_DICE})|(?:r|ro|rr|e|t|x)[<>=]*\d+"
)
# "keep one" and "drop 2" start ordinary phrases too, as "keep highest" and "kh" do not.
_MAY_START_A_PHRASE = re.compile(
    rf"\b(?:keep|drop) (?:the )?(?:{COUNT}|high|low|top|bottom) (?!(?:die|dice|for)\b)[^\W\d]+"
)
_SO_MANY_TIMES = re.compile(rf"\b(?:{COUNT}) times\b")
_MENTION = re.compile(r"<(?:@[!&]?|#|a?:\w+:)\d+>")


class Stray(NamedTuple):
    """Something that looks like a rule, and where it is in the folded words."""

    kind: Lookalike
    found: re.Match[str]


def without_marker(words: str) -> str:
    """Drop the `!`, `#` or `-` that sets a purpose apart from its dice."""
    marker = _MARKER.match(fold(words))
    if marker is None:
        return words
    return words[marker.end() :]


def find_stray(words: str, *, may_name_advantage: bool = False) -> Stray | None:
    """Return the piece of these words that looks like a rule or a signed number, if any does."""
    folded = _MENTION.sub(_as_a_word, fold(words))
    kinds = list(_LOOKALIKES)
    if not may_name_advantage:
        kinds.insert(0, _ADVANTAGE)
    for kind in kinds:
        found = re.search(kind.pattern, folded)
        if found:
            return Stray(kind, found)
    return None


def _as_a_word(mention: re.Match[str]) -> str:
    return "_" * len(mention[0])


def check_boundary(text: str, end: int) -> None:
    """Refuse a phrase that may be a rule or a purpose, as in `3d6 drop 2 floors`.

    `end` is where the grammar took the dice to end.
    """
    folded = fold(text)
    for phrase in _SO_MANY_TIMES.finditer(folded):
        if phrase.start() < end < phrase.end():
            raise Refusal(
                f"I can't read {quoted(text[phrase.start() : phrase.end()])}. "
                "Repeat a roll with # in front, or multiply with *.",
                "3#4d6 drop lowest or 2d6*2",
            )
    for phrase in _MAY_START_A_PHRASE.finditer(folded):
        if phrase.start() < end < phrase.end():
            raise Refusal(
                f"I can't tell whether {quoted(text[phrase.start() : phrase.end()])} picks dice. "
                "If it does, put # before the purpose. If it is a note, use the purpose option.",
                "4d6 keep 3 # strength",
            )


def check_label(label: str) -> None:
    """Refuse a label that is nothing but a rule, such as `[adv]` or `[+2]`."""
    if _ONLY_A_RULE.fullmatch(fold(label)):
        raise Refusal(
            f"I can't read {quoted(label)} as a label, which changes nothing. "
            "Take it out of its square brackets.",
            "1d20+2 adv or 1d8[slashing]",
        )


def notes_on_labels(labels: list[str]) -> tuple[str, ...]:
    """Warn of a label that holds a rule among its words, as `[stealth -2]` and `[+1 sword]` do."""
    for label in labels:
        if find_stray(label):
            return (f"{quoted(label)} is only a label, and changes nothing.",)
    return ()
