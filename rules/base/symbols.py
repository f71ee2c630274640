"""The six faces of a symbol die, and the ways that people write them."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator

from rules.errors import Refusal
from rules.reading.numbers import NUMBER_WORDS
from rules.text import counted, plain, quoted


class Symbol(StrEnum):
    """A face of a symbol die."""

    SWORD = "sword"
    SHIELD = "shield"
    SUN = "sun"
    MOON = "moon"
    WYLD = "wyld"
    ROT = "rot"


MAX_SYMBOLS = 60

# The game's own signs won't do: Discord draws ☪ as a religious sign, and ⥁ is no emoji.
PICTURES = {
    Symbol.SWORD: "⚔️",
    Symbol.SHIELD: "🛡️",
    Symbol.SUN: "☀️",
    Symbol.MOON: "🌙",
    Symbol.WYLD: "☘️",
    Symbol.ROT: "🌀",
}

_SPELLINGS = {
    Symbol.SWORD: "⚔ 🗡 sword swords crossed_swords dagger",
    Symbol.SHIELD: "🛡 shield shields",
    Symbol.SUN: "☀ 🌞 sun suns sunny",
    Symbol.MOON: "☪ 🌙 ☾ ☽ moon moons crescent_moon star_and_crescent",
    Symbol.WYLD: "☘ 🍀 wyld wylds wild wilds shamrock",
    Symbol.ROT: "⥁ 🌀 🔄 rot rots cyclone arrows_counterclockwise",
}
_TIMES = ("x", "×", "*")
_SEPARATORS = (",", ";", "+", "&", "/", "and", "(", ")", "[", "]")
_EXAMPLE = "moon moon sword, or 2 moons, 1 sword"

# An emoji's invisible style selectors, and the colons of `:moon:`.
_EMOJI_MARKUP = re.compile("[\ufe0e\ufe0f:]")
_WORDS_THEN_PICTURES = re.compile(r"([a-z0-9][a-z0-9 ,&+]*[a-z0-9]) ?\(([^a-z0-9()]+)\)")
# A word, a number, or any other single character.
_TOKEN = re.compile(r"[a-z_]+|[0-9]{1,6}|\S")


def _index_spellings() -> dict[str, Symbol]:
    symbol_by_spelling = {}
    for symbol, spellings in _SPELLINGS.items():
        for spelling in spellings.split():
            symbol_by_spelling[spelling] = symbol
    return symbol_by_spelling


_SYMBOL_BY_SPELLING = _index_spellings()


def parse_symbols(typed: str) -> tuple[Symbol, ...]:
    """Read symbols written as words or emoji: `moon moon`, `2 moons`, `2 x 🌙` or `moon x2`.

    `none` gives no symbols, which is how a player sets aside those on their sheet.
    """
    text = _EMOJI_MARKUP.sub(" ", plain(typed))
    if text.strip() in ("none", "0"):
        return ()
    if said_twice := _WORDS_THEN_PICTURES.fullmatch(text.strip()):
        spelt, drawn = (parse_symbols(part) for part in said_twice.groups())
        if sorted(spelt) != sorted(drawn):
            raise Refusal(
                f"The symbol names and emoji in {quoted(typed)} don't match. Use only names or "
                "only emoji.",
                _EXAMPLE,
            )
        return spelt
    reader = _SymbolReader(typed)
    for token in _TOKEN.findall(text):
        reader.read(token)
    return reader.finish()


class _SymbolReader:
    """Collects symbols one token at a time, pairing each with the count before or after it."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        self._symbols: list[Symbol] = []
        # The 2 of `2 moons`, until its symbol comes.
        self._waiting_count: int | None = None
        # The last symbol had no count, so `x2` may follow it.
        self._may_multiply = False
        # The x of `moon x2` has been read, so a number must come next.
        self._needs_multiplier = False

    def read(self, token: str) -> None:
        """Take the next token, or refuse it if it makes no sense here."""
        number = _as_number(token)
        if self._needs_multiplier:
            self._read_multiplier(number)
        elif token in _SYMBOL_BY_SPELLING:
            self._read_symbol(_SYMBOL_BY_SPELLING[token])
        elif number is not None:
            self._read_count(number)
        elif token in _TIMES:
            self._read_times_sign()
        elif token in _SEPARATORS:
            self._read_separator()
        else:
            raise Refusal(
                f"{quoted(token)} isn't a symbol. Use Sword, Shield, Sun, Moon, Wyld or Rot.",
                _EXAMPLE,
            )
        if len(self._symbols) > MAX_SYMBOLS:
            raise Refusal(
                "Too many symbols. A peril can have at most 12 symbols to match and 30 dice."
            )

    def finish(self) -> tuple[Symbol, ...]:
        """Return the symbols, or refuse if there were none or the text stopped halfway."""
        if self._waiting_count or self._needs_multiplier or not self._symbols:
            raise self._unreadable()
        return tuple(self._symbols)

    def _read_multiplier(self, number: int | None) -> None:
        if not number:
            raise self._unreadable()
        last_symbol = self._symbols[-1]
        self._symbols += [last_symbol] * (number - 1)
        self._may_multiply = False
        self._needs_multiplier = False

    def _read_symbol(self, symbol: Symbol) -> None:
        count = self._waiting_count or 1
        self._symbols += [symbol] * count
        self._may_multiply = self._waiting_count is None
        self._waiting_count = None

    def _read_count(self, number: int) -> None:
        if number == 0 or self._waiting_count:
            raise self._unreadable()
        self._waiting_count = number

    def _read_times_sign(self) -> None:
        if self._waiting_count:
            return  # `2 x moon` is the same as `2 moon`
        if not self._may_multiply:
            raise self._unreadable()
        self._needs_multiplier = True

    def _read_separator(self) -> None:
        if self._waiting_count:
            raise self._unreadable()
        self._may_multiply = False

    def _unreadable(self) -> Refusal:
        message = f"I can't tell how many of each symbol {quoted(self._typed)} means."
        return Refusal(message, _EXAMPLE)


def _as_number(token: str) -> int | None:
    if token.isascii() and token.isdigit():
        return int(token)
    return NUMBER_WORDS.get(token)


def in_words(symbols: Iterable[Symbol]) -> str:
    """Write symbols as `2 Moons, 1 Sword`, which `parse_symbols` reads back."""
    counts = Counter(symbols)
    if not counts:
        return "none"
    return ", ".join(counted(count, symbol.title()) for symbol, count in counts.items())


def in_pictures(symbols: Iterable[Symbol]) -> str:
    """Draw each symbol, in the order given."""
    return " ".join(PICTURES[symbol] for symbol in symbols)


def unmatched(need: Iterable[Symbol], have: Iterable[Symbol]) -> list[Symbol]:
    """Return the needed symbols that those in hand don't match, in the order that they came."""
    missing = list(need)
    for symbol in have:
        if symbol in missing:
            missing.remove(symbol)
    return missing


def _parse_if_text(value: object) -> object:
    if isinstance(value, str):
        return parse_symbols(value)
    return value


Symbols = Annotated[tuple[Symbol, ...], BeforeValidator(_parse_if_text)]
