"""Dino-Pirates' fights: initiative, attacks, Toughness saves, dying and recovering.

`marks` has the wounds themselves.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Self

from rules.base.check import Check, Situation
from rules.base.dice import Dice
from rules.base.fighting import (
    ATTACK,
    CRITICAL_HIT,
    DAMAGE,
    HIT,
    MISS,
    Attack,
    Blows,
    Fighting,
    defence_parts,
)
from rules.base.health import SCENE_ENDS, Body, Condition, Harm, Suffered
from rules.base.result import Faces, Part, Result, SumResult, total_of
from rules.base.sheet import Sheet
from rules.boxes import Box
from rules.dino import marks
from rules.dino.check import DinoCheck, Ordeal
from rules.dino.request import DinoRequest, request_from
from rules.dino.skills import SKILLS, TOUGHNESS
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.numbers import signed
from rules.reading.sums import parse_bonus
from rules.text import quoted

DEFENSE, DODGE, PARRY = "Defense", "Dodge", "Parry"
SAVE_DIFFICULTY = 15
CRITICAL_DAMAGE = 3
ORDEAL_DIFFICULTY = 10
STABLE_AT = 20
NATURAL_20 = (20,)
# The causes of harm, besides the two ordeals. Their amount is the row of the mark.
LETHAL, NONLETHAL = "lethal", "nonlethal"


@dataclass(frozen=True, kw_only=True)
class DinoAttack(Attack, DinoCheck):
    """An attack against Defense. The attacker rolls no damage: the target saves against it."""

    STORED_AS = "dino attack"

    ranged: bool = False
    nonlethal: bool = False
    damage: int | None = None
    """The damage bonus. `None` takes the sheet's."""
    by_minion: bool = False
    at_hero: bool = False
    second_die: int | None = None
    """The roll that follows a natural 20, to see whether it is critical."""

    @property
    def goal_name(self) -> str:
        """Defense, whether it came from Dodge or from Parry."""
        return DEFENSE

    def in_situation(self, situation: Situation) -> Self:
        """Fill in the usual numbers, the sheet's Damage, and whether the attacker is a minion."""
        damage = situation.sheet.value_of(DAMAGE) if self.damage is None else self.damage
        attack = super().in_situation(situation)
        return replace(attack, damage=damage, by_minion=is_minion(situation.sheet))

    # Aiming it

    def unknown_of_attacker(self, attacker: Body) -> list[Box]:
        """Ask for the attack bonus and the damage bonus."""
        boxes = []
        if self.modifier is None and attacker.sheet.number(ATTACK, SKILLS) is None:
            boxes.append(Box(ATTACK, "Attack bonus", "Such as +4", required=True))
        if self.damage is None and attacker.sheet.value_of(DAMAGE) is None:
            boxes.append(Box(DAMAGE, "Damage bonus", "Such as +3", required=True))
        return boxes

    def unknown_of_target(self, target: Body) -> list[Box]:
        """Ask for the Defense, and an NPC's Toughness. A hero is asked for that when they save."""
        boxes = []
        if not self._defences_of(target):
            name = DODGE if target.sheet.value_of(PARRY) is not None else DEFENSE
            boxes.append(Box(name, name, "Such as 14", required=True))
        if target.is_npc and target.sheet.number(TOUGHNESS, SKILLS) is None:
            boxes.append(Box(TOUGHNESS, TOUGHNESS, "That save's bonus, such as +2", required=True))
        return boxes

    def _defences_of(self, target: Body) -> list[tuple[Part, ...]]:
        """Return the target's Dodge, or else Defense, and their Parry unless it is ranged."""
        dodge = DODGE if target.sheet.value_of(DODGE) is not None else DEFENSE
        defences = []
        for name in (dodge,) if self.ranged else (dodge, PARRY):
            if (value := target.sheet.value_of(name)) is not None:
                defences.append(defence_parts(target, name, value, DEFENSE))
        return defences

    def aimed_at(self, target: Body, switches: Set[str]) -> Self:
        """Take the best defence that the target can use."""
        parts = max(self._defences_of(target), key=total_of)
        attack = replace(self, difficulty=total_of(parts), difficulty_terms=parts)
        return replace(attack, at_hero=not target.is_npc)

    # Rolling it

    def _may_be_critical(self, faces: Faces) -> bool:
        return faces == NATURAL_20 and not (self.by_minion and self.at_hero)

    def with_more_dice(self, faces: Faces, dice: Dice) -> Self:
        """Roll again after a natural 20."""
        if self._may_be_critical(faces) and self.gets_a_verdict and self.second_die is None:
            return replace(self, second_die=dice.roll(self.THROW.sides))
        return self

    def judge(self, faces: Faces) -> SumResult:
        """Give a miss, a hit, or a critical hit if a natural 20's second roll would hit too."""
        result = super().judge(faces)
        if not result.succeeded:
            return replace(result, verdict=MISS) if result.verdict else result
        verdict, notes = HIT, result.notes
        if self._may_be_critical(faces) and self.second_die:
            second = DinoCheck.judge(replace(self, reroll=None), (self.second_die,))
            verdict = CRITICAL_HIT if second.succeeded else HIT
            would = "would hit too" if second.succeeded else "would miss"
            notes += (f"Rolled again: {self.second_die}, which {would}.",)
        result = replace(result, verdict=verdict)
        if self.damage is not None:
            damage, save = self._damage_in(result), total_of(self._save_parts(result))
            kind = ", non-lethal" if self.nonlethal else ""
            notes += (f"Damage {signed(damage)}{kind}: a {TOUGHNESS} save against {save}.",)
        return replace(result, notes=notes)

    # What follows from it

    def _damage_in(self, result: Result) -> int:
        return (self.damage or 0) + (CRITICAL_DAMAGE if result.verdict == CRITICAL_HIT else 0)

    def _save_parts(self, result: Result) -> tuple[Part, ...]:
        return Part(SAVE_DIFFICULTY), Part(self._damage_in(result), "damage")

    def defence(self, result: Result) -> Check | None:
        """After a hit, the target saves against 15 + the damage bonus."""
        if not result.succeeded:
            return None
        parts = self._save_parts(result)
        return DinoCheck(skill=TOUGHNESS, difficulty=total_of(parts), difficulty_terms=parts)

    def blows(self, result: Result, defence: Result | None) -> Blows:
        """Give a mark by how far the save failed. A natural 20 gives the least at worst."""
        if defence is None or not result.succeeded:
            return Blows()
        row = marks.row_for((defence.difficulty or 0) - (defence.total or 0))
        if defence.dice == NATURAL_20:
            row = min(row, 1)
        return Blows(Harm(NONLETHAL if self.nonlethal else LETHAL, row))

    def describe_briefly(self) -> str:
        """Add how it is made, and the damage."""
        words = [super().describe_briefly()]
        words += ["ranged"] * self.ranged + ["non-lethal"] * self.nonlethal
        if self.damage is not None:
            words.append(f"damage {signed(self.damage)}")
        return ", ".join(words)


