"""Telling a purpose from a slip: words that follow no `for`, and were probably meant as a rule."""

from collections.abc import Collection, Sequence

from rules.reading.lines import skill_first, words
from rules.reading.lines.dialect import Dialect

IF_A_PURPOSE = "If it is what the check is for, write for before it."

LIKE_KEYWORDS = ("take", "taking", "burn", "burning", "+", "bonus", "penalty", "stunt")
"""Even where it is no keyword, what starts with one of these was probably meant as a rule."""
RULES_IN_WORDS = ("with advantage", "with disadvantage", "with style", "free action")
RULES_IN_ONE_WORD = ("style", "free", "exert", "conviction", "twice")
WISHES_FOR_PRIVACY = ("private", "privately", "secret", "blind", "hidden", "whisper", "gm")
DIFFICULTIES_IN_WORDS = (
    *("easy", "average", "medium", "normal", "moderate", "tough", "hard", "very hard"),
    *("five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "fifteen", "twenty"),
)
BEFORE_AN_OPPONENT = ("vs", "vs.", "versus", "v")


def advice_on(phrase: Sequence[str], dialect: Dialect, keywords: Collection[str]) -> str | None:
    """Return what to say to a phrase that reads like a rule, or `None` if it is a likely purpose.

    `burn mon` and `vs hrd` read like rules, but not `burn the rope` or `against the wind`.
    """
    first, *others = map(words.bare, phrase)
    text = " ".join([first, *others])
    if text in WISHES_FOR_PRIVACY:
        return f"Everyone sees a check, unless the GM calls for it blind. {IF_A_PURPOSE}"
    if text in DIFFICULTIES_IN_WORDS and not dialect.names_stakes(text):
        return f"Give the number to meet in digits. {IF_A_PURPOSE}"
    if first in BEFORE_AN_OPPONENT and others and dialect.CONTEST_COMMAND:
        return f"Give a number, or use {dialect.CONTEST_COMMAND} against someone. {IF_A_PURPOSE}"
    if first in keywords or first in LIKE_KEYWORDS:
        return None if others and starts_like_a_purpose(others) else IF_A_PURPOSE
    is_a_rule = text.startswith(RULES_IN_WORDS) or text in RULES_IN_ONE_WORD
    return IF_A_PURPOSE if is_a_rule or dialect.names_stakes(text) else None


def starts_like_a_purpose(phrase: Sequence[str]) -> bool:
    """Say whether a phrase starts with a word such as `the`, which no label or symbol does."""
    return words.bare(phrase[0]) in skill_first.STARTS_OF_A_PURPOSE
