"""Asking before a command or a press is carried out, and taking the answer.

A use case asks by raising `Unsure`, usually through `confirm`, `choose` or `fill_in`. That undoes
all that it has done. `ask` then stores each possible answer as the whole command or press, with
that answer added. Pressing one makes `bot.cogs.running` carry it out from the start, inside
`answered`, and this time the use case finds the answer and goes on.

An answer works once. It does nothing if the scene, the fight, the GMs, the asker's character or the
open rolls that wait for them have changed, and the question then offers to start again. `Cancel`
only deletes the question.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from bot.play.core import secrecy
from bot.play.core.buttons import Button, Menu, Row, Style
from bot.play.core.context import Context
from bot.play.core.replies import Form, Mention, Notice, Reply
from bot.store.fights import Fight
from bot.store.people import Seat
from bot.store.questions import Action, Circumstances, PossibleAnswer, Question
from bot.store.rolls import GroupRoll
from bot.store.tables import Table
from rules.boxes import Box
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.text import key, listed, tidy

MOST_WAITING = 20
"""How many unanswered questions one user keeps. A new one pushes out the oldest."""
MOST_BUTTONS = 24
MOST_ANSWERS = 100
FREE_TEXT = ("purpose", "reveal", "save", "brackets", "set_apart", "persona")
"""The names of the free text options, which an answer to a question never respells.

They may hold the same words as the option that is in doubt.
"""
SUBMITTED = "submitted"
DONE, ALL = "Done", "All of them"
HAS_CHANGED = (
    "The scene, the fight, the waiting rolls or the characters changed after I asked, so I have "
    "done nothing."
)


@dataclass(frozen=True)
class Answer(Button):
    """A button that gives one of a question's answers. With no number, it cancels the question."""

    ID = "meant"
    STYLE: ClassVar[Style] = "primary"
    IS_FOR_THE_GM = True

    question_id: str
    number: int | None = None


class Cancel(Answer):
    """The button that cancels a question: an `Answer` with no number, and its own label."""

    LABEL = "Cancel"
    STYLE = "secondary"


class Asking(Notice):
    """The message that shows a question."""


class FormIsEmpty(Unsure):
    """Raised when a form's button has been pressed, and the form has yet to be filled in."""


# Raising a doubt. `doubt` is the name under which the answer comes back.


def confirm(
    ctx: Context,
    doubt: str,
    question: str,
    go_on: str,
    *others: Meaning,
    typed: str = "",
    asked_of: Sequence[int] = (),
) -> None:
    """Ask before going on, unless the button labelled `go_on` has been pressed already."""
    if doubt not in ctx.caller.action.answers:
        meanings = [*others, Meaning(go_on, settles=doubt)]
        raise Unsure(question, meanings, typed, asked_of=asked_of)


def choose(
    ctx: Context, doubt: str, question: str, labels: Mapping[str, str], *others: Meaning
) -> str:
    """Ask the caller to pick one of `labels`. Once they have, return the key of their choice."""
    chosen = ctx.caller.action.answers.get(doubt)
    if chosen is None or chosen not in labels:
        meanings = [Meaning(label, settles=doubt, value=one) for one, label in labels.items()]
        raise Unsure(question, [*meanings, *others])
    return chosen


def choose_several(
    ctx: Context, doubt: str, question: str, labels: Mapping[str, str], *, may_repeat: bool = False
) -> list[str]:
    """Ask the caller to pick from `labels`, one at a time, and return the chosen keys.

    They finish by pressing `Done`, or take every key by pressing `All of them`.
    """
    chosen: list[str] = []
    while len(chosen) < MOST_BUTTONS:
        left = {one: label for one, label in labels.items() if may_repeat or one not in chosen}
        if not left:
            break
        endings = {DONE: DONE} if chosen or may_repeat else {ALL: ALL}
        so_far = f" So far: {listed(labels[one] for one in chosen)}." if chosen else ""
        answer = choose(ctx, f"{doubt} {len(chosen)}", question + so_far, left | endings)
        if answer in endings:
            return chosen if answer == DONE else list(labels)
        chosen.append(answer)
    return chosen


def fill_in(
    ctx: Context, title: str, boxes: Sequence[Box], question: str = "", asked_of: Sequence[int] = ()
) -> dict[str, str]:
    """Ask for a form to be filled in. Once it has been, return each filled box's text by name.

    The form opens at once where it can. Otherwise `question` is shown, with a button that opens it.
    That button runs the action first, so a form that is no longer needed never opens.
    """
    answers = ctx.caller.action.answers
    if title not in answers:
        meaning = Meaning(title, settles=title, boxes=tuple(boxes))
        raise Unsure(question or "Fill in this form to go on.", [meaning], asked_of=asked_of)
    if answers[title] != SUBMITTED:
        raise FormIsEmpty(title, [])
    typed = {}
    for box in boxes:
        if text := answers.get(f"{title}: {box.name}"):
            typed[box.name] = text
        elif box.required:
            raise Refusal(f"“{box.label}” was left empty, and I need it.")
    return typed


