"""Tasks: counting a character's attempts at one thing, and the locks that stop another."""

from dataclasses import replace

from bot.play.core import secrecy
from bot.play.core.buttons import AskTheGm, NewInformation
from bot.play.core.context import Context
from bot.play.core.replies import Blocked
from bot.store.ids import digest
from bot.store.people import Actor
from bot.store.rolls import Record
from bot.store.tables import Task
from rules.check import Check
from rules.errors import Refusal
from rules.result import Result
from rules.text import key, quoted


def find(ctx: Context, actor: Actor, check: Check, root_id: str | None) -> Task | None:
    """Return the task that a check is an attempt at, if there has been one before."""
    return ctx.store.get(Task, _task_id(ctx, actor, check, root_id))


def _task_id(ctx: Context, actor: Actor, check: Check, root_id: str | None) -> str:
    """Two checks are one task if they share a purpose or, with none, the roll they began with."""
    purpose = key(check.purpose) if check.purpose else f"#{root_id}"
    return digest(ctx.table_id, actor.key, key(check.skill), purpose)


def task_of(ctx: Context, record: Record) -> Task | None:
    """Return the task that a roll was an attempt at, as that task now stands."""
    if record.check is None:
        return None
    return find(ctx, record.actor, record.check, record.task_root_id)


def require_last_attempt(ctx: Context, record: Record) -> Task:
    """Return a roll's task, if nothing has been tried since. This is what stops a double press."""
    ctx.require_scene(record.scene)
    task = task_of(ctx, record)
    if task and task.last_attempt_id == record.id:
        return task
    if record.voided:
        raise Refusal("That roll was voided, so its buttons do nothing.")
    raise Refusal("That has been tried again since. Use the buttons on the latest attempt.")


def require_unfinished(ctx: Context, record: Record) -> None:
    """Refuse unless a roll is its task's last attempt, and the task is still to be done."""
    if require_last_attempt(ctx, record).done:
        raise Refusal("That check has succeeded, so there is nothing to try again.")


def title(task: Task) -> str:
    """Name a task, as in `Climb for “the wall”`."""
    if task.purpose:
        return f"{task.skill} for {quoted(task.purpose)}"
    return task.skill


def require_unblocked(task: Task) -> None:
    """Refuse another attempt at a locked or closed task, and offer the way to ask for one."""
    if task.blocked == "close":
        raise Refusal(
            f"The GM has closed this task: {task.actor} can't try {title(task)} again. "
            "Find another way, or ask the GM to reopen it with /table task."
        )
    if task.blocked == "mishap":
        raise Blocked(
            f"{task.actor}'s last try at {title(task)} ended in a mishap, "
            "so another needs the GM's permission.",
            AskTheGm(task.last_attempt_id),
        )
    if task.blocked == "permission":
        raise Blocked(
            f"{task.actor} has tried {title(task)}, and another try at that skill needs the GM's "
            "permission.",
            AskTheGm(task.last_attempt_id),
        )
    if task.blocked == "information":
        raise Blocked(
            f"{task.actor} has already tried {title(task)}. An information check gets one try "
            "until something changes. If something has, press New information.",
            NewInformation(task.last_attempt_id),
        )


def is_attempt(check: Check) -> bool:
    """Say whether a check counts as a try. Help and contests do only where there is one try."""
    return check.role == "check" or check.is_information


def next_attempt_number(task: Task | None, check: Check) -> int:
    """Return which attempt at its task this check is. The count starts again after a success."""
    if task is None or task.done or not is_attempt(check):
        return 1
    return task.attempts + 1


def group_it_began_in(ctx: Context, task: Task | None, check: Check) -> str | None:
    """Return the group roll in which a task was first tried, if this check is a later attempt."""
    if task is None or next_attempt_number(task, check) == 1:
        return None
    last_attempt = ctx.store.get(Record, task.last_attempt_id)
    return (last_attempt.group_id or last_attempt.retry_in_id) if last_attempt else None


def note_attempt(ctx: Context, record: Record, check: Check) -> None:
    """Bring a task in line with an attempt that has just been made, or judged afresh."""
    if not is_attempt(check) or record.is_observer:
        return
    task = _as_left_by(ctx, record, check)
    current = ctx.store.get(Task, task.id)
    if current is None:
        # Nothing can ever refer to a first success with no purpose, so it needs no row.
        is_forgettable = task.done and not task.purpose and task.root_id == record.id
        if not is_forgettable:
            ctx.store.put(task)
    elif current.last_attempt_id == record.id:
        ctx.store.put(replace(task, ruling=current.ruling, pleas=current.pleas))
    elif current.last_attempt_id == record.previous_attempt_id:
        ctx.store.put(task)


def take_back_attempt(ctx: Context, record: Record) -> None:
    """Put a task back as it was before this attempt. One that the GM has closed stays closed."""
    task = task_of(ctx, record)
    if task is None or task.last_attempt_id != record.id:
        return
    previous = None
    if record.previous_attempt_id:
        previous = ctx.store.get(Record, record.previous_attempt_id)
    if previous and previous.check:
        ruling = "close" if task.ruling == "close" else record.ruling_used
        ctx.store.put(replace(_as_left_by(ctx, previous, previous.check), ruling=ruling))
    elif task.ruling != "close":
        ctx.store.discard(task)


def _as_left_by(ctx: Context, record: Record, check: Check) -> Task:
    # A lock or a finished task that followed from a blind result would give it away.
    known = record.result if secrecy.verdict_is_public(record.visibility) else Result()
    lock = check.lock(known)
    return Task(
        id=_task_id(ctx, record.actor, check, record.task_root_id),
        table_id=ctx.table_id,
        actor=record.actor,
        skill=check.skill,
        purpose=check.purpose,
        root_id=record.task_root_id or record.id,
        last_attempt_id=record.id,
        attempts=record.attempt,
        done=known.succeeded and lock is None,
        lock=lock,
    )
