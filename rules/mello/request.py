"""The options of an RPGmello check, peril or party check, in a command or in a line of `/r`."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import model_validator

from rules.base.request import BONUS_BOX, CheckRequest
from rules.base.sheet import MAX_START
from rules.base.symbols import Symbols
from rules.boxes import Box
from rules.errors import Refusal
from rules.mello.check import MelloCheck
from rules.mello.peril import MAX_EXPLODE, Peril
from rules.reading.numbers import between

MAX_BURN = 30
MAX_SLOTS = 12
MAX_PARTY_SLOTS = 24
POINTS_BOX = Box("points", "Points", "Your points in the stat or skill, such as 4")


def as_fields(typed: Mapping[str, str]) -> dict[str, str]:
    """Put the names of fields in place of the game's own words for them."""
    fields = {"points": "modifier", "dice": "modifier", "stat": "skill"}
    renamed = {fields.get(name, name): text for name, text in typed.items()}
    if len(renamed) < len(typed):
        raise Refusal("Give your points or your dice, but not both.")
    return renamed


class MelloRequest(CheckRequest[MelloCheck]):
    """A request for a skill check."""

    FORM = (POINTS_BOX, BONUS_BOX, Box("burn", "Burn", "How many cards, for +1 each"))
    JUDGE_FORM = (Box("difficulty", "Target", "Such as 9"),)

    burn: Annotated[int, between(0, MAX_BURN, "number of cards burned")] = 0

    @classmethod
    def from_form(cls, boxes: Mapping[str, str]) -> Self:
        """Parse the form, where the modifier is called points."""
        return cls.typed(**as_fields(boxes))

    def blank_check(self) -> MelloCheck:
        """Return a skill check with nothing set."""
        return MelloCheck()


class PerilRequest(CheckRequest[Peril]):
    """A request for a peril. Its `skill` is the stat, and its `modifier` the points in it."""

    FORM = (
        POINTS_BOX,
        BONUS_BOX,
        Box("burn", "Burn", "The cards' symbols, such as: moon sword"),
        Box("explode", "Explode", "The explode pool that you have left"),
    )
    JUDGE_FORM = (Box("symbols", "Symbols to match", "Such as: 2 moons, 1 sword"),)
    NAME: ClassVar[str] = "A peril"
    MOST_SYMBOLS: ClassVar[int] = MAX_SLOTS

    symbols: Symbols | None = None
    burn: Symbols = ()
    start: Symbols | None = None
    explode: Annotated[int, between(0, MAX_EXPLODE, "explode pool")] | None = None

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        most = self.MOST_SYMBOLS
        if self.symbols is not None and not 1 <= len(self.symbols) <= most:
            raise Refusal(f"{self.NAME} has from 1 to {most} symbols, not {len(self.symbols)}.")
        if len(self.start or ()) > MAX_START:
            raise Refusal(f"At most {MAX_START} symbols can start already matched.")
        return self

    @classmethod
    def form(cls, check: Peril) -> tuple[Box, ...]:
        """Let a roller in a party check bring another stat. They must, if it names none."""
        if check.role != "party":
            return cls.FORM
        stat = Box("stat", "Stat", "Fight, Body, Wits or Spirit", required=not check.skill)
        return (stat, *cls.FORM)

    @classmethod
    def from_form(cls, boxes: Mapping[str, str]) -> Self:
        """Parse the form, where the skill is called the stat and the modifier points."""
        return cls.typed(**as_fields(boxes))

    def blank_check(self) -> Peril:
        """Return a peril with nothing set."""
        return Peril()


class PartyRequest(PerilRequest):
    """A request for a party check, which may ask for more symbols than a peril."""

    NAME = "A party check"
    MOST_SYMBOLS = MAX_PARTY_SLOTS

    def blank_check(self) -> Peril:
        """Return a party check with nothing set."""
        return Peril(role="party")


class SymbolRollRequest(PerilRequest):
    """A request for symbol dice with nothing to match, as in a fight."""

    @model_validator(mode="after")
    def _has_dice(self) -> Self:
        if not self.skill and self.modifier is None:
            raise Refusal("Say how many dice, or name the stat that gives them.", "stat: Fight")
        return self

    def blank_check(self) -> Peril:
        """Return a roll with no starting symbols, which are for perils."""
        return Peril(role="free", skill="Symbol dice", start=())
