"""Running a use case for a command or a button: commit first, and then answer."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar, TypeVarTuple

from bot import removals
from bot.client import Interaction
from bot.cogs import callers
from bot.cogs.guard import responder
from bot.play.core.context import Caller, Context, Outbox
from bot.play.core.replies import Reply
from bot.play.groups import redrawing
from bot.play.table import from_a_dm
from bot.store.engine import Unavailable
from bot.store.erasing import Erasure
from bot.store.tables import Posted, Table
from bot.store.transaction import Transaction
from bot.ui.delivery import Delivery
from bot.ui.draw import draw
from rules.errors import Refusal

T = TypeVar("T")
Args = TypeVarTuple("Args")
log = logging.getLogger(__name__)


async def write(
    interaction: Interaction,
    use_case: Callable[[Context, *Args], Reply | None],
    *args: *Args,
    private: bool = False,
    caller: Caller | None = None,
) -> None:
    """Run a use case that changes something. `private` says what its reply is expected to be."""
    bot = interaction.client
    acting = caller or callers.caller_of(interaction)
    outbox = Outbox()
    has_no_member = interaction.guild_id and interaction.guild_id not in bot.removals.present

    def work(store: Transaction) -> Reply | None:
        if has_no_member:
            removals.note_play_without_member(store, acting.place.server_id)
        return _run(Context(store, acting, bot.dice, outbox), use_case, *args)

    responder(interaction).expects_private = private
    committed = bot.database.write_for(acting.user, acting.place.server_id, work, interaction.id)
    reply = await responder(interaction).wait(committed)
    if outbox.erasure:
        await _finish_erasure(interaction, outbox.erasure, outbox)
    await _deliver(interaction, acting, reply, outbox)
    if outbox.erasure:
        await bot.eraser.clear_traces()


async def _finish_erasure(interaction: Interaction, erasure: Erasure, outbox: Outbox) -> None:
    try:
        await responder(interaction).wait(interaction.client.eraser.finish(erasure, outbox))
    except Unavailable as error:
        log.warning("Could not finish erasing, and will go on trying: %s", error)
        interaction.client.dispatch("erasure_interrupted")
        raise Refusal("Erasing was interrupted. I will finish it as soon as I can.") from None


async def read(
    interaction: Interaction,
    use_case: Callable[[Context, *Args], Reply],
    *args: *Args,
    caller: Caller | None = None,
    in_place: bool = False,
) -> None:
    """Run a use case that only reads. With `in_place`, its reply replaces the pressed message."""
    acting = caller or callers.caller_of(interaction)
    reply = await responder(interaction).wait(query(interaction, acting, use_case, *args))
    if in_place:
        await _deliver(interaction, acting, None, Outbox(replacement=reply))
    else:
        await _deliver(interaction, acting, reply, Outbox())


async def read_heavy(
    interaction: Interaction, use_case: Callable[[Context, *Args], Reply], *args: *Args
) -> None:
    """Run a use case that only reads, but may take long. It keeps out of quick commands' way."""
    bot = interaction.client
    caller = callers.caller_of(interaction)
    job = bot.database.as_reading_job(
        lambda store: _run(Context(store, caller, bot.dice), use_case, *args)
    )
    with bot.heavy.admitting(caller.user):
        # A chart is heavy work too. It is drawn once the job has given back its connection.
        drawing = bot.heavy.run(caller.user, lambda: draw(job()))
        message = await responder(interaction).wait(drawing)
        await responder(interaction).send(message)


def _run(ctx: Context, use_case: Callable[[Context, *Args], T], *args: *Args) -> T:
    ctx.require_not_being_erased()
    return use_case(ctx, *args)


def query(
    interaction: Interaction, caller: Caller, find: Callable[[Context, *Args], T], *args: *Args
) -> Awaitable[T]:
    """Look something up at the caller's table, and answer nobody."""
    bot = interaction.client
    return bot.database.read(
        lambda store: _run(Context(store, caller, bot.dice), find, *args), caller.user
    )


async def gm_at(interaction: Interaction, table: str | None) -> Caller:
    """Return the caller at a hidden check's table: this one, or one named from a DM."""
    caller = callers.caller_of(interaction)
    if table is None and not caller.place.direct:
        return caller
    return await caller_at(interaction, partial(from_a_dm.table_meant, typed=table))


async def caller_at(interaction: Interaction, find_table: Callable[[Context], Table]) -> Caller:
    """Return the caller at a table that may be another than the one where they are typing."""
    caller = callers.caller_of(interaction)
    table = await query(interaction, caller, find_table)
    if table.table_id == caller.place.table_id:
        return caller
    return await callers.verified_caller(interaction, table)


async def _deliver(
    interaction: Interaction, caller: Caller, reply: Reply | None, outbox: Outbox
) -> None:
    bot = interaction.client

    def reload(subject_id: str) -> Awaitable[tuple[Reply | None, Posted | None]]:
        return query(interaction, caller, redrawing.as_it_stands, subject_id)

    delivery = Delivery(responder(interaction), caller.place, bot.database, bot.redraws, reload)
    await delivery.deliver(reply, outbox)
    if outbox.stale and bot.has_time_to_spare:
        with suppress(Unavailable, Refusal):  # the buttons still refuse when they are pressed
            find = redrawing.messages_with_buttons_for
            for subject_id in await query(interaction, caller, find, outbox.stale):
                if bot.has_time_to_spare and subject_id not in outbox.redraws:
                    await delivery.update_buttons(subject_id)
