"""Fights in a game from a file: one health counter, and attacks against one defence."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Literal, Self

from rules.base.check import Check
from rules.base.counters import Pool
from rules.base.damage import AttackWithDamage, keeping_damage, roll_damage
from rules.base.dice import Dice
from rules.base.fighting import ATTACK, INITIATIVE, Blows, Fighting, Rank, defence_parts, scaled
from rules.base.health import Body, Harm, Standing
from rules.base.request import CheckRequest
from rules.base.result import Faces, Outcome, Part, Result, SumResult, total_of
from rules.base.sheet import Sheet
from rules.base.sum_check import SumCheck
from rules.boxes import Box
from rules.from_file.check import FileCheck
from rules.from_file.format import FightRules, Mechanics
from rules.frozen import replace
from rules.reading.counter_values import parse_damage


@dataclass(frozen=True, kw_only=True)
class FileAttack(AttackWithDamage, FileCheck):
    """A check of Attack against the target's defence. An outcome that wins is a hit."""

    STORED_AS = "file attack"
    AIM = ("difficulty", "difficulty_terms")

    against: str
    health: str
    critical: Literal["double dice", "double total"] | None = None

    @property
    def goal_name(self) -> str:
        """The defence that it is against."""
        return self.against

    def difficulty_parts(self) -> list[Part]:
        """Return the defence, which has no name on the ladder."""
        return SumCheck.difficulty_parts(self)

    def unknown_of_attacker(self, attacker: Body) -> list[Box]:
        """Ask for the attack's number and its damage."""
        has_a_number = self.modifier or attacker.sheet.value_of(ATTACK) is not None
        boxes = [] if has_a_number else [Box(ATTACK, ATTACK, "Such as +5", required=True)]
        return [*boxes, *self._damage_box(attacker)]

    def unknown_of_target(self, target: Body) -> list[Box]:
        """Ask for the defence and the health."""
        boxes = []
        if target.sheet.value_of(self.against) is None:
            boxes.append(Box(self.against, self.against, "Such as 13", required=True))
        if self.health not in target.counters and self._has_damage:
            boxes.append(Box(self.health, self.health, "Their maximum, such as 12", required=True))
        return boxes

    def aimed_at(self, target: Body, switches: Set[str]) -> Self:
        """Take the target's defence, with any effects that are on it."""
        parts = defence_parts(target, self.against, target.sheet.value_of(self.against) or 0)
        return replace(self, difficulty=total_of(parts), difficulty_terms=parts)

    def _rolls_needed(self, result: Result) -> int:
        """Count the rolls of damage. With no defence to meet, there is one for the table to use."""
        if result.failed or not self._has_damage:
            return 0
        is_critical = result.outcome is Outcome.CRITICAL_SUCCESS
        return 2 if is_critical and self.critical == "double dice" else 1

    def with_more_dice(self, faces: Faces, dice: Dice) -> Self:
        """Roll the damage of a hit, and its dice once more if a critical hit doubles those."""
        rolls = self.damage_rolls
        while len(rolls) < self._rolls_needed(FileCheck.judge(self, faces)):
            rolls += (roll_damage(self.damage or "0", dice, dice_alone=bool(rolls)),)
        return replace(self, damage_rolls=rolls)

    def _damage_of(self, result: Result) -> tuple[int, str]:
        """Return the damage that a result deals, and its working."""
        rolls = self.damage_rolls[: self._rolls_needed(result)]
        amount = max(0, total_of(rolls))
        working = ", and for the critical ".join(roll.source for roll in rolls if roll.source)
        if result.outcome is Outcome.CRITICAL_SUCCESS and self.critical == "double total":
            amount, working = 2 * amount, f"{working}, doubled for the critical"
        if self.scale:
            working += ", halved" if self.scale == "half" else ", doubled"
        return scaled(amount, self.scale), working

    def judge(self, faces: Faces) -> SumResult:
        """Give the game's outcome, with the damage of a hit."""
        result = FileCheck.judge(self, faces)
        if not self.damage_rolls[: self._rolls_needed(result)]:
            return result
        amount, working = self._damage_of(result)
        damage = working if working == str(amount) else f"{working} = {amount}"
        return replace(result, notes=(*result.notes, f"Damage: {damage}"))

    def blows(self, result: Result, defence: Result | None) -> Blows:
        """Take the damage of a hit off the target's health."""
        if not self._rolls_needed(result):
            return Blows()
        return Blows(Harm(self.health, -self._damage_of(result)[0], is_plain=True))

    def describe_briefly(self) -> str:
        """Add the damage."""
        damage = self.damage and f"damage {self.damage}"
        return ", ".join(filter(None, [super().describe_briefly(), damage, self.scale]))


class Health(Pool):
    """The health counter, under the file's name for it. A long rest fills it."""

    RESET_BY = ("long",)

    def __init__(self, name: str) -> None:
        self.NAME = name


class FileFighting(Fighting):
    """The `fight` of a game file. Its harms are plain, so they outlast any change to the file."""

    def __init__(
        self, game: Mechanics, rules: FightRules, request: type[CheckRequest[FileCheck]]
    ) -> None:
        self._game, self._rules, self._request = game, rules, request
        self.HEALTH = (Health(rules.health),)
        self.FOE_EXAMPLE = f"{rules.health} 8"
        if rules.defence:
            self.ATTACKS = FileAttack
            self.DEFENCES = {rules.defence: ()}
            self.FOE_EXAMPLE = f"Attack +4, Damage 1d6, {rules.defence} 13, {rules.health} 8"
            self.WEAPON_EXAMPLE = "attack mod 5 damage 1d8+3"

    def initiative(self) -> Check | None:
        """Return a roll of Initiative, which uses the skill that the file names."""
        return FileCheck(mechanics=self._game, skill=INITIATIVE) if self._rules.initiative else None

    def rank_for(self, check: Check, result: Result) -> Rank:
        """Go by the margin, so that in a game of rolling under a low roll goes first."""
        assert isinstance(check, FileCheck) and isinstance(result, SumResult)
        if check.manner != "under":
            return super().rank_for(check, result)
        return check.total_modifier - (result.total or 0), check.total_modifier

    def attack(self, options: Mapping[str, str]) -> FileAttack:
        """Return the attack that the options of a line ask for."""
        typed = dict(options)
        damage = typed.pop("damage", None)
        attack = FileAttack(
            mechanics=self._game,
            skill=ATTACK,
            against=self._rules.defence or "",
            health=self._rules.health,
            critical=self._rules.critical,
            damage=damage and parse_damage(damage),
        )
        check = self._request.typed(**typed).laid_over(attack)
        assert isinstance(check, FileAttack)
        return check

    def keeping(self, sheet: Sheet, boxes: Mapping[str, str]) -> Sheet:
        """Keep damage as a saved roll, since a sheet's values are whole numbers."""
        return super().keeping(*keeping_damage(sheet, boxes))

    def damage(self, amount: int, options: Mapping[str, str]) -> Harm:
        """Take the damage off the health counter."""
        return Harm(self._rules.health, -amount, is_plain=True)

    def healing(self, amount: int) -> Harm:
        """Add the healing to the health counter."""
        return Harm(self._rules.health, amount, is_plain=True)

    def harms_meant(self, body: Body, change: Harm) -> dict[str, Harm]:
        """A signed change to the health counter is only that."""
        return {"": replace(change, is_plain=True)}

    def standing(self, body: Body) -> Standing:
        """Someone is down at 0 health."""
        return body.standing_by(self._rules.health)
