"""A free roll once it has been read: dice and numbers, and the arithmetic that joins them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Selection:
    """Which dice of a group count, such as `kh3` or `dl1`."""

    keeps: bool
    """True if the selected dice are kept, and false if they are dropped."""
    highest: bool
    count: int

    @property
    def favours_high(self) -> bool:
        """Whether it is the higher dice that count."""
        return self.keeps == self.highest


@dataclass(frozen=True)
class Reroll:
    """Which faces of a group are rolled again, such as `r1` or `ro<3`."""

    written: str
    faces: range
    only_once: bool


@dataclass(frozen=True, kw_only=True)
class DiceGroup:
    """Dice of one size that are rolled together, such as `4d6kh3`."""

    name: str
    """The dice alone, as they are shown: `4d6`, `d20` or `d%`."""
    count: int
    sides: int
    explodes: bool = False
    is_fudge: bool = False
    """Whether these are Fudge dice, whose three faces count as −1, 0 and +1."""
    reroll: Reroll | None = None
    least: int | None = None
    """The least that a die counts as, if set. A lower face is raised to this."""
    selection: Selection | None = None
    success_from: int | None = None
    """If set, the group is worth how many of its dice reach this."""
    label: str = ""


@dataclass(frozen=True)
class Number:
    """A whole number, without its sign."""

    value: int
    label: str = ""


@dataclass(frozen=True)
class Brackets:
    """A sum in brackets."""

    inside: "Sum"
    label: str = ""


@dataclass(frozen=True)
class Signed:
    """Something with a sign of its own, such as the `-1` of `1d6 + -1`."""

    sign: str
    operand: "Node"


@dataclass(frozen=True)
class Step:
    """An operator, and what stands to its right."""

    operator: str
    operand: "Node"


@dataclass(frozen=True)
class Product:
    """Multiplications and divisions, worked from left to right."""

    first: "Node"
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Sum:
    """Additions and subtractions. It may have just one term."""

    first: "Node"
    steps: tuple[Step, ...]


Node = DiceGroup | Number | Brackets | Signed | Product | Sum


@dataclass(frozen=True, kw_only=True)
class Expression:
    """A whole free roll, and any words that followed it."""

    text: str
    """The roll in its standard spelling, which shows how it was understood."""
    tree: Sum
    repeats: int = 1
    target: int | None = None
    purpose: str | None = None
    labels: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
