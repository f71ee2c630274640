"""Asking a user a question, and taking their one answer."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Expired, Notice
from bot.store.prompts import (
    Pending,
    PendingCheck,
    PendingChoice,
    PendingCommand,
    PendingEntry,
    PendingHelp,
    Prompt,
)
from bot.store.tables import Table
from rules.base.check import Check, Question
from rules.errors import Refusal
from rules.frozen import replace


@dataclass(frozen=True)
class Answer(Button):
    """Give one of the answers to a prompt."""

    ID = "answer"

    prompt_id: str
    number: int


class Meant(Answer):
    """Give an answer that is a whole command, which is then run as if it had been typed."""

    ID = "meant"
    STYLE = "primary"


def ask(ctx: Context, text: str, answers: Mapping[str, Pending]) -> Notice:
    """Ask the caller privately, with a button for each answer. Nothing happens until they press."""
    prompt = Prompt(
        id=ctx.new_id(), table_id=ctx.table_id, user_id=ctx.user, answers=tuple(answers.values())
    )
    if not ctx.store.count(Table, table_id=ctx.table_id):
        ctx.register_table()  # so that erasing its server finds the prompt
    ctx.store.put(prompt)
    buttons = []
    for number, (label, pending) in enumerate(answers.items()):
        kind = Meant if isinstance(pending, PendingCommand) else Answer
        buttons.append(kind(prompt.id, number, label=label))
    return Notice(text, private=True, buttons=buttons)


def confirm(ctx: Context, text: str, label: str, pending: Pending) -> Notice:
    """Ask the caller to go ahead or to cancel."""
    return ask(ctx, text, {label: pending, "Cancel": PendingChoice(kind="nothing")})


def ask_roller(
    ctx: Context, question: Question[Check], pending: PendingCheck | PendingEntry | PendingHelp
) -> Notice:
    """Put a game's question to someone who is about to roll."""
    answers = {}
    for label, change in question.answers.items():
        answers[label] = replace(pending, check=change(pending.check))
    return ask(ctx, question.text, answers)


def take_answer(ctx: Context, button: Answer) -> Pending:
    """Return what the pressed answer stands for, and delete the prompt so that it counts once."""
    prompt = load(ctx, button)
    ctx.store.discard(prompt)
    return prompt.answers[button.number]


def load(ctx: Context, button: Answer) -> Prompt:
    """Return the prompt that a button answers, if it is the caller's and is still open."""
    prompt = ctx.store.get(Prompt, button.prompt_id)
    if prompt is None:
        reason = "That question has been answered, or belongs to a scene that has ended."
        raise Expired(reason, "every button")
    if prompt.user_id != ctx.user:
        raise Refusal("That question is for someone else.")
    return prompt
