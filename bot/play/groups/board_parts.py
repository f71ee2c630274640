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
    """The group roll's game and kind, as in `Rise call`."""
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
    """The lines that this kind of group roll adds to the board, above the notes."""
    winner: Line = ()
    verdict: Verdict | None = None
    """The verdict that all the entrants' rolls share, such as a party check's grade."""
    names_roller: bool = True
    """Whether a row names the person who rolled, when that was not the entrant's own player."""
    is_copy: bool = False
    """Whether this is a copy, with no buttons, of a board that has already been posted."""
