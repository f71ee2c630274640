import pytest

from rules.errors import Refusal
from rules.rise.dv import NAMED_DVS, dv_name, parse_dv


def test_named_dvs():
    names = ["Easy", "Average", "Hard", "Very Hard", "Almost Impossible", "Impossible"]
    assert [parse_dv(name) for name in names] == [0, 5, 10, 15, 20, 25]
    assert [parse_dv(dv.label) for dv in NAMED_DVS] == [0, 5, 10, 15, 20, 25]


@pytest.mark.parametrize("typed", ["very hard", "Very-Hard", "DV 15", "dc15", "very", "１５"])
def test_ways_to_type_a_dv(typed):
    assert parse_dv(typed) == 15


@pytest.mark.parametrize("typed", ["a", "tough", "hard 12", "1000", "", "1.5"])
def test_an_unclear_dv_is_refused(typed):
    with pytest.raises(Refusal):
        parse_dv(typed)


@pytest.mark.parametrize(
    ("dv", "name"), [(0, "Easy"), (10, "Hard"), (24, ""), (25, "Impossible"), (26, "Impossible")]
)
def test_a_dv_has_a_name_only_at_its_number_or_from_25_up(dv, name):
    assert dv_name(dv) == name
