import pytest

from rules.base.symbols import parse_symbols
from rules.errors import Refusal


@pytest.mark.parametrize(
    "typed",
    [
        "☪ ☪ ⚔",
        "☪️☪️⚔️",
        "🌙🌙🗡️",
        "moon moon sword",
        "2 moons, 1 sword",
        "two Moons and one Sword",
        "moon x2 sword",
        "moon×2, sword",
        "2x moon + a sword",
        "２🌙 ⚔",
        ":crescent_moon::crescent_moon: :crossed_swords:",
    ],
)
def test_symbols(typed):
    assert parse_symbols(typed) == ("moon", "moon", "sword")


def test_wild_is_wyld():
    assert parse_symbols("wild ☘️ ⥁ 🛡️ ☀️") == ("wyld", "wyld", "rot", "shield", "sun")


@pytest.mark.parametrize(
    "typed",
    ["", "moon 2", "moon 2 sword 1", "s", "star", "0 moons", "2 moon x2", "x2", "999999 suns"],
)
def test_unclear_symbols_are_refused(typed):
    with pytest.raises(Refusal):
        parse_symbols(typed)
