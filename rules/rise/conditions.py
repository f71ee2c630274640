"""Rise's conditions, and what each roll for a vital wound brings."""

from collections.abc import Mapping

from rules.base.conditions import NEVER_MENDS, NO_TURN, Change, Condition
from rules.base.counters import Counter, Tally
from rules.base.fighting import ATTACK, DEFENCES
from rules.base.sheet import Sheet


def _to_defences(value: int, *names: str) -> tuple[Change, ...]:
    """Return a change to the defences that are named, or else to all four."""
    return (Change(value, " and ".join(names) or "all defences", names or (DEFENCES,)),)


_OFF_GUARD = _to_defences(-6, "Armor", "Reflex")
UNCONSCIOUS = Condition("Unconscious", _OFF_GUARD, (NO_TURN,), family="unaware")
DEAD = Condition("Dead", _OFF_GUARD, (NO_TURN, NEVER_MENDS), family="unaware")

CONDITIONS = (
    Condition("Dazed", _to_defences(-1), family="dazed"),
    Condition("Stunned", _to_defences(-2), family="dazed"),
    Condition("Confused", _to_defences(-2), family="dazed"),
    Condition("Slowed", _to_defences(-2, "Armor", "Reflex"), family="slowed"),
    Condition("Immobilized", _to_defences(-4, "Armor", "Reflex"), family="slowed"),
    Condition("Shaken", _to_defences(-1, "Mental"), family="fear"),
    Condition("Frightened", _to_defences(-2, "Mental"), family="fear"),
    Condition("Panicked", _to_defences(-4, "Mental"), family="fear"),
    Condition("Prone", _to_defences(-2, "Armor", "Reflex")),
    Condition("Grappled", _to_defences(-2, "Armor", "Reflex")),
    Condition("Unaware", _OFF_GUARD, family="unaware"),
    Condition("Helpless", _OFF_GUARD, family="unaware"),
    Condition("Paralyzed", _OFF_GUARD, family="unaware"),
    UNCONSCIOUS,
    Condition("Asleep", (Change(-10, "Awareness", ("Awareness",)),)),
)

# Vital wounds, by what was rolled for them

WOUND = "vital wound"
DEATH_AT = -6
FAINTS_WHEN_WEAK, HALVES_DR, LOWERS_TOLERANCE = 1, 4, 5
MORTAL = Condition(WOUND, traits=("unconscious, and dead in a minute unless treated",))
_BY_ROLL = {
    FAINTS_WHEN_WEAK: Condition(WOUND, traits=("unconscious whenever HP is under half",)),
    2: Condition(WOUND, (Change(-1, "Accuracy", (ATTACK,)),)),
    3: Condition(WOUND, traits=("speed −5 feet",)),
    HALVES_DR: Condition(WOUND, traits=("maximum DR halved",)),
    LOWERS_TOLERANCE: Condition(WOUND, traits=("Fatigue tolerance −2",)),
    6: Condition(WOUND, _to_defences(-1)),
    7: Condition(WOUND, _to_defences(-2, "Fortitude")),
    8: Condition(WOUND, _to_defences(-2, "Reflex")),
    9: Condition(WOUND, _to_defences(-2, "Mental")),
    10: Condition(WOUND, traits=("no other effect",)),
}


def vital_wound(total: int) -> Condition:
    """Return what a vital roll brings."""
    if total <= DEATH_AT:
        return Condition(WOUND, traits=("death",))
    return _BY_ROLL.get(total, MORTAL)


class VitalWounds(Tally):
    """How many vital wounds a hero holds. The counter keeps what was rolled for each."""

    RESET_BY = ("long",)

    def change_in_rest(self) -> int:
        """A long rest removes one."""
        return -1

    def remark(self, counters: Mapping[str, Counter], sheet: Sheet) -> str:
        """Name what each wound brings, with the worst first."""
        meanings = [vital_wound(total).meaning for total in sorted(vital_rolls(counters))]
        times = {meaning: meanings.count(meaning) for meaning in meanings}
        return "; ".join(f"{one} ×{count}" if count > 1 else one for one, count in times.items())


VITAL_WOUNDS = VitalWounds("Vital wounds")


def vital_rolls(counters: Mapping[str, Counter]) -> tuple[int, ...]:
    """Return the roll for each vital wound that someone holds."""
    wounds = counters.get(VITAL_WOUNDS.NAME)
    return wounds.rolls if wounds else ()
