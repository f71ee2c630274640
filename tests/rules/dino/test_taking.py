import pytest

from rules.dino.taking import parse_take
from rules.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "meant"), [("Roll", "roll"), (5, "5"), ("take 10", "10"), ("20", "20")]
)
def test_ways_to_type_what_is_taken(typed, meant):
    assert parse_take(typed) == meant


@pytest.mark.parametrize("typed", ["0", "15", "21", "take"])
def test_only_5_10_or_20_can_be_taken(typed):
    with pytest.raises(Refusal, match="5, 10 or 20"):
        parse_take(typed)
