"""simcord's page, taught to run pasted commands, show each new reply, and name mentions in a DM.

simcord has no hook for these, so this file, and no other, leans on its private methods.
"""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any
from zlib import crc32

import discord
import simcord
from simcord.components import walk_components
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page

from bot.client import Checkwright
from bot.practice.inn import Room
from bot.practice.option_values import Person, UnreadableError
from bot.practice.pasted import PastedCommand, is_command, read_command

Receipt = dict[str, Any]
Plan = Callable[[_Action, int], Awaitable[Receipt]]
"""What carries out an action. The number marks where that action's errors start in the log."""

LONGEST_REFUSAL = 2000
MENTION = re.compile(r"<([#@])(\d+)>")


class PracticePage(Preview):
    """Serves one room on loopback, for as long as it is entered."""

    def __init__(self, env: simcord.Env, room: Room, people: Sequence[Person]) -> None:
        """Take the room to show, and the people whom a pasted command may name."""
        super().__init__(
            env,
            room.channel,
            room.viewers,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._people = people

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Plan:
        """Return simcord's plan for an action, or ours for a command that was sent as chat."""
        plan: Plan = super()._prepare_action(page, kind, body)
        if kind == "send_message" and is_command(body["content"]):
            plan = partial(self._run_pasted, page, body["content"])
        return partial(self._run_and_show, page, plan)

    async def _run_pasted(self, page: _Page, text: str, action: _Action, cursor: int) -> Receipt:
        """Run a command as if it were picked from the list. Its text is never posted."""
        bot = self.env.bot
        assert isinstance(bot, Checkwright)
        try:
            command = read_command(text, bot.tree, self._people)
            running = self._slash(page.viewer, command)
            return await self._run_interaction_action(
                page, action, cursor, running, republish_all=True
            )
        except (UnreadableError, simcord.SetupError) as error:
            self._tell_privately(page.viewer, f"**That command can't be run.**\n{error}")
            # The page leaves the text of a failed action in the box, ready to be mended.
            return self._finish_action(page, action, "failed", cursor)

    async def _slash(self, viewer: Person, command: PastedCommand) -> object:
        if isinstance(viewer, simcord.MemberActor):
            return await viewer.slash(self.channel, command.name, **command.options)
        return await viewer.slash(command.name, **command.options)

    def _tell_privately(self, viewer: Person, text: str) -> None:
        """Post a message that only `viewer` sees, since it may quote a secret."""
        backend = self.env.backend
        backend.create_message(
            self.channel.id,
            backend.bot_user.id,
            text[:LONGEST_REFUSAL],
            flags=discord.MessageFlags(ephemeral=True).value,
            interaction_metadata={"user": {"id": str(viewer.id)}},
            broadcast=False,
        )

    async def _run_and_show(self, page: _Page, plan: Plan, action: _Action, cursor: int) -> Receipt:
        """Carry out a plan, then scroll to the newest message if the plan brought one."""
        viewer = page.viewer
        newest_before = self._newest_id(viewer)
        receipt = await plan(action, cursor)
        newest = self._newest_id(viewer)
        if newest > newest_before:
            self._scroll_to(page, newest)
        return receipt

    def _publish(self, page: _Page, **options: Any) -> None:
        """Draw the page, with mentions spelled out in a DM, and each redrawn menu cleared."""
        backend = self.env.backend
        is_a_dm = backend.get_channel(self.channel.id).guild_id is None
        for message in backend.messages.get(self.channel.id, {}).values():
            if is_a_dm:
                message.content = MENTION.sub(self._spelled_out, message.content)
            for control in walk_components(message.components):
                if "options" in control:
                    # The page keeps a menu's pick until this number changes.
                    control["id"] = crc32(control["custom_id"].encode()) // 2
        super()._publish(page, **options)

    def _spelled_out(self, mention: re.Match[str]) -> str:
        sign, backend = mention[1], self.env.backend
        named = (backend.channels if sign == "#" else backend.users).get(int(mention[2]))
        return f"{sign}{named.name}" if named else mention[0]

    def _newest_id(self, viewer: Person) -> int:
        messages = self.env.backend.messages.get(self.channel.id, {}).values()
        seen = [message.id for message in messages if message.visible_to(viewer.id)]
        return max(seen, default=0)

    def _scroll_to(self, page: _Page, message_id: int) -> None:
        """Make a message the page's target, which the page scrolls to whenever it changes.

        Left alone, it follows new messages only from within a pixel of the bottom, and its own
        scrolling stops short of there.
        """
        page.target_id = message_id
        page.window_end_id = message_id
        self._publish(page)
        if self._python:
            self._python.target_id = message_id  # where a reloaded page starts
