import pytest

from rules.errors import Refusal
from rules.reading.numbers import parse_number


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
