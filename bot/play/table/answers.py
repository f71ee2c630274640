"""Carrying out the answer to a prompt."""

from bot.play.checks import helping, making, one_line
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.prompts import Answer
from bot.play.core.replies import Notice, Reply
from bot.play.fights import tracker
from bot.play.groups import answering
from bot.play.log import revealing
from bot.play.table import erasing, scenes
from bot.store.prompts import (
    PendingCheck,
    PendingChoice,
    PendingEntry,
    PendingHelp,
    PendingLine,
    PendingReveal,
    PendingScene,
)


def press_answer(ctx: Context, button: Answer) -> Reply | None:
    """Do what the pressed answer stands for, and take the buttons off its question."""
    ctx.outbox.replacement = Notice("Done.", private=True)
    pending = prompts.take_answer(ctx, button)
    match pending:
        case PendingCheck():
            return making.roll_or_ask(ctx, pending)
        case PendingEntry():
            return answering.enter(ctx, pending)
        case PendingHelp():
            return helping.roll_or_ask(ctx, pending)
        case PendingLine():
            return one_line.roll_in_game(ctx, pending)
        case PendingReveal():
            return revealing.reveal(ctx, pending)
        case PendingScene():
            return scenes.next_scene(ctx, pending)
        case PendingChoice(kind="end fight"):
            return tracker.end(ctx)
        case PendingChoice(kind="reset"):
            return erasing.reset(ctx)
        case PendingChoice(kind="forget"):
            ctx.outbox.replacement = erasing.forget(ctx)
        case PendingChoice(kind="nothing"):
            ctx.outbox.replacement = Notice("Nothing was changed.", private=True)
    return None
