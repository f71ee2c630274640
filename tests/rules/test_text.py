"""Comparing names, and naming the first few of many."""

import pytest

from rules.text import key, some_listed, with_others


def test_items_past_the_most_are_counted():
    assert some_listed(["a", "b"], 2) == "a and b"
    assert some_listed(["a", "b", "c"], 2, "or") == "a, b or 1 more"


def test_the_count_of_other_people_is_one_of_the_entries():
    assert with_others(["a", "b", "c"], 3) == ["a", "b", "c"]
    assert with_others(["a", "b", "c", "d"], 3) == ["a", "b", "2 others"]


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ka’el", "ka'el"), ("Zoë", "Zoe\u0308"), ("Find the door!", "find  the-door")],
)
def test_names_that_are_the_same(one, other):
    assert key(one) == key(other)


@pytest.mark.parametrize(("one", "other"), [("🐺", "🦊"), ("कि", "का"), ("door 1", "door 2")])
def test_names_that_differ(one, other):
    assert key(one) != key(other)
