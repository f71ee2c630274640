"""The one error handler, around every command, button and form."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable

from discord.utils import utcnow

from bot.client import Interaction
from bot.cogs import callers
from bot.hosting.limits import WINDOW_SECONDS
from bot.play.core.context import Caller, Context, Outbox
from bot.play.core.replies import Reply
from bot.play.table import shared_messages
from bot.store.database import Repeated
from bot.store.engine import ReadOnly, Unavailable, Unconfirmed
from bot.store.tables import Posted
from bot.store.transaction import Transaction
from bot.ui.delivery import Delivery
from bot.ui.destination import Destination
from bot.ui.draw import draw_refusal
from bot.ui.responder import Responder
from rules.errors import Refusal

log = logging.getLogger(__name__)

LATE_SECONDS = 10


def responder(interaction: Interaction) -> Responder:
    """Return the one responder of an interaction that is inside the guard."""
    found: Responder = interaction.extras["responder"]
    return found


async def guarded(
    interaction: Interaction, handle: Callable[[], Awaitable[None]], *, is_public: bool = False
) -> None:
    """Run a handler if its user is admitted, and answer any refusal or error privately."""
    bot = interaction.client
    task = asyncio.current_task()
    assert task is not None
    bot.in_hand.add(task)
    try:
        async with Responder(interaction, thinks_in_public=is_public) as answer:
            interaction.extras["responder"] = answer
            await _handle_or_refuse(interaction, handle)
    finally:
        bot.in_hand.discard(task)
        # The two refer to each other, and would otherwise wait for the cycle collector.
        del interaction.extras["responder"]


async def _handle_or_refuse(
    interaction: Interaction, handle: Callable[[], Awaitable[None]]
) -> None:
    try:
        if await _is_a_late_replay(interaction):
            log.info("Interaction %s came too late to answer, and was ignored", interaction.id)
            return
        _admit(interaction)
        await handle()
    except Repeated:
        log.info("Interaction %s was delivered again, and ignored", interaction.id)
    except Exception as error:
        await delivery(interaction, callers.anywhere(interaction)).deliver(
            draw_refusal(explain(error)), Outbox()
        )


def delivery(interaction: Interaction, caller: Caller, *, stays_in_dm: bool = False) -> Delivery:
    """Return the delivery of an interaction's messages, for a caller at their table."""
    bot = interaction.client

    def reload(subject_id: str) -> Awaitable[tuple[Reply | None, Posted | None]]:
        """Read a message afresh. The command is done, so nothing may refuse its caller now."""

        def work(store: Transaction) -> tuple[Reply | None, Posted | None]:
            ctx = Context.following_link(store, caller, bot.dice, Outbox(), bot.offer)
            return shared_messages.as_it_is_now(ctx, subject_id)

        return bot.database.read(work, caller.user)

    to = Destination.of(interaction, caller, stays_in_dm=stays_in_dm)
    return Delivery(responder(interaction), to, bot.database, bot.redraws, bot.secret_dms, reload)


async def _is_a_late_replay(interaction: Interaction) -> bool:
    """After a lost connection Discord replays what was missed, which its player has since retyped.

    An interaction that looks old is acknowledged first. If Discord accepts that, it was this
    machine's clock that was wrong, and later ones are judged with that in mind.
    """
    bot = interaction.client
    age = (utcnow() - interaction.created_at).total_seconds()
    if age - bot.clock_error < LATE_SECONDS:
        return False
    await responder(interaction).defer()
    if not responder(interaction).has_expired:
        bot.clock_error = age
    return responder(interaction).has_expired


def _admit(interaction: Interaction) -> None:
    bot = interaction.client
    if bot.stopping:
        raise Refusal("I am restarting, so nothing was rolled. Try again in a moment.")
    if not bot.throttle.admits(interaction.user.id, utcnow().timestamp()):
        raise Refusal(
            f"You can send {bot.throttle.limit} commands in {WINDOW_SECONDS} seconds. "
            "Wait a moment, then try again."
        )


def explain(error: Exception) -> Refusal:
    """Return what to tell a user about an error, and log any that is not theirs."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Unconfirmed):
        log.warning("The database did not confirm a commit: %s", error)
        return Refusal(
            "I lost my database just as I was saving, so that may or may not have counted. "
            "Check /log show or /table show before you try again."
        )
    if isinstance(error, Unavailable):
        log.warning("The database is unavailable: %s", error)
        if isinstance(error, ReadOnly):
            return Refusal(
                "My database is read-only just now, so nothing was rolled or changed. "
                "Try again in a moment, and tell whoever hosts me if it lasts."
            )
        return Refusal(
            "I can't reach my database just now, so nothing was rolled or changed. "
            "Try again in a moment, and tell whoever hosts me if it lasts."
        )
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return Refusal(
        "Something went wrong on my side. /log show tells you whether a roll counted. "
        f"Whoever hosts me can find the cause by this reference: {reference}"
    )
