"""Running a use case inside a transaction, behind the checks that every one of them needs."""

from collections.abc import Awaitable, Callable
from typing import TypeVar, TypeVarTuple

from bot.client import Interaction
from bot.play.core import links
from bot.play.core.context import Caller, Context, Outbox
from bot.play.table import from_a_dm
from bot.store.transaction import Transaction

T = TypeVar("T")
Args = TypeVarTuple("Args")


def run(ctx: Context, use_case: Callable[[Context, *Args], T], *args: *Args) -> T:
    """Run a use case, if its table is open and its caller may be there."""
    if ctx.caller.is_away:
        from_a_dm.require_still_gm(ctx)
    ctx.require_not_being_erased()
    caller = ctx.caller
    if caller.ids_in_button:
        links.require_not_set_aside(ctx.store, caller.table, caller.place, caller.ids_in_button)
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

    def work(store: Transaction) -> T:
        ctx = Context.following_link(store, caller, bot.dice, outbox or Outbox(), bot.offer)
        return run(ctx, find, *args)

    return bot.database.read(work, caller.user)
