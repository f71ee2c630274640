"""Keeping shared messages current."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bot.play.core.replies import Reply
from bot.store.tables import Posted
from bot.ui.draw import draw
from bot.ui.message import Message
from bot.ui.responder import DELIVERY_ERRORS, Responder, why

log = logging.getLogger(__name__)

Loader = Callable[[], Awaitable[tuple[Reply | None, Posted | None]]]


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: bool = False


class Redraws:
    """Edits each shared message in turn, from the store, so a slow edit can't undo a newer one."""

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()

    async def redraw(self, subject_id: str, load: Loader, responder: Responder) -> None:
        """Bring the message of a record or group roll up to date with what `load` reads."""
        queue = self._queues.setdefault(subject_id, _Queue())
        if queue.waiting:
            return  # that edit has not read the store yet, so it will show this change too
        queue.waiting = True
        async with queue.lock:
            queue.waiting = False
            reply, posted = await load()
            if reply is not None:
                await _edit(subject_id, draw(reply), posted, responder)


async def _edit(
    subject_id: str, message: Message, posted: Posted | None, responder: Responder
) -> None:
    # A button's own token works where the bot can't see the channel, or lost the message's id.
    if _holds_the_pressed_button(subject_id, posted, responder) and await responder.update(message):
        return
    if posted is None:
        return
    channel = responder.interaction.client.get_partial_messageable(posted.table_id)
    try:
        await channel.get_partial_message(posted.message_id).edit(**message.for_editing())
    except DELIVERY_ERRORS as error:
        log.warning("Could not redraw message %s: %s", posted.message_id, why(error))


def _holds_the_pressed_button(subject_id: str, posted: Posted | None, responder: Responder) -> bool:
    pressed = responder.interaction.message
    if pressed is None or pressed.flags.ephemeral or not responder.can_update:
        return False
    if posted:
        return pressed.id == posted.message_id
    return subject_id in str(responder.interaction.data)
