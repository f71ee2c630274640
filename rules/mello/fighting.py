"""RPGmello's fights: both sides roll symbol dice, and each loses Health for unblocked hits."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Self

from rules.base.check import Check
from rules.base.counters import Pool
from rules.base.dice import Dice
from rules.base.fighting import Attack, Blows, Extras, Fighting, FightSwitch, scaled
from rules.base.health import FIGHT_STARTS, Body, Harm, Standing, Suffered
from rules.base.result import Faces, Part, Result, SymbolResult
from rules.base.symbols import Symbol, in_words
from rules.boxes import Box
from rules.errors import Refusal
from rules.frozen import replace
from rules.mello.peril import MAX_DICE, Explosions, Peril
from rules.mello.request import PerilRequest, as_fields
from rules.reading.numbers import parse_number
from rules.text import counted

FIGHT = "Fight"
# The causes of harm. Their amount is the hits that got through.
HITS, BLOCKED, STRUCK_BACK = "hits", "blocked", "struck back"
RANGED_PENALTY = -2
NIGHT = FightSwitch(on="Night", off="Day")


class Health(Pool):
    """The Health counter, which any rest refills."""

    NAME = "Health"
    RESET_BY = ("short", "long")


@dataclass(frozen=True, kw_only=True)
class MelloAttack(Attack, Peril):
    """The attacker's symbol dice. The defender rolls their own without seeing these."""

    STORED_AS = "mello attack"
    IS_COVERED = True

    ranged: bool = False
    pierce: int = 0
    """How many of its hits can't be blocked."""
    by_night: bool = False

    def modifier_parts(self) -> list[Part]:
        """Return the usual parts, and what range costs."""
        parts = super().modifier_parts()
        return [*parts, Part(RANGED_PENALTY, "ranged")] if self.ranged else parts

    # Aiming it

    def unknown_of_attacker(self, attacker: Body) -> list[Box]:
        """Ask for the stat that it rolls, and for Health, since the defender hits back."""
        return _unknown(attacker, self.skill if self.modifier is None else None)

    def unknown_of_target(self, target: Body) -> list[Box]:
        """Ask for Health, and an NPC's Fight. A hero is asked for that when they roll."""
        return _unknown(target, FIGHT if target.is_npc else None)

    def aimed_at(self, target: Body, switches: Set[str]) -> Self:
        """Note whether it is night."""
        return replace(self, by_night=NIGHT.on in switches)

    # Rolling it

    def _hits(self, symbols: Iterable[Symbol]) -> int:
        hitting = (Symbol.SWORD, Symbol.WYLD, Symbol.MOON if self.by_night else Symbol.SUN)
        return sum(symbol in hitting for symbol in symbols)

    def _attackers_blocks(self, result: SymbolResult) -> int:
        return 0 if self.ranged else result.symbols.count(Symbol.SHIELD)

    def judge(self, faces: Faces) -> SymbolResult:
        """Count its hits and blocks."""
        result = super().judge(faces)
        hits = counted(self._hits(result.symbols), "hit")
        blocks = counted(self._attackers_blocks(result), "block")
        if self.ranged:
            blocks = "no blocks at range"
        note = f"By {'night' if self.by_night else 'day'}: {hits} and {blocks}."
        if self.pierce:
            note += f" Up to {counted(self.pierce, 'hit')} can't be blocked."
        if self.scale:
            note += f" It deals {self.scale} damage."
        return replace(result, notes=(note, *result.notes))

    def defence(self, result: Result) -> Check:
        """The defender always rolls Fight."""
        purpose = f"defending by {'night' if self.by_night else 'day'}"
        return Peril(skill=FIGHT, role="free", start=(), purpose=purpose)

    def blows(self, result: Result, defence: Result | None) -> Blows:
        """Each side takes the hits that it does not block, both at once."""
        if not (isinstance(result, SymbolResult) and isinstance(defence, SymbolResult)):
            return Blows()
        hits = self._hits(result.symbols)
        dealt = max(hits - defence.symbols.count(Symbol.SHIELD), min(hits, self.pierce))
        taken = self._hits(defence.symbols) - self._attackers_blocks(result)
        to_target = Harm(BLOCKED) if hits and not dealt else Harm(HITS, scaled(dealt, self.scale))
        return Blows(to_target, Harm(STRUCK_BACK, max(0, taken)))

    def describe_briefly(self) -> str:
        """Give its stat, its dice, and the cards to burn."""
        dice = counted(self.modifier_parts()[0].value, "die", "dice")
        text = f"Attack with {self.skill}, {dice}{self._describe_other_numbers()}"
        if self.burn:
            text += f" (burning {in_words(self.burn)})"
        pierce = f"pierce {self.pierce}" if self.pierce else None
        return ", ".join(filter(None, [text, pierce, self.scale]))


def _unknown(body: Body, stat: str | None) -> list[Box]:
    boxes = []
    if stat and body.sheet.value_of(stat) is None:
        boxes.append(Box(stat, stat, "The points in that stat, such as 3", required=True))
    if Health.NAME not in body.counters:
        boxes.append(Box(Health.NAME, Health.NAME, "Their maximum, such as 5", required=True))
    return boxes


class MelloFighting(Fighting):
    """RPGmello's rules for fights. What becomes of someone who is down is left to the GM."""

    ATTACKS = MelloAttack
    HEALTH = (Health(),)
    SWITCH = NIGHT
    EXTRAS = Extras("Burn", "burn", "Tap each card that you burn.", tuple(map(str.title, Symbol)))
    FOE_EXAMPLE = "Fight 3, Health 3"
    WEAPON_EXAMPLE = "attack +1"

    def attack(self, options: Mapping[str, str]) -> MelloAttack:
        """Return the attack that the options of a line ask for."""
        if options.keys() & {"difficulty", "damage"}:
            raise Refusal("An attack in RPGmello has no target number or damage: its dice decide.")
        typed = {name: text for name, text in options.items() if name != "skill"}
        is_ranged = typed.pop("range", "") == "ranged"
        pierce = parse_number(typed.pop("pierce", "0"), "number of piercing hits", 0, MAX_DICE)
        attack = MelloAttack(skill=FIGHT, role="free", start=(), ranged=is_ranged, pierce=pierce)
        check = PerilRequest.typed(**as_fields(typed)).laid_over(attack)
        assert isinstance(check, MelloAttack)
        return check

    def suffer(self, body: Body, harm: Harm, dice: Dice) -> Suffered:
        """Lose one Health for each hit, down to 0. A fight starts with a full explode pool."""
        if harm.cause == FIGHT_STARTS and body.has_lost(Explosions.NAME):
            full = body.counters[Explosions.NAME].most or 0
            return Suffered(body.with_value(Explosions.NAME, full))
        if harm.cause in (HITS, STRUCK_BACK) and Health.NAME in body.counters:
            return Suffered(
                body.with_value(Health.NAME, max(0, body.value(Health.NAME) - harm.amount))
            )
        return super().suffer(body, harm, dice)

    def describe(self, harm: Harm, is_npc: bool) -> str:
        """Say how much got through, and in which direction."""
        if harm.cause == Health.NAME:
            return super().describe(harm, is_npc)
        if harm.cause == BLOCKED:
            return "blocks every hit"
        if harm.cause == STRUCK_BACK:
            return (
                f"is struck back for {harm.amount}"
                if harm.amount
                else "takes no damage from the counterattack"
            )
        return f"loses {harm.amount} Health" if harm.amount else "is untouched"

    def standing(self, body: Body) -> Standing:
        """Someone is down at 0 Health."""
        return body.standing_by(Health.NAME)
