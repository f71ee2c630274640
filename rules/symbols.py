"""The six faces of a symbol die, and the ways that people write them."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator

from rules.errors import Refusal
from rules.text import counted, plain, quoted


class Symbol(StrEnum):
    SWORD = "sword"
    SHIELD = "shield"
    SUN = "sun"
    MOON = "moon"
    WYLD = "wyld"
    ROT = "rot"


MAX_SYMBOLS = 60

_SPELLINGS = {
    Symbol.SWORD: "⚔ 🗡 sword swords crossed_swords dagger",
    Symbol.SHIELD: "🛡 shield shields",
    Symbol.SUN: "☀ 🌞 sun suns sunny",
    Symbol.MOON: "☪ 🌙 ☾ ☽ moon moons crescent_moon star_and_crescent",
    Symbol.WYLD: "☘ 🍀 wyld wylds wild wilds shamrock",
    Symbol.ROT: "⥁ 🔄 rot rots arrows_counterclockwise",
}
_SYMBOLS = {word: symbol for symbol, words in _SPELLINGS.items() for word in words.split()}
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {"a": 1} | {word: n for n, word in enumerate(_NUMBER_WORDS.split(), 1)}
_TIMES = ("x", "×", "*")
_BREAKS = (",", ";", "+", "&", "/", "and")
_EXAMPLE = "moon moon sword, or 2 moons, 1 sword"


def parse_symbols(typed: str) -> tuple[Symbol, ...]:
    """`none` gives no symbols, which is how a player sets aside those on their sheet."""
    text = re.sub("[\ufe0e\ufe0f:]", " ", plain(typed))
    if text.strip() in ("none", "0"):
        return ()
    tokens = re.findall(r"[a-z_]+|[0-9]{1,6}|\S", text)
    unreadable = Refusal(f"I can't tell how many of each symbol {quoted(typed)} means.", _EXAMPLE)
    found: list[Symbol] = []
    count: int | None = None
    bare = multiplying = False  # `bare`: the last symbol had no count, so `x2` may follow it
    for token in tokens:
        number = int(token) if token.isascii() and token.isdigit() else _COUNTS.get(token)
        if multiplying:
            if not number:
                raise unreadable
            found += found[-1:] * (number - 1)
            bare = multiplying = False
        elif token in _SYMBOLS:
            found += [_SYMBOLS[token]] * (count or 1)
            bare, count = count is None, None
        elif number and count is None:
            count = number
        elif token in _TIMES and (count or bare):
            multiplying = count is None
        elif token in _BREAKS and count is None:
            bare = False
        elif number is not None or token in _TIMES + _BREAKS:
            raise unreadable
        else:
            raise Refusal(
                f"{quoted(token)} is no symbol. They are Sword, Shield, Sun, Moon, Wyld and Rot.",
                _EXAMPLE,
            )
        if len(found) > MAX_SYMBOLS:
            raise Refusal("That is too many symbols: a peril has 12 slots and 30 dice at most.")
    if count or multiplying or not found:
        raise unreadable
    return tuple(found)


def in_words(symbols: Iterable[Symbol]) -> str:
    """`2 Moons, 1 Sword`, which `parse_symbols` reads back."""
    return ", ".join(counted(n, symbol.title()) for symbol, n in Counter(symbols).items()) or "none"


Symbols = Annotated[
    tuple[Symbol, ...], BeforeValidator(lambda v: parse_symbols(v) if isinstance(v, str) else v)
]
