"""Sheets as people type and paste them."""

import pytest

from rules.errors import Refusal
from rules.games import GAMES
from rules.reading.notes import summed_up
from rules.reading.sheet_values import parse_values, read_values

DINO = GAMES["dino"].skills
RISE = GAMES["rise"].skills
BOTH = {"Climb": 7, "Notice": 3}


@pytest.mark.parametrize(
    "typed",
    [
        "Skills: Climb +7, Notice +3",
        "**Skills:** Climb +7, Notice +3",
        "Skills Climb +7; Notice +3",
        "SKILLS\nClimb +7\r\nNotice +3",
        "Trained: Climb +7, Notice +3",
        "Climb (Str) +7, Notice (Wis) +3",
        "Climb 4 (+7), Notice 2 (+3)",
        "Climb: +7 (4 ranks, +3 Str), Notice: +3 (+5 at night)",
        "Climb +7*, Notice† +3",
        "Climb +7², Notice¹ +3",
        "Climb +7, Notice +3.",
        "Climb +7 Notice +3",
        "CLIMB7 NOTICE3",
        "Climb+7 Notice+3",
        "Climb=7 | Notice=3",
        "| Climb | 7 |\n| Notice | 3 |",
        "Climb\n+7\nNotice\n+3",
        "Climb\t7\tNotice\t3",
        "- Climb +7\n- Notice +3",
        "+7 Climb +3 Notice",
        "Climb ７、Notice ３",
        "Climb +7, and Notice +3",
        "Climb — +7\nNotice - +3",
        "Climb +7 (4 ranks,\n+3 Str), Notice +3",
        "| Skill | Mod |\n|---|:-:|\n| Climb | +7 |\n| Notice | +3 |",
        "Speed: 30 ft., climb 20 ft., swim 10 ft.\nSkills: Climb +7, Notice +3",
        "Speed 30, climb 20, swim 15, Climb 7, Notice 3",
        "Damage: 2d6 + 3\nHP 22 / 30\nClimb +7, Notice +3",
        "Con N/A Climb 7 Notice 3",
        "Movement: 30, climb 20\nClimb +7, Notice +3",
        "__Skills__ Climb +7, Notice +3",
        "Climb Notice\n+7 +3",
        "Climb  Notice\r\n4 (+7)  2 (+3)",
        "Climb\tCon\tNotice\n7\t--\t3",
        "| Climb | Notice |\n|---|---|\n| +7 | +3 |",
        "Skills: Climb +7, Notice +3\nFeats: Dodge, Toughness, Swim 2",
        "**Feats:** Toughness; Climb +7, Notice +3",
        "Gear: rope, Climb +2 Skills: Climb +7, Notice +3",
        "Feats: Skill Focus: Swim, Toughness Trained: Climb +7, Notice +3",
        "Traits: scent, Climb: +7, Notice: +3",
    ],
)
def test_each_way_of_writing_gives_the_same_values(typed):
    assert parse_values(typed, DINO)[0] == BOTH


def test_a_whole_stat_block_is_read_and_what_is_left_out_is_named():
    block = """Cave Ape
    Abilities: Str +4, Dex +2, Con --, Wis −1
    Speed 30 ft., XP 2,700, Weight 0.5
    Skills: Climb 4 (+8), Knowledge (history) +5*.
    Feats: Dodge"""
    values, notes = parse_values(block, DINO)[:2]
    assert values == {
        "Strength": 4,
        "Dexterity": 2,
        "Wisdom": -1,
        "Climb": 8,
        "Knowledge (history)": 5,
        "XP": 2700,
    }
    assert summed_up(notes) == [
        "Not saved: “Cave Ape”, Constitution, “Speed” (“30 ft.”), “Weight” (“0.5”) "
        "and “Feats” (“Dodge”). Each needs a single whole number, such as +4.",
        "Read “Str” as Strength, “Dex” as Dexterity and “Wis” as Wisdom.",
        "Took +8 for Climb from “4 (+8)”.",
    ]


def test_names_of_a_tables_own_are_kept():
    values, notes = parse_values("登攀4、水泳2, Slot1 4, Two-handed 3, Lore: dragons 1", DINO)[:2]
    assert values == {"登攀": 4, "水泳": 2, "Slot1": 4, "Two-handed": 3, "Lore: dragons": 1}
    assert notes == []


