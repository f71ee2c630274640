"""Keeping shared messages current."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bot.play.views import View
from bot.store.tables import Posted
from bot.ui.draw import draw
from bot.ui.responder import DELIVERY_ERRORS, Responder, why

log = logging.getLogger(__name__)

Loader = Callable[[], Awaitable[tuple[View | None, Posted | None]]]


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: bool = False


class Redraws:
    """Each edit reads the store under its message's lock, so a slow one can't undo a newer one."""

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()

    async def redraw(self, subject_id: str, load: Loader, responder: Responder) -> None:
        queue = self._queues.setdefault(subject_id, _Queue())
        if queue.waiting:
            return  # that edit has not read the store yet, so it will show this change too
        queue.waiting = True
        async with queue.lock:
            queue.waiting = False
            view, posted = await load()
            if view is not None:
                await _edit(subject_id, view, posted, responder)


async def _edit(subject_id: str, view: View, posted: Posted | None, responder: Responder) -> None:
    interaction, message = responder.interaction, draw(view)
    if (pressed := interaction.message) and responder.can_update and not pressed.flags.ephemeral:
        # A button's own token works where the bot can't see the channel, or lost the message's id.
        its_own = pressed.id == posted.message_id if posted else subject_id in str(interaction.data)
        if its_own and await responder.update(message):
            return
    if posted is None:
        return
    channel = interaction.client.get_partial_messageable(posted.table_id)
    try:
        await channel.get_partial_message(posted.message_id).edit(**message.for_editing())
    except DELIVERY_ERRORS as error:
        log.warning("Could not redraw message %s: %s", posted.message_id, why(error))
