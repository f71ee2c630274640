"""Trying again: counting attempts at a task, the locks that stop another, and lifting them.

A game's `Check.lock` says which checks lock, and its verdict says whether it may be retried. All
that follows from those is here. A plea is a player's request for another try.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.play.characters import actors, state
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Blocked, Expired, Form, Line, Mention, Notice, Piece
from bot.play.core.secrecy import Viewer, VisibleRoll, see, verdict_is_public
from bot.play.rolls import records
from bot.play.rolls.origins import Origin
from bot.play.rolls.records import RollButton
from bot.play.rolls.waiting_help import Help
from bot.store.ids import digest
from bot.store.people import Actor
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import HiddenAttempt, Ruling, Task
from rules.base.check import Check
from rules.base.purposes import purpose_keys, same_purpose
from rules.base.request import Request
from rules.boxes import Box
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import Purpose, key, quoted

EARLIER_SHOWN = 4
MAX_PLEAS = 5
LOCKS = {
    "information": "already tried",
    "mishap": "mishap",
    "permission": "needs permission",
    "close": "closed by the GM",
}


class TryAgain(RollButton):
    """Make another attempt at a task."""

    ID = "retry"
    LABEL = "Try again"
    STYLE = "primary"


class NewInformation(RollButton):
    """Ask for another try at an information check, and say what has changed."""

    ID = "news"
    LABEL = "New information"


class AskTheGm(RollButton):
    """Ask for another try after a mishap."""

    ID = "leave"
    LABEL = "Ask the GM"


@dataclass(frozen=True)
class PleaButton(RollButton):
    """A button on one request for another try."""

    plea_key: str


class Allow(PleaButton):
    """Grant a request for another try."""

    ID = "allow"
    LABEL = "Allow"
    STYLE = "success"


class Deny(PleaButton):
    """Turn down a request for another try."""

    ID = "deny"
    LABEL = "Deny"
    STYLE = "danger"


# Tasks and their attempts


def find_task(ctx: Context, actor: Actor, check: Check, root_id: str | None) -> Task | None:
    """Return the task that a check is an attempt at, if there has been one before."""
    for task_id in _task_ids(ctx, actor, check, root_id):
        task = ctx.store.get(Task, task_id)
        if task and same_purpose(task.purpose, check.purpose):
            return task
    return None


def _task_ids(ctx: Context, actor: Actor, check: Check, root_id: str | None) -> list[str]:
    """Return the ids that a check's task may be stored under. A new task gets the first.

    Each id is made from the table, the actor, the skill, and the purpose or else `root_id`.
    """
    purposes = purpose_keys(check.purpose) if check.purpose else [f"#{root_id}"]
    return [digest(ctx.table_id, actor.key, key(check.skill), purpose) for purpose in purposes]


def task_of(ctx: Context, record: Record) -> Task | None:
    """Return the task that a roll was an attempt at, as that task now stands."""
    if record.check is None:
        return None
    return find_task(ctx, record.actor, record.check, record.task_root_id)


def require_last_attempt(ctx: Context, record: Record) -> Task:
    """Return a roll's task, or refuse if the roll is no longer that task's last attempt.

    This is what stops a double press.
    """
    task = _task_left_by(ctx, record)
    if task:
        return task
    if record.voided:
        raise Expired("That roll was voided, so its buttons do nothing.")
    if record.is_observer:
        raise Expired(
            "That button is out of date: either there is a newer attempt, or the roll it was "
            "trying to beat has been closed."
        )
    raise Expired("That has been tried again since. Use the buttons on the latest attempt.")


def _task_left_by(ctx: Context, record: Record) -> Task | None:
    """Return a roll's task if the roll is its last attempt, or else `None`.

    Refuse a roll from an earlier scene, unless it was made against a standing roll.
    """
    if record.is_observer:
        return _observers_task(ctx, record)
    ctx.require_scene(record.scene)
    task = task_of(ctx, record)
    return task if task and task.last_attempt_id == record.id else None


def _observers_task(ctx: Context, record: Record) -> Task | None:
    """Return the task for a roll made against a standing roll, while the total and the roll stand.

    The standing roll holds the lock from scene to scene, so the task is stored only when it has
    a plea or a ruling.
    """
    kept = ctx.store.get(GroupRoll, record.group_id)
    if kept is None or not kept.is_open or record.check is None or record.voided:
        return None
    if record.id not in [entrant.record_id for entrant in kept.entrants]:
        return None
    task_id = digest(ctx.table_id, record.id)
    return ctx.store.get(Task, task_id) or Task(
        id=task_id,
        table_id=ctx.table_id,
        actor=record.actor,
        skill=record.check.skill,
        purpose=record.check.purpose,
        root_id=kept.id,
        last_attempt_id=record.id,
        attempts=record.attempt,
        lock="information",
    )


def require_unfinished(ctx: Context, record: Record) -> None:
    """Refuse unless a roll is its task's last attempt, and the task is still to be done."""
    if record.check and not record.check.is_repeatable:
        raise Expired(f"That {record.check.skill} roll stands: it can't be tried again.")
    if require_last_attempt(ctx, record).done:
        raise Refusal("That check has succeeded, so there is nothing to try again.")