def test_two_letters_are_never_taken_for_a_skill():
    assert parse_values("AC 15, Acrobatics 4", DINO)[:2] == ({"AC": 15, "Acrobatics": 4}, [])
    assert parse_values("CR 3", RISE)[:2] == ({"CR": 3}, [])


def test_a_guess_is_reported_and_gives_way_to_the_skill_itself():
    values, notes = parse_values("Acro 2", DINO)[:2]
    assert (values, summed_up(notes)) == ({"Acrobatics": 2}, ["Read “Acro” as Acrobatics."])
    assert parse_values("Acro 2, Acrobatics 4", DINO)[0] == {"Acro": 2, "Acrobatics": 4}


def test_a_name_that_holds_a_skill_says_that_it_is_not_that_skill():
    values, notes = parse_values("Big ape Climb +4", DINO)[:2]
    assert values == {"Big ape Climb": 4}
    assert "apart from Climb" in summed_up(notes)[0]


@pytest.mark.parametrize("cell", ["2700", "0.5", "4th", "lots", "4 or 5"])
def test_a_bad_cell_is_refused_under_a_skill_and_left_out_under_anything_else(cell):
    with pytest.raises(Refusal, match="value of Climb"):
        read_values([("Climb", cell)], DINO)
    values, notes = read_values([("Luck", cell), ("Climb", "4")], DINO)[:2]
    assert values == {"Climb": 4}
    assert summed_up(notes)[0].startswith("Not saved: “Luck”")


@pytest.mark.parametrize(
    "typed",
    ["Climb, Notice 2", "Climb 4 2", "Climb 4, 2", "Str Dex\n1 2 3", "Climb 4 Notice", "hi"],
)
def test_a_skill_with_no_number_or_a_number_with_no_skill_is_refused(typed):
    with pytest.raises(Refusal):
        parse_values(typed, DINO)


def test_a_skill_after_a_speed_is_still_a_skill():
    assert parse_values("Speed 30, Climb 5", DINO)[0] == {"Speed": 30, "Climb": 5}
    assert parse_values("Speed 30, Swim +10", DINO)[0] == {"Speed": 30, "Swim": 10}


def test_a_list_of_feats_is_left_out_with_a_note():
    values, notes = parse_values("Feats: Dodge, Toughness\nToughness +4, Gear: 3", DINO)[:2]
    assert values == {"Toughness": 4, "Gear": 3}
    assert summed_up(notes)[0].startswith("Not saved: “Feats” (“Dodge, Toughness”)")


@pytest.mark.parametrize("minus", [*"\u2010\u2011\u2012―˗➖﹣ー", "➖\ufe0f"])
def test_no_kind_of_minus_is_lost(minus):
    assert parse_values(f"Climb {minus}2, Luck{minus}1", DINO)[0] == {"Climb": -2, "Luck": -1}


def test_a_fraction_with_no_leading_zero_is_not_a_whole_number():
    assert parse_values("Weight .5, Climb 4", DINO)[0] == {"Climb": 4}
    with pytest.raises(Refusal, match="whole number"):
        parse_values("Climb .5", DINO)


def test_a_word_that_only_starts_as_a_skill_does_blocks_nothing():
    assert parse_values("Stealthy 0.5, Climb 4", DINO)[0] == {"Climb": 4}


def test_a_name_may_wrap_at_the_end_of_a_line():
    values, notes = parse_values("Climb +4, Sleight of\nHand +3, Sense\nMotive +2", DINO)[:2]
    assert (values, notes) == ({"Climb": 4, "Sleight of Hand": 3, "Sense Motive": 2}, [])


@pytest.mark.parametrize("dash", "-–—")
def test_a_dash_that_may_or_may_not_be_a_minus_is_refused(dash):
    with pytest.raises(Refusal, match="is a minus"):
        parse_values(f"Climb {dash} 4", DINO)
    with pytest.raises(Refusal, match="is a minus"):
        parse_values(f"Climb{dash} 4", DINO)
    assert parse_values(f"Climb {dash}4, Swim − 2", DINO)[0] == {"Climb": -4, "Swim": -2}
