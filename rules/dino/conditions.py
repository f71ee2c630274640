"""Dino-Pirates' conditions."""

from rules.effects import Effect

NOT_A_SAVE = "#not a save"


def skill_of(ability: str) -> str:
    """Return the tag of an ability's skills, which leaves out its saves and the ability itself."""
    return f"#{ability} skill"


CONDITIONS = (
    Effect(name="Shaken", value=-2, scope="checks, saves and attacks"),
    Effect(name="Sickened", value=-2, on=(NOT_A_SAVE,), scope="checks and attacks"),
    Effect(
        name="Dazzled",
        value=-1,
        on=("Notice", "Search", "Attack"),
        scope="Notice, Search and attacks",
    ),
    Effect(
        name="Blinded",
        value=-4,
        on=(skill_of("Strength"), skill_of("Dexterity")),
        scope="Strength and Dexterity skills",
    ),
)
