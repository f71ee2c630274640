"""A peril: one symbol die for each point in a stat, to match the GM's symbols.

Each burned card replaces a die with the card's symbol. Each Wyld earns another die, while the
explode pool lasts.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from rules.base.check import Aftermath, Check, Situation, Source
from rules.base.counters import Counter, CounterRule
from rules.base.dice import Dice
from rules.base.effects import A_CHECK
from rules.base.game import FULL_RULES
from rules.base.result import Faces, Hand, Outcome, Result, SymbolResult
from rules.base.sheet import Sheet
from rules.base.symbols import Symbol, in_pictures, in_words
from rules.errors import Refusal
from rules.frozen import replace
from rules.mello import chances
from rules.mello.grades import tally
from rules.text import counted

MAX_EXPLODE = 20
MAX_DICE = 30
FACES = tuple(Symbol)
PERIL_TAG = "#peril"


class Explosions(CounterRule):
    """The explode pool's counter. It starts at Spirit, and any rest refills it."""

    NAME = "Explosions"
    RESET_BY = ("short", "long")

    def is_held_unasked(self, house_rules: Mapping[str, bool]) -> bool:
        """It comes with the full rules."""
        return bool(house_rules.get(FULL_RULES.key))

    def start(self, sheet: Sheet) -> Counter | None:
        """Take the sheet's Spirit."""
        spirit = sheet.value_of("Spirit")
        if spirit is None:
            return None
        return Counter(name=self.NAME, value=max(0, spirit), most=max(0, spirit))


