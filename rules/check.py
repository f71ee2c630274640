"""The plain check that every game builds on: dice plus a modifier, against a difficulty.

A check is plain data, and is stored as it is. `rules.request` makes one from what was typed.

A game subclasses `Check` and overrides the steps in which its rules differ. The table takes them
in this order: `in_situation`, `require_allowed`, `question`, `roll` and `judge`. It then asks what
follows from the verdict: `uses`, `grants` and `lock`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Generic, Literal, Self, TypeVar

from rules.dice import Dice, Throw
from rules.effects import Effect
from rules.result import Faces, Outcome, Part, Result, total_of
from rules.situation import Situation
from rules.skills import SkillList, base_skill
from rules.symbols import Symbol

Role = Literal["check", "help", "opposed", "party", "free"]
"""What a roll is for: a task, helping an ally, a contest, a party's pool, or only its dice."""
Lock = Literal["information", "mishap", "permission"]
"""Why a task may not simply be tried again."""
C = TypeVar("C", bound="Check")


class Source(StrEnum):
    """Where a check's modifier came from."""

    TYPED = "typed"
    SHEET = "sheet"
    LAST_ROLLED = "last rolled"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Modifier:
    """A character's own number for a check."""

    value: int
    source: Source = Source.TYPED
    entry: str = ""
    """The name on the sheet that it was read from."""

    @property
    def label(self) -> str:
        """The words that say where it came from."""
        if self.source is Source.SHEET:
            return f"{self.entry}, sheet"
        if self.source is Source.UNKNOWN:
            return "no modifier known"
        return self.source.value


@dataclass(frozen=True, kw_only=True)
class Reroll:
    """A check's second roll of its dice, beside the first."""

    name: str
    first: int
    second: int
    bonus: int
    """What is added to the second."""

    @property
    def stands(self) -> bool:
        """Whether the second roll is the better."""
        return self.second + self.bonus > self.first

    def __str__(self) -> str:
        second = f"{self.second} + {self.bonus}" if self.bonus else str(self.second)
        which = "which stands" if self.stands else f"so the {self.first} stands"
        return f"{self.name}: rolled {self.first}, then {second}, {which}."


@dataclass(frozen=True)
class Question(Generic[C]):
    """A choice to put to the player before any die is rolled."""

    text: str
    answers: Mapping[str, Callable[[C], C]]
    """For each answer's label, how that answer changes the check."""


