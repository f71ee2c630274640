"""Trying again: one try at information, one free action a round, and the GM's rulings."""

from bot.play.secrecy import verdict_is_public
from bot.play.turn import Turn
from bot.play.views import Action, Blocked, Offer
from bot.store.ids import digest
from bot.store.people import Actor
from bot.store.rolls import Record, Veil
from bot.store.tables import Standing, Task
from rules.check import Check
from rules.errors import Refusal
from rules.result import Result
from rules.text import key, quoted

FREE_ACTIONS_KEPT = 100


def task_id(turn: Turn, actor: Actor, check: Check, anchor: str | None) -> str:
    purpose = key(check.purpose) if check.purpose else f"#{anchor}"
    return digest(turn.table_id, actor.key, key(check.skill), purpose)


def task_of(turn: Turn, record: Record) -> Task | None:
    if record.check is None:
        return None
    return turn.store.get(Task, task_id(turn, record.actor, record.check, record.anchor))


def awaiting_retry(turn: Turn, record: Record) -> Task:
    """The task whose last attempt this still is. This is what stops a double press."""
    turn.require_scene(record.scene)
    task = task_of(turn, record)
    if task and task.last == record.id:
        return task
    if record.voided:
        raise Refusal("That roll was voided, so its buttons do nothing.")
    raise Refusal("That has been tried again since. Use the buttons on the latest attempt.")


def title(task: Task) -> str:
    return f"{task.skill} for {quoted(task.purpose)}" if task.purpose else task.skill


def require_unblocked(task: Task | None) -> None:
    if task is None or task.blocked is None:
        return
    if task.blocked == "close":
        raise Refusal(
            f"The GM has closed this task: {task.actor} can't try {title(task)} again. "
            "Find another way, or ask the GM to reopen it with /table task."
        )
    if task.blocked == "mishap":
        raise Blocked(
            f"{task.actor}'s last try at {title(task)} ended in a mishap, "
            "so another needs the GM's leave.",
            Offer(Action.ASK_LEAVE, (task.last,)),
        )
    raise Blocked(
        f"{task.actor} has already tried {title(task)}. An information check gets one try "
        "until something changes. If something has, press New information.",
        Offer(Action.NEW_INFORMATION, (task.last,)),
    )


def free_action_key(check: Check) -> str:
    return digest(key(check.purpose or check.skill))


def require_free_action(standing: Standing, actor: Actor, check: Check) -> None:
    if check.is_free_action and free_action_key(check) in standing.free_actions:
        raise Refusal(
            f"{actor} has had this round's free-action check for "
            f"{quoted(check.purpose or check.skill)}. Only the next round brings another.",
            "/table round",
        )


def with_free_action(standing: Standing, check: Check) -> Standing:
    if not check.is_free_action:
        return standing
    used = (*standing.free_actions, free_action_key(check))
    return standing.but(free_actions=used[-FREE_ACTIONS_KEPT:])


def is_tracked(check: Check) -> bool:
    """Helping and contests are no attempts at a task, but they do use up a one-try check."""
    return check.role == "check" or check.is_information


def note_attempt(turn: Turn, record: Record, check: Check) -> None:
    """Bring a task in line with its latest attempt, newly made or newly judged."""
    # A kept total counts its own observers, through scenes.
    if not is_tracked(check) or (check.role == "opposed" and record.veil is Veil.DIFFICULTY):
        return
    # Anything that followed from a blind result would give it away.
    shown = verdict_is_public(record)
    lock = check.lock(record.result if shown else Result())
    done = shown and record.result.succeeded and lock is None
    # Nothing can ever refer to a first success with no purpose, so it needs no row.
    if done and not check.purpose and record.anchor == record.id and not task_of(turn, record):
        return
    task = Task(
        id=task_id(turn, record.actor, check, record.anchor),
        table_id=turn.table_id,
        actor=record.actor,
        skill=check.skill,
        purpose=check.purpose,
        anchor=record.anchor or record.id,
        last=record.id,
        attempts=record.attempt,
        done=done,
        lock=lock,
    )
    current = task_of(turn, record)
    if current and current.last == record.id:
        task = task.but(ruling=current.ruling, asked=current.asked)
    turn.store.put(task)
