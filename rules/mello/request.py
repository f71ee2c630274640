"""The options of an RPGmello check, peril or party check, in a command or in a line of `/r`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Self

from pydantic import model_validator

from rules.base.request import BONUS_BOX, CheckRequest
from rules.base.sheet import MAX_START
from rules.base.symbols import Symbol, Symbols, parse_symbols
from rules.boxes import Box
from rules.errors import Refusal
from rules.mello.check import MelloCheck
from rules.mello.peril import MAX_EXPLODE, Peril
from rules.mello.skills import SKILLS
from rules.reading.lines.dialect import Dialect, Phrase
from rules.reading.numbers import between

MAX_BURN = 30
MAX_SLOTS = 12
MAX_PARTY_SLOTS = 24
POINTS_BOX = Box("points", "Points", "Your points in the stat or skill, such as 4")


def as_fields(typed: Mapping[str, str]) -> dict[str, str]:
    """Put the names of fields in place of the game's own words for them."""
    fields = {"points": "modifier", "stat": "skill", **MelloDialect.OTHER_NAMES}
    renamed = {fields.get(name, name): text for name, text in typed.items()}
    if len(renamed) < len(typed):
        raise Refusal("Give your points once, and your cards once.")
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


class MelloDialect(Dialect):
    """Reads `stealth 9 burn 1` as a skill check, and `wits moon moon burn moon` as a peril."""

    EXAMPLE = "wits moon moon sword dice 4"
    PHRASES = (
        Phrase("(?:with )?([0-9]+) (?:symbol )?dice", "dice"),
        Phrase("peril", "peril"),
        Phrase("(?:symbol )?dice(?! [+-]?[0-9])", "symbol_dice"),
        Phrase("burn(?:ing)? (a|one|two|three|[0-9]+) cards?", "burn"),
    )
    OTHER_NAMES = {"dice": "modifier", "burning": "burn", "starting": "start"}  # noqa: RUF012
    WORDS = {  # noqa: RUF012
        **dict.fromkeys(("burn", "burning"), "burn 1, or in a peril burn moon"),
        "explode": "explode 2",
    }
    STAKES_OPTION = "symbols"
    STAKES_WORDS = tuple(Symbol)

    def names_stakes(self, text: str) -> bool:
        """Know symbols, however they are written."""
        try:
            return bool(parse_symbols(text))
        except Refusal:
            return False

    def may_be_a_purpose(self, stakes: str, skill: str | None) -> bool:
        """Doubt one symbol's name after a skill, since a peril is nearly always a stat's."""
        is_one_word = re.fullmatch("[a-z]+|[0-9]+ [a-z]+(?<!s)", stakes.lower()) is not None
        return (
            is_one_word and skill is not None and SKILLS.find(skill).name not in SKILLS.attributes
        )

    def answers(self, options: Mapping[str, str]) -> list[CheckRequest[Any]]:
        """With no target or symbols, `wits` may answer a check, a peril or a party check."""
        if options.keys() & {"symbols", "difficulty", "symbol_dice"}:
            return []
        requests: list[CheckRequest[Any]] = []
        with suppress(Refusal):
            requests.append(self.request(options))
        with suppress(Refusal):
            requests.append(self.request({**options, "peril": "true"}))
        return requests

    def request(self, options: Mapping[str, str]) -> MelloRequest | PerilRequest:
        """Return a peril if there are symbols, symbol dice for a stat's dice, or else a check."""
        is_a_stat = "skill" not in options or SKILLS.exactly(options["skill"]) in SKILLS.attributes
        says_dice = "symbol_dice" in options
        counts_dice = ("dice" in options or says_dice) and "difficulty" not in options
        is_a_peril = "symbols" in options or "peril" in options
        kinds = ("symbol_dice", "peril")
        options = as_fields({name: text for name, text in options.items() if name not in kinds})
        if is_a_peril and "difficulty" in options:
            raise Refusal("Give a target for a skill check, or symbols for a peril, but not both.")
        if is_a_peril:
            return PerilRequest.typed(**options)
        if counts_dice and is_a_stat:
            return SymbolRollRequest.typed(**options)
        if says_dice:
            raise Refusal(
                "I can't place “dice”. Symbol dice are a stat's, and have no target. "
                "If it is what the check is for, put it in quotes.",
                "/r fight dice",
            )
        for option in ("start", "explode"):
            if option in options:
                raise Refusal(f"Only a peril takes “{option}”: give symbols.", f"/r {self.EXAMPLE}")
        if self.names_stakes(options.get("burn", "")):
            raise Refusal(
                "Only a peril burns symbols: give the symbols to match first. "
                "On a skill check, say how many cards you burn.",
                "/r wits moon moon sword burn moon",
            )
        return MelloRequest.typed(**options)
