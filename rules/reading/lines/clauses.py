"""The grammar of a line: the clauses that every game has, and how a game adds its own.

The reader, the suggestions and the table in the manual all come from these rows.

A form is a list of steps with spaces between them. In a step, `/` parts the choices. A step in
`[brackets]` may be left out, and a word in `{braces}` is the clause's value. A choice in capitals
is a slot, such as `NUMBER`, and what fills it is the value. A word with a colon needs that colon.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from functools import cached_property
from typing import Any, NamedTuple

from rules.base.durations import parse_duration
from rules.base.request import CheckRequest

FILLER = (
    *("i", "a", "an", "the", "my", "his", "her", "their", "with", "w", "w/", "using"),
    *("at", "on", "to", "of", "and", "make", "roll", "rolls", "check", "-", ":"),
)
"""The words that are skipped between clauses."""


class LineKind(Flag):
    """What a line does."""

    CHECK = auto()
    ATTACK = auto()
    HARM = auto()
    DICE = auto()
    ROLL = CHECK | ATTACK
    ANY = CHECK | ATTACK | HARM | DICE


CHECK, ATTACK, HARM, DICE = LineKind.CHECK, LineKind.ATTACK, LineKind.HARM, LineKind.DICE
ROLL, ANY = LineKind.ROLL, LineKind.ANY


class Step(NamedTuple):
    """One position in a way of writing a clause, with the words or slots that may stand there."""

    words: frozenset[str]
    slots: tuple[str, ...]
    is_optional: bool
    is_the_value: bool

    @classmethod
    def parse(cls, text: str) -> "Step":
        """Read one step of a clause's form, such as `[of/is]` or `NUMBER/SIGNED`."""
        choices = text.strip("[]{}").split("/")
        slots = tuple(filter(str.isupper, choices))
        return cls(frozenset(choices) - set(slots), slots, text[0] == "[", text[0] == "{")


@dataclass(frozen=True)
class Clause:
    """One thing that a line can say, such as `dc 10`, and the ways to write it."""

    option: str
    """The option that the clause sets. A game's own options are named after its request fields."""
    forms: str
    """The ways to write the clause, with commas between them."""
    example: str
    meaning: str
    kinds: LineKind = ROLL
    """The kinds of line that may hold it."""
    value: str = "true"
    """The option's value when the clause is written in a form that gives none."""
    decides: LineKind | None = None
    """The kind of line that this clause makes, if it is the first in the line to have `decides`.

    A check or an attack needs such a clause to say what to roll.
    """
    repeats: bool = False
    stands_for_a_number: bool = False
    """Whether a signed number next to the clause may belong to it, and so is never a bonus."""

    @cached_property
    def steps_of_forms(self) -> list[list[Step]]:
        """The steps of each form."""
        return [list(map(Step.parse, form.split())) for form in self.forms.split(", ")]

    @cached_property
    def words(self) -> set[str]:
        """Every word in its forms."""
        steps = [step for form in self.steps_of_forms for step in form]
        return {word.rstrip(":") for step in steps for word in step.words}


@dataclass(frozen=True, kw_only=True, eq=False)
class Dialect:
    """What one game adds to the grammar, and how it turns a line's options into a request."""

    example: str
    request: Callable[[Mapping[str, str]], CheckRequest[Any]]
    """A function that turns a line's options into the request of the game's full command."""
    answers: Callable[[Mapping[str, str]], list[CheckRequest[Any]]] = lambda _options: []
    """A function that lists the requests which a line's options could mean in an open roll.

    The likeliest comes first. Only a game with several kinds of check needs it.
    """
    clauses: tuple[Clause, ...] = ()
    slots: Mapping[str, Callable[[str], object]] = field(default_factory=dict)
    """For each of the game's own slots, a function that accepts the text which may fill it."""
    advice: Mapping[str, str] = field(default_factory=dict)
    """The advice to give for each word that names a part of the game which a line can't do."""
    opposed_by: Mapping[str, str] | None = None
    """The usual skill to set against each of some skills, or `None` if the game has no contests."""
    has_targets: bool = True
    """Whether a check can be against a number."""
    in_calls: tuple[str, ...] = ()
    """The game's own options that a call can have, besides the `TERMS` of its checks."""


DIFFICULTY = "dc/dv/difficulty/diff/target/tn/ac/dr"
VERSUS = "vs/v/versus/against"