@dataclass(frozen=True, kw_only=True)
class Check:
    """What one character rolls, with what numbers and against what."""

    GAME: ClassVar[str]
    STORED_AS: ClassVar[str]
    """The name that tells this class of check from the others in storage. It never changes."""
    SKILLS: ClassVar[SkillList]
    THROW: ClassVar[Throw]
    HAS_TOTAL: ClassVar[bool] = True
    TERMS: ClassVar[tuple[str, ...]] = ("difficulty",)
    """The fields that a GM's call fixes for everyone who answers it."""
    DIFFICULTY_TERM: ClassVar[str] = "difficulty"
    """The one of those that says what it takes to succeed."""

    skill: str = ""
    difficulty: int | None = None
    difficulty_terms: tuple[Part, ...] = ()
    """How the difficulty was made up, if it was typed as a sum. The bonuses have the same."""
    modifier: Modifier | None = None
    """`None` until it is typed, or `in_situation` finds it."""
    attribute: str | None = None
    """The attribute that the player has just chosen for a skill whose own is not known."""
    bonus: int = 0
    bonus_terms: tuple[Part, ...] = ()
    group_bonus: int = 0
    """What the call or party check gives everyone who answers it."""
    group_bonus_terms: tuple[Part, ...] = ()
    purpose: str | None = None
    role: Role = "check"
    effects: tuple[Effect, ...] = ()
    """The character's effects that count in this check."""
    help: int = 0
    """What all the helpers add between them."""
    difficulty_known: bool = True
    discreet: bool = False
    """Its working names no effect and no counter, since they are an NPC's."""
    reroll: Reroll | None = None

    # What kind of check it is

    @property
    def throw(self) -> Throw:
        """The dice that it rolls. Override this where they differ from check to check."""
        return self.THROW

    @property
    def log_type(self) -> str:
        """Its `type` in the log's export."""
        return self.role

    @property
    def is_information(self) -> bool:
        """Whether a character gets only one try at it."""
        return False

    @property
    def is_free_action(self) -> bool:
        """Whether a character gets only one such check for its purpose in a round."""
        return False

    def tags(self, situation: Situation) -> set[str]:
        """Return the names by which an effect can pick this check out."""
        tags = {self.skill, base_skill(self.skill)}
        attribute = self.attribute or situation.sheet.attribute(self.skill, self.SKILLS)
        if attribute:
            tags.add(attribute)
        return tags

    # Its numbers

    def modifier_parts(self) -> list[Part]:
        """Return everything that is added to the dice."""
        modifier = self.modifier or Modifier(0)
        parts = [Part(modifier.value, modifier.label, is_guess=modifier.source is Source.UNKNOWN)]
        parts += _labelled(self.bonus, self.bonus_terms, "bonus")
        parts += _labelled(self.group_bonus, self.group_bonus_terms, "for everyone")
        if self.help:
            parts.append(Part(self.help, "help", is_help=True))
        return parts + self._effect_parts()

    def _effect_parts(self) -> list[Part]:
        """Return a part for each effect, or one for them all if their names are not for showing."""
        effects = [effect for effect in self.effects if not effect.cards]
        if self.discreet and effects:
            return [Part(sum(effect.value for effect in effects), "effects")]
        return [Part(one.value, self.effect_label(one), giver=one.giver) for one in effects]

    def effect_label(self, effect: Effect) -> str:
        """Name an effect in this check's working."""
        return effect.name

    @property
    def total_modifier(self) -> int:
        """The sum of everything that is added to the dice."""
        return total_of(self.modifier_parts())

    def difficulty_parts(self) -> list[Part]:
        """Return the terms of the difficulty. An open roll has none."""
        if self.difficulty is None:
            return []
        return list(self.difficulty_terms) or [Part(self.difficulty)]

    @property
    def total_difficulty(self) -> int | None:
        """The total that it must reach, or `None` for an open roll."""
        parts = self.difficulty_parts()
        return total_of(parts) if parts else None

    @property
    def needed_symbols(self) -> tuple[Symbol, ...]:
        """The symbols to match, in a check that has those in place of a difficulty."""
        return ()

    @property
    def handicap(self) -> int:
        """How far above an opponent's total this check must reach."""
        return 0

    # Checks made from it

    def answering(self, call: "Check") -> Self:
        """Return this check with the skill, purpose and `TERMS` of a GM's call."""
        return replace(
            self.with_terms_of(call),
            group_bonus=call.group_bonus,
            group_bonus_terms=call.group_bonus_terms,
            skill=call.skill,
            purpose=call.purpose or self.purpose,
            role=call.role,
        )

    def with_bonus_for_everyone(self) -> Self:
        """Return the check of a call or party check, whose bonus goes to all who answer it."""
        check = replace(self, group_bonus=self.bonus, group_bonus_terms=self.bonus_terms)
        return replace(check, bonus=0, bonus_terms=())

    def without_bonuses(self) -> Self:
        """Return this check without what was typed for the situation."""
        return replace(self, bonus=0, bonus_terms=(), group_bonus=0, group_bonus_terms=())

    def with_terms_of(self, other: "Check") -> Self:
        """Return this check with another's `TERMS` in place of its own."""
        terms = {name: getattr(other, name) for name in self.TERMS}
        return replace(self, difficulty_terms=other.difficulty_terms, **terms)

    def has_same_term(self, other: "Check", term: str) -> bool:
        """Say whether two checks agree on one of their `TERMS`."""
        return bool(getattr(self, term) == getattr(other, term))

    def again(self) -> Self:
        """Return the same check for another attempt, without what belonged to this one alone."""
        modifier = self.modifier
        if modifier and modifier.source in (Source.SHEET, Source.UNKNOWN):
            modifier = None  # the sheet may have changed since
        return replace(self, modifier=modifier, effects=(), help=0, reroll=None)

    def without_stakes(self) -> Self:
        """Return this check without the terms that a secret or blind call keeps from players."""
        return replace(self, difficulty=None, difficulty_terms=())

    # Rolling it

    def in_situation(self, situation: Situation) -> Self:
        """Return this check with the character's modifier and effects filled in."""
        tags = self.tags(situation)
        return replace(
            self,
            modifier=self.modifier or self._find_modifier(situation),
            effects=tuple(effect for effect in situation.effects if effect.counts_in(tags)),
            difficulty_known=situation.difficulty_known,
            discreet=situation.discreet,
        )

    def _find_modifier(self, situation: Situation) -> Modifier:
        on_sheet = situation.sheet.number(self.attribute or self.skill, self.SKILLS)
        if on_sheet:
            entry, value = on_sheet
            return Modifier(value, Source.SHEET, entry)
        if situation.last_modifier is not None:
            return Modifier(situation.last_modifier, Source.LAST_ROLLED)
        return Modifier(0, Source.UNKNOWN)

    def require_allowed(self, situation: Situation) -> None:
        """Raise a `Refusal` if the game forbids this check. On a secret call, it has no stakes."""

    @property
    def asks_for_attribute(self) -> bool:
        """Whether its `question` will find the number that the sheet does not give."""
        return False

    def question(self) -> Question[Self] | None:
        """Return what the player must decide first. On a secret call, the check has no stakes."""
        return None

    def roll(self, dice: Dice) -> Faces:
        """Roll the dice, and return their faces."""
        return self.throw.roll(dice)

    def contest_score(self, result: Result) -> int:
        """Return the number by which a contest ranks this result."""
        return (result.total or 0) - self.handicap

    def roll_tie_break(self, dice: Dice) -> int:
        """Roll a fresh score, to break a tie in a contest."""
        rolled = self.throw.total(self.throw.roll(dice))
        return rolled + self.total_modifier - self.handicap

    def faces_after_correction(self, faces: Faces, dice: Dice) -> Faces:
        """Return the dice that stand now that its modifier is right, given those that fell."""
        return faces

    def judge(self, faces: Faces) -> Result:
        """Work out the total and the verdict for these faces."""
        numbers = tuple(face for face in faces if isinstance(face, int))
        rolled = Part(self.throw.total(numbers), self.throw.describe(numbers))
        return self._add_up(rolled, faces)

    def _add_up(self, rolled: Part, faces: Faces) -> Result:
        """Meeting the difficulty succeeds, in every game."""
        modifier_parts = self.modifier_parts()
        difficulty_parts = self.difficulty_parts()
        modifier = total_of(modifier_parts)
        rolled_parts = [rolled]
        if self.reroll and self.reroll.stands and self.reroll.bonus:
            rolled_parts.append(Part(self.reroll.bonus, self.reroll.name))
        total = total_of(rolled_parts) + modifier
        difficulty = outcome = chance = best_total = None
        if difficulty_parts:
            difficulty = total_of(difficulty_parts)
            outcome = Outcome.of(total >= difficulty)
            if faces:
                chance = self.throw.chance_of_at_least(difficulty - modifier)
            if total < difficulty and self.throw.highest + modifier < difficulty:
                best_total = self.throw.highest + modifier
        return Result(
            dice=faces,
            sides=self.throw.sides,
            parts=(*rolled_parts, *modifier_parts),
            total=total,
            difficulty=difficulty,
            difficulty_parts=tuple(difficulty_parts),
            outcome=outcome,
            chance=chance,
            best_total=best_total,
        )

    # What follows from it

    def uses(self) -> tuple[str, ...]:
        """Name what it used that the rules count for the rest of the scene."""
        return ()

    def spends(self, result: Result) -> dict[str, int]:
        """Return what rolling it adds to each of its character's counters."""
        return {}

    def grants(self, result: Result) -> tuple[Effect, ...]:
        """Return the effects that this result earns its character."""
        return ()

    def lock(self, result: Result) -> Lock | None:
        """Say why this task may not simply be tried again, if it may not."""
        if self.is_information:
            return "information"
        if result.mishap:
            return "mishap"
        return None

    # Describing it

    @classmethod
    def name_outcome(cls, outcome: Outcome) -> str:
        """Return the game's word for a verdict."""
        return outcome.replace("_", " ").capitalize()

    def describe_choices(self) -> tuple[str, ...]:
        """Say what the player added to this check, in words that say nothing of its result."""
        return ()

    def describe_options(self) -> list[str]:
        """Name in a few words each option that is no part of its sum, such as `taking 10`."""
        return []

    def describe_terms(self) -> list[str]:
        """Describe the terms of a call that are never secret."""
        return []

    def describe_stakes(self) -> list[str]:
        """Describe the terms of a call that are shown only along with its difficulty."""
        return []


def _labelled(bonus: int, terms: tuple[Part, ...], usual_label: str) -> list[Part]:
    if terms:
        return [Part(term.value, term.source or usual_label) for term in terms]
    return [Part(bonus, usual_label)] if bonus else []
