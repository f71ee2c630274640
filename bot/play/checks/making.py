"""Making a roll of one's own: typed, as two tasks at once, or after a failure."""

from bot.play.characters import actors, names
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.groups import answering, entries, kept_total
from bot.play.rolls import cards, origins, pipeline, records, retries
from bot.play.rolls.origins import Origin
from bot.play.rolls.pipeline import PreparedCheck
from bot.play.rolls.retries import TryAgain
from bot.store.people import Actor
from bot.store.prompts import PendingCheck
from bot.store.rolls import Record
from rules.base.check import C, Check
from rules.base.request import CheckRequest
from rules.frozen import replace


def typed_check(ctx: Context, request: CheckRequest[C], character: str | None) -> Reply | None:
    """Roll a check that was typed. If a call or contest waits for it, it is rolled there."""
    check = request.to_check()
    actor = names.roller_of(ctx, check, character)
    return _roll_typed(ctx, answering.TypedCheck(actor, check, given=request.model_fields_set))


def typed_check_by(ctx: Context, request: CheckRequest[C], actor: Actor) -> Reply | None:
    """Do the same for a character who has been found already."""
    given = request.model_fields_set
    return _roll_typed(ctx, answering.TypedCheck(actor, request.to_check(), given))


def _roll_typed(ctx: Context, typed: answering.TypedCheck) -> Reply | None:
    group = answering.group_answered(ctx, typed)
    if group:
        return answering.answer_or_ask(ctx, group, typed)
    return roll_or_ask(ctx, PendingCheck(kind="check", actor=typed.actor, check=typed.check))


def two_at_once(
    ctx: Context, first: CheckRequest[C], second: CheckRequest[C], character: str | None
) -> Reply:
    """Roll two tasks that are done at the same time. Each succeeds or fails alone."""
    check = first.to_check()
    actor = names.roller_of(ctx, check, character)
    pending = PendingCheck(kind="check", actor=actor, check=check, second=second.to_check())
    return roll_or_ask(ctx, pending)


def try_again(ctx: Context, button: TryAgain) -> Reply:
    """Make another attempt with the same terms."""
    record, check = records.load_own(ctx, button.record_id)
    if record.is_observer:
        return kept_total.try_again(ctx, record, check)
    actor = actors.with_current_name(ctx, record.actor)
    pending = PendingCheck(kind="check", actor=actor, check=check.again(), retry_of=record.id)
    return roll_or_ask(ctx, pending)


def roll_or_ask(ctx: Context, pending: PendingCheck) -> Reply:
    """Roll a check, or first ask the game's question. The answer comes back here."""
    origin = Origin()
    if pending.retry_of:
        last_attempt, _ = records.load_own(ctx, pending.retry_of)
        retries.require_unfinished(ctx, last_attempt)
        origin = origins.following(ctx, last_attempt)
    prepared = pipeline.prepare(ctx, pending.actor, pending.check, origin)
    question = prepared.question()
    if question:
        return prompts.ask_roller(ctx, question, pending)
    if pending.second:
        return cards.card(ctx, _roll_both(ctx, prepared, pending.second))
    record = pipeline.roll(ctx, prepared)
    entries.note_retry(ctx, record)
    return cards.card(ctx, record)


def _roll_both(ctx: Context, first: PreparedCheck, second_check: Check) -> Record:
    """Roll two tasks. What the first spends is gone for the second, but what it earns waits."""
    second_id = ctx.new_id()
    together_ids = (first.record_id, second_id)
    record = pipeline.roll(ctx, first, together_ids=together_ids)
    second = pipeline.prepare(ctx, first.actor, second_check, Origin(), alongside_id=record.id)
    pipeline.roll(ctx, replace(second, record_id=second_id), together_ids=together_ids)
    return record
