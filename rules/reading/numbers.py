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

NUMBER_WORDS = {
    "a": 1,
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "eleven": 11,
    "twelve": 12,
    "fifteen": 15,
    "twenty": 20,
}

_NUMBER = re.compile(r"(?P<sign>[+-]?) ?(?P<digits>[0-9]+)")
_DIFFICULTY_PREFIX = re.compile(rf"^(?:{'|'.join(DIFFICULTY_NAMES)}) ?:? ?")


def parse_number(
    typed: str | int, what: str = "number", low: int = -MAX_NUMBER, high: int = MAX_NUMBER
) -> int:
    """Read a whole number from `low` to `high`, or refuse it. The refusal calls it `what`."""
    value = _whole_number(typed, what)
    if not low <= value <= high:
        raise Refusal(f"The {what} must be from {low:,} to {high:,}, and {value:,} is not.")
    return value


def _whole_number(typed: str | int, what: str) -> int:
    if isinstance(typed, int):
        return typed
    match = _NUMBER.fullmatch(with_plain_signs(typed))
    if not match:
        raise Refusal(f"The {what} must be a whole number, and {quoted(typed)} is not.", "3")
    digits = match["digits"].lstrip("0") or "0"
    # Twenty digits are past every limit, and int() refuses very long ones.
    return int(match["sign"] + digits[:20])


def parse_difficulty(typed: str | int, what: str = "difficulty") -> int:
    """Read a number that may follow a label, as in `DC 15` or `target: 15`."""
    if isinstance(typed, str):
        unlabelled = _DIFFICULTY_PREFIX.sub("", with_plain_signs(typed).lower())
        if unlabelled:
            return parse_number(unlabelled, what)
    return parse_number(typed, what)


def between(low: int, high: int, what: str | None = None) -> BeforeValidator:
    """Make a validator for a bounded number. Its refusals name `what`, or else the field."""

    def parse(typed: str | int, info: ValidationInfo) -> int:
        field = info.field_name or ""
        name = what or field.replace("_", " ")
        return parse_number(typed, name, low, high)

    return BeforeValidator(parse)


Number = Annotated[int, between(-MAX_NUMBER, MAX_NUMBER)]
HelperLimit = Annotated[int, between(0, MAX_HELPERS, "number of helpers")]
