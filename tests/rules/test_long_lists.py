"""Naming the first few of many."""

from rules.text import some_listed, with_others


def test_items_past_the_most_are_counted():
    assert some_listed(["a", "b"], 2) == "a and b"
    assert some_listed(["a", "b", "c"], 2, "or") == "a, b or 1 more"


def test_the_count_of_other_people_is_one_of_the_entries():
    assert with_others(["a", "b", "c"], 3) == ["a", "b", "c"]
    assert with_others(["a", "b", "c", "d"], 3) == ["a", "b", "2 others"]
