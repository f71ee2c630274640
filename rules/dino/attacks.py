"""A Dino-Pirates attack: d20 against Defense, and the Toughness save that a hit brings."""

import re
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
    defence_parts,
    scaled,
)
from rules.base.health import Body, Harm
from rules.base.result import Faces, Part, Result, SumResult, total_of
from rules.base.sheet import Sheet
from rules.boxes import Box
from rules.dino import marks
from rules.dino.check import DinoCheck
from rules.dino.conditions import AGAINST_THEM, HELPLESS, HELPLESS_DEFENSE, MELEE, NO_DODGE
from rules.dino.request import DinoRequest, request_from
from rules.dino.skills import SKILLS, TOUGHNESS
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.sums import parse_bonus
from rules.text import plain, quoted, signed

DEFENSE, DODGE, PARRY = "Defense", "Dodge", "Parry"
SAVE_DIFFICULTY = 15
CRITICAL_DAMAGE = 3
NATURAL_20 = (20,)
LOWEST_THREAT = 10
# The causes of harm that follow a save. Their amount is the row of the mark.
LETHAL, NONLETHAL = "lethal", "nonlethal"
STRAIN = "strain"
"""The harm of attacking while Disabled."""
TOUGHNESS_BOX = Box(TOUGHNESS, TOUGHNESS, "That save's bonus, such as +2", required=True)


@dataclass(frozen=True, kw_only=True)
class DinoAttack(Attack, DinoCheck):
    """An attack against Defense. The attacker rolls no damage: the target saves against it."""

    STORED_AS = "dino attack"
    AIM = ("difficulty", "difficulty_terms", "at_hero", "edges")

    ranged: bool = False
    nonlethal: bool = False
    damage: int | None = None
    """The damage bonus. `None` takes the sheet's."""
    threat: int = 20
    """The lowest face on which a hit may be critical."""
    critical_damage: int = CRITICAL_DAMAGE
    by_minion: bool = False
    at_hero: bool = False
    edges: tuple[Part, ...] = ()
    """What the target's conditions add to it, as Prone does."""
    second_die: int | None = None
    """The roll that follows a threat, to see whether it is critical."""

    @property
    def goal_name(self) -> str:
        """Defense, whether it came from Dodge or from Parry."""
        return DEFENSE

    def tags(self, situation: Situation) -> set[str]:
        """A ranged attack is no melee attack."""
        tags = super().tags(situation)
        return tags - {MELEE} if self.ranged else tags

    def modifier_parts(self) -> list[Part]:
        """Return the usual parts, and what the target's conditions add."""
        return [*super().modifier_parts(), *self.edges]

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
        return boxes + unknown_of_saver(target)

    def _defences_of(self, target: Body) -> list[tuple[Part, ...]]:
        """Return the target's Dodge, or else Defense, and their Parry unless it is ranged."""
        if target.has(HELPLESS):
            return [defence_parts(target, DEFENSE, HELPLESS_DEFENSE, source="helpless")]
        if target.has(NO_DODGE):
            base = _base_defense(target.sheet)
            why = next(one.name for one in target.conditions if NO_DODGE in one.traits)
            return [] if base is None else [defence_parts(target, DEFENSE, base, source=why)]
        dodge = DODGE if target.sheet.value_of(DODGE) is not None else DEFENSE
        defences = []
        for name in (dodge,) if self.ranged else (dodge, PARRY):
            if (value := target.sheet.value_of(name)) is not None:
                defences.append(defence_parts(target, name, value, DEFENSE))
        return defences

    def aimed_at(self, target: Body, switches: Set[str]) -> Self:
        """Take the best defence that the target can use, and any edge that their conditions give.

        An edge that players may not know of comes off the NPC's secret defence instead.
        """
        parts = max(self._defences_of(target), key=total_of)
        edges = []
        for effect in target.effects:
            if AGAINST_THEM[self.ranged] not in effect.on or not effect.is_a_number:
                continue
            if target.is_npc and not effect.is_public:
                parts += (Part(-effect.value, effect.name),)
            else:
                edges.append(Part(effect.value, f"target is {effect.name}"))
        attack = replace(self, difficulty=total_of(parts), difficulty_terms=parts)
        return replace(attack, at_hero=not target.is_npc, edges=tuple(edges))

    # Rolling it

    def _may_be_critical(self, faces: Faces) -> bool:
        is_a_threat = any(int(face) >= self.threat for face in faces)
        return is_a_threat and not (self.by_minion and self.at_hero)

    def with_more_dice(self, faces: Faces, dice: Dice) -> Self:
        """Roll again after a hit in the threat range."""
        has_hit = DinoCheck.judge(self, faces).succeeded
        if has_hit and self._may_be_critical(faces) and self.second_die is None:
            return replace(self, second_die=dice.roll(self.THROW.sides))
        return self

    def judge(self, faces: Faces) -> SumResult:
        """Give a miss, a hit, or a critical hit if a threat's second roll would hit too."""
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
        if self.at_hero:  # whose own save shows the damage
            notes += ("The damage is non-lethal.",) * self.nonlethal
        elif self.damage is not None:
            damage = self._damage_in(result)
            save = toughness_save(damage).difficulty
            kind = ", non-lethal" if self.nonlethal else ""
            notes += (f"Damage {signed(damage)}{kind}: a {TOUGHNESS} save against {save}.",)
        return replace(result, notes=notes)

    # What follows from it

    def _damage_in(self, result: Result) -> int:
        extra = self.critical_damage if result.verdict == CRITICAL_HIT else 0
        return scaled((self.damage or 0) + extra, self.scale)

    def defence(self, result: Result) -> Check | None:
        """After a hit, the target saves against 15 + the damage bonus."""
        return toughness_save(self._damage_in(result)) if result.succeeded else None

    def blows(self, result: Result, defence: Result | None) -> Blows:
        """Mark a target who was hit and has saved. An attacker who is Disabled becomes Dying."""
        is_disabled = any(one.is_wound and one.name == marks.DISABLED for one in self.effects)
        strain = Harm(STRAIN) if is_disabled else None
        if defence is None or not result.succeeded:
            return Blows(None, strain)
        return Blows(mark_after(defence, is_lethal=not self.nonlethal), strain)

    def describe_briefly(self) -> str:
        """Add how it is made, and the damage."""
        words = [super().describe_briefly()]
        words += ["ranged"] * self.ranged + ["non-lethal"] * self.nonlethal
        if self.damage is not None:
            words.append(f"damage {signed(self.damage)}")
        if self.threat != NATURAL_20[0]:
            words.append(f"crit {self.threat}-20")
        if self.critical_damage != CRITICAL_DAMAGE:
            words.append(f"crit {signed(self.critical_damage)}")
        return ", ".join([*words, self.scale] if self.scale else words)


