"""A Rise attack: an open-ended d10 + Accuracy against one of four defences, and its damage."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Self

from rules.base.check import Situation, Source
from rules.base.damage import NO_DAMAGE, AttackWithDamage, roll_damage
from rules.base.dice import Dice, OpenEndedThrow
from rules.base.fighting import (
    ATTACK,
    CRITICAL_HIT,
    HIT,
    MISS,
    Blows,
    defence_parts,
    scaled,
)
from rules.base.health import Body, Harm
from rules.base.result import Faces, Outcome, Part, Result, SumResult, Tone, Verdict, total_of
from rules.base.sum_check import SumCheck
from rules.boxes import Box
from rules.frozen import replace
from rules.reading.counter_values import parse_damage
from rules.rise.check import ACCURACY, CRITICAL_MARGIN, RiseCheck
from rules.rise.request import RiseRequest
from rules.rise.skills import SKILLS

GLANCING_BLOW = Verdict("Glancing blow", Tone.MIXED, Outcome.FAILURE, "glanced")
GLANCING_MARGIN = -2
MOST_MULTIPLES = 20
"""A defence far below 0 must not make the bot roll damage without end."""
HP = "HP"
HARM, SUBDUAL = "damage", "subdual damage"
DEFENCES = {
    "Armor": ("Armour", "AC"),
    "Fortitude": ("Fort",),
    "Reflex": ("Ref",),
    "Mental": ("Ment",),
}


@dataclass(frozen=True, kw_only=True)
class RiseAttack(AttackWithDamage, RiseCheck):
    """An attack. How far its total is from the defence sets how much damage it deals."""

    STORED_AS = "rise attack"
    THROW = OpenEndedThrow(1, 10)
    AIM = ("difficulty", "difficulty_terms")

    against: str = "Armor"
    is_subdual: bool = False

    @property
    def goal_name(self) -> str:
        """The defence that it is against."""
        return self.against

    def difficulty_parts(self) -> list[Part]:
        """Return the defence, which has no name such as Hard."""
        return SumCheck.difficulty_parts(self)

    # Aiming it

    def unknown_of_attacker(self, attacker: Body) -> list[Box]:
        """Ask for the Accuracy and the damage."""
        boxes = []
        found = self.modifier or self._find_modifier(Situation(sheet=attacker.sheet, skills=SKILLS))
        if found.source is Source.UNKNOWN:
            boxes.append(Box(ACCURACY, ACCURACY, "Such as +2", required=True))
        return [*boxes, *self._damage_box(attacker)]

    def unknown_of_target(self, target: Body) -> list[Box]:
        """Ask for the defence, and for the hit points if there is damage to take off them."""
        boxes = []
        if self._defence_of(target) is None:
            boxes.append(Box(self.against, self.against, "That defence, such as 7", required=True))
        if HP not in target.counters and self.damage != NO_DAMAGE:
            boxes.append(Box(HP, HP, "Hit points when unhurt, such as 12", required=True))
        return boxes

    def _defence_of(self, target: Body) -> int | None:
        values = map(target.sheet.value_of, (self.against, *DEFENCES[self.against]))
        return next((value for value in values if value is not None), None)

    def aimed_at(self, target: Body, switches: Set[str]) -> Self:
        """Take the target's defence, with any effects that are on it."""
        parts = defence_parts(target, self.against, self._defence_of(target) or 0)
        return replace(self, difficulty=total_of(parts), difficulty_terms=parts)

    # Rolling it

    def with_more_dice(self, faces: Faces, dice: Dice) -> Self:
        """Roll the damage once for a hit or a glancing blow, and again for each multiple.

        An attack on several targets has one roll of damage, which a critical hit multiplies.
        """
        rolls, times = self.damage_rolls, self._times_damage_counts(SumCheck.judge(self, faces))
        while len(rolls) < (min(times, 1) if self.is_shared else times):
            rolls += (roll_damage(self.damage or NO_DAMAGE, dice),)
        return replace(self, damage_rolls=rolls)

    def _times_damage_counts(self, result: Result) -> int:
        """With no defence to meet, the damage is rolled once, for the table to apply."""
        margin = _margin(result) or 0
        if not self._has_damage or margin < GLANCING_MARGIN:
            return 0
        return min(1 + max(0, margin) // CRITICAL_MARGIN, MOST_MULTIPLES)

    def judge(self, faces: Faces) -> SumResult:
        """Give a miss, a glancing blow, a hit or a critical hit, with its damage."""
        result = SumCheck.judge(self, faces)
        result = replace(result, verdict=self._verdict(_margin(result)))
        return replace(result, notes=self._describe_damage(result))

    def _verdict(self, margin: int | None) -> Verdict | None:
        if margin is None:
            return None
        if margin >= CRITICAL_MARGIN:
            return CRITICAL_HIT
        if margin >= 0:
            return HIT
        return GLANCING_BLOW if margin >= GLANCING_MARGIN and self._has_damage else MISS

    def _rolls_that_count(self, result: Result) -> tuple[Part, ...]:
        times = self._times_damage_counts(result)
        return self.damage_rolls[:1] * times if self.is_shared else self.damage_rolls[:times]

    def _harm_dealt(self, result: Result) -> Harm:
        """Return the damage of a result. A glancing blow deals half, rounded down."""
        rolled = scaled(max(0, total_of(self._rolls_that_count(result))), self.scale)
        dealt = rolled // 2 if result.verdict == GLANCING_BLOW else rolled
        return harm_of(dealt, is_subdual=self.is_subdual)

    def _describe_damage(self, result: SumResult) -> tuple[str, ...]:
        rolls = self._rolls_that_count(result)
        if not rolls:
            return ()
        times = f" ×{len(rolls)}" if len(rolls) > 1 else ""
        working = ", and ".join(roll.source for roll in rolls)
        if self.scale:
            working += ", halved" if self.scale == "half" else ", doubled"
        if result.verdict == GLANCING_BLOW:
            working += ", halved"
        if self.is_subdual:
            working += ", halved to subdue"
        dealt = str(self._harm_dealt(result).amount)
        return (f"Damage{times}: {dealt if working == dealt else f'{working} = {dealt}'}",)

    def blows(self, result: Result, defence: Result | None) -> Blows:
        """Deal the damage."""
        if not self._times_damage_counts(result):
            return Blows()
        return Blows(self._harm_dealt(result))

    def describe_briefly(self) -> str:
        """Add the defence and the damage."""
        text = super().describe_briefly()
        if not self.goal:
            text += f" vs {self.against}"
        damage = self.damage and f"damage {self.damage}"
        return ", ".join(filter(None, [text, damage, self.scale, "subdual" * self.is_subdual]))


class RiseAttackRequest(RiseRequest):
    """The options that an attack shares with a check."""

    JUDGE_FORM = (Box("difficulty", "Defence", "Such as 7"),)

    def blank_check(self) -> RiseAttack:
        """Return an attack with nothing set."""
        return RiseAttack()


def attack_from(options: Mapping[str, str]) -> RiseAttack:
    """Return the attack that the options of a line ask for."""
    typed = dict(options)
    spelling, damage = typed.pop("against", "armor").title(), typed.pop("damage", None)
    against = next(name for name, others in DEFENCES.items() if spelling in (name, *others))
    attack = RiseAttack(skill=ATTACK, against=against, damage=damage and parse_damage(damage))
    attack = replace(attack, is_subdual=bool(typed.pop("subdual", None)))
    check = RiseAttackRequest.typed(**typed).laid_over(attack)
    assert isinstance(check, RiseAttack)
    return check


def harm_of(damage: int, *, is_subdual: bool) -> Harm:
    """Return some damage as a harm. Subdual damage is halved."""
    return Harm(SUBDUAL, damage // 2) if is_subdual else Harm(HARM, damage)


def _margin(result: Result) -> int | None:
    if result.total is None or result.difficulty is None:
        return None
    return result.total - result.difficulty
