"""Rise's fights: sides that act at once, damage resistance, hit points and vital wounds."""

from collections.abc import Mapping

from rules.base.counters import Pool, Tally
from rules.base.dice import Dice
from rules.base.fighting import DAMAGE, Fighting
from rules.base.health import ROUND_ENDS, Body, Condition, Harm, Suffered
from rules.base.sheet import Sheet
from rules.reading.numbers import MAX_NUMBER
from rules.rise import attacks
from rules.rise.attacks import HARM, HP, RiseAttack
from rules.text import counted

WEAPON = "weapon"
"""The name of the saved roll that keeps damage which had to be asked for."""
VITAL_DIE = 10
PENALTY_FOR_EACH_WOUND = 2
MOST_WOUNDS_ROLLED = 9
"""With eight held, every roll is death."""
DEATH_AT = -6
VITAL_EFFECTS = {
    1: "unconscious whenever HP is under half",
    2: "Accuracy −1",
    3: "speed −5 feet",
    4: "half the most DR",
    5: "Fatigue tolerance −2",
    6: "all defences −1",
    7: "Fortitude −2",
    8: "Reflex −2",
    9: "Mental −2",
    10: "nothing more",
}


class HitPoints(Pool):
    """HP, which can be below 0 until the round ends or healing comes."""

    NAME = HP
    RESET_BY = ("short", "long")
    LEAST = -MAX_NUMBER


class DamageResistance(Pool):
    """DR, which damage comes off first."""

    NAME = "DR"
    RESET_BY = ("short", "long")


class VitalWounds(Tally):
    """How many vital wounds a hero holds."""

    NAME = "Vital wounds"
    RESET_BY = ("long",)

    def change_in_rest(self) -> int:
        """A long rest removes one."""
        return -1


class RiseFighting(Fighting):
    """Rise's rules for fights. `attacks` has the attack itself."""

    ATTACKS = RiseAttack
    HEALTH = (HitPoints(), DamageResistance(), VitalWounds())
    DEFENCES = attacks.DEFENCES
    DAMAGE_IS_DICE = True
    FALLEN_STILL_ACT = True
    FOE_EXAMPLE = "Accuracy 2, Armor 6, HP 8, DR 2"
    WEAPON_EXAMPLE = "attack +1 damage 1d6+2"

    def attack(self, options: Mapping[str, str]) -> RiseAttack:
        """Return the attack that the options of a line ask for."""
        return attacks.attack_from(options)

    def keeping(self, sheet: Sheet, boxes: Mapping[str, str]) -> Sheet:
        """Keep damage as a saved roll, since a sheet's values are whole numbers."""
        numbers = dict(boxes)
        if damage := numbers.pop(DAMAGE, None):
            sheet = sheet.with_saved_roll(WEAPON, f"attack damage {attacks.parse_damage(damage)}")
        return super().keeping(sheet, numbers)

    def harms_meant(self, body: Body, change: Harm) -> dict[str, Harm]:
        """Taking off HP is damage. While there is DR left, it may be meant to get past that."""
        if change.cause != HP or change.amount >= 0:
            return {"": change}
        damage = Harm(HARM, -change.amount)
        if body.value(DamageResistance.NAME) <= 0:
            return {"": damage}
        return {"DR counts": damage, "Straight to HP": change}

    def suffer(self, body: Body, harm: Harm, dice: Dice) -> Suffered:
        """Take damage or wounds. HP comes back up to 0 before healing, and when a round ends."""
        if harm.cause == HARM:
            return _take_damage(body, harm.amount, dice)
        if harm.cause == HP and harm.amount < 0:
            return _lose_hit_points(body, -harm.amount, dice)
        if harm.cause == VitalWounds.NAME and harm.amount > 0 and not body.is_npc:
            return _take_vital_wounds(body, harm.amount, dice)
        if harm.cause in (HP, ROUND_ENDS) and body.value(HP) < 0:
            body = body.with_value(HP, 0)
        return super().suffer(body, harm, dice)

    def describe(self, harm: Harm, is_npc: bool) -> str:
        """Give the damage."""
        if harm.cause == HARM:
            return f"takes {harm.amount} damage"
        return super().describe(harm, is_npc)

    def condition(self, body: Body) -> Condition:
        """An NPC is down at 0 HP. A hero fights on, with whatever their vital wounds bring."""
        pools = [name for name in (HP, DamageResistance.NAME) if name in body.counters]
        details = [str(body.counters[name]).replace("-", "−") for name in pools]
        wounds = body.value(VitalWounds.NAME)
        if wounds:
            details.append(counted(wounds, "vital wound"))
        if body.is_npc and HP in body.counters and body.value(HP) <= 0:
            return Condition("down", tuple(details))
        is_hurt = wounds or any(map(body.has_lost, pools))
        return Condition("hurt" if is_hurt else "unhurt", tuple(details))


def _take_damage(body: Body, damage: int, dice: Dice) -> Suffered:
    """Take damage off DR, and what is left of it off HP."""
    resisted = min(damage, max(0, body.value(DamageResistance.NAME)))
    if resisted:
        body = body.plus(DamageResistance.NAME, -resisted)
    return _lose_hit_points(body, damage - resisted, dice)


def _lose_hit_points(body: Body, lost: int, dice: Dice) -> Suffered:
    """Take off HP. An NPC stops at 0, and a hero who goes below it takes vital wounds."""
    if HP not in body.counters:
        return Suffered(body)
    hit_points = body.counters[HP]
    left = hit_points.value - lost
    if body.is_npc:
        return Suffered(body.with_value(HP, max(0, left)))
    most = hit_points.most or 0
    new_wounds = _wounds_at(left, most) - _wounds_at(hit_points.value, most)
    return _take_vital_wounds(body.with_value(HP, left), new_wounds, dice)


def _take_vital_wounds(body: Body, wounds: int, dice: Dice) -> Suffered:
    held = body.value(VitalWounds.NAME)
    rolled_for = range(held, held + min(wounds, MOST_WOUNDS_ROLLED))
    remarks = tuple(_roll_vital_wound(already, dice) for already in rolled_for)
    return Suffered(body.plus(VitalWounds.NAME, wounds), remarks)


def _wounds_at(hit_points: int, most: int) -> int:
    """Count one wound for being below 0, and one more for each whole maximum below it."""
    if hit_points >= 0:
        return 0
    return 1 + (-hit_points // most if most else 0)


def _roll_vital_wound(held: int, dice: Dice) -> str:
    face = dice.roll(VITAL_DIE)
    penalty = PENALTY_FOR_EACH_WOUND * held
    total = face - penalty
    working = f"{face} (d{VITAL_DIE})"
    if penalty:
        working += f" − {penalty} = {total}".replace("-", "−")
    return f"Vital wound, {working}: {vital_effect(total)}."


def vital_effect(total: int) -> str:
    """Say what a vital roll brings."""
    if total <= DEATH_AT:
        return "death"
    return VITAL_EFFECTS.get(total, "unconscious, and dead in a minute unless treated")
