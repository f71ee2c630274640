"""Bonuses and difficulties that are typed as sums with labels, such as `-5 moving, -1 dark`."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainValidator

from rules.base.result import Part, total_of
from rules.errors import Refusal
from rules.reading.numbers import parse_difficulty, parse_number
from rules.reading.words import with_plain_signs
from rules.text import MAX_NAME, quoted, within

MAX_TERMS = 10

_BEFORE_A_SIGNED_NUMBER = re.compile(r"(?=[+-] ?[0-9])")
_NUMBER_THEN_LABEL = re.compile(r"(?P<number>[^0-9]*[0-9]+)(?:[ (\[]+(?P<label>[^0-9]*))?")
_LABEL_THEN_NUMBER = re.compile(r"(?P<label>[^\W\d][^0-9]*?)[ :]*(?P<number>[+-] ?[0-9]+)")
_AROUND_A_LABEL = " ,;:()[]"

ReadNumber = Callable[[str | int], int]


@dataclass(frozen=True)
class Sum:
    """A number, and how it was made up."""

    total: int
    terms: tuple[Part, ...] = ()
    """The parts that add up to the total. It is empty for a plain number."""


def parse_bonus(typed: str | int) -> Sum:
    """Read `+2`, `-5 moving, -1 dark` or `moving -5, dark -1`."""
    if isinstance(typed, str):
        typed = _with_labels_last(with_plain_signs(typed))
    return parse_sum(typed, "bonus", lambda text: parse_number(text, "bonus"))


def parse_sum(typed: str | int, what: str, read_first: ReadNumber = parse_difficulty) -> Sum:
    """Read a sum. `read_first` reads its first number, which may be a name such as Hard."""
    if isinstance(typed, int):
        return Sum(read_first(typed))
    text = with_plain_signs(typed)
    if "+" not in text:
        with suppress(Refusal):  # `Hard - 10` and `DV -5` are each one number
            return Sum(read_first(text))
    first, *others = [piece for piece in _BEFORE_A_SIGNED_NUMBER.split(text) if piece] or [text]
    if len(others) >= MAX_TERMS:
        raise Refusal(f"A {what} can have at most {MAX_TERMS} numbers in it.")
    terms = [_term(first, read_first)]
    terms += [_term(piece, lambda number: parse_number(number, what)) for piece in others]
    total = parse_number(total_of(terms), what)
    if len(terms) == 1 and not terms[0].source:
        return Sum(total)
    return Sum(total, tuple(terms))


def _with_labels_last(text: str) -> str:
    pairs = [_LABEL_THEN_NUMBER.fullmatch(piece.strip()) for piece in re.split("[,;]", text)]
    turned = [f"{pair['number']} {pair['label']}" for pair in pairs if pair]
    return ", ".join(turned) if len(turned) == len(pairs) else text


def _term(piece: str, read_number: ReadNumber) -> Part:
    piece = piece.strip(" ,;") or piece
    match = _NUMBER_THEN_LABEL.fullmatch(piece)
    if match is None or not match["label"]:
        return Part(read_number(piece))
    label = match["label"].removesuffix(" and").strip(_AROUND_A_LABEL)
    if label.lower().split()[-1:] == ["or"]:
        raise Refusal(f"I found more than one value, starting at {quoted(piece)}. Enter just one.")
    if not any(unicodedata.category(one) in ("Ll", "Lu", "Lo", "So") for one in label):
        raise Refusal(
            f"I can't read {quoted(piece)}. Write a number, and then any reason for it.",
            "-5 moving",
        )
    return Part(read_number(match["number"]), within(label, MAX_NAME, "A label"))


Bonus = Annotated[Sum, PlainValidator(lambda typed: parse_bonus(typed))]
Difficulty = Annotated[Sum, PlainValidator(lambda one: parse_sum(one, "difficulty"))]
