"""What is settled before a command runs at a GM's desk: whether it is for their table at all."""

from typing import Any

from bot.client import Interaction
from bot.cogs import callers, finding
from bot.cogs.finding import InADm, Invocation
from bot.cogs.queries import query
from bot.play.characters import which_game
from bot.play.checks import one_line
from bot.play.core.context import Caller
from bot.play.table import from_a_dm
from bot.play.table.house_rules import ANY_GAME, ANY_GAME_LABEL
from rules.games import GAMES
from rules.text import key


async def settle(
    interaction: Interaction, command_name: str, invocation: Invocation, typed: dict[str, Any]
) -> None:
    """Decide whether a roll leaves the DM, and ask before another game's command reaches a table.

    It goes by the options that commands share. It also turns a typed `game` into that game's key.
    """
    if invocation.in_a_dm is InADm.FOLLOWS_FOR_OTHERS:
        follows = await _is_for_others(interaction, typed.get("character"), typed.get("text"))
        invocation.in_a_dm = InADm.FOLLOWS if follows else InADm.STAYS
    group_name, _, _ = command_name.partition(" ")
    line = typed.get("text") or typed.get("check")
    if not (group_name in GAMES or line or typed.get("game")):
        return
    caller = await finding.caller_for(interaction, typed.get("table"))
    game = group_name if group_name in GAMES else None
    if command_name == "table rules" and key(typed["game"]) in (ANY_GAME, key(ANY_GAME_LABEL)):
        typed["game"] = ANY_GAME
    elif named := typed.get("game"):
        is_a_key = named in interaction.client.offer.games
        game = named if is_a_key else await query(interaction, caller, which_game.game_named, named)
        typed["game"] = game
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
