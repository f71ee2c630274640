"""Wounds in Dino-Pirates: marks in four rows of boxes, and how they come and go."""

from typing import NamedTuple

from rules.base.conditions import LOSES_NEXT_TURN, NEVER_MENDS, NO_TURN, Change, Condition
from rules.base.health import Body
from rules.dino.conditions import NO_DODGE, helpless

DEAD = "Dead"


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


# The counters of what a mark leaves behind it.
LOST_TURN, REELING, HURT_NEXT_SCENE = "Lost turn", "Reeling", "Hurt next scene"
_TURN_LOST_TO_ROW = {ROWS[1]: LOST_TURN, THIRD_ROW: REELING}
_HURT_AFTER = {DISABLED: 1, DYING: 2}

_ONE_ACTION = "one action a round"
WOUNDS = (
    helpless(DEAD, NO_TURN, NEVER_MENDS),
    helpless(DYING, NO_TURN),
    helpless(UNCONSCIOUS, NO_TURN),
    Condition(
        DISABLED,
        (Change(-2, "every roll"),),
        ("may only move",),
        warning="If this character attacks, they become Dying.",
    ),
    Condition("Staggered", traits=(_ONE_ACTION,)),
    Condition("Wounded", traits=(_ONE_ACTION,)),
    Condition(LOST_TURN, traits=(LOSES_NEXT_TURN,)),
    Condition(REELING, traits=(LOSES_NEXT_TURN, NO_DODGE)),
)
"""What someone has for as long as they hold the counter of the same name."""


def row_for(failed_by: int) -> int:
    """Return the number, from 1, of the row that a save reaches. One that passes reaches none."""
    return sum(failed_by >= row.failed_by for row in ROWS)


def with_mark(body: Body, row_number: int, *, is_lethal: bool) -> Body:
    """Add a mark. A lethal one takes a non-lethal one's box before it moves up a row."""
    for row in ROWS[row_number - 1 :]:
        if body.value(row.lethal) + body.value(row.nonlethal) < row.boxes:
            return _newly_marked(body, row, row.lethal if is_lethal else row.nonlethal)
        if is_lethal and body.value(row.nonlethal):
            return _newly_marked(body.plus(row.nonlethal, -1), row, row.lethal)
    return body.with_value(DEAD, 1)


def _newly_marked(body: Body, row: Row, mark: str) -> Body:
    """Add a mark, with the turn that it costs and the Hurt that it brings in the next scene."""
    if row in _TURN_LOST_TO_ROW:
        body = body.with_value(_TURN_LOST_TO_ROW[row], 1)
    hurt_after = max(body.value(HURT_NEXT_SCENE), _HURT_AFTER.get(mark, 0))
    return body.plus(mark, 1).with_value(HURT_NEXT_SCENE, hurt_after)


def with_turn_back(body: Body) -> Body:
    """Return someone who is no longer to lose a turn."""
    return body.with_value(LOST_TURN, 0).with_value(REELING, 0)


def in_next_scene(body: Body, *, is_climactic: bool) -> Body:
    """Clear light marks. Someone who was Disabled or Dying is Hurt, unless it was climactic."""
    held = [hurt for mark, hurt in _HURT_AFTER.items() if body.value(mark)]
    hurt = 0 if is_climactic else max([body.value(HURT_NEXT_SCENE), *held])
    if not is_badly_hurt(body):
        for mark in MARKS:
            body = body.with_value(mark, 0)
    for _ in range(min(hurt, ROWS[0].boxes) - body.value(ROWS[0].lethal)):
        body = with_mark(body, 1, is_lethal=True)
    return with_turn_back(body).with_value(HURT_NEXT_SCENE, 0)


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
    limits = {wound.name: wound.meaning for wound in WOUNDS if NO_TURN not in wound.traits}
    limits[DYING] = "rolls Constitution each turn"
    words = []
    for mark in filter(body.value, reversed(MARKS)):
        count = f" ×{body.value(mark)}" if body.value(mark) > 1 else ""
        limit = f" ({limits[mark]})" if mark in limits else ""
        words.append(f"{mark}{count}{limit}")
    return tuple(words)
