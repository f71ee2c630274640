"""The ways that people type skills."""

import pytest

from rules.errors import Refusal
from rules.games import GAMES

RISE = GAMES["rise"].skills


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
