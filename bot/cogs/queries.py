"""Running a use case inside a transaction, behind the checks that every one of them needs."""

from collections.abc import Awaitable, Callable
from typing import TypeVar, TypeVarTuple

from bot.client import Interaction
from bot.play.core.context import Caller, Context, Outbox
from bot.play.table import from_a_dm

T = TypeVar("T")
Args = TypeVarTuple("Args")


def run(ctx: Context, use_case: Callable[[Context, *Args], T], *args: *Args) -> T:
    """Run a use case, if its table is open and its caller may be there."""
    if ctx.caller.is_away:
        from_a_dm.require_still_gm(ctx)
    ctx.require_not_being_erased()
    return use_case(ctx, *args)


def query(
    interaction: Interaction,
    caller: Caller,
    find: Callable[[Context, *Args], T],
    *args: *Args,
    outbox: Outbox | None = None,
) -> Awaitable[T]:
    """Look something up at the caller's table, and answer nobody."""
    bot = interaction.client
    return bot.database.read(
        lambda store: run(Context(store, caller, bot.dice, outbox or Outbox()), find, *args),
        caller.user,
    )
