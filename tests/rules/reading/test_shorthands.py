"""What a sheet may hold besides a name with a whole number."""

import pytest

from rules.errors import Refusal
from rules.games import GAMES
from rules.reading.notes import summed_up
from rules.reading.pasted_sheets import read_paste
from rules.reading.sheet_values import parse_values, read_values

DINO = GAMES["dino"].skills
RISE = GAMES["rise"].skills


def said(reading):
    return " ".join(summed_up(reading.notes))


@pytest.mark.parametrize(
    "typed",
    [
        "Level 5, Trained: Climb, Endurance, HP 12",
        "Level 5, trained climb, endurance, HP 12",
        "Level 5, HP 12, trained in climb and endurance.",
        "Level 5 HP 12 Trained:Climb Endurance",
        "trained climb, Level 5, trained endur, trained climb, HP 12",
        "Level 5\n**Trained skills:** Climb,\nEndurance\nHP 12",
        "Level 5\nTrained\n- Climb (Str)\n- Endurance\nHP 12",
        "- Trained: Climb; Endurance\nLevel 5, HP 12",
        "Gear: rope, Trained: Climb, Endurance, Level 5, HP 12",
    ],
)
def test_each_way_of_listing_trained_skills(typed):
    for reading in (parse_values(typed, RISE), read_paste(typed, RISE).reading):
        assert reading.values == {"Level": 5, "HP": 12}
        assert reading.trained == ("Climb", "Endurance")


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("Trained: Climb +4", {"Climb": 4}),
        ("Trained: Climb\n+4", {"Climb": 4}),
        ("Trained skills: Climb +4", {"Climb": 4}),
        ("Climb +4 (+3 trained bonus)", {"Climb": 4}),
        ("Trained 3", {"Trained": 3}),
        ("+2 trained dogs", {"trained dogs": 2}),
    ],
)
def test_with_a_number_it_is_a_value(typed, values):
    reading = parse_values(typed, RISE)
    assert (reading.values, reading.trained) == (values, ())


def test_what_cannot_be_trained_is_named():
    reading = parse_values("Trained: Clmb, Sailing, Str, Craft (pots and pans, cups)", RISE)
    assert reading.trained == ("Climb", "Craft (pots and pans, cups)")
    assert "Read “Clmb” as Climb" in said(reading)
    assert "I ignored the “trained” marks on “Sailing” and “Str”" in said(reading)


def test_a_game_with_no_training_says_so():
    reading = parse_values("Trained: Climb, Str 2", DINO)
    assert not reading.trained and "doesn't use them" in said(reading)
    with pytest.raises(Refusal, match="doesn't use them"):
        parse_values("Trained: Climb", DINO)


@pytest.mark.parametrize(("cell", "number"), [("yes", 1), ("TRUE", 1), ("x", 1), ("no", 0)])
def test_a_minion(cell, number):
    assert read_values([("Minion", cell)], DINO).values == {"Minion": number}
    assert parse_values(f"Minion: {cell}", DINO).values == {"Minion": number}


@pytest.mark.parametrize("typed", ["Defense 16/17, minion", "Minion\ndefence: 16 / 17."])
def test_a_bare_minion_with_two_defences(typed):
    reading = parse_values(typed, DINO)
    assert reading.values == {"Dodge": 16, "Parry": 17, "Minion": 1}
    assert said(reading) == "Kept Defense 16/17 as Dodge 16 and Parry 17."


@pytest.mark.parametrize(
    ("typed", "dice"),
    [("Damage 1d6+2", "1d6+2"), ("dmg: 2d8 − 1", "2d8-1"), ("Damage d8", "1d8")],
)
def test_damage_dice_are_a_saved_roll(typed, dice):
    reading = parse_values(f"{typed}, Damage resistance 6", RISE)
    assert reading.saved_rolls == {"weapon": f"attack damage {dice}"}
    assert reading.values == {"DR": 6}
    assert not GAMES["rise"].is_skill("DR")


def test_words_after_the_dice_are_named():
    assert "I ignored “slashing”" in said(parse_values("Damage 1d6+2 slashing", RISE))


@pytest.mark.parametrize(
    ("typed", "skills"), [("Damage 1d6, Damage 1d8", RISE), ("Defense 16/17, Dodge 12", DINO)]
)
def test_a_shorthand_may_not_disagree(typed, skills):
    with pytest.raises(Refusal, match="given twice"):
        parse_values(typed, skills)
    pasted = read_paste(typed.replace(", ", "\n"), skills).reading
    assert pasted.is_empty and "different numbers" in said(pasted)


@pytest.mark.parametrize(
    ("typed", "skills"), [("minion", RISE), ("Defense 16/17", RISE), ("Damage 1d6", DINO)]
)
def test_another_games_shorthand_is_left_out(typed, skills):
    reading = parse_values(f"{typed}, Climb 1", skills)
    assert reading.values == {"Climb": 1} and not reading.saved_rolls
    assert said(reading).startswith("Not saved")
