"""Finding the record behind a button, and checking who pressed it."""

from bot.play.secrecy import see
from bot.play.turn import Turn
from bot.store.rolls import Record
from rules.check import Check
from rules.errors import Refusal

GONE = "That is no longer in this table's log: the table was reset."


def visible(turn: Turn, record_id: str) -> Record:
    record = turn.store.get(Record, record_id)
    if record is None or see(record, turn.viewer(record.table_id)) is None:
        raise Refusal(GONE)
    return record


def in_scene(turn: Turn, record_id: str) -> tuple[Record, Check]:
    record = visible(turn, record_id)
    turn.require_scene(record.scene)
    if record.check is None:
        raise Refusal("That is a free roll, and not a check.")
    return record, record.check


def own(turn: Turn, record_id: str) -> tuple[Record, Check]:
    """A record from this scene that the caller rolled, or may act on as GM."""
    record, check = in_scene(turn, record_id)
    rollers = (record.user_id, record.rolled_by and record.rolled_by.user_id)
    if turn.user not in rollers and not turn.is_gm:
        raise Refusal(f"That is {record.actor}'s check: only its roller or the GM can do this.")
    return record, check
