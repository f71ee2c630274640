"""Rise's fights: sides that act at once, damage resistance, hit points and vital wounds."""

from collections.abc import Mapping

from rules.base.conditions import Condition
from rules.base.counters import Counter, Pool, Tally
from rules.base.damage import keeping_damage
from rules.base.dice import Dice
from rules.base.fighting import Fighting
from rules.base.health import FIGHT_STARTS, ROUND_ENDS, Body, Harm, Standing, Suffered
from rules.base.sheet import Sheet
from rules.frozen import replace
from rules.reading.numbers import MAX_NUMBER
from rules.rise import attacks
from rules.rise.attacks import HARM, HP, SUBDUAL, RiseAttack
from rules.rise.conditions import (
    DEAD,
    DEATH_AT,
    FAINTS_WHEN_WEAK,
    HALVES_DR,
    MORTAL,
    UNCONSCIOUS,
    VITAL_WOUNDS,
    WOUND,
    vital_rolls,
    vital_wound,
)
from rules.rise.fatigue import UNCONSCIOUS_AT, Fatigue, fatigue_penalty
from rules.text import counted

VITAL_DIE = 10
PENALTY_FOR_EACH_WOUND = 2
FATIGUE_FOR_A_WOUND = 3
MOST_WOUNDS_ROLLED = 9
"""With eight held, every roll is death."""


class HitPoints(Pool):
    """HP, which can be below 0 until the round ends or healing comes."""

    NAME = HP
    RESET_BY = ("short", "long")
    LEAST = -MAX_NUMBER


class DamageResistance(Pool):
    """DR, which damage comes off first."""

    NAME = "DR"
    RESET_BY = ("short", "long")

    def limited(self, counter: Counter, others: Mapping[str, Counter]) -> Counter:
        """Halve its most for each vital wound that does so."""
        halvings = vital_rolls(others).count(HALVES_DR)
        if counter.most is None or not halvings:
            return counter
        most = counter.most // 2**halvings
        return replace(counter, value=min(counter.value, most), most=most)


class RiseFighting(Fighting):
    """Rise's rules for fights. `attacks` has the attack itself."""

    ATTACKS = RiseAttack
    HEALTH = (HitPoints(), DamageResistance(), VITAL_WOUNDS, Tally(DEAD.name))
    DEFENCES = attacks.DEFENCES
    FALLEN_STILL_ACT = True
    FOE_EXAMPLE = "Accuracy 2, Armor 6, HP 8, DR 2"
    WEAPON_EXAMPLE = "attack +1 damage 1d6+2"

    def attack(self, options: Mapping[str, str]) -> RiseAttack:
        """Return the attack that the options of a line ask for."""
        return attacks.attack_from(options)

    def keeping(self, sheet: Sheet, boxes: Mapping[str, str]) -> Sheet:
        """Keep damage as a saved roll, since a sheet's values are whole numbers."""
        return super().keeping(*keeping_damage(sheet, boxes))

    def damage(self, amount: int, options: Mapping[str, str]) -> Harm:
        """Return damage that comes off DR first. Subdual damage is halved."""
        return attacks.harm_of(amount, is_subdual="subdual" in options)

    def wounds(self, body: Body) -> list[Condition]:
        """Return what each vital wound brings, and death or unconsciousness."""
        rolls = vital_rolls(body.counters)
        wounds = list(map(vital_wound, rolls))
        if body.value(DEAD.name):
            return [*wounds, DEAD]
        hit_points = body.counters.get(HP)
        is_weak = hit_points is not None and 2 * hit_points.value < (hit_points.most or 0)
        is_knocked_out = min(rolls, default=1) < 1 or (is_weak and FAINTS_WHEN_WEAK in rolls)
        is_exhausted = fatigue_penalty(body.counters, body.sheet) <= UNCONSCIOUS_AT
        return [*wounds, UNCONSCIOUS] if is_knocked_out or is_exhausted else wounds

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
        if harm.cause in (HARM, SUBDUAL):
            return _take_damage(body, harm, dice)
        if harm.cause == HP and harm.amount < 0:
            return _lose_hit_points(body, Harm(HARM, -harm.amount), dice)
        if harm.cause == VITAL_WOUNDS.NAME and harm.amount > 0 and not body.is_npc:
            return _take_vital_wounds(body, harm.amount, dice)
        if harm.cause in (HP, ROUND_ENDS, FIGHT_STARTS) and body.value(HP) < 0:
            body = body.with_value(HP, 0)
        return super().suffer(body, harm, dice)

    def describe(self, harm: Harm, is_npc: bool) -> str:
        """Give the damage."""
        if harm.cause in (HARM, SUBDUAL):
            return f"takes {harm.amount} {harm.cause}"
        return super().describe(harm, is_npc)

    def standing(self, body: Body) -> Standing:
        """An NPC is down at 0 HP. A hero fights on until they are unconscious or dead."""
        wounds = self.wounds(body)
        if DEAD in wounds:
            return Standing("down", ("dead",))
        pools = [name for name in (HP, DamageResistance.NAME) if name in body.counters]
        details = ["unconscious"] if UNCONSCIOUS in wounds else []
        if MORTAL in wounds:
            details = ["dying"]
        details += [str(body.counters[name]).replace("-", "−") for name in pools]
        if held := body.value(VITAL_WOUNDS.NAME):
            brought = VITAL_WOUNDS.remark(body.counters, body.sheet)
            details.append(counted(held, WOUND) + (f" ({brought})" if brought else ""))
        if UNCONSCIOUS in wounds or (body.is_npc and HP in body.counters and body.value(HP) <= 0):
            return Standing("down", tuple(details))
        is_hurt = held or any(map(body.has_lost, pools))
        return Standing("hurt" if is_hurt else "unhurt", tuple(details))


