"""Getting all that a use case has to say to Discord, in order, once it is committed."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

from bot.play.characters import seats
from bot.play.core.context import Outbox
from bot.play.core.replies import Form, Link, Reply
from bot.play.groups.hidden import Report
from bot.store.database import Database
from bot.store.documents import Document
from bot.store.engine import Unavailable
from bot.store.people import Setting
from bot.store.tables import Posted, Table
from bot.store.transaction import Transaction
from bot.ui import away
from bot.ui.draw import draw
from bot.ui.message import Message
from bot.ui.redraws import Redraws
from bot.ui.responder import DELIVERY_ERRORS, Responder, why
from bot.ui.secret_dms import send_secret

log = logging.getLogger(__name__)

POSTED_APART = "Posted apart from your command, so that nobody can read its options."
LACKING_A_RIGHT = (
    "I lack the **View Channel** permission here, so I can't edit my messages, and will post "
    "fresh ones instead. Someone who manages this channel can give it to me."
)
MOST_REPOSTS = 3
DELETED = 10008


@dataclass
class Delivery:
    """The messages of one interaction."""

    responder: Responder
    table: Table
    database: Database
    redraws: Redraws
    reload: Callable[[str], Awaitable[tuple[Reply | None, Posted | None]]]
    """Reads a shared message as it now stands."""
    _learned: list[Document] = field(default_factory=list)
    """The ids that Discord gave to messages and DM channels, to be stored afterwards."""
    _reposts: int = 0

    async def deliver(self, reply: Reply | None, outbox: Outbox) -> None:
        """Send the reply and whatever else is in the outbox, and then redraw older messages."""
        responder = self.responder
        if isinstance(reply, Form):
            await responder.show_form(reply)
            return
        if isinstance(reply, Report):
            reply = await responder.wait(self._send_secrets(reply))
        if outbox.replacement:
            await responder.update(draw(outbox.replacement))
        elif outbox.redraws and responder.interaction.message:
            await responder.defer()  # which keeps the button's token free to edit its own message
        messages = [draw(one) for one in (reply, *outbox.extras) if one]
        if responder.distant_table_id:
            await self._send_from_afar(messages)
        else:
            await self._send_all(messages, hide_options=outbox.options_are_secret)
        await responder.defer()
        for table, announcement in outbox.elsewhere:
            await responder.post(draw(announcement), table.table_id)
        try:
            await self._store_learned()
            for subject_id in outbox.redraws:
                await self.redraws.one_at_a_time(subject_id, self._redraw)
        except Unavailable as error:
            # The command is committed and answered, so its player must not be told that it failed.
            log.warning("Could not bring messages up to date: %s", error)

    # New messages

    async def _send_from_afar(self, messages: list[Message]) -> None:
        """Post what is public at the table, and give the GM the rest and a receipt for each."""
        responder, table = self.responder, self.table
        for message in messages:
            if not message.private:
                signed = away.naming_its_sender(message, responder.interaction.user.id)
                message_id = await responder.wait(responder.post(signed, table.table_id))
                self._note_id(message, message_id)
                link = Link("Posted", table.server_id, table.table_id, message_id or 0)
                message = away.receipt(message, link if message_id else None)
            # A private message is lost when Discord reloads, and in a DM it need not be.
            await responder.send(replace(message, private=not responder.is_in_a_dm))

    async def _send_all(self, messages: list[Message], *, hide_options: bool) -> None:
        """Anyone can read the options of a command whose reply is public."""
        interaction = self.responder.interaction
        apart = hide_options and interaction.command is not None and interaction.guild is not None
        if apart and messages and not messages[0].private:
            await self.responder.send(Message(POSTED_APART, private=True))
        for message in messages:
            message_id = None
            if apart and not message.private and self.responder.can_post:
                message_id = await self.responder.post(message, self.table.table_id)
            self._note_id(message, message_id or await self.responder.send(message))

    def _note_id(self, message: Message, message_id: int | None) -> None:
        if message_id and message.subject_id and not message.private:
            table_id = self.table.table_id
            self._learned.append(
                Posted(id=message.subject_id, table_id=table_id, message_id=message_id)
            )

    async def _send_secrets(self, report: Report) -> Report:
        sent = []
        for dm in report.dms:
            after = await send_secret(self.responder.interaction.client, dm)
            sent.append(after)
            if after.dm_channel != dm.dm_channel and dm.to.user_id:
                channel = str(after.dm_channel)
                self._learned.append(
                    Setting(owner_id=dm.to.user_id, name=seats.DM_CHANNEL, value=channel)
                )
        return replace(report, dms=tuple(sent))

    async def _store_learned(self) -> None:
        learned, self._learned = self._learned, []
        if learned:
            await self.database.note(self.table.server_id, learned)

    # Older messages

    async def update_buttons(self, subject_id: str) -> None:
        """Redraw a message for its buttons' sake, which is never worth posting a fresh one."""
        self._reposts = MOST_REPOSTS
        if self.responder.can_view_channel:
            await self.redraws.one_at_a_time(subject_id, self._redraw)

    async def _redraw(self, subject_id: str) -> None:
        reply, posted = await self.reload(subject_id)
        if reply is None:
            return
        message = draw(reply)
        # A button's own token works where the bot can't see the channel, or lost the message's id.
        if self._holds_pressed_button(subject_id, posted) and await self.responder.update(message):
            return
        if posted is None:
            return
        is_here = posted.table_id == self.responder.interaction.channel_id
        if is_here and not self.responder.can_view_channel:
            await self._repost(message)
            await self._name_the_missing_right()
            return
        channel = self.responder.interaction.client.get_partial_messageable(posted.table_id)
        try:
            await channel.get_partial_message(posted.message_id).edit(**message.for_editing())
        except DELIVERY_ERRORS as error:
            log.warning("Could not redraw message %s: %s", posted.message_id, why(error))
            if is_here and getattr(error, "code", None) != DELETED:
                await self._repost(message)

    def _holds_pressed_button(self, subject_id: str, posted: Posted | None) -> bool:
        pressed = self.responder.interaction.message
        if pressed is None or pressed.flags.ephemeral or self.responder.distant_table_id:
            return False
        if not self.responder.can_update:
            return False
        if posted:
            return pressed.id == posted.message_id
        return subject_id in str(self.responder.interaction.data)

    async def _repost(self, message: Message) -> None:
        """A fresh message takes the place of one that can't be edited. A new scene has many."""
        self._reposts += 1
        if self._reposts <= MOST_REPOSTS:
            self._note_id(message, await self.responder.send(message))
            await self._store_learned()

    async def _name_the_missing_right(self) -> None:
        told = Setting(owner_id=self.table.server_id, name=f"told-of-right:{self.table.table_id}")

        def is_first_time(store: Transaction) -> bool:
            if store.get(Setting, told.owner_id, told.name):
                return False
            store.put(told)
            return True

        if await self.database.write(self.table.server_id, is_first_time):
            await self.responder.send(Message(LACKING_A_RIGHT))
