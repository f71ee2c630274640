"""Taking someone out of a group roll: their roll is void, or they have left the table."""

from dataclasses import replace

from bot.play.characters import seats
from bot.play.core.context import Context
from bot.play.core.replies import Line
from bot.play.groups import ending, lookup, places
from bot.play.groups.kinds import kind_of
from bot.store.rolls import Entrant, GroupRoll, Record


def withdraw_roll(ctx: Context, record: Record, *, was_undone: bool) -> Line:
    """Tell the group roll that a voided roll was in, and say what becomes of that."""
    if record.retry_in_id:
        ctx.outbox.redraw(record.retry_in_id)
    group = ctx.store.get(GroupRoll, record.group_id or record.task_root_id or "")
    if group is None:
        return []
    entrant = _entrant_behind(group, record, was_undone=was_undone)
    if entrant is None:
        return []
    kind = kind_of(group)
    seat = seats.seat_of(ctx, entrant.actor.user_id or 0)
    has_left = seat.seated is False and not entrant.actor.npc
    changed = kind.after_void(ctx, group, entrant, may_roll_again=was_undone and not has_left)
    changed = ending.save(ctx, changed)
    if changed.is_open and places.place_for(changed, entrant.actor):
        return [" They can roll again in the ", ctx.link(group.id, kind.NAME), "."]
    if changed.status == "cancelled" and group.status != "cancelled":
        return [" The ", ctx.link(group.id, kind.NAME), " is cancelled, with no result."]
    outcome = [f" They get no other roll in the {kind.NAME}."]
    if changed.status in ("complete", "closed") and kind.HAS_ONE_RESULT:
        ending_words = kind.describe_ending(ctx, changed)
        return [*outcome, " Without it, the ", ctx.link(group.id, kind.NAME), *ending_words]
    return outcome


def _entrant_behind(group: GroupRoll, record: Record, *, was_undone: bool) -> Entrant | None:
    # A helper who gets their one try back is no longer excused from the call.
    frees_helper = record.ally is not None and was_undone
    for entrant in group.entrants:
        was_excused = entrant.excused and entrant.actor.key == record.actor.key
        if entrant.record_id == record.id or (frees_helper and was_excused):
            return entrant
    return None


def stop_waiting_for(ctx: Context, user: int) -> None:
    """Make this table's open rolls stop waiting for a user. One that waited only for them ends."""
    for group in lookup.all_open(ctx):
        theirs = [one for one in group.yet_to_roll if one.actor.user_id == user]
        if group.table_id != ctx.table_id or not theirs:
            continue
        staying = tuple(one for one in group.entrants if one not in theirs)
        group = replace(group, entrants=staying)
        if staying:
            ending.save(ctx, group)
        else:
            ctx.outbox.add(ending.announcement(ctx, ending.end(ctx, group, "cancelled")))
