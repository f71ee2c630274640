"""Running a use case for a command or a button: commit first, and then answer."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVarTuple

from bot.client import Interaction
from bot.cogs import finding
from bot.cogs.guard import responder
from bot.cogs.queries import query, run
from bot.hosting import erasing
from bot.play.core.context import Caller, Context, Outbox
from bot.play.core.replies import Reply
from bot.play.groups import boards
from bot.play.table import from_a_dm
from bot.store.engine import Unavailable
from bot.store.erasing import Erasure
from bot.store.tables import Posted
from bot.store.transaction import Transaction
from bot.ui.delivery import Delivery
from bot.ui.draw import draw
from rules.errors import Refusal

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
    responder(interaction).expects_private = private
    acting = caller or await finding.caller_for(interaction)
    outbox = Outbox()
    has_no_member = interaction.guild_id and interaction.guild_id not in bot.removals.present

    def work(store: Transaction) -> Reply | None:
        if has_no_member:
            erasing.note_play_without_member(store, acting.table.server_id)
        ctx = Context(store, acting, bot.dice, outbox)
        reply = run(ctx, use_case, *args)
        from_a_dm.require_a_way_to_post(ctx, reply)
        return reply

    committed = bot.database.write_for(acting.user, acting.table.server_id, work, interaction.id)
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
    acting = caller or await finding.caller_for(interaction)
    outbox = Outbox()
    reading = query(interaction, acting, use_case, *args, outbox=outbox)
    reply = await responder(interaction).wait(reading)
    if in_place:
        await _deliver(interaction, acting, None, Outbox(replacement=reply))
    else:
        await _deliver(interaction, acting, reply, outbox)


async def read_heavy(
    interaction: Interaction, use_case: Callable[[Context, *Args], Reply], *args: *Args
) -> None:
    """Run a use case that only reads, but may take long. It keeps out of quick commands' way."""
    bot = interaction.client
    caller = await finding.caller_for(interaction)
    job = bot.database.as_reading_job(
        lambda store: run(Context(store, caller, bot.dice), use_case, *args)
    )
    with bot.heavy.admitting(caller.user):
        # A chart is heavy work too. It is drawn once the job has given back its connection.
        drawing = bot.heavy.run(caller.user, lambda: draw(job()))
        message = await responder(interaction).wait(drawing)
        await responder(interaction).send(message)


async def _deliver(
    interaction: Interaction, caller: Caller, reply: Reply | None, outbox: Outbox
) -> None:
    bot = interaction.client

    here = replace(caller, is_away=False)  # a message is redrawn whoever is GM by then

    def reload(subject_id: str) -> Awaitable[tuple[Reply | None, Posted | None]]:
        return query(interaction, here, boards.public_message, subject_id)

    delivery = Delivery(responder(interaction), caller.table, bot.database, bot.redraws, reload)
    await delivery.deliver(reply, outbox)
    if outbox.stale and bot.has_time_to_spare and not bot.tidying.locked():
        async with bot.tidying:
            await _tidy(interaction, here, delivery, outbox)


async def _tidy(
    interaction: Interaction, caller: Caller, delivery: Delivery, outbox: Outbox
) -> None:
    """Take dead buttons off older messages. Any that are left still refuse when pressed."""
    with suppress(Unavailable, Refusal):
        find = boards.messages_with_buttons_for
        for subject_id in await query(interaction, caller, find, outbox.stale):
            if interaction.client.has_time_to_spare and subject_id not in outbox.redraws:
                await delivery.update_buttons(subject_id)
