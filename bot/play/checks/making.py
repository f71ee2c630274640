"""Making a roll of one's own: typed, as two tasks at once, or after a failure."""

from bot.play.characters import actors, roster
from bot.play.core import secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.fights import places
from bot.play.groups import answering, entries, standing_roll
from bot.play.groups.answering import TypedCheck
from bot.play.groups.kinds import kind_of
from bot.play.rolls import cards, origins, pipeline, records, retries
from bot.play.rolls.origins import Origin
from bot.play.rolls.retries import TryAgain
from bot.store.people import Actor
from bot.store.rolls import GroupRoll, Record
from rules.base.check import C, Check
from rules.base.request import CheckRequest
from rules.frozen import replace
from rules.reading.typed_skills import read_skill


def typed_check(ctx: Context, request: CheckRequest[C], character: str | None) -> Reply:
    """Roll a check that was typed, for the character that is named or else the one being played."""
    check = request.to_check()
    actor = roster.roller_of(ctx, check, character)
    return roll_typed(ctx, TypedCheck(actor, check, given=request.model_fields_set))


def roll_typed(ctx: Context, typed: TypedCheck) -> Reply:
    """Roll a typed check, as an entry in an open roll if one waits for it.

    Otherwise, another attempt at a call's task takes that call's terms, and any other check is
    rolled as it was typed.
    """
    group = answering.group_answered(ctx, typed)
    if group and answering.is_meant_for(ctx, group, typed):
        return answering.enter_typed(ctx, group, typed)
    call = _call_that_set_its_task(ctx, typed)
    if call is None:
        return _roll(ctx, typed.actor, typed.check, Origin())
    known = secrecy.check_as_seen(call, secrecy.PUBLIC)
    origin = Origin(
        visibility=call.visibility,
        task_root_id=call.id,
        max_helpers=call.max_helpers,
        notes=answering.notes_on_terms("call", known, typed.check, typed.given),
    )
    return _roll(ctx, typed.actor, typed.check.answering(call.check), origin)


def _call_that_set_its_task(ctx: Context, typed: TypedCheck) -> GroupRoll | None:
    """Return the call that a check is another attempt at, going by its skill and its purpose."""
    check = typed.check
    if not (check.purpose and check.skill):
        return None
    on_sheet = actors.sheet_of(ctx, typed.actor).numbers(ctx.game(check.game).skills)
    check = replace(
        check,
        skill=read_skill(check.skill, ctx.game(check.game).skills, on_sheet, has_number=True).name,
    )
    task = retries.find_task(ctx, typed.actor, check, None)
    if task is None or retries.next_attempt_number(task, check) == 1:
        return None
    call = ctx.store.get(GroupRoll, task.root_id)
    if call and kind_of(call).ROLLS_HAVE_CARDS and call.check.is_like(check):
        return call
    return None


def try_again(ctx: Context, button: TryAgain) -> Reply:
    """Make another attempt with the same terms."""
    record, check = records.load_own(ctx, button.record_id)
    if record.is_observer:
        return standing_roll.try_again(ctx, record, check)
    retries.require_unfinished(ctx, record)
    actor = roster.named_now(ctx, record.actor)
    return _roll(ctx, actor, check.again(), origins.following(ctx, record))


def _roll(ctx: Context, actor: Actor, check: Check, origin: Origin) -> cards.Card:
    record = pipeline.roll(ctx, pipeline.prepare(ctx, actor, check, origin))
    entries.note_retry(ctx, record)
    places.note_initiative(ctx, record)
    return cards.card(ctx, record)


def two_at_once(
    ctx: Context, first: CheckRequest[C], second: CheckRequest[C], character: str | None
) -> Reply:
    """Roll two tasks that are done at the same time. Each succeeds or fails alone.

    What the first spends is gone for the second, but what it earns waits for a later roll.
    """
    check = first.to_check()
    actor = roster.roller_of(ctx, check, character)
    prepared = pipeline.prepare(ctx, actor, check, Origin())
    together_ids = (prepared.record_id, ctx.new_id())

    def on_one_card(record: Record) -> Record:
        return replace(record, together_ids=together_ids)

    record = pipeline.roll(ctx, prepared, on_one_card)
    prepared = pipeline.prepare(ctx, actor, second.to_check(), Origin(), alongside_id=record.id)
    pipeline.roll(ctx, replace(prepared, record_id=together_ids[1]), on_one_card)
    return cards.card(ctx, record)
