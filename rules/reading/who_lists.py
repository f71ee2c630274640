"""Splitting the `who` option into its items, such as `Guard x2 +3`, without looking anyone up."""

import re
from typing import NamedTuple

from rules.errors import Refusal
from rules.reading.numbers import NUMBER_WORDS, parse_number
from rules.reading.words import fold
from rules.text import tidy

MAX_ENTRANTS = 25

_COUNT = r" (?:[x*] ?[0-9]+|[0-9]+[x*])"
_MODIFIER = r"(?: (?:[+-] ?)?|(?<![+-])\+ ?)[0-9]+"  # a hyphen may belong to a name, such as B-52
_ITEM = re.compile(rf"(?P<name>.+?)(?P<count>{_COUNT})?(?P<modifier>{_MODIFIER})?")
_COUNT_LAST = re.compile(rf"(?P<name>.+?)(?P<modifier>{_MODIFIER})(?P<count>{_COUNT})")
# `3 guards`, `3 x guard` and `three guards` start with a count, and `One Eye` does not.
_COUNTING_WORDS = "|".join(word for word, number in NUMBER_WORDS.items() if number > 1)
_LEADING_COUNT = re.compile(rf"(?:([0-9]{{1,3}})[x*]?(?: [x*])?|({_COUNTING_WORDS})(?= .*s$)) ")
_BULLET = re.compile(r"^(?:[-*•]|and|&) ")


class Item(NamedTuple):
    """One item of a `who` list, such as `Guard x2 +3`."""

    text: str
    name: str
    copies: int | None = None
    modifier: int | None = None
    counted_name: str | None = None
    """The name with its leading count left on, in case that is part of it, as in `Two Feathers`."""

    @property
    def has_a_sign(self) -> bool:
        """Whether the item's text holds a plus or a minus."""
        return re.search("[+-]", fold(self.text)) is not None


def too_many() -> Refusal:
    """Make the refusal for a roll with too many in it."""
    return Refusal(f"At most {MAX_ENTRANTS} can take part in one roll. Split them into two.")


def parse_who(typed: str) -> list[Item]:
    """Split a `who` list at its commas, semicolons and line ends, and before each mention."""
    if "<@&" in typed:
        raise Refusal(
            "I can't see who has a role, so a role mention names nobody. "
            "List the players, or say everyone.",
            "who: everyone",
        )
    one_line = tidy(",".join(typed.splitlines()))
    separated = re.sub(r"(?:\band |& )?(?=<@)", ",", one_line)
    pieces = [_BULLET.sub("", piece.strip()) for piece in re.split("[,;，、]", separated)]
    pieces = [piece for piece in pieces if piece]
    if not pieces:
        raise Refusal("Say who takes part, with commas between names.", "who: Rina, Kael")
    if len(pieces) > 2 * MAX_ENTRANTS:
        raise too_many()
    return [parse_item(piece) for piece in pieces]


def parse_item(piece: str) -> Item:
    """Read one item of a `who` list into its name, count and modifier.

    The count and the modifier may follow the name in either order, or the count may come first.
    """
    spaced = re.sub(r"(?<=\S)(?=[−–] ?\d+$)", " ", piece)  # only a hyphen is part of a name
    match = _COUNT_LAST.fullmatch(fold(spaced)) or _ITEM.fullmatch(fold(spaced))
    assert match, "any text is at least a name"
    name = spaced[: match.end("name")]
    modifier = parse_number(match["modifier"], "modifier") if match["modifier"] else None
    if match["count"]:
        copies = parse_number(match["count"].strip(" x*"), "count", 1, MAX_ENTRANTS)
        return Item(piece, name, copies, modifier)
    if leading := _LEADING_COUNT.match(match["name"]):
        copies = parse_number(leading[1] or NUMBER_WORDS[leading[2]], "count", 1, MAX_ENTRANTS)
        return Item(piece, name[leading.end() :], copies, modifier, counted_name=name)
    return Item(piece, name, modifier=modifier)
