"""Finding the group rolls at a table, and the rolls in one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.play.core import secrecy
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Expired, Notice
from bot.play.core.suggestions import Suggestion
from bot.play.groups.kinds import GroupKind, kind_of
from bot.play.rolls import records
from bot.store.rolls import Entrant, GroupRoll, Record
from bot.store.tables import Table
from rules.errors import Refusal
from rules.text import quoted


@dataclass(frozen=True)
class GroupButton(Button):
    """A button about a group roll."""

    group_id: str


def all_open(ctx: Context) -> list[GroupRoll]:
    """Return this table's open rolls and those shared with its channel, secret ones included."""
    found = ctx.store.find(GroupRoll, home_id=ctx.table_id, status="open")
    if ctx.root_id != ctx.table_id:
        in_channel = ctx.store.find(GroupRoll, home_id=ctx.root_id, status="open")
        found += [group for group in in_channel if kind_of(group).OUTLASTS_SCENE]
    return found


def known_open(ctx: Context) -> list[GroupRoll]:
    """Return the open rolls that the caller may know of, oldest first."""
    return [group for group in all_open(ctx) if _is_known(ctx, group)]


def known_open_of(ctx: Context, kind: type[GroupKind]) -> list[GroupRoll]:
    """Return the open rolls of one kind that the caller may know of, oldest first."""
    return [group for group in known_open(ctx) if group.kind == kind.KEY]


def known_open_in_channel(ctx: Context) -> list[GroupRoll]:
    """Return the open group rolls of this thread's channel that the caller may know of.

    Leave out those that the thread shares. Return none if the thread is a campaign of its own.
    """
    channel = ctx.channel
    if channel is None:
        return []
    with ctx.visiting(channel) as there:
        return [group for group in known_open(there) if is_elsewhere(ctx, group)]


def is_elsewhere(ctx: Context, group: GroupRoll) -> bool:
    """Say whether a group roll belongs to another table, and is not shared with this one."""
    return group.table_id != ctx.table_id and not kind_of(group).OUTLASTS_SCENE


def channel_holding(ctx: Context, group: GroupRoll) -> Table:
    """Return this thread's channel, or refuse if the group roll does not belong to it."""
    channel = ctx.channel
    if channel is None or channel.table_id != group.table_id:
        raise Refusal(f"That {kind_of(group).NAME} is another table's. Answer it there.")
    return channel


def _is_known(ctx: Context, group: GroupRoll) -> bool:
    return secrecy.knows_of(group, ctx.viewer(group.table_id))


def load(ctx: Context, group_id: str) -> GroupRoll:
    """Return the group roll behind a button, or refuse if it is gone, secret or out of date."""
    group = load_from_any_scene(ctx, group_id)
    if not kind_of(group).OUTLASTS_SCENE:
        ctx.require_scene(group.scene)
    return group


def load_from_any_scene(ctx: Context, group_id: str) -> GroupRoll:
    """Return the group roll behind a button, or refuse if it is gone or secret."""
    group = ctx.store.get(GroupRoll, group_id)
    if group is None:
        raise Expired(records.GONE)
    if not _is_known(ctx, group):
        raise Refusal("Only a current GM who was also GM when this roll was made can do that.")
    return group


def may_close(ctx: Context, group: GroupRoll) -> bool:
    """Say whether the caller may close a group roll.

    Its starter and the GMs of its table may. At a table with no GM, anyone may.
    """
    gms = ctx.gms_at(group.table_id)  # a standing roll may belong to another thread
    return not gms or ctx.user in (*gms, group.starter.user_id)


def load_open(ctx: Context, group_id: str) -> GroupRoll:
    """Return the group roll behind a button, or refuse if it no longer takes rolls."""
    group = load(ctx, group_id)
    if not group.is_open:
        raise Expired(f"That {kind_of(group).NAME} has ended.")
    return group


def rolls_in(ctx: Context, group: GroupRoll) -> dict[int, Record]:
    """Return the rolls that count, by their entrant's position. Voided ones do not."""
    rolls = {}
    for position, entrant in enumerate(group.entrants):
        record = ctx.store.get(Record, entrant.record_id)
        if record and not record.voided:
            rolls[position] = record
    return rolls


def latest_attempt(ctx: Context, entrant: Entrant) -> Record | None:
    """Return an entrant's roll or, if they have tried again, the last attempt that stands."""
    record_id = entrant.latest_retry_id or entrant.record_id
    record = ctx.store.get(Record, record_id)
    while record and record.voided and record.retry_in_id and record.previous_attempt_id:
        record = ctx.store.get(Record, record.previous_attempt_id)
    return record


def attempts_of(ctx: Context, entrant: Entrant) -> Iterator[Record]:
    """Yield an entrant's later attempts, newest first, and then their roll in the group itself."""
    record = ctx.store.get(Record, entrant.latest_retry_id)
    while record and record.retry_in_id and record.id != entrant.record_id:
        yield record
        record = ctx.store.get(Record, record.previous_attempt_id)
    if first := ctx.store.get(Record, entrant.record_id):
        yield first


def title(group: GroupRoll) -> str:
    """Name a group roll, as in `Stealth against Awareness contest for “the gate”`."""
    skills = group.check.skill
    if group.versus:
        skills += f" against {group.versus}"
    text = f"{skills} {kind_of(group).NAME}".strip()
    if group.check.purpose:
        text += f" for {quoted(group.check.purpose)}"
    return text


def entered(ctx: Context, group: GroupRoll, notes: Sequence[str] = ()) -> Notice:
    """Tell someone that their roll went into a group roll, whose board they may not see."""
    link = ctx.link(group.card_id, title(group))
    return Notice("I counted that as your roll in the ", link, ". ", *notes, private=True)


def as_suggestion(group: GroupRoll) -> Suggestion:
    """Return a suggestion for a group roll, labelled with its title.

    Typing only the group roll's purpose also picks it.
    """
    text = title(group)
    label = text[0].upper() + text[1:]
    return Suggestion(group.id, label, aliases=(group.check.purpose or text,))
