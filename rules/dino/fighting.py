"""Dino-Pirates' fights: initiative, lost turns, damage, dying and recovering.

`attacks` has the attack and its save, and `marks` has the wounds themselves.
"""

from collections.abc import Mapping

from rules.base.check import Check
from rules.base.conditions import LOSES_NEXT_TURN, NO_TURN, Condition
from rules.base.counters import Tally
from rules.base.dice import Dice
from rules.base.fighting import (
    INITIATIVE,
    Fighting,
    Offer,
)
from rules.base.health import FIGHT_STARTS, SCENE_ENDS, TURN_COMES, Body, Harm, Standing, Suffered
from rules.base.result import Result
from rules.boxes import Box
from rules.dino import attacks, marks
from rules.dino.amendments import ConvictionPoints
from rules.dino.attacks import (
    DEFENSE,
    DODGE,
    LETHAL,
    NONLETHAL,
    PARRY,
    STRAIN,
    DinoAttack,
    is_minion,
)
from rules.dino.check import DinoCheck, Ordeal
from rules.dino.conditions import FLAT_FOOTED
from rules.errors import Refusal
from rules.reading.counter_values import CounterValue

ORDEAL_DIFFICULTY = 10
STABLE_AT = 20
# The causes of harm that come before a save. Their amount is the damage bonus.
LETHAL_DAMAGE, NONLETHAL_DAMAGE = "lethal damage", "nonlethal damage"
KEEPS_TURN = Offer("Conviction", Harm("keeps turn"), "spends 1 Conviction so as not to lose a turn")
CLIMACTIC = Offer(
    "Climactic",
    Harm("climactic scene ends"),
    "Those who were Disabled or Dying start the next scene Hurt, unless this one was Climactic.",
)


