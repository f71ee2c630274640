"""Asking what a command meant. Each answer is stored as the whole command that it stands for."""

import re

from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.prompts import Meant
from bot.play.core.replies import Notice
from bot.store.prompts import Pending, PendingChoice, PendingCommand
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.text import key, tidy

MOST_MEANINGS = 14
FREE_TEXT = ("purpose", "reveal", "save")
"""The options that are never in doubt, though they may hold the same words as one that is."""


def ask(ctx: Context, command: PendingCommand, doubt: Unsure) -> Notice:
    """Ask the caller which meaning is right. It is a refusal if none can be run."""
    answers: dict[str, Pending] = {}
    for meaning in doubt.meanings[:MOST_MEANINGS]:
        if meant := _as_meant(command, doubt.typed, meaning):
            answers[meaning.label] = meant
    if not answers:
        raise Refusal(doubt.reason, doubt.example)
    return prompts.ask(ctx, doubt.reason, answers | {"Cancel": PendingChoice(kind="nothing")})


def _as_meant(command: PendingCommand, typed: str, meaning: Meaning) -> PendingCommand | None:
    """Return the command with a meaning's changes, or `None` if no option holds the text."""
    if meaning.command:
        return PendingCommand(kind="command", command=meaning.command, options={**meaning.options})
    options = {**command.options, **meaning.options}
    if meaning.spelling is not None:
        respelt = _respelt(command, typed, meaning.spelling)
        if respelt is None:
            return None
        options |= respelt
    confirmed = (*command.confirmed, *filter(None, [meaning.confirms]))
    return replace(command, options=options, confirmed=confirmed)


def _respelt(command: PendingCommand, typed: str, spelling: str) -> dict[str, str] | None:
    """Respell the option that is `typed`, or else the first that holds it as whole words."""
    texts = {
        name: value
        for name, value in command.options.items()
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


def command_meant(ctx: Context, button: Meant) -> PendingCommand:
    """Return the command that a pressed answer stands for. Running it uses the question up."""
    command = prompts.load(ctx, button).answers[button.number]
    assert isinstance(command, PendingCommand)
    return command
