"""Making a check: typed, as two tasks at once, as an answer, or again."""

from dataclasses import replace

from bot.play import actors, attempts, cards, entries, groups, prompts, records, settling, tasks
from bot.play.attempts import Attempt, Terms
from bot.play.requests import RollRequest
from bot.play.turn import Turn
from bot.play.views import View
from bot.store.people import Actor
from bot.store.rolls import GroupRoll, Record
from rules.check import Check
from rules.errors import Refusal
from rules.text import key


def typed_check(turn: Turn, check: Check, character: str | None) -> View | None:
    actor = actors.choose(turn, check.GAME, character, has_number=check.modifier is not None)
    call = _call_answered(turn, actor, check)
    if call is None:
        return perform(turn, RollRequest(actor=actor, check=check))
    given = groups.require_place(call, actor).modifier
    check = check.under(call.check).but(
        modifier=given if check.modifier is None else check.modifier
    )
    return perform(turn, RollRequest(actor=actor, check=check, group_id=call.id))


def simultaneous(turn: Turn, first: Check, second: Check, character: str | None) -> View | None:
    actor = actors.choose(turn, first.GAME, character, has_number=first.modifier is not None)
    return perform(turn, RollRequest(actor=actor, check=first, second=second))


def try_again(turn: Turn, record_id: str) -> View | None:
    record, check = records.own(turn, record_id)
    actor = actors.today(turn, record.actor)
    return perform(turn, RollRequest(actor=actor, check=check.again(), retry_of=record.id))


def perform(turn: Turn, request: RollRequest) -> View | None:
    group = groups.load_open(turn, request.group_id) if request.group_id else None
    entrant = groups.require_place(group, request.actor) if group else None
    terms = Terms()
    if group and entrant:
        terms = entries.terms_for(turn, group, entrant)
    elif request.retry_of:
        terms = Terms.after(turn, retryable(turn, request.retry_of))
    attempt = attempts.prepare(turn, request.actor, request.check, terms)
    if question := attempt.check.question():
        return prompts.ask_roller(turn, question, request)
    if group and entrant:
        group, record = entries.enter(turn, group, entrant, attempt)
        settling.save(turn, group)
        # In a contest or a party check, the one shared message shows the roll.
        return cards.card(turn, record) if group.kind in ("call", "kept") else None
    if request.second:
        return cards.card(turn, _make_both(turn, attempt, request.second))
    return cards.card(turn, attempts.make(turn, attempt))


def retryable(turn: Turn, record_id: str) -> Record:
    record = records.visible(turn, record_id)
    if tasks.awaiting_retry(turn, record).done:
        raise Refusal("That check has succeeded, so there is nothing to try again.")
    return record


def _make_both(turn: Turn, first: Attempt, second: Check) -> Record:
    together = (first.id, turn.new_id())
    record = attempts.make(turn, first, together=together)
    # What the first task earns comes too late for the second, and what it spends is gone.
    marks = first.check.spend(record.before.marks)
    attempt = attempts.prepare(turn, first.actor, second, Terms(), marks=marks)
    attempts.make(turn, replace(attempt, id=together[1]), together=together)
    return record


def _is_done_with(turn: Turn, call: GroupRoll, actor: Actor) -> bool:
    """A call that is open to all is not for its GM, nor for a player's second character."""
    answered = any(e.actor.user_id == actor.user_id and not e.actor.npc for e in call.entrants)
    return actor.user_id in turn.gms or (answered and not actor.npc)


def _call_answered(turn: Turn, actor: Actor, check: Check) -> GroupRoll | None:
    """The open call that a typed check answers: the one with its purpose, else the oldest."""
    calls = [
        call
        for call in groups.open_at_table(turn, "call")
        if type(call.check) is type(check)
        and groups.place_for(call, actor)
        and (call.invited_only or not _is_done_with(turn, call, actor))
    ]
    if not calls:
        return None
    skill = check.SKILLS.find(check.skill, actors.sheet_of(turn, actor).values).name
    calls = [call for call in calls if key(call.check.skill) == key(skill)]
    calls.sort(key=lambda call: key(call.check.purpose or "") != key(check.purpose or ""))
    return calls[0] if calls else None
