"""Running the steps of a `plan`, once the use case behind them is committed."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.play.characters import seats
from bot.play.core.context import Outbox
from bot.play.core.replies import Reply
from bot.play.groups.hidden import SecretDm
from bot.store.database import Database
from bot.store.engine import Unavailable
from bot.store.people import Setting, UnsentCopy
from bot.store.tables import Posted
from bot.store.transaction import Transaction
from bot.ui import components, plan
from bot.ui.destination import Destination
from bot.ui.draw import draw
from bot.ui.message import Message
from bot.ui.plan import NotPosted, Stale, Step
from bot.ui.redraws import Redraws
from bot.ui.responder import ALREADY_ACKNOWLEDGED, DELIVERY_ERRORS, Responder, code_of, why
from bot.ui.secret_dms import SecretDms
from rules.frozen import replace

log = logging.getLogger(__name__)

LACKING_A_RIGHT = (
    "I lack the **View Channel** permission here, so I can't edit my messages, and will post "
    "fresh ones instead. Someone who manages this channel can give it to me."
)
NOT_IN_THE_THREAD = (
    "I am not in this private thread, so I can't edit my messages, and will post fresh ones "
    "instead. Mention me here once to let me in."
)
TOO_SLOW_FOR_A_FORM = "I was too slow to open the form. Press again."
SERVER_ERROR = 500
EDITED = -1
DELETED = 10008
NO_ACCESS = 50001
SECONDS_TO_WAIT_FOR_DMS = 5
MOST_EDITS = 5
"""How often one redraw edits a message that other processes keep changing."""


@dataclass
class Delivery:
    """The messages of one interaction. A request that fails is logged, and never raised."""

    responder: Responder
    to: Destination
    database: Database
    redraws: Redraws
    secret_dms: SecretDms
    reload: Callable[[str], Awaitable[tuple[Reply | None, Posted | None]]]
    """Reads a shared message as it now stands."""
    _running: dict[Step, asyncio.Task[Any]] = field(default_factory=dict)
    _new_boards: dict[str, Message] = field(default_factory=dict)
    _stale: list[Stale] = field(default_factory=list)
    _linked_table_id: int | None = None

    async def deliver(self, reply: Reply | None, outbox: Outbox) -> None:
        """Deliver a reply and its outbox, and then make up for any edit that failed."""
        self._linked_table_id = outbox.linked_table_id
        try:
            await self._run(plan.plan(reply, outbox, self.to))
            await self._catch_up_new_boards()
            if stale := list(self._stale):
                await self._run(plan.plan_for_stale(stale, self.to))
                if any(one.is_shut_out for one in stale) and not self.to.is_away:
                    await self._ask_to_be_let_in()
        except Unavailable as error:
            # The command is committed and answered, so its player must not be told that it failed.
            log.warning("Could not bring messages up to date: %s", error)

    async def _run(self, steps: Sequence[Step]) -> None:
        """Start every step, and wait for them all. An error in one stops none of the others."""
        if len(steps) == 1:
            await self._take(steps[0])  # as for most commands, which so need no task
            return
        for step in steps:
            self._running[step] = asyncio.create_task(self._take(step))
        tasks = [self._running[step] for step in steps]
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome

    async def _take(self, step: Step) -> object:
        """Take a step once those before it are done, and return what came of it."""
        if step.after:
            await asyncio.wait([self._running[earlier] for earlier in step.after])
        match step:
            case plan.Answer(message):
                await self._answer(message)
            case plan.Acknowledge():
                await self.responder.defer()
            case plan.OpenForm(form):
                if not await self.responder.show_form(form):
                    await self._answer(Message(TOO_SLOW_FOR_A_FORM, private=True))
            case plan.Replace(message):
                if not await self.responder.update(**message.for_editing()):
                    await self._answer(replace(message, private=True))
            case plan.Refresh(dead):
                view = components.layout_of_pressed(self.responder.interaction, without=dead)
                await self.responder.update(view=view)
            case plan.Post(message, channel_id):
                return await self._post(message, channel_id)
            case plan.Receipt():
                await self._give_receipt(step)
            case plan.SendSecret(dm):
                return await self._send_secret(dm)
            case plan.ReportSecrets():
                await self._report_secrets(step)
            case plan.Redraw(subject_id):
                await self.redraws.one_at_a_time(subject_id, self._redraw)
            case plan.Edit(posted, message):
                await self._edit_in_channel(posted, message)
        return None

    # New messages

    async def _answer(self, message: Message) -> None:
        """Send a message with the token. If that fails, the table should still see a public one."""
        interaction = self.responder.interaction
        try:
            message_id = await self.responder.send(message)
        except DELIVERY_ERRORS as error:
            log.warning("Could not answer interaction %s: %s", interaction.id, why(error))
            if not message.private and code_of(error) != ALREADY_ACKNOWLEDGED:
                await self._post(message, interaction.channel_id or 0)
            return
        self._note_id(message, message_id, self.to.table.channel_id)
        if message.copy_id:
            await self._forget_copy(message.copy_id)

    async def _post(self, message: Message, channel_id: int) -> int | NotPosted:
        """Post an ordinary message, and return its id.

        If Discord does not say what became of it, it is sent once more. Its nonce keeps it from
        being shown twice.
        """
        channel = self.responder.interaction.client.get_partial_messageable(channel_id)
        nonce = secrets.token_hex(10)
        for _ in range(2):
            try:
                posted = await channel.send(nonce=nonce, **message.for_sending())
            except DELIVERY_ERRORS as error:
                log.warning("Could not post in channel %s: %s", channel_id, why(error))
                if getattr(error, "status", SERVER_ERROR) < SERVER_ERROR:
                    return NotPosted(was_refused=True)
            else:
                self._note_id(message, posted.id, channel_id)
                return posted.id
        return NotPosted(was_refused=False)

    async def _give_receipt(self, step: plan.Receipt) -> None:
        outcome = self._running[step.post].result()
        for message in plan.receipts(step, outcome, self.to):
            is_in_place = step.is_for_post_again and await self.responder.update(
                **message.for_editing()
            )
            if not is_in_place:
                await self._answer(message)
        pressed = self.responder.interaction.message
        if pressed and step.is_for_post_again and isinstance(outcome, NotPosted):
            await self.database.write(
                self.to.table.server_id, lambda store: store.release(pressed.id)
            )

    def _note_id(self, message: Message, message_id: int | None, channel_id: int) -> None:
        if message_id and message.subject_id and not message.private:
            table = self.to.table
            table_id = self._linked_table_id or table.table_id
            posted = Posted.at(table_id, table.place, message.subject_id, message_id)
            if channel_id != table.channel_id:  # a thread's answer, shown in its channel
                posted = Posted(id=message.subject_id, table_id=channel_id, message_id=message_id)
            for subject_id in (message.subject_id, *message.also_shows):
                self.database.note(table.server_id, replace(posted, id=subject_id))
            if message.is_open:
                self._new_boards[message.subject_id] = message

    async def _forget_copy(self, copy_id: str) -> None:
        def forget(store: Transaction) -> None:
            store.delete(UnsentCopy, id=copy_id)

        await self.database.write(self.to.table.server_id, forget)

    # Secrets

    async def _send_secret(self, dm: SecretDm) -> SecretDm:
        sent = await self.secret_dms.send(dm)
        if sent.dm_channel != dm.dm_channel and dm.to.user_id:
            channel_id = str(sent.dm_channel)
            known = Setting(owner_id=dm.to.user_id, name=seats.DM_CHANNEL, value=channel_id)
            self.database.note(self.to.table.server_id, known)
        return sent

    async def _report_secrets(self, step: plan.ReportSecrets) -> None:
        sendings = [self._running[sending] for sending in step.sendings]
        if sendings:
            await asyncio.wait(sendings, timeout=SECONDS_TO_WAIT_FOR_DMS)
        dms = [
            sending.result() if sending.done() else replace(dm, obstacle="not confirmed yet")
            for dm, sending in zip(step.report.dms, sendings, strict=True)
        ]
        await self._answer(self.to.for_the_caller(draw(replace(step.report, dms=tuple(dms)))))

    # Older messages

    async def _catch_up_new_boards(self) -> None:
        """Redraw a board that was answered while it was still on its way, and had no id to edit."""
        for subject_id, sent in list(self._new_boards.items()):
            reply, _ = await self.reload(subject_id)
            now = draw(reply) if reply else sent
            if (now.embeds, now.buttons) != (sent.embeds, sent.buttons):
                await self.redraws.one_at_a_time(subject_id, self._redraw)

    async def _redraw(self, subject_id: str) -> None:
        """Edit a message until it says what the store does.

        Another process, or the redraw of another subject in the same message, may have drawn a
        later change while this edit was on its way. Whichever edit lands last is followed by a
        reading, so the message never stays out of date.
        """
        shown = None
        for _ in range(MOST_EDITS):
            reply, posted = await self.reload(subject_id)
            message = draw(reply) if reply else None
            if message is None or message == shown:
                return
            if not await self._edit(subject_id, message, posted):
                return
            if not (self.redraws.has_other_processes or message.also_shows):
                return
            shown = message

    async def _edit(self, subject_id: str, message: Message, posted: Posted | None) -> bool:
        """Edit a roll's message, and return whether that worked."""
        # A button's own token works where the bot can't see the channel, or lost the message's id.
        pressed_id = self._pressed_message_of(subject_id, posted)
        is_shown = pressed_id is not None and await self.responder.update(**message.for_editing())
        if posted is None or (is_shown and pressed_id == posted.message_id):
            return is_shown
        code = await self._edit_in_channel(posted, message)
        if code == EDITED:
            return True
        if code != DELETED:
            is_shut_out = code == NO_ACCESS and posted.channel_id == self.to.table.channel_id
            self._stale.append(Stale(posted, message, is_shut_out))
        return is_shown

    async def _edit_in_channel(self, posted: Posted, message: Message) -> int | None:
        """Edit a message without a token. Return `EDITED`, or any code that says why not."""
        if posted.channel_id == self.to.table.channel_id and not self.to.can_edit:
            return NO_ACCESS
        channel = self.responder.interaction.client.get_partial_messageable(posted.channel_id)
        try:
            await channel.get_partial_message(posted.message_id).edit(**message.for_editing())
        except DELIVERY_ERRORS as error:
            log.warning("Could not redraw message %s: %s", posted.message_id, why(error))
            return code_of(error)
        return EDITED

    def _pressed_message_of(self, subject_id: str, posted: Posted | None) -> int | None:
        """Return the id of the pressed message, if it is a roll's own or an older copy of that."""
        interaction = self.responder.interaction
        pressed = interaction.message
        if pressed is None or pressed.flags.ephemeral or self.to.is_away:
            return None
        is_a_copy = bool(pressed.embeds) and subject_id in components.pressed_id(interaction)
        return pressed.id if is_a_copy or (posted and posted.message_id == pressed.id) else None

    async def _ask_to_be_let_in(self) -> None:
        """Say, once for each table, why the bot can't edit its messages there."""
        if self.to.can_edit and not self.to.in_private_thread:
            return
        table = self.to.table
        told = Setting(owner_id=table.server_id, name=f"told-of-right:{table.channel_id}")

        def is_first_time(store: Transaction) -> bool:
            if store.get(Setting, told.owner_id, told.name):
                return False
            store.put(told)
            return True

        if await self.database.write(table.server_id, is_first_time):
            await self._answer(Message(NOT_IN_THE_THREAD if self.to.can_edit else LACKING_A_RIGHT))
