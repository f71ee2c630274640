"""Where a check comes from, and what it inherits from there."""

from dataclasses import dataclass

from bot.play.core.context import Context
from bot.store.rolls import GroupRoll, Record, Visibility
from rules.base.effects import Effect


@dataclass(frozen=True, kw_only=True)
class Origin:
    """The group roll that a check answers, or the attempt that it follows.

    The defaults are those of a check that a player makes unasked.
    """

    visibility: Visibility = Visibility.OPEN
    task_root_id: str | None = None
    """The id of the call or the first attempt that the check's task began with."""
    group_id: str | None = None
    max_helpers: int | None = None
    lifts_lock: bool = False
    """Whether a GM has asked for a roll with this purpose, which lifts any earlier lock on it."""
    is_observer: bool = False
    boosts: tuple[Effect, ...] = ()
    notes: tuple[str, ...] = ()

    def helper_limit(self, ctx: Context) -> int | None:
        """Return the most helpers allowed: the call's number, or else the table's."""
        if self.max_helpers is None:
            return ctx.table.max_helpers
        return self.max_helpers


def following(ctx: Context, record: Record) -> Origin:
    """Return the origin for the next attempt after a roll. It keeps the terms of any call."""
    call = ctx.store.get(GroupRoll, record.task_root_id)
    return Origin(
        visibility=record.visibility,
        task_root_id=record.task_root_id,
        max_helpers=call.max_helpers if call else None,
    )
