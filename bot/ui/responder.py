"""Answering one interaction within Discord's three seconds, whatever else is slow."""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import replace
from typing import TypeVar

import aiohttp
import discord

from bot.play.core.replies import Form
from bot.ui import away
from bot.ui.components import as_modal
from bot.ui.message import Message

T = TypeVar("T")
log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 2.0
ALREADY_ACKNOWLEDGED = 40060
TOO_LATE = 10062
DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


def why(error: Exception) -> str:
    """Name a failed call's cause for the log. The error's own text can hold a token or a secret."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def allows_posting(rights: discord.Permissions, *, in_thread: bool) -> bool:
    """Say whether these permissions let the bot post an embed that is not a reply to anyone."""
    may_send = rights.send_messages_in_threads if in_thread else rights.send_messages
    return rights.view_channel and rights.embed_links and may_send


class Responder:
    """Answers one interaction. Only one task calls it, so a defer can't race the reply."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.expects_private = True
        """Fixed at the moment of deferring, when the real answer is not known yet."""
        self.can_update = False
        """Whether this token can still edit the message that holds the pressed button."""
        self.has_expired = False
        """Whether Discord has said that this interaction is too old to answer."""
        self.distant_table_id: int | None = None
        """The table that the interaction is for, if it was not typed there."""
        self.stays_in_dm = False
        """Whether the command stays in a DM, although its user has chosen a table for it."""
        self._deadline = asyncio.get_running_loop().time() + DEFER_AFTER_SECONDS
        self._acknowledged = False
        self._placeholder = False

    async def wait(self, work: Awaitable[T]) -> T:
        """Await `work`, and defer if the deadline comes first."""
        future = asyncio.ensure_future(work)
        if not self._acknowledged:
            remaining = self._deadline - asyncio.get_running_loop().time()
            await asyncio.wait([future], timeout=max(0, remaining))
            if not future.done():
                await self.defer()
        return await future

    async def defer(self) -> None:
        """Acknowledge the interaction, unless something already has."""
        if self._acknowledged:
            return
        self._acknowledged = True
        pressed = self.interaction.message is not None
        try:
            await self.interaction.response.defer(
                ephemeral=self.expects_private and not self.is_in_a_dm, thinking=not pressed
            )
        except DELIVERY_ERRORS as error:
            self.has_expired = getattr(error, "code", None) == TOO_LATE
            # A second delivery of this interaction may have deferred for us.
            if getattr(error, "code", None) != ALREADY_ACKNOWLEDGED:
                log.warning("Could not defer interaction %s: %s", self.interaction.id, why(error))
                return
        self.can_update, self._placeholder = pressed, not pressed

    async def send(self, message: Message) -> int | None:
        """Send a message, and return its id. A failure is only logged, as the roll is stored."""
        message = self._for_the_caller(message)
        try:
            return await self._send(message)
        except DELIVERY_ERRORS as error:
            log.warning("Could not answer interaction %s: %s", self.interaction.id, why(error))
            if message.private or getattr(error, "code", None) == ALREADY_ACKNOWLEDGED:
                return None
        # The token is dead, but the table should still see its roll.
        return await self.post(message, self.interaction.channel_id or 0)

    async def update(self, message: Message) -> bool:
        """Edit the message that holds the pressed button. Returns whether that worked."""
        message = self._for_the_caller(message)
        try:
            if self._acknowledged:
                await self.interaction.edit_original_response(**message.for_editing())
            else:
                await self.interaction.response.edit_message(**message.for_editing())
                self._acknowledged = self.can_update = True
        except DELIVERY_ERRORS as error:
            log.warning("Could not update for interaction %s: %s", self.interaction.id, why(error))
            return False
        return True

    async def show_form(self, form: Form) -> None:
        """Open a form, or say that it is too late to."""
        if self._acknowledged:
            # Discord takes a form only as the first response.
            await self.send(Message("I was too slow to open the form. Press again.", private=True))
            return
        self._acknowledged = True
        form = replace(form, opened_by=replace(form.opened_by, table_id=self.distant_table_id))
        try:
            await self.interaction.response.send_modal(as_modal(form))
        except DELIVERY_ERRORS as error:
            log.warning("Could not open a form for %s: %s", self.interaction.id, why(error))

    async def _send(self, message: Message) -> int | None:
        interaction = self.interaction
        if not self._acknowledged:
            self._acknowledged = True
            arguments = message.for_sending()
            sent = await interaction.response.send_message(ephemeral=message.private, **arguments)
            return sent.message_id
        stand_in, self._placeholder = self._placeholder, False
        # A placeholder can't change who sees it, and filling one notifies nobody.
        suits_it = self.is_in_a_dm or message.private == self.expects_private
        if stand_in and suits_it and not message.pings:
            filled = await interaction.edit_original_response(
                attachments=message.files(), **message.for_editing()
            )
            return filled.id
        if stand_in:
            text = "Answered privately." if message.private else "Answered below."
            await interaction.edit_original_response(content=text)
        followup = await interaction.followup.send(
            wait=True, ephemeral=message.private, **message.for_sending()
        )
        return followup.id

    @property
    def is_in_a_dm(self) -> bool:
        """Whether this is the user's DM with the bot, where nobody else can read a reply."""
        return self.interaction.guild_id is None

    @property
    def can_view_channel(self) -> bool:
        """Whether the bot sees this channel. If not, it can answer there, but not post or edit."""
        return self.is_in_a_dm or self.interaction.app_permissions.view_channel

    @property
    def can_post(self) -> bool:
        """Whether the bot may post an embed here that is not a reply to anyone."""
        in_thread = isinstance(self.interaction.channel, discord.Thread)
        return allows_posting(self.interaction.app_permissions, in_thread=in_thread)

    def _for_the_caller(self, message: Message) -> Message:
        if self.stays_in_dm:
            return away.staying_in_the_dm(message)
        if self.distant_table_id is None:
            return message
        return away.naming_its_table(message, self.distant_table_id)

    async def post(self, message: Message, channel_id: int) -> int | None:
        """Post an ordinary message, and return its id. A failure is only logged."""
        channel = self.interaction.client.get_partial_messageable(channel_id)
        try:
            return (await channel.send(**message.for_sending())).id
        except DELIVERY_ERRORS as error:
            log.warning("Could not post in channel %s: %s", channel.id, why(error))
            return None
