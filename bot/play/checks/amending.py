"""Changing a character's latest roll, in one of the ways that its game lists.

The earlier result stays in the record, and what follows from the verdict is worked out again.
"""

from collections.abc import Mapping
from dataclasses import replace

from bot.play.characters import state
from bot.play.core.buttons import Amend
from bot.play.core.context import Context
from bot.play.core.replies import Form
from bot.play.rolls import pipeline, records, situations, waiting_help
from bot.store.rolls import Record, Revision
from rules.amendments import Amendment, Rolled
from rules.errors import Refusal
from rules.games import game_of


def press(ctx: Context, button: Amend) -> Form | None:
    """Open the amendment's form, or make the amendment at once if it needs none."""
    _, amendment, rolled = _load_amendable(ctx, button)
    boxes = amendment.form(rolled.check)
    if boxes:
        return Form(amendment.form_title(rolled.check), button, boxes)
    amend(ctx, button, {})
    return None


def amend(ctx: Context, button: Amend, boxes: Mapping[str, str]) -> None:
    """Make the amendment, judge the roll afresh, and redraw the messages that show it."""
    record, amendment, rolled = _load_amendable(ctx, button)
    check, faces = amendment.apply(rolled, boxes, ctx.dice)
    as_it_was = Revision(amendment=amendment.KEY, check=rolled.check, result=record.result)
    record = replace(
        record, check=check, result=check.judge(faces), revisions=(*record.revisions, as_it_was)
    )
    pipeline.apply_verdict(ctx, record)
    ctx.outbox.redraw(record.card_id)
    if record.group_id:
        ctx.outbox.redraw(record.group_id)


def _load_amendable(ctx: Context, button: Amend) -> tuple[Record, Amendment, Rolled]:
    record, check = records.load_own(ctx, button.record_id)
    _require_unbuilt_on(ctx, record)
    (amendment,) = (one for one in game_of(check).amendments if button.amendment == one.KEY)
    rolled = Rolled(
        check=check,
        faces=record.result.dice,
        situation=situations.situation_of(ctx, record.actor, record.visibility),
        times_amended=sum(one.amendment == amendment.KEY for one in record.revisions),
        by_gm=ctx.is_gm,
    )
    amendment.require_allowed(rolled)
    return record, amendment, rolled


def _require_unbuilt_on(ctx: Context, record: Record) -> None:
    """A roll can change only while no later roll has depended on it."""
    if record.voided:
        raise Refusal("That roll was voided, so it can't change.")
    if not state.is_latest(ctx, record):
        raise Refusal(
            f"{record.actor} has rolled since, and only a character's latest check can change. "
            "The GM can strike out an older one with /log void."
        )
    if record.ally:
        still_waiting = [helper.id for _, helper in waiting_help.waiting_for(ctx, record.ally)]
        if record.id not in still_waiting:
            raise Refusal(f"{record.ally} has already used this help, so it can't change.")
