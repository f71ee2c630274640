"""Dino-Pirates' abilities and skills."""

from rules.base.fighting import ATTACK
from rules.base.skills import SkillList, base_skill
from rules.dino.shorthands import SHORTHANDS

SKILLS = SkillList(
    {
        "Strength": ("Climb", "Jump", "Swim"),
        "Dexterity": (
            "Acrobatics",
            "Escape Artist",
            "Initiative",
            "Reflex",
            "Ride",
            "Sleight of Hand",
            "Stealth",
        ),
        "Constitution": ("Fortitude", "Toughness"),
        "Intelligence": ("Craft", "Disable Device", "Knowledge", "Search"),
        "Wisdom": (
            "Concentration",
            "Medicine",
            "Notice",
            "Resilience",
            "Sense Motive",
            "Survival",
            "Will",
        ),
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
    unattached=("Attack",),
    with_speciality=("Craft", "Knowledge", "Perform"),
    short_forms={
        "Fort": "Fortitude",
        "Ref": "Reflex",
        "Tough": "Toughness",
        "Init": "Initiative",
        "Attack Bonus": "Attack",
    },
    shorthands=SHORTHANDS,
)
NEVER_ROLLED = ("Dodge", "Parry", "Minion", "Reputation")

TOUGHNESS = "Toughness"
NO_STUNT = "A Toughness save takes no stunt."
SAVES = frozenset({"Fortitude", "Reflex", "Will", TOUGHNESS})
NOT_SKILLS = SAVES | {ATTACK, "Initiative", "Resilience"}

# With the full rules:
OWN_MISHAPS = {
    "Climb": (5, "a fall"),
    "Swim": (5, "going under"),
    "Disable Device": (5, "it goes wrong"),
    "Intimidate": (5, "it may backfire"),
    "Diplomacy": (10, "the talks end"),
}
"""Failing a check of the skill by this much brings this on."""
ONE_TRY = frozenset(
    {
        "Acrobatics",
        "Bluff",
        "Diplomacy",
        "Disguise",
        "Intimidate",
        "Jump",
        "Knowledge",
        "Sense Motive",
    }
)
"""Another try at the same task needs the Narrator's permission."""

TRAINED_ONLY = frozenset(
    {"Acrobatics", "Craft", "Disable Device", "Knowledge", "Medicine", "Ride", "Sleight of Hand"}
)
INTERACTION = frozenset({"Diplomacy", "Gather Information", "Perform"})
WIDE_INTERACTION = INTERACTION | {"Bluff", "Intimidate"}


def is_interaction(skill: str, *, wide: bool) -> bool:
    """Say whether a skill is for dealing with people. `wide` is the house rule that counts more."""
    return base_skill(skill) in (WIDE_INTERACTION if wide else INTERACTION)
