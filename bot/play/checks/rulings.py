"""Asking for another try at a locked task, and the GM's word on a task."""

from collections.abc import Mapping
from dataclasses import replace

from bot.play.core import suggestions
from bot.play.core.buttons import Allow, AskTheGm, Deny, NewInformation, PleaButton, TryAgain
from bot.play.core.context import Context
from bot.play.core.replies import Blocked, Form, Line, Mention, Notice, Piece
from bot.play.core.suggestions import RECENT, Suggestion
from bot.play.groups import closing, lookup
from bot.play.rolls import records, tasks
from bot.store.ids import digest
from bot.store.rolls import Record
from bot.store.tables import Ruling, Task
from rules.errors import Refusal
from rules.request import Box, Request
from rules.text import Purpose

MAX_PLEAS = 5


class NewInformationRequest(Request):
    """What is typed in the `New information` form."""

    reason: Purpose = None


# Asking


def press_new_information(ctx: Context, button: NewInformation) -> Form:
    """Ask the player what has changed."""
    _load_locked_task(ctx, button.record_id)
    box = Box("reason", "What changed?", "What your character has learned", required=True)
    return Form("New information", button, (box,))


def submit_new_information(
    ctx: Context, button: NewInformation, boxes: Mapping[str, str]
) -> Notice:
    """Put the player's reason to the GM."""
    reason = NewInformationRequest.typed(**boxes).reason
    if not reason:
        raise Refusal("Say what has changed, so that the table can see why.")
    return _ask(ctx, button.record_id, reason)


def ask_the_gm(ctx: Context, button: AskTheGm) -> Notice:
    """Ask for another try after a mishap, which needs no reason."""
    return _ask(ctx, button.record_id, reason="")


def _ask(ctx: Context, record_id: str, reason: str) -> Notice:
    """Someone who may referee needs nobody's permission, and is allowed at once."""
    task = _load_locked_task(ctx, record_id)
    if ctx.may_referee:
        return _allow(ctx, task, reason)
    if reason in task.pleas or len(task.pleas) >= MAX_PLEAS:
        raise Refusal("The GM has yet to answer your request. They can do so with /table task too.")
    ctx.store.put(replace(task, pleas=(*task.pleas, reason)))
    pieces = list(_describe_request(task, reason))
    for gm in ctx.gms:
        pieces += [" ", Mention(gm, ping=True)]
    plea_key = digest(reason)
    return Notice(*pieces, buttons=[Allow(record_id, plea_key), Deny(record_id, plea_key)])


def _load_locked_task(ctx: Context, record_id: str) -> Task:
    record, _ = records.load_own(ctx, record_id)
    task = tasks.require_last_attempt(ctx, record)
    if task.blocked is None:
        raise Blocked("Another try is already allowed.", TryAgain(record_id))
    if task.blocked == "close":
        tasks.require_unblocked(task)
    return task


# Answering


def press_allow(ctx: Context, button: Allow) -> Notice:
    """Allow one more try, for the reason on the pressed message. That answers any others too."""
    task, reason = _answer(ctx, button, "Allowed")
    return _allow(ctx, task, reason)


def press_deny(ctx: Context, button: Deny) -> Notice:
    """Turn down one request. The player may ask again."""
    task, reason = _answer(ctx, button, "Denied")
    ctx.store.put(replace(task, pleas=tuple(plea for plea in task.pleas if plea != reason)))
    return Notice(task.actor, f" may not try {tasks.title(task)} again yet.", *_ping(ctx, task))


def _answer(ctx: Context, button: PleaButton, answer: str) -> tuple[Task, str]:
    """Return a request's task and its reason, and write the answer on the request's message."""
    ctx.require_referee("answer that")
    record, _ = records.load_from_this_scene(ctx, button.record_id)
    task = tasks.task_of(ctx, record)
    if task and task.last_attempt_id == record.id:
        for reason in task.pleas:
            if button.plea_key in (None, digest(reason)):
                request = _describe_request(task, reason)
                ctx.outbox.replacement = Notice(*request, f" {answer} by ", ctx.person, ".")
                return task, reason
    raise Refusal("That has already been answered.")


def rule_on(ctx: Context, typed: str, ruling: Ruling) -> Notice:
    """Allow or close a task. This also closes an open roll, whose own message may be gone."""
    ctx.require_referee("rule on a task")
    chosen = suggestions.pick(typed, suggest(ctx), "task")
    task = ctx.store.get(Task, chosen)
    if task is None:
        if ruling == "allow":
            raise Refusal("That is an open roll, which can only be closed.", "action: close")
        return closing.close(ctx, closing.load_closable(ctx, chosen), "closed")
    if ruling == "close":
        ctx.store.put(replace(task, ruling="close", pleas=()))
        ctx.outbox.update_buttons(task.last_attempt_id)
        return Notice(task.actor, f" can't try {tasks.title(task)} again: that task is closed.")
    if task.blocked is None:
        raise Refusal(
            f"Nothing locks {tasks.title(task)} for {task.actor}. "
            "A free action comes back only with the next round."
        )
    return _allow(ctx, task)


def suggest(ctx: Context) -> list[Suggestion]:
    """Suggest unfinished tasks and open rolls. Hidden checks make no task, so none is secret."""
    locked = ctx.store.find(Task, table_id=ctx.table_id, listed=True, newest=RECENT)
    recent = ctx.store.find(Task, table_id=ctx.table_id, newest=RECENT)
    offered = {}
    for task in (*locked, *recent):
        if task.blocked or not task.done:
            label = f"{task.actor}: {tasks.title(task)}"
            offered[task.id] = Suggestion(task.id, label, aliases=(task.purpose or task.skill,))
    return [*offered.values(), *map(lookup.as_suggestion, lookup.known_open(ctx))]


def _allow(ctx: Context, task: Task, reason: str = "") -> Notice:
    ctx.store.put(replace(task, ruling="allow", pleas=()))
    ctx.outbox.update_buttons(task.last_attempt_id)
    last = ctx.store.get(Record, task.last_attempt_id)
    can_repeat = last and last.check and last.check.log_type == "check" and not task.done
    return Notice(
        task.actor,
        f" may try {tasks.title(task)} once more.{_describe_reason(reason)}",
        *_ping(ctx, task),
        buttons=[TryAgain(task.last_attempt_id)] if can_repeat else [],
    )


def _describe_request(task: Task, reason: str) -> Line:
    return [task.actor, f" asks to try {tasks.title(task)} again.{_describe_reason(reason)}"]


def _describe_reason(reason: str) -> str:
    return f" New information: “{reason}”" if reason else ""


def _ping(ctx: Context, task: Task) -> list[Piece]:
    user = task.actor.user_id
    if user is None or user == ctx.user:
        return []
    return [" ", Mention(user, ping=True)]
