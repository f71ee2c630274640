"""What a game's fights are built from: its kind of attack, and its rules for turns and health."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Self

from rules.base.check import Check, Situation
from rules.base.conditions import Condition
from rules.base.counters import CounterRule, Pool
from rules.base.dice import Dice
from rules.base.effects import A_CHECK
from rules.base.health import Body, Harm, Standing, Suffered
from rules.base.result import Outcome, Part, Result, Tone, Verdict
from rules.base.sheet import Sheet
from rules.boxes import Box
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.counter_values import CounterValue
from rules.reading.numbers import parse_number

ATTACK = "Attack"
DAMAGE = "Damage"
INITIATIVE = "Initiative"
DEFENCES = "#defences"
"""The tag of an effect that is on every defence."""
TIE_BREAKER = 20

MISS = Verdict("Miss", Tone.BAD, Outcome.FAILURE, "missed")
HIT = Verdict("Hit", Tone.GOOD, Outcome.SUCCESS, "hit")
CRITICAL_HIT = Verdict("Critical hit", Tone.TRIUMPH, Outcome.CRITICAL_SUCCESS, "hit")

Rank = tuple[int, ...]
"""A place in the order of turns. The highest goes first, and equals share a turn."""
Scale = Literal["half", "double"]


def scaled(amount: int, scale: Scale | None) -> int:
    """Return damage or healing after `half`, which rounds down, or `double`."""
    if scale == "half":
        return amount // 2
    return amount * 2 if scale == "double" else amount


def scale_in(options: Mapping[str, str]) -> Scale | None:
    """Return the `half` or `double` of a line, if it has one."""
    if "scale" not in options:
        return None
    return "half" if options["scale"].startswith("hal") else "double"


class Blows(NamedTuple):
    """What an attack does to each side."""

    to_target: Harm | None = None
    to_attacker: Harm | None = None


@dataclass(frozen=True, kw_only=True)
class Attack(Check):
    """A check that can harm a target. A game's attack is this and one of its own checks."""

    IS_COVERED: ClassVar[bool] = False
    """Whether its dice stay covered until the target has rolled too."""
    AIM: ClassVar[tuple[str, ...]] = ()
    """The fields that `aimed_at` sets, and that differ from one target to the next."""

    scale: Scale | None = None
    is_shared: bool = False
    """It is one roll that is judged against several targets."""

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

    def with_aim_of(self, other: Check) -> Self:
        """Return this attack at the target of another."""
        aim = {name: getattr(other, name) for name in self.AIM}
        return replace(self, difficulty_known=other.difficulty_known, **aim)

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


class Offer(NamedTuple):
    """A change to someone's health that a button offers, such as buying back a lost turn."""

    label: str
    harm: Harm
    explanation: str = ""


class Extras(NamedTuple):
    """Things that an attacker may add to an attack by tapping them, such as cards to burn."""

    label: str
    option: str
    """The option of a line that takes them, with spaces between them."""
    question: str
    choices: tuple[str, ...]


