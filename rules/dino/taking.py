"""Taking 5, 10 or 20 in place of the die."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from rules.errors import Refusal
from rules.reading.numbers import NUMBER_WORDS
from rules.text import key, quoted

TakeChoice = Literal["roll", "5", "10", "20"]

TAKING_20_SLOWDOWN = 20

REASONS = {
    "5": "Took 5 by choice, so no die was rolled.",
    "10": "Took 10, as a calm character may, so no die was rolled.",
    "20": f"Took 20: no die, but {TAKING_20_SLOWDOWN} times as long.",
}
AUTOMATIC = "No die was needed: taking 5 already meets the Difficulty."


def parse_take(typed: str | int) -> str:
    """Read `roll`, `10` or `take 10`, and so on, as one of the `TakeChoice` values."""
    choice = key(str(typed)).removeprefix("take")
    choice = str(NUMBER_WORDS.get(choice, choice))
    if choice not in get_args(TakeChoice):
        raise Refusal(f"You can roll, or take 5, 10 or 20, but not {quoted(str(typed))}.", "10")
    return choice


def refuse_taking_10(*, aiding: bool, pressure: bool) -> None:
    """Refuse to take 10 if the character is aiding or under pressure. Otherwise do nothing."""
    if aiding:
        raise Refusal("A helper may not take 10. Roll, or take 5 or 20.", "take: 5")
    if pressure:
        raise Refusal(
            "Only a calm character may take 10, and the pressure is on. Roll, or take 5.",
            "take: roll",
        )


Take = Annotated[TakeChoice, BeforeValidator(parse_take)]
