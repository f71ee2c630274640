"""Sending secrets by DM."""

import asyncio

import discord

from bot.play.groups.hidden import SecretDm
from bot.ui.message import CONTENT, Message, embed
from bot.ui.responder import DELIVERY_ERRORS, code_of
from bot.ui.text import escape, length, name
from rules.frozen import replace

OBSTACLES_BY_ERROR_CODE = {
    50007: "has DMs closed",
    50278: "has DMs from this server turned off, or has left it",
    40003: "Discord is slowing my DMs",
}
MOST_OPENED_AT_ONCE = 3
"""Discord slows a bot that opens many DMs quickly."""


class SecretDms:
    """Sends the secrets of every table."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._opening = asyncio.Semaphore(MOST_OPENED_AT_ONCE)

    async def send(self, dm: SecretDm) -> SecretDm:
        """Send a secret. Return it with its DM channel, and its obstacle if it did not arrive."""
        if dm.obstacle:
            return dm
        try:
            if dm.dm_channel is None:
                async with self._opening:
                    opened = await self._client.create_dm(discord.Object(dm.to.user_id or 0))
                dm = replace(dm, dm_channel=opened.id)
            channel = self._client.get_partial_messageable(dm.dm_channel or 0)
            await channel.send(nonce=dm.id, **_draw(dm).for_sending())
        except DELIVERY_ERRORS as error:
            obstacle = OBSTACLES_BY_ERROR_CODE.get(
                code_of(error) or 0, "Discord did not confirm it"
            )
            return replace(dm, obstacle=obstacle)
        return dm


def _draw(dm: SecretDm) -> Message:
    heading = f"✉️ A secret for {name(dm.to)}, from the GM of <#{dm.table_id}>:"
    text = escape(dm.text)
    if length(f"{heading}\n{text}") > CONTENT:
        return Message(heading, [embed("Secret", [text])])
    return Message(f"{heading}\n{text}")
