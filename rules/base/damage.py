"""Damage that is rolled in dice: on an attack, on a sheet, and in a pasted stat block."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from rules.base.check import Situation
from rules.base.dice import Dice
from rules.base.fighting import DAMAGE, Attack
from rules.base.health import Body
from rules.base.result import Part, total_of, written_sum
from rules.base.sheet import Sheet
from rules.boxes import Box
from rules.frozen import replace
from rules.reading.counter_values import parse_damage
from rules.reading.expression.notation import parse_expression
from rules.reading.expression.rolling import roll_expression
from rules.reading.notes import Note
from rules.reading.shorthands import Reading, Shorthand
from rules.text import quoted

NO_DAMAGE = "0"
WEAPON = "weapon"
"""The saved roll that keeps a character's damage dice, since a sheet's values are whole numbers."""
PRINTED_DICE = r"(?P<dice>(?:[1-9]\d?)?d[1-9]\d{0,2}(?: ?[+-] ?\d{1,3})?)"


@dataclass(frozen=True, kw_only=True)
class AttackWithDamage(Attack):
    """An attack whose damage is dice or a number."""

    damage: str | None = None
    """In the standard spelling. `None` takes the sheet's Damage."""
    damage_rolls: tuple[Part, ...] = ()
    """Each time that the damage has been rolled. A critical hit may count several."""

    @property
    def _has_damage(self) -> bool:
        return self.damage not in (None, NO_DAMAGE)

    def in_situation(self, situation: Situation) -> Self:
        """Fill in the usual numbers, and the sheet's Damage if the line gave none."""
        attack = super().in_situation(situation)
        on_sheet = situation.sheet.value_of(DAMAGE)
        if self.damage is None and on_sheet is not None:
            return replace(attack, damage=str(max(0, on_sheet)))
        return attack

    def _damage_box(self, attacker: Body) -> list[Box]:
        """Return a box for the damage, if neither the line nor the sheet gives any."""
        if self.damage is None and attacker.sheet.value_of(DAMAGE) is None:
            return [Box(DAMAGE, DAMAGE, "Such as 1d6+2, or 0 for none", required=True)]
        return []


def roll_damage(damage: str, dice: Dice, *, dice_alone: bool = False) -> Part:
    """Roll some damage, with its working. `dice_alone` leaves out the numbers that it adds."""
    if damage.isdecimal():
        return Part(0) if dice_alone else Part(int(damage), damage)
    expression = parse_expression(damage)
    rolled = zip(roll_expression(expression, dice).parts, expression.tree.children, strict=True)
    parts = [part for part, term in rolled if not dice_alone or list(term.find_data("dice"))]
    return Part(total_of(parts), written_sum(parts))


def keeping_damage(sheet: Sheet, boxes: Mapping[str, str]) -> tuple[Sheet, dict[str, str]]:
    """Save a form's damage as the sheet's weapon. Return that sheet, and the form's other boxes."""
    others = dict(boxes)
    if damage := others.pop(DAMAGE, None):
        sheet = sheet.with_saved_roll(WEAPON, f"attack damage {parse_damage(damage)}")
    return sheet, others


def notes_on_remark(match: re.Match[str]) -> list[Note]:
    """Return a note on any words that a stat block prints after its damage dice."""
    if not match["remark"]:
        return []
    return [Note("I ignored {}, which came after the damage dice.", quoted(match["remark"]))]


def _read_damage(match: re.Match[str]) -> Reading:
    dice = match["dice"].replace(" ", "")
    return Reading({}, notes_on_remark(match), saved_rolls={WEAPON: f"attack damage {dice}"})


DAMAGE_SHORTHAND = Shorthand(
    re.compile(rf"(?:damage|dmg) {PRINTED_DICE}(?: (?P<remark>\([^()]*\)|[a-z][a-z ]*))?"),
    _read_damage,
)
"""`Damage 1d6+2` among a sheet's values, which is saved as its weapon."""
