"""What is settled before a command runs at a GM's desk: whether it is for their table at all."""

from collections.abc import Mapping
from typing import Any

from bot.client import Interaction
from bot.cogs import callers, finding
from bot.cogs.finding import InADm, Invocation
from bot.cogs.queries import query
from bot.play.checks import one_line
from bot.play.core.context import Caller
from bot.play.table import from_a_dm
from rules.games import GAMES


async def settle(
    interaction: Interaction, command_name: str, invocation: Invocation, typed: Mapping[str, Any]
) -> None:
    """Decide whether a roll leaves the DM, and ask before another game's command reaches a table.

    It goes by the options that commands share, so a new game's need say nothing about it.
    """
    if invocation.in_a_dm is InADm.FOLLOWS_FOR_OTHERS:
        follows = await _is_for_others(interaction, typed.get("character"), typed.get("text"))
        invocation.in_a_dm = InADm.FOLLOWS if follows else InADm.STAYS
    group_name, _, _ = command_name.partition(" ")
    game = group_name if group_name in GAMES else typed.get("game")
    line = typed.get("text")
    if game is None and line is None:
        return
    caller = await finding.caller_for(interaction, typed.get("table"))
    if not caller.is_away:
        return
    if line is not None:
        game = await query(interaction, caller, one_line.game_of, line)
    await query(interaction, caller, from_a_dm.ask_if_for_another_game, game)


async def typist_of(interaction: Interaction, line: str) -> Caller:
    """Return whoever is typing a line for `/r`, at the table where it would be rolled."""
    if await _is_for_others(interaction, None, line):
        return await finding.caller_for(interaction)
    return callers.caller_of(interaction)


async def _is_for_others(interaction: Interaction, character: str | None, line: str | None) -> bool:
    here = callers.caller_of(interaction)
    if not here.table.direct:
        return False
    if line is not None:
        return await query(interaction, here, from_a_dm.line_is_for_the_table, line)
    if character is not None:
        return await query(interaction, here, from_a_dm.character_is_at_the_table, character)
    return False
