"""What a game's fights are built from: its kind of attack, and its rules for turns and health."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from rules.base.check import Check, Situation
from rules.base.counters import CounterRule, Pool
from rules.base.dice import Dice
from rules.base.effects import A_CHECK
from rules.base.health import Body, Condition, Harm, Suffered
from rules.base.result import Outcome, Part, Result, Tone, Verdict
from rules.base.sheet import Sheet
from rules.boxes import Box
from rules.reading.numbers import parse_number

ATTACK = "Attack"
DAMAGE = "Damage"
DEFENCES = "#defences"
"""The tag of an effect that is on every defence."""
TIE_BREAKER = 20

MISS = Verdict("Miss", Tone.BAD, Outcome.FAILURE, "missed")
HIT = Verdict("Hit", Tone.GOOD, Outcome.SUCCESS, "hit")
CRITICAL_HIT = Verdict("Critical hit", Tone.TRIUMPH, Outcome.CRITICAL_SUCCESS, "hit")

Rank = tuple[int, ...]
"""A place in the order of turns. The highest goes first, and equals share a turn."""


class Blows(NamedTuple):
    """What an attack does to each side."""

    to_target: Harm | None = None
    to_attacker: Harm | None = None


@dataclass(frozen=True, kw_only=True)
class Attack(Check):
    """A check that can harm a target. A game's attack is this and one of its own checks."""

    IS_COVERED: ClassVar[bool] = False
    """Whether its dice stay covered until the target has rolled too."""

    @property
    def is_repeatable(self) -> bool:
        """An attack is one roll."""
        return False

    @property
    def is_a_task(self) -> bool:
        """Nothing stops another attack."""
        return False

    def tags(self, situation: Situation) -> set[str]:
        """Count the effects that are on attacks, and not those on checks."""
        return super().tags(situation) - {A_CHECK} | {ATTACK}

    @abstractmethod
    def unknown_of_attacker(self, attacker: Body) -> list[Box]:
        """Return a box for each number that it needs of its attacker, and that nobody has given."""

    @abstractmethod
    def unknown_of_target(self, target: Body) -> list[Box]:
        """Return the same for its target. Each box has the name that the sheet is to keep."""

    @abstractmethod
    def aimed_at(self, target: Body, switches: Set[str]) -> Self:
        """Return this attack against the target's own defence. `switches` are the fight's."""

    def defence(self, result: Result) -> Check | None:
        """Return what the target must roll after this result, if anything."""
        return None

    @abstractmethod
    def blows(self, result: Result, defence: Result | None) -> Blows:
        """Return what it does, given how any defence went."""


class FightSwitch(NamedTuple):
    """A state of the fight that the GM flips on its board. Each state is its button's label."""

    on: str
    off: str


class Fighting(ABC):
    """A game's rules for fights. Unless it has `initiative`, the heroes go first, as a side."""

    ATTACKS: ClassVar[type[Attack]]
    HEALTH: ClassVar[tuple[CounterRule, ...]]
    """The counters that harm changes."""
    DEFENCES: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The numbers that attacks are against, each with its other spellings."""
    DAMAGE_IS_DICE: ClassVar[bool] = False
    FALLEN_STILL_ACT: ClassVar[bool] = False
    """Whether someone who drops in a round keeps their turn in it."""
    SWITCH: ClassVar[FightSwitch | None] = None
    FOE_EXAMPLE: ClassVar[str]
    """The values of a foe's sheet, for `/help`."""
    WEAPON_EXAMPLE: ClassVar[str]
    """A line to save as a weapon."""

    # Turns

    def initiative(self) -> Check | None:
        """Return what each fighter rolls for their place in the order."""
        return None

    def check_on_turn(self, body: Body) -> Check | None:
        """Return what someone must roll when their turn comes, even if they are down."""
        return None

    def check_after_scene(self, body: Body) -> Check | None:
        """Return what someone may roll to recover, once a scene has ended."""
        return None

    # Attacks

    @abstractmethod
    def attack(self, options: Mapping[str, str]) -> Attack:
        """Return the attack that the options of a line ask for."""

    def keeping(self, sheet: Sheet, boxes: Mapping[str, str]) -> Sheet:
        """Return a sheet with the numbers that an attack had to ask for."""
        return sheet.with_values({name: parse_number(text, name) for name, text in boxes.items()})

    # Health

    def harms_meant(self, body: Body, change: Harm) -> dict[str, Harm]:
        """Return each harm that a signed change to a counter may mean, by its button's label.

        The first is ordinary damage.
        """
        return {"": change}

    def suffer(self, body: Body, harm: Harm, dice: Dice) -> Suffered:
        """Return someone after a harm. By default, only a signed change to a counter does any."""
        if harm.cause in (rule.NAME for rule in self.HEALTH):
            return Suffered(body.plus(harm.cause, harm.amount))
        return Suffered(body)

    def describe(self, harm: Harm, is_npc: bool) -> str:
        """Say in public what a harm is, after its sufferer's name, without their health."""
        if harm.amount == 0:
            return f"has no change to {harm.cause}"
        return f"{'gains' if harm.amount > 0 else 'loses'} {abs(harm.amount)} {harm.cause}"

    def hurts(self, harm: Harm) -> bool:
        """Say whether a harm is for the worse, and is no blow that came to nothing."""
        pools = [rule.NAME for rule in self.HEALTH if isinstance(rule, Pool)]
        return harm.amount < 0 if harm.cause in pools else harm.amount > 0

    @abstractmethod
    def condition(self, body: Body) -> Condition:
        """Say how someone stands."""


def defence_parts(target: Body, name: str, value: int, *also_called: str) -> tuple[Part, ...]:
    """Return a defence's number, and then each effect that is on it by name."""
    tags = {DEFENCES, name, *also_called}
    effects = [one for one in target.effects if one.on and one.is_a_number and one.counts_in(tags)]
    return (Part(value, "sheet"), *(Part(effect.value, effect.name) for effect in effects))


def without_ties(ranks: Sequence[Rank], dice: Dice) -> list[Rank]:
    """Add dice to the ranks that are level, until none are. Those that differ keep their order."""
    ranks = list(ranks)
    while level := [index for index in range(len(ranks)) if _needs_a_die(index, ranks)]:
        for index in level:
            ranks[index] += (dice.roll(TIE_BREAKER),)
    return ranks


def _needs_a_die(index: int, ranks: Sequence[Rank]) -> bool:
    """Say whether a rank equals another, or the start of one that has had a tie broken before."""
    rank = ranks[index]
    others = [*ranks[:index], *ranks[index + 1 :]]
    return any(other[: len(rank)] == rank for other in others)
