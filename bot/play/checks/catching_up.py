"""What has happened to a character since they last acted, for a player who has been away.

It reads only the public log and the character's own counters, so it is the same for every reader.
"""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from bot.play.characters import history
from bot.play.core import secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Code, Line, Piece
from bot.play.core.secrecy import VisibleRoll
from bot.play.rolls import records
from bot.store.people import Actor, Event
from bot.store.rolls import Record
from rules.text import listed, quoted

ENTRIES_SEARCHED = 200
MOST_SHOWN = 6


class Happening(NamedTuple):
    """One thing that has happened to a character."""

    at: datetime
    line: Line


def since_they_acted(ctx: Context, actor: Actor, game: str) -> list[Line]:
    """List the latest things to happen to a character since they last acted, oldest first.

    The list starts with a heading. It is empty if nothing has happened.
    """
    happenings: list[Happening] = []
    acted_at = None
    for record in islice(records.public_log(ctx), ENTRIES_SEARCHED):
        if _is_their_own_act(record, actor):
            acted_at = record.at
            break
        roll = secrecy.see(record, secrecy.PUBLIC)
        if roll and not roll.voided and (line := _about(ctx, record, roll, actor)):
            happenings.insert(0, Happening(record.at, line))
    happenings += [
        one for one in _outside_this_log(ctx, actor, game) if not acted_at or one.at > acted_at
    ]
    if not happenings:
        return []
    happenings.sort(key=lambda one: one.at)
    lines: list[Line] = [["Since ", actor, " last acted:"]]
    if len(happenings) > MOST_SHOWN:
        lines.append([f"… {len(happenings) - MOST_SHOWN} earlier. See ", Code("/log show"), "."])
    return [*lines, *([*one.line, " · ", one.at] for one in happenings[-MOST_SHOWN:])]


def _is_their_own_act(record: Record, actor: Actor) -> bool:
    """Say whether a character's player chose to make a roll. Saves and initiative do not count."""
    if record.voided or record.rolled_by or record.direct_harm:
        return False
    if record.check is None:  # plain dice belong to a user, and not to a character
        return record.user_id == actor.user_id and not actor.npc
    return record.actor.key == actor.key and not (record.attack_id or record.initiative_in)


def _about(ctx: Context, record: Record, roll: VisibleRoll, actor: Actor) -> Line:
    """Say what one entry in the log did to a character. If it left them alone, say nothing."""
    injuries = [one for one in roll.injuries if one.actor.key == actor.key]
    verdict = roll.result.verdict.word if roll.result and roll.result.verdict else ""
    outcome = "; ".join(f"{one.what} · {one.standing}" for one in injuries) or verdict
    link = ctx.link(record.card_id, roll.skill or roll.type.capitalize())
    purpose = f" for {quoted(roll.purpose)}" if roll.purpose else ""
    what: list[Piece]
    if roll.target and not outcome:
        return []  # it waits for their save, which the panel lists as owed
    if roll.target and roll.target.key == actor.key and roll.skill:
        what = ["⚔️ ", roll.actor, " ", ctx.link(record.card_id, "attacked"), " them"]
    elif roll.target and roll.target.key == actor.key:
        what = ["💚 " if roll.type == "healing" else "💥 ", link, purpose]
    elif roll.ally and roll.ally.key == actor.key:
        what = ["🤝 ", roll.actor, " rolled to help with ", link]
    elif roll.actor.key == actor.key and roll.rolled_by and not record.initiative_in:
        what = ["🎲 ", roll.rolled_by, " rolled ", link, " for them"]
    else:
        return []
    return [*what, f": {outcome}" if outcome else ""]


def _outside_this_log(ctx: Context, actor: Actor, game: str) -> Iterator[Happening]:
    """Yield each change to a character's counters that this table's log does not explain."""
    for event, changes in history.changes(ctx, actor, game):
        if changes and event.at:
            yield Happening(event.at, [f"{_cause_of(event)}: {listed(changes)}"])
        elif changes and event.harm:
            record = ctx.store.get(Record, event.record_id)
            if record and record.table_id != ctx.table_id:
                link = ctx.link(record.card_id, "In another channel or thread")
                yield Happening(record.at, ["↪️ ", link, f": {listed(changes)}"])


def _cause_of(event: Event) -> str:
    if event.rest:
        return "💤 A rest"
    return "✏️ Changed with /counter" if event.change else "⏱️ As time passed"
