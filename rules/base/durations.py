"""How long a task takes: clock time, rounds, or a kind of action."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import BeforeValidator

from rules.errors import Refusal
from rules.frozen import replace
from rules.text import MAX_NAME, key, plain, quoted, within

Unit = Literal["seconds", "rounds", "full-round", "standard", "move", "free"]

ROUND = 6
MINUTE, HOUR, DAY = 60, 3600, 86400
MAX_DAYS = 999
ACTIONS: tuple[Unit, ...] = ("full-round", "standard", "move", "free")

# The games give the shorter actions no length. These values only put them in order.
_SECONDS = {"seconds": 1, "rounds": ROUND, "full-round": ROUND, "standard": 4, "move": 2, "free": 0}
_WORDS = {
    word: seconds
    for seconds, words in {
        1: "s sec secs second seconds",
        ROUND: "r rd rds round rounds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        7 * DAY: "w wk week weeks",
    }.items()
    for word in words.split()
}
_PIECE = r"([0-9]+(?:\.[0-9]+)?|\.[0-9]+) ?([a-z]+)"
_EXAMPLE = "10 min, 1h30m, 3 rounds or standard"


@dataclass(frozen=True, kw_only=True)
class Duration:
    """A length of time, in the unit that it was given in."""

    amount: Fraction = Fraction(1)
    unit: Unit

    @property
    def seconds(self) -> Fraction:
        """Its length in seconds."""
        return self.amount * _SECONDS[self.unit]

    def times(self, factor: Fraction | int) -> "Duration":
        """Return it made longer or shorter by a factor."""
        return replace(self, amount=self.amount * factor)

    def __str__(self) -> str:
        if self.amount == 1 and self.unit in ACTIONS:
            return f"a {self.unit} action"
        if self.unit in ACTIONS[1:]:
            return f"{self.amount} {self.unit} actions"
        if self.unit == "seconds" or self.amount.denominator > 1:
            return _clock(self.seconds)
        rounds = "round" if self.amount == 1 else "rounds"
        return f"{self.amount} {rounds} ({_clock(self.seconds)})"


def _clock(seconds: Fraction) -> str:
    left = round(seconds, 1)
    pieces = []
    for size, name in ((DAY, "d"), (HOUR, "h"), (MINUTE, "min")):
        whole, left = divmod(left, size)
        if whole:
            pieces.append(f"{whole} {name}")
    if left:
        pieces.append(f"{float(left):g} s")
    return " ".join(pieces) or "an instant"


def parse_duration(typed: str) -> Duration:
    """Read a time such as `1h30m`, `3 rounds` or `standard`."""
    text = within(plain(typed), MAX_NAME, "A time")
    for action in ACTIONS:
        if re.fullmatch(f"(?:a|1)?{key(action)}(?:action)?", key(text)):
            return Duration(unit=action)
    if re.fullmatch(r"[0-9.]+", text):
        raise Refusal(f"The time {quoted(typed)} needs a unit.", _EXAMPLE)
    pieces = re.findall(_PIECE, text)
    leftover = re.sub(f"{_PIECE}(?:,? and |, | )?", "", text)
    if leftover or not pieces or any(word not in _WORDS for _, word in pieces):
        raise Refusal(f"I can't read {quoted(typed)} as a time.", _EXAMPLE)
    seconds = sum((Fraction(amount) * _WORDS[word] for amount, word in pieces), Fraction())
    if not 0 < seconds <= MAX_DAYS * DAY:
        raise Refusal(f"A time must be more than nothing and at most {MAX_DAYS} days.", _EXAMPLE)
    if all(_WORDS[word] == ROUND for _, word in pieces):
        return Duration(amount=seconds / ROUND, unit="rounds")
    return Duration(amount=seconds, unit="seconds")


Time = Annotated[Duration, BeforeValidator(parse_duration)]