def task_title(task: Task) -> str:
    """Name a task, as in `Climb for “the wall”`."""
    if task.purpose:
        return f"{task.skill} for {quoted(task.purpose)}"
    return task.skill


def require_may_try(ctx: Context, actor: Actor, check: Check, origin: Origin) -> Task | None:
    """Refuse a check whose task is locked. Otherwise return that task, if it has been tried.

    A new call with the same purpose lifts a lock, and someone who had a mishap may still help.
    """
    if not (check.is_a_task and (check.purpose or origin.task_root_id)):
        return None  # nothing ties it to an earlier attempt
    task = find_task(ctx, actor, check, origin.task_root_id)
    if task is None:
        return None
    called_again = origin.lifts_lock and origin.task_root_id != task.root_id
    helping_after_mishap = check.role == "help" and task.blocked in ("mishap", "permission")
    if not (called_again or helping_after_mishap):
        require_unblocked(replace(task, actor=actor))
    return task


def require_unblocked(task: Task) -> None:
    """Refuse another attempt at a locked or closed task, and offer the way to ask for one."""
    if task.blocked == "close":
        raise Refusal(
            f"The GM has closed this task: {task.actor} can't try {task_title(task)} again. "
            "Find another way, or ask the GM to reopen it with /table task."
        )
    if task.blocked == "mishap":
        raise Blocked(
            f"{task.actor}'s last try at {task_title(task)} ended in a mishap, "
            "so another needs the GM's permission.",
            AskTheGm(task.last_attempt_id),
        )
    if task.blocked == "permission":
        raise Blocked(
            f"{task.actor} has tried {task_title(task)}, and another try at that skill needs "
            "the GM's permission.",
            AskTheGm(task.last_attempt_id),
        )
    if task.blocked == "information":
        raise Blocked(
            f"{task.actor} has already tried {task_title(task)}. An information check gets one try "
            "until something changes. If something has, press New information.",
            NewInformation(task.last_attempt_id),
        )


def gets_one_try(check: Check) -> bool:
    """Say whether a check locks its task however it goes, as an information check does."""
    return check.lock(None) == "information"


def is_attempt(check: Check) -> bool:
    """Say whether a check counts as an attempt at a task.

    Help and contests count only if the check gets just one try, as an information check does.
    """
    return check.is_a_task and (check.role == "check" or gets_one_try(check))


def _can_be_repeated(record: Record) -> bool:
    """Say whether `Try again` can make this roll once more."""
    check = record.check
    if check is None or not check.is_repeatable:
        return False
    return check.log_type == "check" or record.is_observer


def next_attempt_number(task: Task | None, check: Check) -> int:
    """Return which attempt at its task this check is. The count starts again after a success."""
    if task is None or task.done or not (is_attempt(check) and check.is_repeatable):
        return 1
    return task.attempts + 1


def group_it_began_in(ctx: Context, task: Task | None, check: Check, origin: Origin) -> str | None:
    """Return the id of the group roll in which a task was first tried, if this check is a retry."""
    if task is None or origin.group_id or origin.task_root_id != task.root_id:
        return None
    if next_attempt_number(task, check) == 1:
        return None
    last_attempt = ctx.store.get(Record, task.last_attempt_id)
    return (last_attempt.group_id or last_attempt.retry_in_id) if last_attempt else None


def note_attempt(ctx: Context, record: Record, check: Check) -> None:
    """Bring a task in line with an attempt that has just been made, or judged afresh."""
    if not is_attempt(check) or record.is_observer or record.attack_id:
        return
    task = _task_after(ctx, record, check)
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
    previous = ctx.store.get(Record, record.previous_attempt_id)
    if previous and previous.check:
        ruling = "close" if task.ruling == "close" else record.ruling_used
        ctx.store.put(replace(_task_after(ctx, previous, previous.check), ruling=ruling))
    elif task.ruling != "close":
        ctx.store.discard(task)


