"""Finding the table that a command, a suggestion or a press is for.

That is where it was typed, unless a GM is working from a DM. Discord is then asked, every time,
whether they can still see the table.
"""

from dataclasses import dataclass
from enum import Enum, auto

from bot.client import Interaction
from bot.cogs import callers
from bot.cogs.access import Access
from bot.cogs.queries import query
from bot.play.core.buttons import Button
from bot.play.core.context import Caller, Context
from bot.play.core.questions import Answer
from bot.play.groups.hidden import TellThem
from bot.play.table import from_a_dm
from bot.store.questions import Action
from bot.store.tables import Table
from rules.frozen import replace


class InADm(Enum):
    """Which table a command is for, when it is typed in a DM."""

    STAYS = auto()
    """The DM itself. If its user has chosen a table with `/table use`, the reply says so."""
    FOLLOWS = auto()
    """The table that they have chosen, or else the DM itself."""
    FOLLOWS_FOR_OTHERS = auto()
    """It follows if it rolls for someone else, such as an NPC. Their own roll stays."""
    NEEDS_A_TABLE = auto()
    """The table that they have chosen, or else the only one that they run."""
    NEEDS_NONE = auto()


@dataclass
class Invocation:
    """One run of a command or a press."""

    action: Action
    in_a_dm: InADm = InADm.NEEDS_NONE
    answer: Answer | None = None
    """The answer to a question that was pressed, if that is why the action is being run."""
    caller: Caller | None = None
    """Its caller at their table, once that has been found."""


def invocation_of(interaction: Interaction) -> Invocation | None:
    """Return the run of a command or a press that an interaction is. A suggestion is none."""
    return interaction.extras.get(Invocation)


def _in_a_dm(interaction: Interaction) -> InADm:
    """Return what the interaction's command has declared. A suggestion has a command too."""
    if invocation := invocation_of(interaction):
        return invocation.in_a_dm
    declared: InADm = (
        interaction.command.extras["in_a_dm"] if interaction.command else InADm.NEEDS_NONE
    )
    return declared


async def caller_for(interaction: Interaction, named_table: str | None = None) -> Caller:
    """Return the caller of a command at its table. A `table` option may name that."""
    invocation = invocation_of(interaction)
    if invocation is None:
        return await _find_caller(interaction, named_table)
    caller = invocation.caller or await _find_caller(interaction, named_table)
    invocation.caller = replace(caller, action=invocation.action)
    return invocation.caller


async def _find_caller(interaction: Interaction, named_table: str | None) -> Caller:
    here = callers.caller_of(interaction)
    if named_table is not None:
        return await _caller_at_named(interaction, named_table)
    if not here.table.direct or _in_a_dm(interaction) in (InADm.STAYS, InADm.NEEDS_NONE):
        return here
    chosen = await query(interaction, here, from_a_dm.table_in_use)
    if chosen:
        return await _caller_at(interaction, chosen)
    if _in_a_dm(interaction) is InADm.NEEDS_A_TABLE:
        return await _caller_at_named(interaction, None)
    return here


async def stays_in_dm(interaction: Interaction, caller: Caller) -> bool:
    """Say whether a command stays in a DM whose user has chosen a table for it."""
    if not caller.table.direct or _in_a_dm(interaction) is not InADm.STAYS:
        return False
    return await query(interaction, caller, from_a_dm.has_table_in_use)


async def presser_of(interaction: Interaction, button: Button) -> Caller:
    """Return whoever pressed a button, at the table that it is for."""
    caller = callers.caller_of(interaction)
    if button.table_id is not None or isinstance(button, TellThem):
        elsewhere = await query(interaction, caller, _other_table_of, button)
        if elsewhere:
            caller = await _caller_at(interaction, elsewhere)
    texts = tuple(value for value in vars(button).values() if isinstance(value, str))
    return replace(caller, ids_in_button=texts) if texts else caller


def _other_table_of(ctx: Context, button: Button) -> Table | None:
    """Return the table that a button is for, unless that is played where it was pressed."""
    table = from_a_dm.table_of(ctx, button)
    return None if table.table_id == ctx.table_id else table


async def _caller_at_named(interaction: Interaction, typed: str | None) -> Caller:
    """Return the caller at the table that a `table` option picks. With one, it may be left out."""
    here = callers.caller_of(interaction)
    tables = await query(interaction, here, from_a_dm.tables_to_pick_from, typed)
    access = Access(interaction)
    # A refusal gives examples, which must not name a table that they can't see.
    offered = await access.to_offer(tables)
    if not offered:
        await access.caller_at(tables[0])  # for its refusal, which gives the cause
    table = from_a_dm.table_meant(typed, offered)
    return here if table.channel_id == here.table.channel_id else await access.caller_at(table)


async def _caller_at(interaction: Interaction, table: Table) -> Caller:
    if table.channel_id == interaction.channel_id:
        return callers.caller_of(interaction)
    return await Access(interaction).caller_at(table)