# Asking


def ask(ctx: Context, doubt: Unsure, may_open_a_form: bool = False) -> Asking | Form:
    """Store a question about the caller's action, and return the message or form that asks it."""
    answers: dict[str, PossibleAnswer] = {}
    for meaning in doubt.meanings[:MOST_ANSWERS]:
        answer = _as_answer(ctx, doubt.typed, meaning)
        if answer and answer not in answers.values():
            is_taken = meaning.label in answers
            answers[f"{meaning.label} ({len(answers) + 1})" if is_taken else meaning.label] = answer
    if not answers:
        raise Refusal(doubt.reason, doubt.example)
    question = Question(
        id=ctx.new_id(),
        table_id=ctx.table_id,
        asker=ctx.person,
        asked_of=tuple(doubt.asked_of) or (ctx.user,),
        answers=tuple(answers.values()),
        circumstances=_circumstances(ctx, ctx.table_id, ctx.user),
    )
    is_for_others = not {ctx.user, ctx.caller.finished_by or ctx.user} <= set(question.asked_of)
    is_only_a_form = len(answers) == 1 and doubt.meanings[0].boxes and doubt.meanings[0].settles
    if is_for_others:
        question = replace(question, shown="in public")
    elif is_only_a_form and may_open_a_form:
        question = replace(question, shown="as a form")
    _store(ctx, question)
    if question.shown == "as a form":
        return _form(question, 0)
    pings = [Mention(user, ping=True) for user in question.asked_of[:1] if is_for_others]
    pieces = [piece for ping in pings for piece in (ping, " ")]
    rows = _rows(question, list(answers))
    return Asking(*pieces, doubt.reason, private=not is_for_others, rows=rows, hides_options=True)


def _store(ctx: Context, question: Question) -> None:
    if not ctx.store.count(Table, table_id=ctx.table_id):
        ctx.register_table()  # so that erasing its server finds the question
    ctx.store.put(question)
    ctx.store.trim(Question, MOST_WAITING, user_id=ctx.user)


def _rows(question: Question, labels: Sequence[str]) -> list[Row]:
    buttons = [Answer(question.id, number, label=label) for number, label in enumerate(labels)]
    if len(buttons) > MOST_BUTTONS:
        return [*Menu.for_all("Choose", buttons), [Cancel(question.id)]]
    return [[*buttons, Cancel(question.id)]]


def _form(question: Question, number: int) -> Form:
    answer = question.answers[number]
    return Form(answer.form_title, Answer(question.id, number), answer.boxes)


def _as_answer(ctx: Context, typed: str, meaning: Meaning) -> PossibleAnswer | None:
    """Return an answer that holds the caller's action, with a meaning's changes made to it.

    Return `None` if the changes can't be made to that action.
    """
    action = ctx.caller.action
    if meaning.command:
        action = Action(command=meaning.command)
    respelt = {} if meaning.spelling is None else _respelt(action, typed, meaning.spelling)
    if respelt is None or (meaning.options and action.command is None):
        return None
    action = replace(action, options={**action.options, **meaning.options, **respelt})
    if meaning.settles:
        action = replace(action, answers=action.answers | {meaning.settles: meaning.value})
    if meaning.boxes:
        return PossibleAnswer(action=action, form_title=meaning.label, boxes=meaning.boxes)
    return PossibleAnswer(action=action)


def _respelt(action: Action, typed: str, spelling: str) -> dict[str, str] | None:
    """Put `spelling` in place of `typed` in one of an action's options, and return that option.

    Use the option that equals `typed`, or else the first that holds it as whole words. Return
    `None` if there is neither.
    """
    texts = {
        name: value
        for name, value in action.options.items()
        if isinstance(value, str) and name not in FREE_TEXT
    }
    for name, text in texts.items():
        if key(text) == key(typed):
            return {name: spelling}
    whole_words = re.compile(rf"(?<!\w){re.escape(tidy(typed))}(?!\w)", re.IGNORECASE)
    for name, text in texts.items():
        one_line = tidy(", ".join(text.splitlines()))
        if found := whole_words.search(one_line):
            return {name: one_line[: found.start()] + spelling + one_line[found.end() :]}
    return None


