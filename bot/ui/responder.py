"""Answering one interaction with its token, within Discord's three seconds."""

import asyncio
import logging
from typing import Any, Self

import aiohttp
import discord

from bot.play.core.replies import Form
from bot.ui.components import as_modal
from bot.ui.message import Message

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 2.0
ALREADY_ACKNOWLEDGED = 40060
TOO_LATE = 10062
DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


def code_of(error: Exception) -> int | None:
    """Return Discord's own code for a failed request, if Discord answered it."""
    return error.code if isinstance(error, discord.HTTPException) else None


def why(error: Exception) -> str:
    """Name a failed call's cause for the log. The error's own text can hold a token or a secret."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class Responder:
    """Answers one interaction. Inside `async with`, it defers by itself as the deadline nears.

    A deferred command shows "thinking" to its user alone, unless `thinks_in_public`: anyone can
    read the options of a command that has a public response.
    """

    def __init__(self, interaction: discord.Interaction, *, thinks_in_public: bool = False) -> None:
        self.interaction = interaction
        self.can_update = False
        """Whether this token can still edit the message that holds the pressed button."""
        self.has_expired = False
        """Whether Discord has said that this interaction is too old to answer."""
        self._thinks_in_private = not thinks_in_public and interaction.guild_id is not None
        self._first_response = asyncio.Lock()
        self._is_acknowledged = False
        self._shows_thinking = False
        self._deferring: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._on_deadline)
        return self

    async def __aexit__(self, *error: object) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    def _on_deadline(self) -> None:
        self._deferring = asyncio.create_task(self.defer())

    async def defer(self) -> None:
        """Acknowledge the interaction, unless something already has."""
        async with self._first_response:
            if self._is_acknowledged:
                return
            is_a_press = self.interaction.message is not None
            try:
                await self.interaction.response.defer(
                    ephemeral=self._thinks_in_private, thinking=not is_a_press
                )
            except DELIVERY_ERRORS as error:
                self.has_expired = code_of(error) == TOO_LATE
                # A second delivery of this interaction may have deferred for us.
                if code_of(error) != ALREADY_ACKNOWLEDGED:
                    self._log("defer", error)
                    return
            self._is_acknowledged = True
            self.can_update, self._shows_thinking = is_a_press, not is_a_press

    async def send(self, message: Message) -> int | None:
        """Send a message, and return its id. A failure is raised."""
        interaction = self.interaction
        async with self._first_response:
            if not self._is_acknowledged:
                # Even if this fails, no later message may come first: it may be a public one.
                self._is_acknowledged = True
                message_id = await self._respond_with(message)
                if not self._shows_thinking:
                    return message_id
            if self._shows_thinking and not self._can_fill_thinking(message):
                await self._fill_thinking(content="Finished thinking.")
            elif self._shows_thinking:
                try:
                    files = message.files()
                    filled = await self._fill_thinking(attachments=files, **message.for_editing())
                    return filled.id
                except DELIVERY_ERRORS as error:
                    self._log("fill in", error)  # a follow-up fills it too, for the same audience
                    self._shows_thinking = False
        followup = await interaction.followup.send(
            wait=True, ephemeral=message.private, **message.for_sending()
        )
        return followup.id

    async def _respond_with(self, message: Message) -> int | None:
        """Send a message as the first response, and return its id."""
        response = self.interaction.response
        try:
            sent = await response.send_message(ephemeral=message.private, **message.for_sending())
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            # discord.py sent it twice, or a second delivery of this interaction has deferred.
            shown = await self.interaction.original_response()
            self._shows_thinking = shown.flags.loading
            return shown.id
        return sent.message_id

    def _can_fill_thinking(self, message: Message) -> bool:
        """Say whether a message can replace "thinking", which keeps its audience and pings none."""
        is_in_a_dm = self.interaction.guild_id is None
        return (is_in_a_dm or message.private == self._thinks_in_private) and not message.pings

    async def _fill_thinking(self, **arguments: Any) -> discord.InteractionMessage:
        filled = await self.interaction.edit_original_response(**arguments)
        self._shows_thinking = False
        return filled

    async def update(self, **arguments: Any) -> bool:
        """Edit the message that holds the pressed button. Return whether that worked."""
        if layout := arguments["view"]:
            layout.reset_menus(self.interaction.id)
        try:
            async with self._first_response:
                if not self._is_acknowledged:
                    await self.interaction.response.edit_message(**arguments)
                    self._is_acknowledged = self.can_update = True
                    return True
            if self.can_update:
                await self.interaction.edit_original_response(**arguments)
        except DELIVERY_ERRORS as error:
            self._log("update the message of", error)
            if code_of(error) != ALREADY_ACKNOWLEDGED:
                return False
            self._is_acknowledged = self.can_update = True  # discord.py sent it twice
        return self.can_update

    async def show_form(self, form: Form) -> bool:
        """Open a form. Return `False` if it is too late: only a first response can be one."""
        async with self._first_response:
            if self._is_acknowledged:
                return False
            self._is_acknowledged = True
            try:
                await self.interaction.response.send_modal(as_modal(form))
            except DELIVERY_ERRORS as error:
                self._log("open a form for", error)
        return True

    def _log(self, job: str, error: Exception) -> None:
        log.warning("Could not %s interaction %s: %s", job, self.interaction.id, why(error))