@dataclass(frozen=True, kw_only=True)
class Peril(Check):
    """A roll of symbol dice. Its `skill` is the stat, and its `modifier` the points in it."""

    game = "mello"
    manner = "pool"
    STORED_AS = "peril"
    TERMS = ("symbols",)
    GOAL_NAME = "symbols"
    AGAINST = "to match"

    symbols: tuple[Symbol, ...] = ()
    burn: tuple[Symbol, ...] = ()
    start: tuple[Symbol, ...] | None = None
    """The symbols that are matched before the roll. `None` takes them from the sheet."""
    explode: int | None = None
    """How many Wylds may each earn another die. `None` takes the pool, under the full rules."""
    drains_pool: bool = False

    @property
    def log_type(self) -> str:
        """A peril, a part of a party check, or dice with nothing to match."""
        return {"party": "party", "free": "roll"}.get(self.role, "peril")

    def tags(self, situation: Situation) -> set[str]:
        """Return the usual tags, and one more for a roll that has symbols to match."""
        tags = super().tags(situation) - {A_CHECK}
        return tags if self.role == "free" else {*tags, PERIL_TAG}

    @property
    def allies_cards(self) -> tuple[Symbol, ...]:
        """The cards that allies have burned for it, as far as there are dice for them to fix."""
        cards = tuple(card for effect in self.effects for card in effect.cards)
        return cards[: max(0, self.dice - len(self.burn))]

    @property
    def burned(self) -> tuple[Symbol, ...]:
        """Every card that replaces one of its dice."""
        return (*self.burn, *self.allies_cards)

    @property
    def goal(self) -> str:
        """The GM's symbols."""
        return in_pictures(self.symbols)

    @property
    def dice(self) -> int:
        """How many dice it has. Boosts and penalties count, down to no dice at all."""
        return max(0, self.total_modifier)

    def has_same_term(self, other: Check, term: str) -> bool:
        """Compare their symbols, in any order."""
        return isinstance(other, Peril) and sorted(self.symbols) == sorted(other.symbols)

    def without_stakes(self) -> Self:
        """Return this peril without the symbols to match."""
        return replace(self, symbols=())

    def in_situation(self, situation: Situation) -> Self:
        """Fill in the points, and the starting symbols and explode pool unless they were typed."""
        peril = super().in_situation(situation)
        if self.role == "party" and self.modifier and not self.skill:
            peril = replace(peril, skill="Any stat")
        if self.start is None:
            peril = replace(peril, start=() if self.role == "free" else situation.sheet.start)
        if self.explode is None and FULL_RULES.key in situation.switches:
            pool = min(situation.value(Explosions.NAME), MAX_EXPLODE)
            # The pool's count would show how a hidden or blind roll fell.
            peril = replace(peril, explode=pool, drains_pool=not situation.blind)
        return peril

    def require_allowed(self, situation: Situation) -> None:
        """Refuse a peril with no known number of dice, too many, or fewer than its cards."""
        has_no_number = self.modifier is not None and self.modifier.source is Source.UNKNOWN
        if self.role == "party" and not self.skill:
            raise Refusal(
                "Choose your stat for this party check: Fight, Body, Wits or Spirit.", "stat: Wits"
            )
        if has_no_number and not self.skill:
            raise Refusal("Name the stat that this peril tests, or give its dice.", "skill: Wits")
        if has_no_number:
            raise Refusal(
                f"I don't know how many dice to roll, because {self.skill} isn't on your sheet. "
                "Pick a stat, enter the number of dice, or add the skill with /sheet set.",
                "dice: 4",
            )
        if self.dice > MAX_DICE:
            raise Refusal(f"A peril has at most {MAX_DICE} dice, not {self.dice}.")
        if len(self.burn) > self.dice:
            raise Refusal(
                f"Each burned card replaces a die. You roll {counted(self.dice, 'die', 'dice')}, "
                f"so you can't burn {counted(len(self.burn), 'card')} cards."
            )

    def roll(self, dice: Dice) -> Faces:
        """Roll each die that no card has replaced, and any that Wylds earn on the way."""
        unburned = self.dice - len(self.burned)
        faces: Faces = ()
        while len(faces) < unburned + self._bonus_dice(faces):
            faces += (FACES[dice.roll(len(FACES)) - 1],)
        return faces

    def _bonus_dice(self, rolled: Faces) -> int:
        """Count the dice that burned and rolled Wylds earn. Starting Wylds earn none."""
        wylds = (*self.burned, *rolled).count(Symbol.WYLD)
        return min(self.explode or 0, wylds)

    def aftermath(self, result: Result) -> Aftermath:
        """Take the dice that Wylds earned from the character's pool."""
        earned = self._bonus_dice(result.dice)
        return Aftermath(spends={Explosions.NAME: -earned} if self.drains_pool and earned else {})

    def judge(self, faces: Faces) -> SymbolResult:
        """Grade the symbols. A part of a party check has no grade of its own."""
        notes: tuple[str, ...] = ()
        spent = self._bonus_dice(faces)
        if self.explode and (spent or not self.drains_pool):
            left = "" if self.discreet and self.drains_pool else f"; {self.explode - spent} left"
            notes = (f"Wylds spent {spent} of the explode pool{left}.",)
        unused = sum(len(effect.cards) for effect in self.effects) - len(self.allies_cards)
        if unused:
            notes += (
                f"Your allies burned {counted(unused, 'card')}, but you had no dice left to "
                "replace, so it had no effect.",
            )
        result = SymbolResult(
            dice=tuple(Symbol(str(face)) for face in faces),
            sides=len(FACES),
            parts=tuple(self.modifier_parts()),
            hand=Hand(
                need=self.symbols, burned=self.burned, start=self.start or (), bonus_dice=spent
            ),
            notes=notes,
        )
        if self.role in ("party", "free"):
            return result
        score = tally(self.symbols, result.symbols)
        chance = self.pass_chance()
        return replace(result, verdict=score.grade, chance=chance, spoilers=(str(score),))

    def describe_briefly(self) -> str:
        """Give its dice, its symbols in words, and the cards to burn."""
        dice = counted(self.modifier_parts()[0].value, "die", "dice")
        text = f"{self.skill} peril, {dice}{self._describe_other_numbers()}"
        if self.symbols:
            text += f" for {in_words(self.symbols)}"
        if self.burn:
            text += f" (burning {in_words(self.burn)})"
        return text

    def grade_chances(self) -> dict[Outcome, Fraction]:
        """Return the exact chance of each grade, before the roll."""
        return chances.grade_chances(self.symbols, *self.before_the_roll())

    def pass_chance(self) -> Fraction:
        """Return the exact chance of a pass or better."""
        return chances.pass_chance(self.symbols, *self.before_the_roll())

    def critical_chance(self) -> Fraction:
        """Return the exact chance of a critical pass."""
        return chances.critical_chance(self.symbols, *self.before_the_roll())

    def before_the_roll(self) -> tuple[tuple[Symbol, ...], int, int]:
        """Return the symbols that are held, the dice to roll, and the pool left for them."""
        earned = self._bonus_dice(())
        held = (*(self.start or ()), *self.burned)
        return held, self.dice - len(self.burned) + earned, (self.explode or 0) - earned