def _circumstances(ctx: Context, table_id: int, user: int | None) -> Circumstances:
    """Return what is going on at a table, as far as it could change what a user's action does."""
    store = ctx.store
    with store.skipping_unreadable():  # a damaged table must still be able to ask for a reset
        table = store.get(Table, table_id) or ctx.caller.table
        fight = store.get(Fight, table_id)
        head = table if table.gms else store.get(Table, table.parent_id) or table
        playing: dict[str, str] = {}
        for seated_at in filter(None, (table.parent_id, table_id)):
            seat = store.get(Seat, seated_at, user)
            playing |= seat.active if seat else {}
        open_roll_ids = [
            group.id
            for found_at in filter(None, (table_id, None if table.gms else table.parent_id))
            for group in store.find(GroupRoll, home_id=found_at, status="open")
            if secrecy.knows_of(group, secrecy.PUBLIC)
            if not group.invited_only or any(one.actor.user_id == user for one in group.yet_to_roll)
        ]
    fight_id = fight.id if fight and not fight.is_over else None
    return Circumstances(
        scene=table.scene,
        fight_id=fight_id,
        open_roll_ids=tuple(open_roll_ids),
        gms=head.gms or (),
        playing=playing,
    )


# Answering


def action_meant(ctx: Context, button: Answer, boxes: Mapping[str, str] | None) -> Action | None:
    """Return the action that pressing an answer carries out.

    Return `None` if it carries out no action. The `press` function then handles the button.
    """
    question = _load(ctx, button)
    if button.number is None or _is_out_of_date(ctx, question):
        return None
    answer = question.answers[button.number]
    if answer.boxes and answer.form_title not in answer.action.answers:  # its boxes are options
        options = {**answer.action.options, **(boxes or {})}
        return replace(answer.action, options=options, answers={}) if boxes else None
    if boxes is None:
        return answer.action
    typed = {f"{answer.form_title}: {name}": text for name, text in boxes.items()}
    typed[answer.form_title] = SUBMITTED
    return replace(answer.action, answers=answer.action.answers | typed)


def press(ctx: Context, button: Answer, _boxes: Mapping[str, str] | None = None) -> Reply | None:
    """Cancel a question, offer to start again if it is out of date, or open an answer's form."""
    question = _load(ctx, button)
    if button.number is None:
        ctx.store.discard(question)
        ctx.outbox.replacement = Notice("Cancelled. Nothing was changed.", private=True)
        return None
    if not _is_out_of_date(ctx, question):
        return _form(question, button.number)
    afresh = replace(question.answers[button.number].action, answers={})
    again = replace(
        question,
        id=ctx.new_id(),
        answers=(PossibleAnswer(action=afresh),),
        circumstances=_circumstances(ctx, question.table_id, question.user_id),
        shown="in public" if question.shown == "in public" else "in private",
    )
    ctx.store.discard(question)
    message = Asking(HAS_CHANGED, private=True, rows=_rows(ctx.store.put(again), ["Start again"]))
    if question.shown == "as a form":
        return message
    ctx.outbox.replacement = message
    return None


def answered(
    ctx: Context, button: Answer, use_case: Callable[[Context], Reply | None]
) -> Reply | None:
    """Run a use case as the asker of a question that has been answered, and return its reply.

    The question is deleted, and any message that showed it is replaced.
    """
    question = _load(ctx, button)
    if _is_out_of_date(ctx, question):
        raise Refusal(f"{HAS_CHANGED} Press the button again.")
    ctx.store.discard(question)
    if question.user_id != ctx.user:
        asker = replace(ctx.caller, user=question.user_id or 0, name=str(question.asker))
        ctx = ctx.with_caller(replace(asker, finished_by=ctx.user))
    reply = use_case(ctx)
    if question.shown == "as a form":
        return reply  # the message that its form came from is not the question's own
    if question.shown == "in private" and isinstance(reply, Asking) and reply.private:
        ctx.outbox.replacement = reply
        return None
    if question.shown == "in public" or not ctx.outbox.replacement:
        outcome = (
            "I need one more answer. See my latest message."
            if isinstance(reply, Asking)
            else "Done."
        )
        ctx.outbox.replacement = Notice(outcome, private=True)
    return reply


def _is_out_of_date(ctx: Context, question: Question) -> bool:
    return question.circumstances != _circumstances(ctx, question.table_id, question.user_id)


def _load(ctx: Context, button: Answer) -> Question:
    """Return the open question behind a button. Its asker may always cancel it."""
    question = ctx.store.get(Question, button.question_id)
    if question is None:
        raise Refusal("That question has been answered, or is too old. Nothing more was done.")
    cancels_their_own = button.number is None and ctx.user == question.user_id
    if not (ctx.user in question.asked_of or cancels_their_own):
        raise Refusal("That question is for someone else.")
    return question