class DinoAttackRequest(DinoRequest):
    """The form in which the GM gives an attack its Defense afterwards."""

    JUDGE_FORM = (Box("difficulty", DEFENSE, "Such as 14"),)


def attack_from(options: Mapping[str, str]) -> DinoAttack:
    """Return the attack that the options of a line ask for."""
    typed = dict(options)
    attack = DinoAttack(
        ranged=typed.pop("range", "") == "ranged",
        nonlethal=typed.pop("lethality", "lethal") != "lethal",
        damage=parse_damage_bonus(typed.pop("damage")) if "damage" in typed else None,
        threat=_parse_threat(typed.pop("threat", "20")),
        critical_damage=parse_bonus(typed.pop("critical_damage", str(CRITICAL_DAMAGE))).total,
    )
    check = request_from({"skill": ATTACK, **typed}).laid_over(attack)
    assert isinstance(check, DinoAttack)
    return check


def toughness_save(damage: int) -> DinoCheck:
    """Return the save against a damage bonus."""
    parts = (Part(SAVE_DIFFICULTY), Part(damage, "damage"))
    return DinoCheck(skill=TOUGHNESS, difficulty=total_of(parts), difficulty_terms=parts)


def mark_after(save: Result, *, is_lethal: bool) -> Harm:
    """Give a mark by how far a save failed. A natural 20 gives the least at worst."""
    row = marks.row_for((save.difficulty or 0) - (save.total or 0))
    return Harm(LETHAL if is_lethal else NONLETHAL, min(row, 1) if save.dice == NATURAL_20 else row)


def unknown_of_saver(body: Body) -> list[Box]:
    """Ask for an NPC's Toughness. A hero is asked for theirs when they save."""
    return [TOUGHNESS_BOX] if body.is_npc and body.sheet.number(TOUGHNESS, SKILLS) is None else []


def is_minion(sheet: Sheet) -> bool:
    """Say whether a sheet is a minion's."""
    return bool(sheet.value_of("Minion"))


def parse_damage_bonus(typed: str) -> int:
    """Read damage, which in this game is a bonus and never dice."""
    if any(map(str.isalpha, typed)):
        reason = (
            f"Enter damage as a bonus, not as {quoted(typed)}. The target rolls Toughness against "
            "it."
        )
        raise Refusal(reason, "damage +3")
    return parse_bonus(typed).total


def _base_defense(sheet: Sheet) -> int | None:
    """Return the sheet's Defense, or else its Dodge less any bonus for Dexterity."""
    defense, dodge = sheet.value_of(DEFENSE), sheet.value_of(DODGE)
    if defense is not None or dodge is None:
        return defense
    dexterity = sheet.typed_number("Dexterity", SKILLS)
    return dodge - max(0, dexterity.value) if dexterity else dodge


def _parse_threat(typed: str) -> int:
    """Read a threat range such as `19-20`, and return its lowest face."""
    match = re.fullmatch("([0-9]{2})(?:-20)?", plain(typed))
    if not (match and LOWEST_THREAT <= int(match[1]) <= NATURAL_20[0]):
        raise Refusal(
            f"{quoted(typed)} isn't a valid threat range. It must end at 20, such as 19-20. Write "
            "extra damage with a +, such as +4.",
            "crit 19-20 crit +4",
        )
    return int(match[1])