def _task_after(ctx: Context, record: Record, check: Check) -> Task:
    """Return a task as this attempt leaves it: locked, done, or open to another try."""
    # A lock or a finished task that followed from a blind result would give it away.
    known = record.result if verdict_is_public(record.visibility) else None
    lock = check.lock(known)
    verdict = known.verdict if known else None
    is_final = verdict is not None and not (verdict.may_retry and check.is_repeatable)
    stored = find_task(ctx, record.actor, check, record.task_root_id)
    return Task(
        id=stored.id if stored else _task_ids(ctx, record.actor, check, record.task_root_id)[0],
        table_id=ctx.table_id,
        actor=record.actor,
        skill=check.skill,
        purpose=stored.purpose if stored else check.purpose,
        root_id=record.task_root_id or record.id,
        last_attempt_id=record.id,
        attempts=record.attempt,
        done=is_final and lock is None,
        lock=lock,
    )


# What a card shows of them


def buttons_for(ctx: Context, record: Record, check: Check, roll: VisibleRoll) -> list[Button]:
    """Return the buttons for trying again, or asking to, on a task's last attempt."""
    if not _can_be_repeated(record) or actors.is_deleted(ctx, record.actor, check.game):
        return []
    verdict = roll.result.verdict if roll.result else None
    # A blind roll left no lock, so revealing its mishap must not offer a free second try.
    may_retry = verdict is not None and verdict.may_retry and verdict_is_public(record.visibility)
    has_one_try = gets_one_try(check) or record.is_observer
    if not (may_retry or has_one_try):
        return []
    task = _observers_task(ctx, record) if record.is_observer else task_of(ctx, record)
    if task is None or task.last_attempt_id != record.id or task.blocked == "close":
        return []
    if has_one_try:
        return [NewInformation(record.id) if task.blocked else TryAgain(record.id)]
    buttons: list[Button] = [AskTheGm(record.id) if task.blocked else TryAgain(record.id)]
    helping = ctx.game_of(check).helping
    if helping and helping.can_help_with(check):
        buttons.append(Help(record.id, label=helping.VERB))
    return buttons


def earlier_tries(ctx: Context, record: Record, viewer: Viewer) -> tuple[VisibleRoll, ...]:
    """Return the actor's earlier one-try checks with this roll's skill in the same scene.

    A card lists them, so that a retry with a reworded purpose is noticed.
    """
    if record.check is None or not gets_one_try(record.check):
        return ()
    tries: list[VisibleRoll] = []
    for earlier in state.rolls_back_from(ctx, record.previous_with_skill_id):
        if earlier.scene != record.scene or len(tries) == EARLIER_SHOWN:
            break
        roll = see(earlier, viewer)
        if roll and earlier.check and gets_one_try(earlier.check):
            tries.insert(0, roll)
    return tuple(tries)


# Hidden checks, which lock nothing, though their GM is told of a repeat


def note_hidden_try(ctx: Context, record: Record, kept: GroupRoll | None) -> bool:
    """Remember a hidden check that gets only one try, or that is against the standing roll `kept`.

    Return whether the actor has tried it before, openly or in secret.
    """
    actor, check = record.actor, record.check
    if kept:
        attempts = [HiddenAttempt(id=digest(kept.id, actor.key), table_id=kept.table_id, scene=0)]
        tried_openly = any(one.actor.key == actor.key and one.record_id for one in kept.entrants)
    elif check and gets_one_try(check):
        ids = [
            digest(ctx.table_id, actor.key, key(check.skill), *filter(None, [purpose]))
            for purpose in purpose_keys(check.purpose or "")
        ]
        attempts = [HiddenAttempt(id=one, table_id=ctx.table_id, scene=record.scene) for one in ids]
        tried_openly = _was_tried_openly(ctx, record, check)
    else:
        return False
    tried_secretly = any(ctx.store.get(HiddenAttempt, one.id) == one for one in attempts)
    ctx.store.put(attempts[0])
    return tried_openly or tried_secretly


def _was_tried_openly(ctx: Context, record: Record, check: Check) -> bool:
    purposes = []
    for earlier in state.rolls_with_skill(ctx, record.actor, check.skill):
        if earlier.scene == record.scene and earlier.check and gets_one_try(earlier.check):
            purposes.append(earlier.check.purpose)
    return any(same_purpose(purpose, check.purpose) for purpose in purposes)


# Asking for another try, and the GM's answer


class NewInformationRequest(Request):
    """What is typed in the `New information` form."""

    reason: Purpose = None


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
    return _make_plea(ctx, button.record_id, reason)