class DinoAttackRequest(DinoRequest):
    """The form in which the GM gives an attack its Defense afterwards."""

    JUDGE_FORM = (Box("difficulty", DEFENSE, "Such as 14"),)


class DinoFighting(Fighting):
    """Dino-Pirates' rules for fights."""

    ATTACKS = DinoAttack
    HEALTH = tuple(map(marks.Mark, marks.MARKS))
    DEFENCES = {DEFENSE: ("Defence",), DODGE: (), PARRY: ()}  # noqa: RUF012
    FOE_EXAMPLE = "Attack +4, Damage +2, Defense 13, Toughness +1, minion"
    WEAPON_EXAMPLE = "attack damage +3"

    def initiative(self) -> Check:
        """Initiative is a Dexterity check."""
        return DinoCheck(skill="Initiative")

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

    def attack(self, options: Mapping[str, str]) -> DinoAttack:
        """Return the attack that the options of a line ask for."""
        typed = dict(options)
        attack = DinoAttack(
            ranged=typed.pop("range", "") == "ranged",
            nonlethal=typed.pop("lethality", "lethal") != "lethal",
            damage=_parse_damage(typed.pop("damage")) if "damage" in typed else None,
        )
        check = request_from({"skill": ATTACK, **typed}).laid_over(attack)
        assert isinstance(check, DinoAttack)
        return check

    def suffer(self, body: Body, harm: Harm, dice: Dice) -> Suffered:
        """Take a mark, come through an ordeal, or at a scene's end lose marks that are light."""
        if harm.cause in marks.MARKS:
            return Suffered(marks.changed_by(body, harm.cause, harm.amount))
        if body.value(marks.DEAD):
            return Suffered(body)
        if harm.cause in (LETHAL, NONLETHAL) and harm.amount:
            body = marks.with_mark(body, harm.amount, is_lethal=harm.cause == LETHAL)
        elif harm.cause == "dying" and body.value(marks.DYING):
            body = _after_dying_check(body, harm.amount)
        elif harm.cause == "recovery" and harm.amount >= 0:
            body = marks.recovered(body)
        elif harm.cause == SCENE_ENDS and not marks.is_badly_hurt(body):
            body = marks.cleared(body)
        return Suffered(body)

    def describe(self, harm: Harm, is_npc: bool) -> str:
        """Name the mark that a hero's save earned, before any full row moves it up."""
        if harm.cause in marks.MARKS:
            return super().describe(harm, is_npc)
        if harm.cause == "recovery":
            return "recovers a little" if harm.amount >= 0 else "does not recover yet"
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
        return f"fails the save, and takes a {mark} mark"

    def hurts(self, harm: Harm) -> bool:
        """A mark does, and so does a failed roll to stay alive."""
        if harm.cause in (LETHAL, NONLETHAL, *marks.MARKS):
            return harm.amount > 0
        return harm.cause == "dying" and harm.amount < 0

    def condition(self, body: Body) -> Condition:
        """Someone is down in the last row or past it, and a minion with any mark at all."""
        details = marks.described(body)
        is_out = any(map(body.value, (marks.DYING, marks.UNCONSCIOUS, marks.DEAD)))
        if is_out or (details and is_minion(body.sheet)):
            return Condition("down", details)
        return Condition("hurt" if details else "unhurt", details)


def is_minion(sheet: Sheet) -> bool:
    """Say whether a sheet is a minion's."""
    return bool(sheet.value_of("Minion"))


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


def _parse_damage(typed: str) -> int:
    if any(map(str.isalpha, typed)):
        reason = f"Damage in Dino-Pirates is a bonus, and not {quoted(typed)}. The target saves."
        raise Refusal(reason, "damage +3")
    return parse_bonus(typed).total
