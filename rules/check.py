"""The plain check that every game builds on: dice plus a modifier, against a difficulty.

A game subclasses `Check` and overrides the steps in which its rules differ. The table takes
those steps in this order: `at_table`, `question`, `roll`, `judge`, `spend`, `earn`, `lock`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from rules.dice import Dice, Pool
from rules.model import Model
from rules.numbers import Difficulty, Number
from rules.result import Faces, Outcome, Part, Result
from rules.sheet import Sheet
from rules.skills import SkillList
from rules.text import Purpose, SkillName

Role = Literal["check", "help", "opposed", "party"]
Lock = Literal["information", "mishap"]

TYPED = "typed"
REMEMBERED = "last rolled"
UNKNOWN = "no number"


class Marks(Model):
    """What a game's rules make a character carry from one check to the next."""

    waiting: tuple[str, ...] = ()
    """Named bonuses, which last until they are used."""
    uses: dict[str, int] = Field(default_factory=dict)
    """Counts that start again with each scene."""


@dataclass(frozen=True)
class Situation:
    """What the table knows that bears on a check."""

    sheet: Sheet = field(default_factory=Sheet)
    marks: Marks = field(default_factory=Marks)
    remembered: int | None = None
    """The number last rolled with this skill, where the player is not there to give one."""
    pressure: bool = False
    wide_interaction: bool = False
    blind: bool = False


class Input(NamedTuple):
    """One box of a form."""

    name: str
    label: str
    hint: str
    required: bool = False
    long: bool = False


class Question(NamedTuple):
    """A choice to put to the player before any die is rolled."""

    text: str
    answers: Mapping[str, Mapping[str, object]]
    """For each answer's label, the fields of the check that it sets."""


BONUS_INPUT = Input("bonus", "Bonus", "For the situation, such as +2")


def _sum(parts: list[Part]) -> int:
    return sum([part.value for part in parts])


class Check(Model):
    GAME: ClassVar[str]
    SKILLS: ClassVar[SkillList]
    POOL: ClassVar[Pool]
    TERMS: ClassVar[tuple[str, ...]] = ("difficulty",)
    """The fields that a GM's call fixes for everyone who answers it."""
    INPUTS: ClassVar[tuple[Input, ...]] = (
        Input("modifier", "Modifier", "Such as +3"),
        BONUS_INPUT,
    )
    """The form for adjusting a roll. The first box is the character's own number."""

    skill: SkillName = ""
    difficulty: Difficulty | None = None
    modifier: Number | None = None
    bonus: Number = 0
    purpose: Purpose = None
    role: Role = "check"

    # The table fills these in.
    source: str = TYPED
    help: int = 0
    difficulty_known: bool = True

    @property
    def log_type(self) -> str:
        return self.role

    @property
    def is_information(self) -> bool:
        """Whether a character gets only one try at it."""
        return False

    @property
    def is_free_action(self) -> bool:
        return False

    @property
    def handicap(self) -> int:
        """How far above an opponent's total this check must reach."""
        return 0

    @property
    def takes_stunt(self) -> bool:
        return False

    def with_stunt(self, typed: Mapping[str, str], situation: Situation) -> Self:
        """This check with a second skill lent to it after the roll, in a game that allows it."""
        return self

    def under(self, call: "Check") -> Self:
        """This check on the terms of a GM's call."""
        terms = {name: getattr(call, name) for name in self.TERMS}
        return self.but(**terms, skill=call.skill, purpose=call.purpose or self.purpose)

    def adjusted(self, typed: Mapping[str, str]) -> Self:
        """This check with the boxes of its form filled in."""
        return self.retyped(**typed)

    def again(self) -> Self:
        """The same check, without what belonged to one attempt alone."""
        if self.source in (TYPED, REMEMBERED):
            return self.but(help=0)
        return self.but(modifier=None, source=TYPED, help=0)

    def at_table(self, situation: Situation) -> Self:
        """Fill in the character's numbers, and refuse what the situation forbids."""
        if self.modifier is not None:
            return self
        if entry := situation.sheet.number(self.skill, self.SKILLS):
            return self.but(modifier=entry[1], source=f"{entry[0]}, sheet")
        if situation.remembered is not None:
            return self.but(modifier=situation.remembered, source=REMEMBERED)
        return self.but(modifier=0, source=UNKNOWN)

    def question(self) -> Question | None:
        return None

    def roll(self, dice: Dice) -> Faces:
        return self.POOL.roll(dice)

    def reroll(self, dice: Dice) -> int:
        """A fresh score, to break a tie."""
        return sum(self.POOL.roll(dice)) + self.added - self.handicap

    def faces_after_change(self, faces: Faces, dice: Dice) -> Faces:
        """The dice that stand when this check is corrected."""
        return faces

    def modifiers(self) -> list[Part]:
        parts = [Part(value=self.modifier or 0, source=self.source)]
        if self.bonus:
            parts.append(Part(value=self.bonus, source="bonus"))
        if self.help:
            parts.append(Part(value=self.help, source="help", is_help=True))
        return parts

    @property
    def added(self) -> int:
        return _sum(self.modifiers())

    def obstacles(self) -> list[Part]:
        """The terms of the difficulty. There are none in an open roll."""
        return [] if self.difficulty is None else [Part(value=self.difficulty, source="")]

    @property
    def needed(self) -> int | None:
        parts = self.obstacles()
        return _sum(parts) if parts else None

    def judge(self, faces: Faces) -> Result:
        rolled = sum(face for face in faces if isinstance(face, int))
        shown = f": {' and '.join(map(str, faces))}" if len(faces) > 1 else ""
        return self._add_up(Part(value=rolled, source=f"{self.POOL}{shown}"), faces)

    def _add_up(self, first: Part, faces: Faces) -> Result:
        """Meeting the difficulty succeeds, in every game."""
        modifiers, obstacles = self.modifiers(), self.obstacles()
        added, needed = _sum(modifiers), _sum(obstacles) if obstacles else None
        total = first.value + added
        return Result(
            dice=faces,
            sides=self.POOL.sides,
            parts=(first, *modifiers),
            total=total,
            difficulty=needed,
            difficulty_parts=tuple(obstacles),
            outcome=None if needed is None else Outcome.of(total >= needed),
            chance=None if needed is None or not faces else self.POOL.at_least(needed - added),
        )

    def spend(self, marks: Marks) -> Marks:
        return marks

    def earn(self, result: Result, marks: Marks) -> Marks:
        return marks

    def lock(self, result: Result) -> Lock | None:
        """Why this task may not simply be tried again."""
        if self.is_information:
            return "information"
        return "mishap" if result.mishap else None

    def declared(self) -> tuple[str, ...]:
        """What the player added to this check, in words that say nothing of its result."""
        return ()

    def describe(self) -> list[str]:
        """The terms of a call, apart from its difficulty and anything that hints at it."""
        return []

    def describe_stakes(self) -> list[str]:
        """The terms of a call that are shown only along with its difficulty."""
        return []
