"""Finding the table that a command, a suggestion or a press is for.

That is where it was typed, unless a GM is working from a DM. Discord is then asked, every time,
whether they can still see the table.
"""

from collections.abc import Awaitable

from bot.client import Interaction
from bot.cogs import callers
from bot.cogs.access import Access
from bot.cogs.guard import responder
from bot.cogs.queries import query
from bot.play.core.buttons import Button
from bot.play.core.context import Caller
from bot.play.groups.hidden import TellThem
from bot.play.table import from_a_dm
from bot.store.tables import Table

# The commands that follow `/table use`. Any other stays in the DM, as a user's own rolls do.
GROUPS_THAT_FOLLOW = ("counter", "effect", "log", "me", "prep", "sheet")
VERBS_THAT_FOLLOW = ("call", "hidden", "party", "rest", "round", "scene", "show", "task")
NEEDING_NO_TABLE = ("help", "privacy", "use")


async def caller_for(interaction: Interaction, named_table: str | None = None) -> Caller:
    """Return the caller of a command at its table. The replies will name one that is elsewhere."""
    if interaction.guild_id is not None and named_table is None:
        return callers.caller_of(interaction)
    caller = await _wait_for_caller(interaction, command_caller(interaction, named_table))
    words = _words_of(interaction)
    if caller.table.direct and not _follows(words) and set(words).isdisjoint(NEEDING_NO_TABLE):
        asking = query(interaction, caller, from_a_dm.has_table_in_use)
        responder(interaction).stays_in_dm = await responder(interaction).wait(asking)
    return caller


async def presser_of(interaction: Interaction, button: Button) -> Caller:
    """Return whoever pressed a button, at the table that it is for."""
    if button.table_id is None and not isinstance(button, TellThem):
        return callers.caller_of(interaction)
    return await _wait_for_caller(interaction, _presser_elsewhere(interaction, button))


async def _wait_for_caller(interaction: Interaction, finding: Awaitable[Caller]) -> Caller:
    """Wait for the caller, and tell the responder if their table is elsewhere."""
    caller = await responder(interaction).wait(finding)
    if caller.is_away:
        responder(interaction).distant_table_id = caller.table.table_id
    return caller


async def command_caller(interaction: Interaction, named_table: str | None) -> Caller:
    """Return the caller of a command at its table, and answer nobody, as a suggestion must."""
    here = callers.caller_of(interaction)
    words = _words_of(interaction)
    if named_table is not None:
        return await caller_at_named(interaction, named_table)
    if not (here.table.direct and _follows(words)):
        return here
    chosen = await query(interaction, here, from_a_dm.table_in_use)
    if chosen:
        return await _caller_at(interaction, chosen)
    if words[-1] == "hidden":  # which makes no sense in the DM itself
        return await caller_at_named(interaction, None)
    return here


def _follows(words: list[str]) -> bool:
    return words[0] in GROUPS_THAT_FOLLOW or words[-1] in VERBS_THAT_FOLLOW


def _words_of(interaction: Interaction) -> list[str]:
    return getattr(interaction.command, "qualified_name", "").split() or [""]


async def caller_at_named(interaction: Interaction, typed: str | None) -> Caller:
    """Return the caller at the table that a `table` option picks. With one, it may be left out."""
    here = callers.caller_of(interaction)
    tables = await query(interaction, here, from_a_dm.tables_to_pick_from, typed)
    access = Access(interaction)
    # A refusal gives examples, which must not name a table that they can't see.
    offered = await access.to_offer(tables)
    if not offered:
        await access.caller_at(tables[0])  # for its refusal, which gives the cause
    table = from_a_dm.table_meant(typed, offered)
    return here if table.table_id == here.table.table_id else await access.caller_at(table)


async def _presser_elsewhere(interaction: Interaction, button: Button) -> Caller:
    here = callers.caller_of(interaction)
    return await _caller_at(interaction, await query(interaction, here, from_a_dm.table_of, button))


async def _caller_at(interaction: Interaction, table: Table) -> Caller:
    if table.table_id == interaction.channel_id:
        return callers.caller_of(interaction)
    return await Access(interaction).caller_at(table)
