"""Running a use case for a command or a button: commit first, and then answer."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVarTuple

from bot.client import Interaction
from bot.cogs import finding, guard
from bot.cogs.finding import Invocation
from bot.cogs.queries import query, run
from bot.hosting import erasing
from bot.play.characters import sheet_transfer
from bot.play.core import questions
from bot.play.core.context import Caller, Context, Outbox
from bot.play.core.replies import Expired, Notice, Reply
from bot.play.table import from_a_dm, people, shared_messages
from bot.store.database import Repeated
from bot.store.engine import Unavailable
from bot.store.erasing import Erasure
from bot.store.questions import AttachedFile
from bot.store.transaction import Transaction
from bot.ui import components
from bot.ui.delivery import Delivery
from bot.ui.draw import draw, draw_refusal
from bot.ui.responder import DELIVERY_ERRORS
from rules.errors import Refusal, Unsure
from rules.frozen import replace

Args = TypeVarTuple("Args")
log = logging.getLogger(__name__)


async def write(
    interaction: Interaction,
    use_case: Callable[[Context, *Args], Reply | None],
    *args: *Args,
    caller: Caller | None = None,
) -> None:
    """Run a use case that changes something."""
    bot = interaction.client
    invocation = interaction.extras[Invocation]
    acting = replace(caller or await finding.caller_for(interaction), action=invocation.action)
    outbox = Outbox()
    has_no_member = interaction.guild_id and interaction.guild_id not in bot.removals.present

    def act(ctx: Context) -> Reply | None:
        reply = use_case(ctx, *args)
        if outbox.has_taken_a_seat:
            people.add_newcomer_to_open_rolls(ctx)
        return reply

    def work(store: Transaction) -> Reply | None:
        if has_no_member:
            erasing.note_play_without_member(store, acting.table.server_id)
        ctx = Context.following_link(store, acting, bot.dice, outbox, bot.offer)
        outbox.unsent = sheet_transfer.unsent_copies(ctx)
        answer = invocation.answer
        reply = run(ctx, questions.answered, answer, act) if answer else run(ctx, act)
        from_a_dm.require_a_way_to_post(ctx, reply)
        return reply

    async def commit() -> Reply | None:
        server_id = acting.table.server_id
        reply = await bot.database.write_for(acting.user, server_id, work, interaction.id)
        if outbox.erasure:
            outbox.unsent = []
            await _finish_erasure(interaction, outbox.erasure, outbox)
        return reply

    is_done = await _answer(interaction, acting, commit, outbox, only_reads=False)
    if is_done and outbox.erasure:
        await bot.eraser.clear_traces()


async def _finish_erasure(interaction: Interaction, erasure: Erasure, outbox: Outbox) -> None:
    try:
        await interaction.client.eraser.finish(erasure, outbox)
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

    def work(ctx: Context) -> Reply | None:
        outbox.unsent = sheet_transfer.unsent_copies(ctx)
        reply = use_case(ctx, *args)
        if not in_place:
            return reply
        outbox.replacement = reply
        return None

    await _answer(
        interaction, acting, lambda: query(interaction, acting, work, outbox=outbox), outbox
    )


async def read_heavy(
    interaction: Interaction, use_case: Callable[[Context, *Args], Reply], *args: *Args
) -> None:
    """Run a use case that only reads, but may take long. It keeps out of quick commands' way."""
    bot = interaction.client
    caller = await finding.caller_for(interaction)
    outbox = Outbox()
    job = bot.database.as_reading_job(
        lambda store: run(
            Context.following_link(store, caller, bot.dice, outbox, bot.offer), use_case, *args
        )
    )

    def drawn() -> Awaitable[Reply]:
        # A chart is heavy work too. It is drawn once the job has given back its connection.
        return bot.heavy.run(caller.user, lambda: draw(job()))

    with bot.heavy.admitting(caller.user):
        await _answer(interaction, caller, drawn, outbox)


async def download(interaction: Interaction, file: AttachedFile) -> bytes:
    """Fetch a file that was attached to a command. Its size has been checked."""
    try:
        return await interaction.client.http.get_from_cdn(file.url)
    except DELIVERY_ERRORS:
        raise Refusal("Discord would not give me that file. Attach it again.") from None


async def _answer(
    interaction: Interaction,
    caller: Caller,
    work: Callable[[], Awaitable[Reply | None]],
    outbox: Outbox,
    *,
    only_reads: bool = True,
) -> bool:
    """Deliver what comes of some work, or else its refusal. Return whether it was carried out."""
    stays_in_dm = await finding.stays_in_dm(interaction, caller)
    delivery = guard.delivery(interaction, caller, stays_in_dm=stays_in_dm)
    try:
        reply = await work()
    except Repeated:
        raise
    except Exception as error:
        if isinstance(error, Unsure):
            raise  # for `running`, which asks
        after_refusal = Outbox(unsent=outbox.unsent, linked_table_id=outbox.linked_table_id)
        if isinstance(error, Refusal) and interaction.message:
            with suppress(Unavailable, Refusal):
                await _take_off_if_dead(interaction, caller, delivery, error, after_refusal)
        await delivery.deliver(draw_refusal(guard.explain(error)), after_refusal)
        return False
    if interaction.extras[Invocation].answer and not outbox.replacement and only_reads:
        outbox.replacement = Notice("Done.", private=True)
    await delivery.deliver(reply, outbox)
    return True


async def _take_off_if_dead(
    interaction: Interaction, caller: Caller, delivery: Delivery, refusal: Refusal, outbox: Outbox
) -> None:
    """Have a refused button taken off its message, if it would refuse everyone.

    Dead buttons are left until then, since only their own token edits a message for nothing.
    """
    pressed = components.pressed_id(interaction)
    subject_id = await query(
        interaction, caller, shared_messages.subject_of_pressed, pressed.split(":")
    )
    if subject_id is None:
        outbox.dead = refusal.dead if isinstance(refusal, Expired) else None
        return
    as_it_is_now, _ = await delivery.reload(subject_id)
    offered = (
        [one.custom_id for one in draw(as_it_is_now).all_buttons] if as_it_is_now else [pressed]
    )
    if pressed not in offered or delivery.to.is_a_pick:
        outbox.redraw(subject_id)
