"""What a check is in every game. `sum_check` adds dice that are totalled against a difficulty.

A check is plain data, and is stored as it is. `request` makes one from what was typed.

A game subclasses one of the two, and overrides the steps in which its rules differ. The table takes
them in this order: `in_situation`, `require_allowed`, `question`, `roll`, `with_more_dice` and
`judge`. It then asks what follows from the result: `lock` and `aftermath`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, Generic, Literal, Self, TypeVar

from rules.base.counters import Counter
from rules.base.dice import Dice
from rules.base.effects import A_CHECK, Effect, Until
from rules.base.health import Harm
from rules.base.result import Faces, Manner, Part, Result, total_of
from rules.base.sheet import Sheet
from rules.base.skills import SkillList, base_skill
from rules.frozen import replace
from rules.text import signed

Role = Literal["check", "help", "opposed", "party", "free"]
"""What a roll is for: a task, helping an ally, a contest, a party's pool, or only its dice."""
Lock = Literal["information", "mishap", "permission"]
"""Why a task may not simply be tried again."""
C = TypeVar("C", bound="Check")


@dataclass(frozen=True, kw_only=True)
class Situation:
    """A character and their surroundings, at the moment of a check."""

    name: str = "That character"
    sheet: Sheet = field(default_factory=Sheet)
    skills: SkillList = field(default_factory=SkillList)
    """The skills of the check's game."""
    effects: tuple[Effect, ...] = ()
    """The effects that are in force, and those that conditions and wounds bring."""
    uses: Mapping[str, int] = field(default_factory=dict)
    """How often the character has used each thing that the rules count."""
    counters: Mapping[str, Counter] = field(default_factory=dict)
    """Those of the game's own counters that the character has, by name."""
    last_modifier: int | None = None
    """The number last rolled with this skill, where the player is not there to give one."""
    switches: Set[str] = frozenset()
    """The keys of the house rules and scene switches that are on."""
    difficulty_known: bool = True
    blind: bool = False
    """The player is not to learn how this roll went."""
    discreet: bool = False
    """Others will read this roll, and must not learn the character's effects or counters."""

    def value(self, name: str) -> int:
        """Return what one of those counters holds, which is 0 if the character lacks it."""
        return self.counters[name].value if name in self.counters else 0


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


@dataclass(frozen=True)
class Choice(Generic[C]):
    """A choice to put to the player before any die is rolled."""

    text: str
    answers: Mapping[str, Callable[[C], C]]
    """For each answer's label, how that answer changes the check."""


@dataclass(frozen=True, kw_only=True)
class Aftermath:
    """What a roll does to its character."""

    uses: Mapping[str, Until] = field(default_factory=dict)
    """Each thing that it used and that the rules count, and when that count starts afresh."""
    spends: Mapping[str, int] = field(default_factory=dict)
    """What it adds to each counter."""
    grants: tuple[Effect, ...] = ()
    """The effects that it earns."""
    attribute: str | None = None
    """The attribute that the player has chosen for its skill, to be kept on their sheet."""
    harm: Harm | None = None
    """What it does to their health."""


