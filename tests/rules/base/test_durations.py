import pytest

from rules.base.durations import parse_duration
from rules.errors import Refusal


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
