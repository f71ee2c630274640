"""Whole numbers as people type them."""

import re
from typing import Annotated

from pydantic import BeforeValidator, ValidationInfo

from rules.errors import Refusal
from rules.reading.words import DIFFICULTY_NAMES, with_plain_signs
from rules.text import quoted

MAX_NUMBER = 999
MAX_AMOUNT = 999_999_999
"""The largest value for a number that no rule uses, such as an amount of gold."""
MAX_HELPERS = 25

_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING.split(), 1)}
NUMBER_WORDS |= {"a": 1, "fifteen": 15, "twenty": 20}

_NUMBER = re.compile(r"(?P<sign>[+-]?) ?(?P<digits>[0-9]+)")
_DIFFICULTY_PREFIX = re.compile(rf"^(?:{'|'.join(DIFFICULTY_NAMES)}) ?:? ?")


def parse_number(
    typed: str | int, what: str = "number", low: int = -MAX_NUMBER, high: int = MAX_NUMBER
) -> int:
    """Read a whole number from `low` to `high`, or refuse it. The refusal calls it `what`."""
    match = _NUMBER.fullmatch(with_plain_signs(str(typed)))
    if not match:
        raise Refusal(f"The {what} must be a whole number, and {quoted(str(typed))} is not.", "3")
    # Twenty digits are past every limit, and int() refuses very long ones.
    value = int(match["sign"] + (match["digits"].lstrip("0")[:20] or "0"))
    if not low <= value <= high:
        raise Refusal(f"The {what} must be from {low:,} to {high:,}, and {value:,} is not.")
    return value


def parse_difficulty(typed: str | int, what: str = "difficulty") -> int:
    """Read a number that may follow a label, as in `DC 15` or `target: 15`."""
    unlabelled = _DIFFICULTY_PREFIX.sub("", with_plain_signs(str(typed)).lower())
    return parse_number(unlabelled or typed, what)


def between(low: int, high: int, what: str | None = None) -> BeforeValidator:
    """Make a validator for a bounded number. Its refusals name `what`, or else the field."""

    def parse(typed: str | int, info: ValidationInfo) -> int:
        return parse_number(typed, what or str(info.field_name).replace("_", " "), low, high)

    return BeforeValidator(parse)


Number = Annotated[int, between(-MAX_NUMBER, MAX_NUMBER)]
HelperLimit = Annotated[int, between(0, MAX_HELPERS, "number of helpers")]
