"""Free rolls such as `2d6+3`: parsed first, then rolled."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rules.dice import Dice
from rules.errors import Refusal
from rules.numbers import parse_number
from rules.result import Part, Result
from rules.text import plain, quoted, tidy, within

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_SIDES = 10_000
FACES_SHOWN = 20

_TERM = re.compile(
    r" ?(?P<sign>[+-])? ?(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?P<explode>!)?"
    r"(?:k(?P<keep>[hl])(?P<kept>[0-9]*))?|(?P<number>[0-9]+))"
)
# Trailing words like these are a mistyped sum, and to call them a purpose would hide that.
_ARITHMETIC = re.compile(r"^(?:[-+*/×^<>=!%.(0-9]|[xkd][hl]? ?[0-9]|d$)|\b[0-9]*d[0-9%]|\+ ?[0-9]")
_EXAMPLE = "2d6+3, d%, 4d6kh3, 2d20kl1 or 1d10! fire damage"


class DiceTerm(NamedTuple):
    """One group of like dice in a sum, such as `4d6kh3`."""

    text: str
    sign: int
    size: int
    sides: int
    explodes: bool
    kept: int | None
    keep_highest: bool


@dataclass(frozen=True, kw_only=True)
class Expression:
    """A sum of dice and numbers, and any words that followed it."""

    text: str
    throws: tuple[DiceTerm, ...]
    numbers: tuple[int, ...]
    purpose: str | None = None


def parse_expression(typed: str) -> Expression:
    """Read a sum of dice. Any ordinary words after it are its purpose."""
    words = within(tidy(typed), MAX_LENGTH, "A roll").split()
    # The sum is the longest run of words that is one. The purpose keeps its own spelling.
    for end in range(len(words), 0, -1):
        text, purpose = plain(" ".join(words[:end])), " ".join(words[end:])
        terms = _terms(text)
        if any(term["sides"] for term in terms) and not _ARITHMETIC.search(plain(purpose)):
            break
    else:
        raise Refusal(f"I can't read {quoted(typed)} as dice.", _EXAMPLE)
    throws = tuple(_throw(term) for term in terms if term["sides"])
    if sum(throw.size for throw in throws) > MAX_DICE:
        raise Refusal(f"One roll can have at most {MAX_DICE:,} dice.")
    numbers = tuple(parse_number(term[0], "modifier") for term in terms if term["number"])
    formula = text.replace(" ", "")
    return Expression(text=formula, throws=throws, numbers=numbers, purpose=purpose or None)


def _terms(text: str) -> list[re.Match[str]]:
    """The terms of `text`, or none if any of it is not a sum."""
    terms: list[re.Match[str]] = []
    position = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None or (terms and not term["sign"]):
            return []
        terms.append(term)
        position = term.end()
    return terms


def _throw(term: re.Match[str]) -> DiceTerm:
    size = parse_number(term["count"] or 1, "number of dice", 1, MAX_DICE)
    sides = parse_number(term["sides"].replace("%", "100"), "number of sides", 1, MAX_SIDES)
    if term["explode"] and sides == 1:
        raise Refusal("A one-sided die would explode for ever.", "1d6!")
    kept = None
    if term["keep"]:
        kept = parse_number(term["kept"] or 1, "number of dice kept", 1, size)
    sign = -1 if term["sign"] == "-" else 1
    text = term[0].lstrip(" +-")
    return DiceTerm(text, sign, size, sides, bool(term["explode"]), kept, term["keep"] == "h")


def roll_expression(expression: Expression, dice: Dice) -> Result:
    """Roll each group of dice, and add everything up."""
    rolled: list[int] = []
    parts = []
    for throw in expression.throws:
        faces: list[int] = []
        owed = throw.size
        while len(faces) < owed:
            if len(rolled) + owed > MAX_DICE:
                raise Refusal(f"That exploded past the limit of {MAX_DICE:,} dice. Roll fewer.")
            faces.append(dice.roll(throw.sides))
            owed += throw.explodes and faces[-1] == throw.sides
        rolled += faces
        shown = ", ".join(map(str, faces[:FACES_SHOWN])) + ", …" * (len(faces) > FACES_SHOWN)
        value = throw.sign * sum(sorted(faces, reverse=throw.keep_highest)[: throw.kept])
        parts.append(
            Part(value=value, source=f"{throw.text}: {shown}" if faces[1:] else throw.text)
        )
    parts += [Part(value=number, source="") for number in expression.numbers]
    return Result(dice=tuple(rolled), parts=tuple(parts), total=sum(p.value for p in parts))
