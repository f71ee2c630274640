"""Whole numbers as people type them."""

import re
from typing import Annotated

from pydantic import BeforeValidator, ValidationInfo

from rules.errors import Refusal
from rules.text import plain, quoted

MAX_NUMBER = 999
MAX_HELPERS = 25

_NUMBER = re.compile(r"([+-]?) ?([0-9]+)")
_DIFFICULTY_PREFIX = re.compile(r"^(?:dv|dc|difficulty|target) ?:? ?")


def parse_number(
    typed: str | int, what: str = "number", low: int = -MAX_NUMBER, high: int = MAX_NUMBER
) -> int:
    if isinstance(typed, int):
        value = typed
    elif match := _NUMBER.fullmatch(plain(typed)):
        # Twenty digits are past every limit, and int() refuses very long ones.
        value = int(match[1] + (match[2].lstrip("0")[:20] or "0"))
    else:
        raise Refusal(f"The {what} must be a whole number, and {quoted(typed)} is not.", "3")
    if not low <= value <= high:
        raise Refusal(f"The {what} must be from {low:,} to {high:,}, and {value:,} is not.")
    return value


def parse_difficulty(typed: str | int, what: str = "difficulty") -> int:
    if isinstance(typed, str):
        typed = _DIFFICULTY_PREFIX.sub("", plain(typed)) or typed
    return parse_number(typed, what)


def between(low: int, high: int, what: str | None = None) -> BeforeValidator:
    """A validator for a bounded number. Its refusals name `what`, or else the field."""

    def parse(typed: str | int, info: ValidationInfo) -> int:
        return parse_number(typed, what or (info.field_name or "").replace("_", " "), low, high)

    return BeforeValidator(parse)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


Number = Annotated[int, between(-MAX_NUMBER, MAX_NUMBER)]
HelperLimit = Annotated[int, between(0, MAX_HELPERS, "number of helpers")]
Difficulty = Annotated[int, BeforeValidator(lambda typed: parse_difficulty(typed))]