# Where two clauses match the same words, the earlier one counts.
IN_EVERY_GAME = (
    Clause(
        "skill",
        "SKILL [check/roll/test/save], skill:/stat: SKILL/WORDS",
        "climb",
        "Roll this skill",
        CHECK,
        decides=CHECK,
    ),
    Clause("saved", "[cast/use] SAVED", "axe", "Use a roll that you saved", ANY, decides=ANY),
    Clause(
        "difficulty",
        f"NUMBER, [{VERSUS}] {DIFFICULTY} [of/is] NUMBER/SIGNED, {VERSUS} NUMBER",
        "dc 10",
        "The number that you need to meet",
    ),
    Clause(
        "bonus",
        "[bonus] SIGNED, bonus: NUMBER",
        "-2 dark",
        "A bonus or a penalty. The words after it are its label",
        repeats=True,
    ),
    Clause(
        "modifier",
        "mod/modifier/points [of/is] NUMBER/SIGNED",
        "mod 3",
        "Your modifier, in place of your sheet's",
    ),
    Clause(
        "character",
        "as NAME, ROLLER, character: NAME/WORDS",
        "as Kael",
        "Roll for another character",
        ANY,
    ),
    Clause(
        "ally",
        "help/helps/helping/aid/aids/aiding/assist NAME, ally: NAME/WORDS",
        "help Kael",
        "Help someone with a roll the GM has asked for, or with a failed check",
        CHECK,
        decides=CHECK,
    ),
    Clause(
        "who",
        "everyone/everybody, who: LIST",
        "everyone",
        "GM only: choose who must roll, or who takes the damage",
        CHECK | ATTACK | HARM,
        value="everyone",
    ),
    Clause(
        "visibility",
        "visibility {open/secret-difficulty/blind}",
        "visibility blind",
        "How much players can see of a roll you ask for",
        CHECK,
    ),
)
WITH_CONTESTS = (
    Clause(
        "versus",
        f"{VERSUS} SKILL, SKILL, versus: WORDS",
        "vs awareness",
        "In a contest, the skill that the others roll",
        CHECK,
        stands_for_a_number=True,
    ),
    Clause(
        "opponents",
        f"{VERSUS} [the] NAMES, {VERSUS} WORDS",
        "vs the guard",
        "Start a contest against them",
        CHECK,
        stands_for_a_number=True,
    ),
)
WITH_FIGHTS = (
    Clause(
        "skill",
        "attack/attacks/attacking/atk/att/hit/hits/shoot/shoots/stab/stabs/cast/casts",
        "attack",
        "Make an attack",
        value="Attack",
        decides=ATTACK,
    ),
    Clause(
        "target",
        f"[{VERSUS}/target] [all/both] [the] NAMES",
        "ninja 1 and 2",
        "Who you attack, damage or heal. A plural, such as ninjas, means every ninja still in "
        "the fight",
        ATTACK | HARM,
    ),
    Clause(
        "more_damage",
        "SIGNED [to] damage/dmg",
        "+2 damage",
        "Extra damage on this attack",
        ATTACK,
    ),
    Clause(
        "damage",
        "damage/dmg AMOUNT, AMOUNT damage/dmg",
        "damage 1d6+2",
        "An attack's damage",
        ATTACK,
        stands_for_a_number=True,
    ),
    Clause("harm", "damage/dmg", "damage 2d6 Kael", "Harm someone", HARM, "damage", decides=HARM),
    Clause("harm", "heal/heals/healed", "heal Kael 3", "Heal someone", HARM, "heal", decides=HARM),
    Clause("self", "me/myself", "me", "Harm or heal yourself", HARM),
    Clause(
        "taken",
        "took/takes/lost/loses AMOUNT [hp/health], take/lose AMOUNT damage/dmg/hp/health",
        "took 7",
        "Take damage yourself",
        HARM,
        decides=HARM,
    ),
    Clause(
        "scale",
        "[for] {half/halved/double/doubled}, [for] {half/double} damage/dmg",
        "half",
        "Halve or double the damage or healing",
        ATTACK | HARM,
    ),
    Clause("amount", "[for] AMOUNT [hp/health]", "1d6+3", "How much damage or healing", HARM),
)
AFTER_DICE = (
    Clause("terms", "SIGNED/SIGNED_DICE", "+1d4", "Add this to the dice", DICE, repeats=True),
    Clause("advantage", "adv/advantage", "adv", "Keep the better of two rolls", DICE, "adv"),
    Clause("advantage", "dis/disadv/disadvantage", "dis", "Keep the worse of two", DICE, "dis"),
    Clause(
        "difficulty",
        f"{VERSUS} [dc/ac] NUMBER/SIGNED",
        "vs 15",
        "The number that the dice need to meet",
        DICE,
    ),
    Clause(
        "private",
        "private/privately/secret/secretly/hidden/whisper/blind",
        "private",
        "Only you see the roll",
        DICE,
    ),
)
PURPOSE = Clause(
    "purpose",
    "QUOTED, for/#/!/purpose:",
    "for the sea wall",
    "What the roll is for. In quotes, it can hold anything",
    ANY,
    value="",
    repeats=True,
)

RANGE = (
    Clause("range", "{ranged/melee}", "ranged", "How an attack is made", ATTACK),
    Clause("range", "shoot/shoots", "shoot", "Make a ranged attack", ATTACK, "ranged", ATTACK),
)
"""The clauses for a game in which an attack's range matters."""


TASK_SLOTS: Mapping[str, Callable[[str], object]] = {
    "TIME": parse_duration,
    "YES_OR_NO": lambda text: text.lower() in ("yes", "no", "true", "false"),
}
"""The slots for a game whose checks take time and have options that are on or off."""