def _take_damage(body: Body, damage: Harm, dice: Dice) -> Suffered:
    """Take damage off DR, and what is left of it off HP."""
    resisted = min(damage.amount, max(0, body.value(DamageResistance.NAME)))
    if resisted:
        body = body.plus(DamageResistance.NAME, -resisted)
    return _lose_hit_points(body, replace(damage, amount=damage.amount - resisted), dice)


def _lose_hit_points(body: Body, lost: Harm, dice: Dice) -> Suffered:
    """Take off HP. An NPC stops at 0, and a hero who goes below it takes vital wounds."""
    if HP not in body.counters:
        return Suffered(body)
    hit_points = body.counters[HP]
    left = hit_points.value - lost.amount
    if body.is_npc:
        return Suffered(body.with_value(HP, max(0, left)))
    most = hit_points.most or 0
    new_wounds = _wounds_at(left, most) - _wounds_at(hit_points.value, most)
    body = body.with_value(HP, left)
    if lost.cause == SUBDUAL and new_wounds:
        fatigue = FATIGUE_FOR_A_WOUND * new_wounds
        remark = f"{fatigue} fatigue, in place of {counted(new_wounds, WOUND)}."
        return Suffered(body.plus(Fatigue.NAME, fatigue), (remark,))
    return _take_vital_wounds(body, new_wounds, dice)


def _take_vital_wounds(body: Body, wounds: int, dice: Dice) -> Suffered:
    held = body.value(VITAL_WOUNDS.NAME)
    rolled_for = range(held, held + min(wounds, MOST_WOUNDS_ROLLED))
    rolled = [_roll_vital_wound(already, dice) for already in rolled_for]
    totals = [total for total, _ in rolled]
    if min(totals, default=0) <= DEATH_AT:
        body = body.with_value(DEAD.name, 1)
    rolls = (*vital_rolls(body.counters), *totals)
    counter = Counter(name=VITAL_WOUNDS.NAME, value=held + wounds, rolls=rolls)
    body = replace(body, counters={**body.counters, counter.name: counter})
    return Suffered(body, tuple(remark for _, remark in rolled))


def _wounds_at(hit_points: int, most: int) -> int:
    """Count one wound for being below 0, and one more for each whole maximum below it."""
    if hit_points >= 0:
        return 0
    return 1 + (-hit_points // most if most else 0)


def _roll_vital_wound(held: int, dice: Dice) -> tuple[int, str]:
    """Return a vital roll's total, and what the table is told of it."""
    face = dice.roll(VITAL_DIE)
    penalty = PENALTY_FOR_EACH_WOUND * held
    total = face - penalty
    working = f"{face} (d{VITAL_DIE})"
    if penalty:
        working += f" − {penalty} = {total}".replace("-", "−")
    return total, f"Vital wound, {working}: {vital_wound(total).meaning}."
