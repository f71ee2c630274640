"""The ways that people type numbers, skills, symbols, times and sheet values."""

import pytest

from rules.base.durations import parse_duration
from rules.base.symbols import parse_symbols
from rules.errors import Refusal
from rules.games import GAMES
from rules.reading.numbers import parse_number
from rules.reading.sheet_values import parse_values
from rules.text import key

RISE = GAMES["rise"].skills


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("+3", 3),
        ("3", 3),
        (" + 3 ", 3),
        ("−2", -2),
        ("–2", -2),
        ("－１２", -12),
        ("＋３", 3),
        ("007", 7),
        ("-999", -999),
    ],
)
def test_numbers(typed, value):
    assert parse_number(typed) == value


@pytest.mark.parametrize("typed", ["", "three", "3.5", "1 2", "+-3", "1000", "9" * 5000, "1d4"])
def test_unclear_numbers_are_refused(typed):
    with pytest.raises(Refusal):
        parse_number(typed)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("climb", "Climb"),
        ("CLIMB", "Climb"),
        ("sleight-of-hand", "Sleight of Hand"),
        ("soh", "Sleight of Hand"),
        ("str", "Strength"),
        ("int", "Intelligence"),
        ("inti", "Intimidate"),
        ("aw", "Awareness"),
        ("knowledge arcana", "Knowledge (arcana)"),
        ("Know: Arcana", "Knowledge (arcana)"),
        ("Knowledge(Arcana)", "Knowledge (arcana)"),
        ("Sailing", "Sailing"),
        ("Hide", "Hide"),
        ("Seduction", "Seduction"),
    ],
)
def test_skills(typed, name):
    assert RISE.find(typed) == (name, None)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Awarness", "Awareness"),
        ("clmib", "Climb"),
        ("Decetion", "Deception"),
        ("Swimming", "Swim"),
        ("Knowlege (rats)", "Knowledge (rats)"),
    ],
)
def test_a_near_miss_says_how_it_was_read(typed, name):
    assert RISE.find(typed) == (name, f"Read “{typed}” as {name}.")


@pytest.mark.parametrize(
    ("typed", "both"),
    [
        ("de", "Deception, Deduction"),
        ("Decection", "Deception or Detection"),
        ("cr", "Craft or Creature"),
    ],
)
def test_a_name_near_several_is_refused_with_the_candidates(typed, both):
    with pytest.raises(Refusal, match=both):
        RISE.find(typed, ["Detection"])


def test_a_sheets_own_skills_are_found_too():
    own = ["Sailing", "Knowledge (arcana)", "Knowledge (rats)"]
    assert [RISE.find(typed, own).name for typed in ("sail", "know")] == ["Sailing", "Knowledge"]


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


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("10m", "10 min"),
        ("10 min", "10 min"),
        ("1h30m", "1 h 30 min"),
        ("1.5 hours", "1 h 30 min"),
        ("1 hour and 5 seconds", "1 h 5 s"),
        ("3 rounds", "3 rounds (18 s)"),
        ("full-round", "a full-round action"),
        ("Full Round action", "a full-round action"),
        ("standard", "a standard action"),
        ("move", "a move action"),
        ("free", "a free action"),
    ],
)
def test_times(typed, shown):
    assert str(parse_duration(typed)) == shown


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("10", "needs a unit"),
        ("1h30", "can't read"),
        ("-5m", "can't read"),
        ("1,5 h", "can't read"),
        ("0s", "more than nothing"),
        ("2 months", "can't read"),
    ],
)
def test_unclear_times_are_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        parse_duration(typed)


def test_sheet_values():
    typed = "Climb +4, awareness: 2; Str=−1, soh+3, +5 Swim, Craft (pots, pans) 1"
    values, _ = parse_values(typed, RISE)
    assert values == {
        "Climb": 4,
        "Awareness": 2,
        "Strength": -1,
        "Sleight of Hand": 3,
        "Swim": 5,
        "Craft (pots, pans)": 1,
    }


@pytest.mark.parametrize(
    "typed",
    [
        "Climb",
        "Climb 1.5",
        "Climb 4, climb 5",
        "4",
        "Name 3",
        "Climb --4",
        "Climb 1,5",
    ],
)
def test_unclear_sheet_values_are_refused(typed):
    with pytest.raises(Refusal):
        parse_values(typed, RISE)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ka’el", "ka'el"), ("Zoë", "Zoe\u0308"), ("Find the door!", "find  the-door")],
)
def test_names_that_are_the_same(one, other):
    assert key(one) == key(other)


@pytest.mark.parametrize(("one", "other"), [("🐺", "🦊"), ("कि", "का"), ("door 1", "door 2")])
def test_names_that_differ(one, other):
    assert key(one) != key(other)
