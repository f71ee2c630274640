"""Getting all that a use case has to say to Discord, in order, once it is committed."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial

from bot.play.characters import seats
from bot.play.core.context import Outbox
from bot.play.core.replies import Form, Reply
from bot.play.groups.hidden import Report
from bot.store.database import Database
from bot.store.documents import Document
from bot.store.engine import Unavailable
from bot.store.people import Setting
from bot.store.tables import Posted, Table
from bot.store.transaction import Transaction
from bot.ui.draw import draw
from bot.ui.redraws import Redraws
from bot.ui.responder import Responder
from bot.ui.secret_dms import send_secret

log = logging.getLogger(__name__)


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
        for one in (reply, *outbox.extras):
            if one:
                await self._send(one)
        await responder.defer()
        try:
            if self._learned:
                await self.database.write(self.table.server_id, self._store_learned)
            for subject_id in outbox.redraws:
                await self.redraws.redraw(subject_id, partial(self.reload, subject_id), responder)
        except Unavailable as error:
            # The command is committed and answered, so its player must not be told that it failed.
            log.warning("Could not bring messages up to date: %s", error)

    async def _send(self, reply: Reply) -> None:
        message = draw(reply)
        if isinstance(reply, Report) and self.responder.interaction.guild_id is None:
            message = replace(message, private=False)  # in a DM it should last
        message_id = await self.responder.send(message)
        if message_id and message.subject_id and not message.private:
            self._learned.append(
                Posted(id=message.subject_id, table_id=self.table.table_id, message_id=message_id)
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

    def _store_learned(self, store: Transaction) -> None:
        for document in self._learned:
            store.put(document)
