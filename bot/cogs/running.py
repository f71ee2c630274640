"""Running a command's handler: as it was typed, or again, once its user has said what it meant."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from bot.client import Interaction
from bot.cogs import callers, desk, dispatch
from bot.cogs.finding import Invocation
from bot.cogs.queries import query
from bot.play.core import questions
from bot.play.core.context import Caller
from bot.play.core.prompts import Meant
from bot.store.prompts import PendingCommand
from rules.errors import Refusal, Unsure

Command = app_commands.Command[Any, ..., None]


async def run(
    interaction: Interaction, command: Command, invocation: Invocation, /, **typed: Any
) -> None:
    """Run a handler. If it is unsure what was meant, ask."""
    interaction.extras[Invocation] = invocation
    handler: Callable[..., Awaitable[None]] = command.extras["handler"]
    try:
        typed = {name: _as_stored(value) for name, value in typed.items()}
        await desk.settle(interaction, command.qualified_name, invocation, typed)
        await handler(command.binding, interaction, **typed)
    except Unsure as doubt:
        if any(isinstance(value, discord.Attachment) for value in typed.values()):
            raise  # a file can't be kept, so the command can't be run again
        given = {name: value for name, value in typed.items() if value is not None}
        confirmed = tuple(invocation.confirmed)
        pending = PendingCommand(
            kind="command", command=command.qualified_name, options=given, confirmed=confirmed
        )
        caller = invocation.caller or callers.caller_of(interaction)
        await dispatch.write(interaction, questions.ask, pending, doubt, caller=caller)


def _as_stored(value: object) -> object:
    """Return an option's value, with a `Person` in place of a user."""
    return callers.person(value) if isinstance(value, discord.User | discord.Member) else value


async def run_as_meant(interaction: Interaction, caller: Caller, button: Meant) -> None:
    """Run the command that an answer stands for. From a DM, it keeps to the table that it found."""
    pending = await query(interaction, caller, questions.command_meant, button)
    command = _command_called(interaction, pending.command)
    invocation = Invocation(
        command.extras["in_a_dm"],
        confirmed=frozenset(pending.confirmed),
        answer=button,
        caller=caller if caller.is_away else None,
    )
    typed = {**command.extras["defaults"], **pending.options}
    await run(interaction, command, invocation, **typed)


def _command_called(interaction: Interaction, name: str) -> Command:
    for command in interaction.client.tree.walk_commands():
        if isinstance(command, app_commands.Command) and command.qualified_name == name:
            return command
    raise Refusal("That command is no longer here, so I did nothing.")
