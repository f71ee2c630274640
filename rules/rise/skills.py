"""Rise's attributes and skills."""

from rules.base.skills import SkillList
from rules.rise.shorthands import SHORTHANDS
from rules.rise.training import trained_worth

SKILLS = SkillList(
    {
        "Strength": ("Climb", "Jump", "Swim"),
        "Dexterity": (
            "Balance",
            "Flexibility",
            "Initiative",
            "Perform",
            "Ride",
            "Sleight of Hand",
            "Stealth",
        ),
        "Constitution": ("Endurance",),
        "Intelligence": ("Craft", "Deduction", "Devices", "Disguise", "Knowledge", "Medicine"),
        "Perception": (
            "Awareness",
            "Creature Handling",
            "Deception",
            "Persuasion",
            "Social Insight",
            "Survival",
        ),
        "Willpower": (),
    },
    unattached=("Intimidate", "Profession"),
    with_speciality=("Craft", "Knowledge", "Perform", "Profession"),
    training=trained_worth,
    shorthands=SHORTHANDS,
)

NEVER_ROLLED = ("Accuracy", "Power", "Fortitude", "Fort", "Reflex", "Ref", "Mental", "Ment")
