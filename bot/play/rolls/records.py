"""Starting a record, finding the one behind a button, and checking who pressed it."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.play.characters import actors
from bot.play.core import secrecy
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Expired
from bot.store.people import Actor
from bot.store.rolls import Audience, Record, Visibility
from bot.store.tables import Table
from rules.base.check import Check
from rules.base.result import Result
from rules.errors import Refusal

GONE = "That is no longer in this table's log: the table was reset."


@dataclass(frozen=True)
class RollButton(Button):
    """A button about one character's roll."""

    record_id: str


def new_record(ctx: Context, actor: Actor, result: Result, visibility: Visibility) -> Record:
    """Return a record of a result, with who, where and when filled in. It is not stored yet."""
    if ctx.store.get(Table, ctx.table_id) is None:
        ctx.register_table()
    table = ctx.table
    return Record(
        id=ctx.new_id(),
        table_id=ctx.table_id,
        at=ctx.caller.at,
        scene=table.scene,
        scene_name=table.scene_name,
        round=table.round,
        actor=actor,
        rolled_by=None if actor.user_id == ctx.user else ctx.person,
        result=result,
        visibility=visibility,
        trusted_gms=secrecy.gms_to_trust(visibility, ctx.gms),
    )


def log_for_caller(
    ctx: Context,
    *,
    roller: int | None = None,
    before: str | None = None,
    oldest_first: bool = False,
) -> Iterator[Record]:
    """Yield the table's rolls that the caller might see, newest first unless `oldest_first`.

    A player's search reads no hidden roll. A GM's also yields the hidden rolls of other GMs, so
    each record must still go through `secrecy.see`.
    """
    parts = secrecy.parts_of_log(ctx.viewer(), ctx.table_id, roller)
    return ctx.store.history(parts, before=before, oldest_first=oldest_first)


def public_log(ctx: Context) -> Iterator[Record]:
    """Yield the rolls that the whole table knows of, newest first."""
    return ctx.store.history([{"table_id": ctx.table_id, "audience": Audience.TABLE}])


def load(ctx: Context, record_id: str) -> Record:
    """Return a record that the caller may know of. A secret one is refused as if it were gone."""
    record = ctx.store.get(Record, record_id)
    if record is None or not secrecy.knows_of(record, ctx.viewer(record.table_id)):
        raise Expired(GONE)
    return record


def load_from_this_scene(ctx: Context, record_id: str) -> tuple[Record, Check]:
    """Return a record from this scene, and its check."""
    record = load(ctx, record_id)
    ctx.require_scene(record.scene)
    return record, _check_of(record)


def _check_of(record: Record) -> Check:
    if record.check is None:
        raise Refusal("That is a plain dice roll. This only works on checks.")
    return record.check


def load_own(ctx: Context, record_id: str) -> tuple[Record, Check]:
    """Return a record and its check, if the caller may try it again as its player, roller or GM.

    The record must be from this scene, unless it was rolled against a standing roll.
    """
    record = load(ctx, record_id)
    if not record.is_observer:
        ctx.require_scene(record.scene)
    check = _check_of(record)
    require_own(ctx, record)
    actors.require_not_deleted(ctx, record.actor, check.game)
    return record, check


def require_own(ctx: Context, record: Record) -> None:
    """Refuse anyone but a roll's player, its roller and the GM."""
    rolled_it = record.rolled_by is not None and record.rolled_by.user_id == ctx.user
    if not (record.user_id == ctx.user or rolled_it or ctx.is_gm):
        raise Refusal(f"That is {record.actor}'s check: only its roller or the GM can do this.")
