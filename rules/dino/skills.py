"""Dino-Pirates' abilities and skills."""

from rules.skills import SkillList, base_skill

SKILLS = SkillList(
    {
        "Strength": ("Climb", "Jump", "Swim"),
        "Dexterity": ("Acrobatics", "Escape Artist", "Ride", "Sleight of Hand", "Stealth"),
        "Constitution": (),
        "Intelligence": ("Craft", "Disable Device", "Knowledge", "Search"),
        "Wisdom": ("Concentration", "Medicine", "Notice", "Sense Motive", "Survival"),
        "Charisma": (
            "Bluff",
            "Diplomacy",
            "Disguise",
            "Gather Information",
            "Handle Animal",
            "Intimidate",
            "Perform",
        ),
    },
    with_speciality=("Craft", "Knowledge", "Perform"),
)

TRAINED_ONLY = frozenset(
    {"Acrobatics", "Craft", "Disable Device", "Knowledge", "Medicine", "Ride", "Sleight of Hand"}
)
INTERACTION = frozenset({"Diplomacy", "Gather Information", "Perform"})
WIDE_INTERACTION = INTERACTION | {"Bluff", "Intimidate"}


def is_interaction(skill: str, *, wide: bool) -> bool:
    """Say whether a skill is for dealing with people. `wide` is the house rule that counts more."""
    return base_skill(skill) in (WIDE_INTERACTION if wide else INTERACTION)
