"""Asking for another try, and the GM's word on a task."""

from collections.abc import Mapping
from typing import Literal

from bot.play import closing, records, suggestions, tasks
from bot.play.turn import Turn
from bot.play.views import Action, Blocked, Form, Mention, Notice, Offer, Piece
from bot.store.rolls import Record
from bot.store.tables import Task
from rules.check import Input
from rules.errors import Refusal
from rules.model import Model
from rules.text import Purpose


class Plea(Model):
    reason: Purpose = None


def press_new_information(turn: Turn, record_id: str) -> Form:
    _locked_task(turn, record_id)
    inputs = (Input("reason", "What changed?", "What your character has learned", required=True),)
    return Form("New information", Offer(Action.NEW_INFORMATION, (record_id,)), inputs)


def submit_new_information(turn: Turn, record_id: str, typed: Mapping[str, str]) -> Notice:
    if not (reason := Plea.typed(**typed).reason):
        raise Refusal("Say what has changed, so that the table can see why.")
    return ask_leave(turn, record_id, reason)


def ask_leave(turn: Turn, record_id: str, reason: str = "") -> Notice:
    task = _locked_task(turn, record_id).but(asked=reason)
    if turn.may_referee:
        return _rule(turn, task, "allow")
    turn.store.put(task)
    pings = [piece for gm in turn.gms for piece in (" ", Mention(gm, ping=True))]
    offers = (Offer(Action.ALLOW, (task.last,)), Offer(Action.DENY, (task.last,)))
    return Notice(*_plea(task), *pings, offers=offers)


def allow(turn: Turn, record_id: str) -> Notice:
    return _rule(turn, _answered(turn, record_id, "Allowed"), "allow")


def deny(turn: Turn, record_id: str) -> Notice:
    task = turn.store.put(_answered(turn, record_id, "Denied").but(asked=None))
    return Notice(task.actor, f" may not try {tasks.title(task)} again yet.", *_ping(turn, task))


def rule_on(turn: Turn, typed: str, action: Literal["allow", "close"]) -> Notice:
    """`/table task`. It also closes open rolls, whose own messages may be gone."""
    turn.require_referee("rule on a task")
    chosen = suggestions.pick(typed, suggestions.tasks_and_rolls(turn), "task")
    if task := turn.store.get(Task, chosen):
        if action == "allow" and task.blocked is None:
            raise Refusal(
                f"Nothing locks {tasks.title(task)} for {task.actor}. "
                "A free action comes back only with the next round."
            )
        return _rule(turn, task, action)
    if action == "allow":
        raise Refusal("That is an open roll, which can only be closed.", "action: close")
    return closing.close(turn, closing.closable(turn, chosen), "closed")


def _rule(turn: Turn, task: Task, ruling: Literal["allow", "close"]) -> Notice:
    turn.store.put(task.but(ruling=ruling, asked=None))
    if ruling == "close":
        return Notice(task.actor, f" can't try {tasks.title(task)} again: that task is closed.")
    last = turn.store.get(Record, task.last)
    repeatable = last and last.check and last.check.log_type == "check" and not task.done
    return Notice(
        task.actor,
        f" may try {tasks.title(task)} once more.{_reason(task)}",
        *_ping(turn, task),
        offers=(Offer(Action.RETRY, (task.last,)),) if repeatable else (),
    )


def _locked_task(turn: Turn, record_id: str) -> Task:
    task = tasks.awaiting_retry(turn, records.own(turn, record_id)[0])
    if task.blocked is None:
        raise Blocked("Another try is already allowed.", Offer(Action.RETRY, (task.last,)))
    if task.blocked == "close":
        tasks.require_unblocked(task)
    return task


def _answered(turn: Turn, record_id: str, word: str) -> Task:
    turn.require_referee("answer that")
    task = tasks.task_of(turn, records.in_scene(turn, record_id)[0])
    if task is None or task.last != record_id or task.asked is None:
        raise Refusal("That has already been answered.")
    turn.replace(Notice(*_plea(task), f" {word} by ", turn.person, "."))
    return task


def _plea(task: Task) -> list[Piece]:
    return [task.actor, f" asks to try {tasks.title(task)} again.{_reason(task)}"]


def _reason(task: Task) -> str:
    return f" New information: “{task.asked}”" if task.asked else ""


def _ping(turn: Turn, task: Task) -> list[Piece]:
    user = task.actor.user_id
    return [" ", Mention(user, ping=True)] if user and user != turn.user else []
