import pytest

from rules.base.sheet import Sheet
from rules.errors import Refusal
from rules.games import GAMES
from rules.reading.sheet_values import parse_values

RISE = GAMES["rise"].skills


def test_sheet_values():
    typed = "Climb +4, awareness: 2; Str=−1, soh+3, +5 Swim, Craft (pots, pans) 1"
    values, _ = parse_values(typed, RISE)[:2]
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


@pytest.mark.parametrize("stored", ["hp", "HP", "Hit Points"])
def test_hit_points_are_found_and_replaced_however_a_sheet_spells_them(stored):
    sheet = Sheet(values={stored: 22})
    assert sheet.value_of("hp") == sheet.value_of("hit points") == 22
    assert sheet.with_values({"HP": 9}).values == {"HP": 9}