class Fighting:
    """A game's rules for fights. This base has only turns, in which the heroes go first."""

    ATTACKS: type[Attack] | None = None
    HEALTH: tuple[CounterRule, ...] = ()
    """The counters that harm changes."""
    DEFENCES: Mapping[str, tuple[str, ...]] = {}
    """The numbers that attacks are against, each with its other spellings."""
    FALLEN_STILL_ACT: ClassVar[bool] = False
    """Whether an NPC who drops in a round keeps their turn in it."""
    BEFORE_FIRST_TURN: ClassVar[Condition | None] = None
    """The condition that a fighter has until their first turn."""
    OTHER_SCENE_END: ClassVar[Offer | None] = None
    """A harm that the GM may choose in place of `SCENE_ENDS`."""
    EXTRAS: ClassVar[Extras | None] = None
    SWITCH: ClassVar[FightSwitch | None] = None
    FOE_EXAMPLE: str = ""
    """The values of a foe's sheet, for `/help`."""
    WEAPON_EXAMPLE: str = ""
    """A line to save as a weapon."""
    DAMAGE_EXAMPLE: ClassVar[str] = "2"

    # Turns

    def initiative(self) -> Check | None:
        """Return what each fighter rolls for their place in the order."""
        return None

    def rank_for(self, check: Check, result: Result) -> Rank:
        """Return the place that an initiative gives: its total, and its modifier for a tie."""
        return result.total or 0, check.total_modifier

    def check_on_turn(self, body: Body) -> Check | None:
        """Return what someone must roll when their turn comes, even if they are down."""
        return None

    def check_after_scene(self, body: Body) -> Check | None:
        """Return what someone may roll to recover, once a scene has ended."""
        return None

    def way_to_keep_turn(self, body: Body) -> Offer | None:
        """Return how someone can keep a turn that they are about to lose, if they can."""
        return None

    # Attacks

    def attack(self, options: Mapping[str, str]) -> Attack:
        """Return the attack that the options of a line ask for."""
        raise Refusal("This game has no rule for attacks. Roll a check, and then deal the damage.")

    def keeping(self, sheet: Sheet, boxes: Mapping[str, str]) -> Sheet:
        """Return a sheet with the numbers that an attack had to ask for."""
        return sheet.with_values({name: parse_number(text, name) for name, text in boxes.items()})

    # Damage and healing with no attack

    def amount_box(self, *, is_healing: bool) -> Box | None:
        """Return the box for how much damage or healing there is, unless it takes no amount."""
        return Box("amount", "How much", "A number or dice, such as 7 or 2d6+1", required=True)

    def amount_in(self, typed: str, *, is_healing: bool) -> CounterValue:
        """Read how much damage or healing a line gives. Its dice are not rolled yet."""
        if typed.startswith("-"):
            raise Refusal("Enter the amount as a positive number.", "/r heal Kael 3")
        return CounterValue.of_damage(typed.removeprefix("+"))

    def damage(self, amount: int, options: Mapping[str, str]) -> Harm:
        """Return the harm of so much damage. By default it comes off the first health counter."""
        return Harm(self.HEALTH[0].NAME, -amount)

    def healing(self, amount: int) -> Harm:
        """Return the harm, for the better, of so much healing."""
        return Harm(self.HEALTH[0].NAME, amount)

    def unknown_of_sufferer(self, body: Body, *, is_healing: bool) -> list[Box]:
        """Return a box for each number that damage or healing needs, and that nobody has given."""
        name = self.HEALTH[0].NAME
        box = Box(name, name, "Their maximum, such as 12", required=True)
        return [] if name in body.counters else [box]

    def save_against(self, harm: Harm) -> Check | None:
        """Return what someone rolls against a harm before it lands, if anything."""
        return None

    def after_save(self, harm: Harm, save: Result) -> Harm:
        """Return what is left of a harm after that roll."""
        return harm

    # Health

    def wounds(self, body: Body) -> Sequence[Condition]:
        """Return the conditions that someone's counters bring."""
        return ()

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
            return f"keeps the same {harm.cause}"
        return f"{'gains' if harm.amount > 0 else 'loses'} {abs(harm.amount)} {harm.cause}"

    def hurts(self, harm: Harm) -> bool:
        """Say whether a harm is for the worse, and is no blow that came to nothing."""
        pools = [rule.NAME for rule in self.HEALTH if isinstance(rule, Pool)]
        return harm.amount < 0 if harm.is_plain or harm.cause in pools else harm.amount > 0

    def standing(self, body: Body) -> Standing:
        """Say how someone stands."""
        return Standing("unhurt")


def defence_parts(
    target: Body, name: str, value: int, *also_called: str, source: str = "sheet"
) -> tuple[Part, ...]:
    """Return a defence's number, and then each effect that is on it by name."""
    tags = {DEFENCES, name, *also_called}
    effects = [one for one in target.effects if one.on and one.is_a_number and one.counts_in(tags)]
    return (Part(value, source), *(Part(effect.value, effect.name) for effect in effects))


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
