"""What a group roll's board holds. `boards` fills it in, and each kind adds its own words."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.core.buttons import Button
from bot.play.core.replies import Line, Reply
from bot.play.core.secrecy import VisibleRoll
from bot.store.people import Person
from bot.store.rolls import Entrant
from rules.base.check import Check
from rules.base.contest import Decision
from rules.base.effects import Effect
from rules.base.result import Verdict


@dataclass(frozen=True)
class Row:
    """One entrant, and as much of their roll as the viewer may see."""

    entrant: Entrant
    roll: VisibleRoll | None
    handicap: int = 0
    boosts: tuple[Effect, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Board(Reply):
    """The message for a group roll. It holds nothing that its viewer may not know."""

    id: str
    heading: str
    footer: str
    """Its game and its kind, as in `Rise call`."""
    status: str
    is_open: bool
    check: Check
    versus: str | None
    notes: list[str]
    rows: list[Row]
    shows_working: bool
    decision: Decision | None
    buttons: list[Button]
    pings: list[int]
    private: bool
    hides_options: bool
    revealed_by: Person | None
    terms: Sequence[Line] = ()
    """What its kind says above the notes."""
    winner: Line = ()
    verdict: Verdict | None = None
    """What all its rolls have come to between them."""
    names_roller: bool = True
    """Whether a row says so when someone else rolled it."""
    is_copy: bool = False
    """The group roll has a board already, which keeps its buttons."""
