"""What can be true of a Dino-Pirates character or table: conditions, pressure and a house rule."""

from rules.base.effects import A_CHECK, Effect
from rules.base.fighting import ATTACK, DEFENCES
from rules.base.game import HouseRule, SceneSwitch
from rules.dino.skills import SAVES

NOT_A_SAVE = "#not a save"
KINDS_OF_ROLL = {
    "checks": (A_CHECK,),
    "saves": tuple(sorted(SAVES)),
    "attacks": (ATTACK,),
    "defences": (DEFENCES,),
}
PRESSURE = SceneSwitch(
    "pressure", "pressure", when_on="nobody takes 10", when_off="anyone may take 10"
)
WIDE_INTERACTION = HouseRule(
    "wide_interaction",
    "Dino-Pirates: Bluff and Intimidate are interaction skills too",
    when_on="Bluff and Intimidate count as interaction skills",
    when_off="Bluff and Intimidate don't count as interaction skills",
)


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
