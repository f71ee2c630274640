import pytest

from rules.base.sheet import Sheet
from rules.rise.skills import SKILLS


def sheet(*trained, **values):
    return Sheet(values=values, trained=trained)


@pytest.mark.parametrize(("level", "worth"), [(1, 5), (5, 7), (6, 8)])
def test_a_trained_skill_follows_the_level(level, worth):
    entry = sheet("Climb", Level=level, Strength=2).number("Climb", SKILLS)
    assert entry == (f"trained Climb: 3 + {level // 2} for Level {level} + 2 Strength", worth)


def test_a_typed_number_wins_and_an_untrained_skill_is_its_attribute():
    rina = sheet("Climb", "Jump", Level=5, Strength=2, Climb=0)
    assert rina.number("Climb", SKILLS) == ("Climb", 0)
    assert rina.number("Swim", SKILLS) == ("Strength", 2)
    assert rina.numbers(SKILLS) == {"Level": 5, "Strength": 2, "Climb": 0, "Jump": 7}


def test_what_the_sheet_lacks_is_assumed():
    worths = sheet("Climb", "Intimidate").worked_out(SKILLS)
    assert worths["Climb"] == (3, "3 + 0 for assumed Level 1", ("Level 1", "Strength 0"))
    assert worths["Intimidate"].assumed == ("Level 1",)


def test_brackets_choose_the_speciality_or_the_attribute():
    rina = sheet("Knowledge (arcana)", "Climb", Level=4, Intelligence=1, Dexterity=-1)
    assert rina.number("Knowledge (arcana)", SKILLS).value == 6
    assert rina.number("Knowledge (nature)", SKILLS).value == 1
    assert rina.number("Climb (Dexterity)", SKILLS).value == 4
