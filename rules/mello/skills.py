"""RPGmello's stats and the skills known to go with them."""

from rules.base.skills import SkillList

SKILLS = SkillList(
    {
        "Fight": ("Acrobatics", "Throwing"),
        "Body": ("Athletics", "Intimidation"),
        "Wits": (
            "Animal Handling",
            "Deception",
            "Disarm",
            "Insight",
            "Medicine",
            "Perception",
            "Sleight of Hand",
            "Stealth",
        ),
        "Spirit": ("History", "Nature", "Performance", "Persuasion", "Religion"),
    },
    unattached=("Investigate", "Survival"),
)

NEVER_ROLLED = ("Prestige", "Rot")
