"""Carrying out a command or a press: as it came from Discord, or again as a question's answer."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Interaction
from bot.cogs import callers, desk, dispatch, finding, presses
from bot.cogs.finding import Invocation
from bot.cogs.guard import guarded
from bot.cogs.queries import query
from bot.play.core import questions
from bot.play.core.questions import Answer
from bot.store.questions import Action, AttachedFile
from bot.ui import components
from rules.errors import Refusal, Unsure

Command = app_commands.Command[Any, ..., None]


async def run_command(interaction: Interaction, name: str, options: dict[str, Any]) -> None:
    """Run a command that was typed."""
    given = {option: _as_stored(value) for option, value in options.items() if value is not None}
    await _carry_out(interaction, Invocation(Action(command=name, options=given)))


def _as_stored(value: Any) -> Any:
    """Return an option's value in a form that a question can keep."""
    if isinstance(value, discord.Attachment):
        return AttachedFile(value.url, value.size)
    return callers.person(value) if isinstance(value, discord.User | discord.Member) else value


class Presses(commands.Cog):
    """Receives presses and forms. discord.py's own routing drops one whose button has gone."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Handle a press, a pick from a menu, or a submitted form."""
        kinds = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if interaction.type in kinds:
            await guarded(interaction, lambda: _run_press(interaction))


async def _run_press(interaction: Interaction) -> None:
    """Carry out a press. For the answer to a question, that is the action which it stands for."""
    data: Any = interaction.data
    boxes = dict(components.filled_in(data["components"])) if "components" in data else None
    pressed_id = components.pressed_id(interaction)
    button = presses.button_with_id(pressed_id)
    caller = await finding.presser_of(interaction, button)
    invocation = Invocation(Action(button_id=pressed_id, boxes=boxes), caller=caller)
    if isinstance(button, Answer):
        with suppress(Refusal):  # which the button's own route then gives
            if meant := await query(interaction, caller, questions.action_meant, button, boxes):
                # A command that was asked about in a DM has yet to find its table.
                found = caller if caller.is_away or meant.button_id else None
                invocation = Invocation(meant, answer=button, caller=found)
    await _carry_out(interaction, invocation)


async def _carry_out(interaction: Interaction, invocation: Invocation) -> None:
    """Run an action's handler. If that is unsure what was meant, ask."""
    interaction.extras[Invocation] = invocation
    action = invocation.action
    try:
        if action.button_id:
            await presses.route(interaction, action.button_id, action.boxes)
        else:
            await _run_handler(interaction, invocation)
    except questions.FormIsEmpty:
        pressed = Action(button_id=components.pressed_id(interaction))
        await _carry_out(interaction, Invocation(pressed, caller=invocation.caller))
    except Unsure as doubt:
        caller = invocation.caller or callers.caller_of(interaction)
        may_open_a_form = invocation.answer is None and action.boxes is None
        await dispatch.write(interaction, questions.ask, doubt, may_open_a_form, caller=caller)


async def _run_handler(interaction: Interaction, invocation: Invocation) -> None:
    command = _command_called(interaction, invocation.action.command or "")
    typed = command.extras["defaults"] | invocation.action.options
    invocation.in_a_dm = command.extras["in_a_dm"]
    await desk.settle(interaction, command.qualified_name, invocation, typed)
    handler: Callable[..., Awaitable[None]] = command.extras["handler"]
    await handler(getattr(command, "binding", None), interaction, **typed)


def _command_called(interaction: Interaction, name: str) -> Command | app_commands.ContextMenu:
    tree = interaction.client.tree
    first, _, second = name.partition(" ")
    command = tree.get_command(first) or tree.get_command(name, type=discord.AppCommandType.message)
    if isinstance(command, app_commands.Group):
        command = command.get_command(second)
    if not isinstance(command, app_commands.Command | app_commands.ContextMenu):
        raise Refusal("That command is no longer here, so I did nothing.")
    return command