class DinoFighting(Fighting):
    """Dino-Pirates' rules for fights."""

    ATTACKS = DinoAttack
    HEALTH = (
        *map(Tally, marks.MARKS),
        Tally(marks.LOST_TURN, "their next turn is skipped"),
        Tally(marks.REELING, "their next turn is skipped"),
        Tally(marks.HURT_NEXT_SCENE, "they start the next scene with this many Hurt marks"),
    )
    BEFORE_FIRST_TURN = FLAT_FOOTED
    OTHER_SCENE_END = CLIMACTIC
    DEFENCES = {DEFENSE: ("Defence",), DODGE: (), PARRY: ()}  # noqa: RUF012
    FOE_EXAMPLE = "Attack +4, Damage +2, Defense 13, Toughness +1, minion"
    DAMAGE_EXAMPLE = "+6"
    WEAPON_EXAMPLE = "attack damage +3"

    def initiative(self) -> Check:
        """Initiative is a Dexterity check."""
        return DinoCheck(skill=INITIATIVE)

    def check_on_turn(self, body: Body) -> Check | None:
        """The dying roll Constitution to stay alive."""
        if body.value(marks.DYING) and not body.value(marks.DEAD) and not is_minion(body.sheet):
            return _ordeal("dying", "staying alive")
        return None

    def check_after_scene(self, body: Body) -> Check | None:
        """The badly hurt get one Constitution check."""
        if marks.is_badly_hurt(body) and not body.value(marks.DEAD):
            return _ordeal("recovery", "recovering")
        return None

    def way_to_keep_turn(self, body: Body) -> Offer | None:
        """A point of Conviction buys back a turn that a mark would cost."""
        can_pay = body.value(ConvictionPoints.NAME) > 0 and not body.has(NO_TURN)
        return KEEPS_TURN if can_pay and body.has(LOSES_NEXT_TURN) else None

    def attack(self, options: Mapping[str, str]) -> DinoAttack:
        """Return the attack that the options of a line ask for."""
        return attacks.attack_from(options)

    def amount_box(self, *, is_healing: bool) -> Box | None:
        """Damage is a bonus, and healing has no amount."""
        return None if is_healing else Box("amount", "Damage bonus", "Such as +6", required=True)

    def amount_in(self, typed: str, *, is_healing: bool) -> CounterValue:
        """Read a damage bonus. With no sign, it may be meant as hit points or marks."""
        if is_healing:
            reason = (
                "Leave the amount out. Healing in Dino-Pirates improves the worst injury by one "
                "step."
            )
            raise Refusal(reason, "/r heal Kael")
        bonus = attacks.parse_damage_bonus(typed)
        if typed[0] not in "+-":
            reason = (
                "Enter damage as a bonus, with a + or a -. The target rolls Toughness against it."
            )
            raise Refusal(reason, f"/r damage {bonus:+} Kael")
        return CounterValue("roll", bonus)

    def damage(self, amount: int, options: Mapping[str, str]) -> Harm:
        """Return a damage bonus, which its target has yet to save against."""
        is_lethal = options.get("lethality", "lethal") == "lethal"
        return Harm(LETHAL_DAMAGE if is_lethal else NONLETHAL_DAMAGE, amount)

    def healing(self, amount: int) -> Harm:
        """Healing does what a passed recovery check does."""
        return Harm("recovery")

    def unknown_of_sufferer(self, body: Body, *, is_healing: bool) -> list[Box]:
        """Ask for an NPC's Toughness."""
        return [] if is_healing else attacks.unknown_of_saver(body)

    def save_against(self, harm: Harm) -> Check | None:
        """Damage brings a Toughness save."""
        is_damage = harm.cause in (LETHAL_DAMAGE, NONLETHAL_DAMAGE)
        return attacks.toughness_save(harm.amount) if is_damage else None

    def after_save(self, harm: Harm, save: Result) -> Harm:
        """Give a mark by how far the save failed."""
        return attacks.mark_after(save, is_lethal=harm.cause == LETHAL_DAMAGE)

    def wounds(self, body: Body) -> list[Condition]:
        """Return what each of someone's marks brings."""
        return [wound for wound in marks.WOUNDS if body.value(wound.name)]

    def suffer(self, body: Body, harm: Harm, dice: Dice) -> Suffered:
        """Take a mark, come through an ordeal, or at a scene's end lose marks that are light."""
        if harm.cause in marks.MARKS:
            return Suffered(marks.changed_by(body, harm.cause, harm.amount))
        if harm.cause in (LETHAL, NONLETHAL) and harm.amount:
            body = marks.with_mark(body, harm.amount, is_lethal=harm.cause == LETHAL)
        elif harm.cause == "dying" and body.value(marks.DYING):
            body = _after_dying_check(body, harm.amount)
        elif harm.cause == "recovery" and harm.amount >= 0:
            body = marks.recovered(body)
        elif harm.cause == STRAIN and not body.value(marks.DYING):
            body = marks.with_mark(body, len(marks.ROWS), is_lethal=True)
        elif harm.cause in (TURN_COMES, FIGHT_STARTS):
            body = marks.with_turn_back(body)
        elif harm == KEEPS_TURN.harm and self.way_to_keep_turn(body):
            body = marks.with_turn_back(body).plus(ConvictionPoints.NAME, -1)
        elif harm.cause in (SCENE_ENDS, CLIMACTIC.harm.cause):
            body = marks.in_next_scene(body, is_climactic=harm == CLIMACTIC.harm)
        return super().suffer(body, harm, dice)

    def describe(self, harm: Harm, is_npc: bool) -> str:
        """Name the mark that a hero's save earned, before any full row moves it up."""
        if harm.cause in (rule.NAME for rule in self.HEALTH):
            return super().describe(harm, is_npc)
        if harm == KEEPS_TURN.harm:
            return KEEPS_TURN.explanation
        if harm.cause == STRAIN:
            return "collapses from the effort"
        if harm.cause == "recovery":
            return "heals by one step" if harm.amount >= 0 else "does not recover yet"
        if harm.cause == "dying":
            if harm.amount < 0:
                return "dies"
            return "pulls through" if _is_stable(harm.amount) else "holds on"
        if not harm.amount:
            return "saves, and shrugs it off"
        if is_npc:
            return "fails the save"
        row = marks.ROWS[harm.amount - 1]
        mark = row.lethal if harm.cause == LETHAL else row.nonlethal
        return f"takes a {mark} mark"

    def hurts(self, harm: Harm) -> bool:
        """A mark does, and so does a failed roll to stay alive."""
        if harm.cause in (LETHAL, NONLETHAL, *(rule.NAME for rule in self.HEALTH)):
            return harm.amount > 0
        return harm.cause == STRAIN or (harm.cause == "dying" and harm.amount < 0)

    def standing(self, body: Body) -> Standing:
        """Someone is down in the last row or past it, and a minion with any mark at all."""
        details = marks.described(body)
        is_out = any(map(body.value, (marks.DYING, marks.UNCONSCIOUS, marks.DEAD)))
        if is_out or (details and is_minion(body.sheet)):
            return Standing("down", details)
        return Standing("hurt" if details else "unhurt", details)


def _ordeal(ordeal: Ordeal, purpose: str) -> DinoCheck:
    return DinoCheck(
        skill="Constitution", difficulty=ORDEAL_DIFFICULTY, ordeal=ordeal, purpose=purpose
    )


def _after_dying_check(body: Body, margin: int) -> Body:
    if margin < 0:
        return body.with_value(marks.DYING, 0).with_value(marks.DEAD, 1)
    return marks.no_longer_dying(body) if _is_stable(margin) else body


def _is_stable(margin: int) -> bool:
    return ORDEAL_DIFFICULTY + margin >= STABLE_AT
