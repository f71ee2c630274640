"""Wounds in Dino-Pirates: marks in four rows of boxes, and how they come and go."""

from typing import NamedTuple

from rules.base.counters import Tally
from rules.base.health import Body

DEAD = "Dead"
DISABLED_PENALTY = -2
LIMITS = {
    "Wounded": "one action a round",
    "Dazed": "loses a round",
    "Disabled": "−2 to checks, attacks and saves",
    "Dying": "rolls Constitution each turn",
}


class Row(NamedTuple):
    """One row of boxes, which its two kinds of mark share."""

    lethal: str
    nonlethal: str
    boxes: int
    failed_by: int
    """A save that fails by this much or more reaches it."""


ROWS = (
    Row("Hurt", "Bruised", boxes=3, failed_by=1),
    Row("Wounded", "Dazed", boxes=1, failed_by=10),
    Row("Disabled", "Staggered", boxes=1, failed_by=15),
    Row("Dying", "Unconscious", boxes=1, failed_by=20),
)
_, _, THIRD_ROW, LAST_ROW = ROWS
DISABLED, DYING, UNCONSCIOUS = THIRD_ROW.lethal, LAST_ROW.lethal, LAST_ROW.nonlethal
MARKS = (*(mark for row in ROWS for mark in (row.lethal, row.nonlethal)), DEAD)


class Mark(Tally):
    """The counter of one kind of mark."""

    def __init__(self, name: str) -> None:
        self.NAME = name


def row_for(failed_by: int) -> int:
    """Return the number, from 1, of the row that a save reaches. One that passes reaches none."""
    return sum(failed_by >= row.failed_by for row in ROWS)


def with_mark(body: Body, row_number: int, *, is_lethal: bool) -> Body:
    """Add a mark. A lethal one takes a non-lethal one's box before it moves up a row."""
    for row in ROWS[row_number - 1 :]:
        if body.value(row.lethal) + body.value(row.nonlethal) < row.boxes:
            return body.plus(row.lethal if is_lethal else row.nonlethal, 1)
        if is_lethal and body.value(row.nonlethal):
            return body.plus(row.nonlethal, -1).plus(row.lethal, 1)
    return body.with_value(DEAD, 1)


def changed_by(body: Body, mark: str, change: int) -> Body:
    """Add marks of one kind, as that many failed saves would, or take some off."""
    if change < 0 or mark == DEAD:
        return body.plus(mark, change)
    row_number = MARKS.index(mark) // 2 + 1
    for _ in range(change):
        if not body.value(DEAD):
            body = with_mark(body, row_number, is_lethal=mark == ROWS[row_number - 1].lethal)
    return body


def is_badly_hurt(body: Body) -> bool:
    """Say whether someone is Wounded, Disabled or Dying."""
    return any(body.value(row.lethal) for row in ROWS[1:])


def cleared(body: Body) -> Body:
    """Return someone with no marks."""
    for mark in MARKS:
        body = body.with_value(mark, 0)
    return body


def recovered(body: Body) -> Body:
    """Turn someone's worst mark from lethal to non-lethal, or clear it if it is that already."""
    for row in reversed(ROWS):
        if body.value(row.lethal):
            return body.plus(row.lethal, -1).plus(row.nonlethal, 1)
        if body.value(row.nonlethal):
            return body.plus(row.nonlethal, -1)
    return body


def no_longer_dying(body: Body) -> Body:
    """Leave someone who was Dying as Disabled and Unconscious."""
    body = body.with_value(DYING, 0).with_value(UNCONSCIOUS, 1)
    return body.with_value(THIRD_ROW.nonlethal, 0).with_value(DISABLED, 1)


def described(body: Body) -> tuple[str, ...]:
    """Write each kind of mark that someone has, worst first, with how it limits them."""
    if body.value(DEAD):
        return (DEAD,)
    words = []
    for mark in filter(body.value, reversed(MARKS)):
        count = f" ×{body.value(mark)}" if body.value(mark) > 1 else ""
        limit = f" ({LIMITS[mark]})" if mark in LIMITS else ""
        words.append(f"{mark}{count}{limit}")
    return tuple(words)