@dataclass(frozen=True, kw_only=True)
class Check(ABC):
    """What one character rolls, with what numbers and against what."""

    STORED_AS: ClassVar[str]
    """The name that tells this class of check from the others in storage. It never changes."""
    TERMS: ClassVar[tuple[str, ...]]
    """The fields that a GM's call fixes for everyone. The first says what it takes to succeed."""
    HELP_IS_A_CLUE: ClassVar[bool] = True
    """Whether the worth of help depends on that first one, and so hints at it if it is secret."""
    GOAL_NAME: ClassVar[str] = "difficulty"
    """What the game calls the first of its `TERMS`."""
    AGAINST: ClassVar[str] = "vs"
    """The words between its skill and its `goal`."""

    skill: str = ""
    modifier: Modifier | None = None
    """`None` until it is typed, or `in_situation` finds it."""
    bonus: int = 0
    bonus_terms: tuple[Part, ...] = ()
    """How the bonus was made up, if it was typed as a sum."""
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

    # What kind of check it is

    @property
    @abstractmethod
    def game(self) -> str:
        """The key of its game."""

    @property
    def manner(self) -> Manner:
        """What the character's number does in it."""
        return "adds"

    @property
    def log_type(self) -> str:
        """Its `type` in the log's export."""
        return self.role

    @property
    @abstractmethod
    def goal(self) -> str:
        """What it must reach, such as `DV 15`. It is empty if nobody has said."""

    @property
    def goal_name(self) -> str:
        """What that is called in this check."""
        return self.GOAL_NAME

    @property
    def gets_a_verdict(self) -> bool:
        """Whether `judge` has what it needs to give one."""
        return True

    @property
    def is_repeatable(self) -> bool:
        """Whether it is a try at a task. If not, it settles one moment, and the next is new."""
        return True

    @property
    def is_a_task(self) -> bool:
        """Whether attempts at it are counted, so that a rule or the GM can stop another."""
        return self.role != "free"

    @property
    def name_on_sheet(self) -> str:
        """The name under which a sheet keeps the character's number for it."""
        return self.skill

    def tags(self, situation: Situation) -> set[str]:
        """Return the names by which an effect can pick this check out."""
        tags = {A_CHECK, self.skill, base_skill(self.skill)}
        attribute = situation.sheet.attribute(self.skill, situation.skills)
        if attribute:
            tags.add(attribute)
        return tags

    # Its numbers

    def modifier_parts(self) -> list[Part]:
        """Return the character's own number, and then everything that is added to it."""
        modifier = self.modifier or Modifier(0)
        parts = [Part(modifier.value, modifier.label, is_guess=modifier.source is Source.UNKNOWN)]
        parts += _labelled(self.bonus, self.bonus_terms, "bonus")
        parts += _labelled(self.group_bonus, self.group_bonus_terms, "for everyone")
        if self.help:
            parts.append(Part(self.help, "help", is_help=True))
        return parts + self._effect_parts()

    def _effect_parts(self) -> list[Part]:
        """Return a part for each effect, with one for all those whose names are secret."""
        effects = [effect for effect in self.effects if effect.is_a_number]
        secret = [effect for effect in effects if self.discreet and not effect.is_public]
        parts = [Part(one.value, one.name, giver=one.giver) for one in effects if one not in secret]
        return [*parts, Part(sum(one.value for one in secret), "effects")] if secret else parts

    @property
    def total_modifier(self) -> int:
        """The sum of those parts."""
        return total_of(self.modifier_parts())

    # Checks made from it

    def is_like(self, other: "Check") -> bool:
        """Say whether another check is of the same game and the same kind."""
        return type(self) is type(other) and self.game == other.game

    def blank(self) -> Self:
        """Return a check of the same kind, with nothing set."""
        return type(self)()

    def answering(self, call: "Check") -> Self:
        """Return this check with the skill, purpose and `TERMS` of a GM's call."""
        return replace(
            self.with_terms_of(call),
            group_bonus=call.group_bonus,
            group_bonus_terms=call.group_bonus_terms,
            skill=call.skill or self.skill,
            purpose=call.purpose or self.purpose,
            role=call.role,
        )

    def with_bonus_for_everyone(self) -> Self:
        """Return the check of a call or party check, whose bonus goes to all who answer it."""
        check = replace(self, group_bonus=self.bonus, group_bonus_terms=self.bonus_terms)
        return replace(check, bonus=0, bonus_terms=())

    def with_terms_of(self, other: "Check") -> Self:
        """Return this check with another's `TERMS` in place of its own."""
        return replace(self, **{name: getattr(other, name) for name in self.TERMS})

    def has_same_term(self, other: "Check", term: str) -> bool:
        """Say whether two checks agree on one of their `TERMS`."""
        return bool(getattr(self, term) == getattr(other, term))

    def again(self) -> Self:
        """Return the same check for another attempt, without what belonged to this one alone."""
        modifier = self.modifier
        if modifier and modifier.source in (Source.SHEET, Source.UNKNOWN):
            modifier = None  # the sheet may have changed since
        return replace(self, modifier=modifier, effects=(), help=0)

    @abstractmethod
    def without_stakes(self) -> Self:
        """Return this check without the terms that a secret or blind call keeps from players."""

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

    def with_health(self, situation: Situation) -> Self:
        """Return this check with a situation's wounds, in place of those that it was made with."""
        tags = self.tags(situation)
        wounds = [one for one in situation.effects if one.is_wound and one.counts_in(tags)]
        return replace(self, effects=(*(one for one in self.effects if not one.is_wound), *wounds))

    def _find_modifier(self, situation: Situation) -> Modifier:
        on_sheet = situation.sheet.number(self.skill, situation.skills)
        if on_sheet:
            entry, value = on_sheet
            return Modifier(value, Source.SHEET, entry)
        if situation.last_modifier is not None:
            return Modifier(situation.last_modifier, Source.LAST_ROLLED)
        return Modifier(0, Source.UNKNOWN)

    def require_allowed(self, situation: Situation) -> None:  # noqa: B027 (most allow anything)
        """Raise a `Refusal` if the game forbids this check. On a secret call, it has no stakes."""

    def question(self) -> Choice[Self] | None:
        """Return what the player must decide first. On a secret call, the check has no stakes."""
        return None

    @abstractmethod
    def roll(self, dice: Dice) -> Faces:
        """Roll the dice, and return their faces."""

    def with_more_dice(self, faces: Faces, dice: Dice) -> Self:
        """Return this check with any other dice that these faces call for, such as damage.

        It is asked again after an amendment, and keeps those that it has.
        """
        return self

    @abstractmethod
    def judge(self, faces: Faces) -> Result:
        """Work out the result and the verdict for these faces."""

    # What follows from it

    def lock(self, result: Result | None) -> Lock | None:
        """Say why this task may not simply be tried again, if it may not.

        The result is `None` where the table does not know it, or it has yet to be rolled.
        """
        return None

    def aftermath(self, result: Result) -> Aftermath:
        """Return what this result does to the character."""
        return Aftermath()

    # Describing it

    def describe_briefly(self) -> str:
        """Put it in a few words while it is being typed, as in `Climb +4 +2 rope vs DV 10`."""
        own = self.modifier_parts()[0].value
        own_number = signed(own) if self.manner == "adds" else own
        goal = f" {self.AGAINST} {self.goal}" if self.goal else ""
        return f"{self.skill} {own_number}{self._describe_other_numbers()}{goal}"

    def _describe_other_numbers(self) -> str:
        """Return what follows the character's own number in `describe_briefly`."""
        own, *others = self.modifier_parts()
        warning = " (not on a sheet)" if own.is_guess else ""
        return warning + "".join(f" {signed(part.value)} {part.source}" for part in others)

    def describe_choices(self) -> tuple[str, ...]:
        """Say what the player added to this check, in words that say nothing of its result."""
        return ()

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
