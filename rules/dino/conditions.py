"""What can be true of a Dino-Pirates character or table: conditions, pressure and a house rule."""

from rules.base.conditions import NO_TURN, Change, Condition
from rules.base.effects import A_CHECK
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


MELEE = "#melee"
"""The tag of an attack that is not ranged."""
AGAINST_THEM = {False: "#melee at them", True: "#ranged at them"}
"""The tag of a number that is added to attacks on its bearer, by whether they are ranged."""
NO_DODGE = "no Dodge or Parry"
HELPLESS_DEFENSE = 5
HELPLESS = f"Defense {HELPLESS_DEFENSE}"
EVERY_ROLL = "checks, saves and attacks"
_OPEN_TO_MELEE = Change(4, "melee attacks on them", (AGAINST_THEM[False],))


def _defense(value: int) -> Change:
    return Change(value, "Defense", (DEFENCES,))


def helpless(name: str, *traits: str) -> Condition:
    """Return one of the conditions that leave someone unable to defend themselves."""
    return Condition(name, (_OPEN_TO_MELEE,), (HELPLESS, *traits), family="helpless")


FLAT_FOOTED = Condition("Flat-footed", traits=(NO_DODGE,))
CONDITIONS = (
    Condition("Shaken", (Change(-2, EVERY_ROLL),)),
    Condition("Sickened", (Change(-2, "checks and attacks", (NOT_A_SAVE,)),)),
    Condition("Dazzled", (Change(-1, "Notice, Search and attacks", ("Notice", "Search", ATTACK)),)),
    Condition(
        "Blinded",
        (
            Change(
                -4, "Strength and Dexterity skills", (skill_of("Strength"), skill_of("Dexterity"))
            ),
            _defense(-2),
        ),
        (NO_DODGE,),
    ),
    FLAT_FOOTED,
    Condition("Grappled", (Change(-2, "attacks", (ATTACK,)),), (NO_DODGE,)),
    Condition("Stunned", (_defense(-2),), (NO_DODGE, NO_TURN)),
    Condition("Pinned", (_defense(-4),), (NO_DODGE,)),
    Condition(
        "Prone",
        (
            Change(-4, "their melee attacks", (MELEE,)),
            _OPEN_TO_MELEE,
            Change(-4, "ranged attacks on them", (AGAINST_THEM[True],)),
        ),
    ),
    Condition("Slowed", (Change(-1, "attacks, Defense and Reflex", (ATTACK, DEFENCES, "Reflex")),)),
    helpless("Helpless"),
    helpless("Paralyzed", NO_TURN),
    helpless("Unconscious", NO_TURN),
)