def ask_the_gm(ctx: Context, button: AskTheGm) -> Notice:
    """Ask for another try after a mishap, which needs no reason."""
    return _make_plea(ctx, button.record_id, reason="")


def _make_plea(ctx: Context, record_id: str, reason: str) -> Notice:
    """Put a plea to the GMs. A referee's own is allowed at once."""
    task = _load_locked_task(ctx, record_id)
    if ctx.may_referee:
        return _allow(ctx, task, reason)
    if reason in task.pleas or len(task.pleas) >= MAX_PLEAS:
        raise Refusal("The GM has yet to answer your request. They can do so with /table task too.")
    ctx.store.put(replace(task, pleas=(*task.pleas, reason)))
    pieces = list(_describe_plea(task, reason))
    for gm in ctx.gms:
        pieces += [" ", Mention(gm, ping=True)]
    plea_key = digest(reason)
    return Notice(*pieces, buttons=[Allow(record_id, plea_key), Deny(record_id, plea_key)])


def _load_locked_task(ctx: Context, record_id: str) -> Task:
    record, _ = records.load_own(ctx, record_id)
    task = require_last_attempt(ctx, record)
    if task.blocked is None:
        raise Blocked("Another try is already allowed.", TryAgain(record_id))
    if task.blocked == "close":
        require_unblocked(task)
    return task


def press_allow(ctx: Context, button: Allow) -> Notice:
    """Allow one more try at a task, for the reason given on the pressed message.

    This also answers any other pleas for that task.
    """
    task, reason = _answer_plea(ctx, button, "Allowed")
    return _allow(ctx, task, reason)


def press_deny(ctx: Context, button: Deny) -> Notice:
    """Turn down one plea for another try. The player may ask again."""
    task, reason = _answer_plea(ctx, button, "Denied")
    ctx.store.put(replace(task, pleas=tuple(plea for plea in task.pleas if plea != reason)))
    return Notice(
        task.actor, f" may not try {task_title(task)} again yet.", *_ping_player(ctx, task)
    )


def _answer_plea(ctx: Context, button: PleaButton, answer: str) -> tuple[Task, str]:
    """Return a request's task and its reason, and write the answer on the request's message."""
    ctx.require_referee("answer that")
    task = _task_left_by(ctx, records.load(ctx, button.record_id))
    if task:
        for reason in task.pleas:
            if button.plea_key == digest(reason):
                request = _describe_plea(task, reason)
                ctx.outbox.replacement = Notice(*request, f" {answer} by ", ctx.person, ".")
                return task, reason
    raise Expired("That has already been answered.")


def rule_on(ctx: Context, task: Task, ruling: Ruling) -> Notice:
    """Close a task, or allow one more try at it, though nobody has asked."""
    if ruling == "close":
        ctx.store.put(replace(task, ruling="close", pleas=()))
        return Notice(task.actor, f" can't try {task_title(task)} again: that task is closed.")
    if task.blocked is None:
        raise Refusal(
            f"{task.actor} doesn't need permission to retry {task_title(task)}. If it was a free "
            "action, they must wait until the next round."
        )
    return _allow(ctx, task)


def _allow(ctx: Context, task: Task, reason: str = "") -> Notice:
    ctx.store.put(replace(task, ruling="allow", pleas=()))
    last = ctx.store.get(Record, task.last_attempt_id)
    if last:
        ctx.outbox.redraw(last.card_id)  # which gets its `Try again`
    can_repeat = last and _can_be_repeated(last) and not task.done
    return Notice(
        task.actor,
        f" may try {task_title(task)} once more.{_describe_reason(reason)}",
        *_ping_player(ctx, task),
        buttons=[TryAgain(task.last_attempt_id)] if can_repeat else [],
    )


def _describe_plea(task: Task, reason: str) -> Line:
    return [task.actor, f" asks to try {task_title(task)} again.{_describe_reason(reason)}"]


def _describe_reason(reason: str) -> str:
    return f" New information: “{reason}”" if reason else ""


def _ping_player(ctx: Context, task: Task) -> list[Piece]:
    user = task.actor.user_id
    if user is None or user == ctx.user:
        return []
    return [" ", Mention(user, ping=True)]


def describe_lock(ctx: Context, task: Task) -> Line:
    """Say who is locked out of a task and why, for `/table show`."""
    why = LOCKS[task.blocked or "close"]
    if task.pleas:
        why += "; asked the GM"
    return [task.actor, ": ", ctx.link(task.last_attempt_id, task_title(task)), f" · {why}"]
