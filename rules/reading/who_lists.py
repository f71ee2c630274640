"""Splitting the `who` option into its items, such as `Guard x2 +3`, without looking anyone up."""

import re
from typing import NamedTuple

from rules.errors import Refusal
from rules.reading.numbers import NUMBER_WORDS, parse_number
from rules.reading.words import fold
from rules.text import plain, tidy

MAX_ENTRANTS = 25

_COUNT = re.compile(r"(?:[x*] ?([0-9]+)|([0-9]+)[x*])")
_LEADING_COUNT = re.compile(r"([0-9]{1,3})[x×]?")
_NUMBER = re.compile(r"[+-]? ?[0-9]+")
_STUCK_NUMBER = re.compile(r"(?<=[^\s+-])(?=[+-]\s?\d+$)")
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
    stuck = _STUCK_NUMBER.search(fold(piece))
    words = piece.split()
    if stuck and piece[stuck.start()] != "-":  # a hyphen may belong to a name, such as B-52
        words = [*piece[: stuck.start()].split(), *piece[stuck.start() :].split()]
    copies = modifier = None
    while len(words) > 1:
        sign_stands_apart = len(words) > 2 and fold(words[-2]) in ("+", "-", "x", "*")
        size = 2 if sign_stands_apart else 1
        tail = fold(" ".join(words[-size:]))
        count = _COUNT.fullmatch(tail)
        if copies is None and count:
            copies = parse_number(count[1] or count[2], "count", 1, MAX_ENTRANTS)
        elif modifier is None and _NUMBER.fullmatch(tail):
            modifier = parse_number(tail, "modifier")
        else:
            break
        del words[-size:]
    name = " ".join(words)
    leading_count, rest = _without_leading_count(words)
    if copies is None and leading_count:
        return Item(piece, " ".join(rest), leading_count, modifier, counted_name=name)
    return Item(piece, name, copies, modifier)


def _without_leading_count(words: list[str]) -> tuple[int | None, list[str]]:
    """Split the count off `3 guards`, `3 x guard` or `three guards`, and return it and the rest.

    The count is `None` if there is none. `One Eye` is a name, and has no count.
    """
    if len(words) < 2:
        return None, words
    first, rest = plain(words[0]), words[1:]
    digits = _LEADING_COUNT.fullmatch(first)
    if digits:
        if len(rest) > 1 and plain(rest[0]) in ("x", "×"):
            rest = rest[1:]
        return parse_number(digits[1], "count", 1, MAX_ENTRANTS), rest
    if NUMBER_WORDS.get(first, 0) > 1 and plain(rest[-1]).endswith("s"):
        return NUMBER_WORDS[first], rest
    return None, words
