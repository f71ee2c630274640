"""One interaction, and everything that the bot sends in answer to it."""

import asyncio
import os
import time

from tests.standin.world import APPLICATION_ID, PERMISSIONS, Attachment, User, snowflake

COMMAND, PRESS, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, CHOICES, FORM = 4, 5, 6, 7, 8, 9
OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, Attachment: 11}
PATIENCE_SECONDS = int(os.environ.get("TEST_PATIENCE", 60))


class Exchange:
    """Awaiting it waits for the first response, and gives the exchange back."""

    def __init__(self, kind, user, channel, data, pressed=None):
        self.id = snowflake()
        self.token = f"interaction-token-{self.id}"
        self.kind, self.user, self.channel = kind, user, channel
        self.data, self.pressed = data, pressed
        self.sent_at = time.perf_counter()
        self.latency = None
        self.response_type = self.response = self.original = None
        self.messages = []
        """The messages that it created: the reply or its placeholder, then any follow-ups."""
        self._answered = asyncio.Event()

    def __await__(self):
        return self._wait().__await__()

    async def _wait(self):
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self._answered.wait()
        return self

    def answer(self, response_type, response):
        self.latency = time.perf_counter() - self.sent_at
        self.response_type, self.response = response_type, response
        self._answered.set()

    @property
    def answered(self):
        return self._answered.is_set()

    @property
    def deferred(self):
        return self.response_type in (THINKING, DEFERRED_UPDATE)

    @property
    def message(self):
        return self.messages[0]

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    def json(self):
        event = {
            "id": str(self.id),
            "application_id": str(APPLICATION_ID),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel": self.channel.json(),
            "app_permissions": PERMISSIONS if self.channel.visible_to_bot else "0",
            "attachment_size_limit": 10 * 2**20,
        }
        if self.pressed:
            event["message"] = self.pressed.json()
        if guild := self.channel.guild:
            return event | {"guild_id": str(guild.id), "member": self.user.member_json()}
        return event | {"user": self.user.json()}


def command_data(command, values, focused=None):
    """Each option's type is taken from its value's."""
    name, *subcommand = command.split()
    options, resolved = [], {"users": {}, "attachments": {}}
    for option, value in values.items():
        sent = {"name": option, "type": OPTION_TYPES[type(value)], "value": value}
        if isinstance(value, User | Attachment):
            sent["value"] = str(value.id)
            resolved["users" if isinstance(value, User) else "attachments"][sent["value"]] = (
                value.json()
            )
        options.append(sent | {"focused": True} if option == focused else sent)
    if subcommand:
        options = [{"name": subcommand[0], "type": 1, "options": options}]
    return {"id": "1", "type": 1, "name": name, "options": options, "resolved": resolved}


def form_data(form, values):
    boxes = [{"type": 4, "custom_id": name, "value": value} for name, value in values.items()]
    labelled = [{"type": 18, "component": box} for box in boxes]
    return {"custom_id": form["custom_id"], "components": labelled}
