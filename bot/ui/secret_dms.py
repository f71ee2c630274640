"""Sending secrets by DM."""

from dataclasses import replace

import discord

from bot.play.groups.hidden import SecretDm
from bot.ui.message import CONTENT, Message, embed
from bot.ui.responder import DELIVERY_ERRORS
from bot.ui.text import escape, length, name

OBSTACLES_BY_ERROR_CODE = {
    50007: "has DMs closed",
    50278: "has DMs from this server turned off, or has left it",
    40003: "Discord is slowing my DMs",
}


async def send_secret(client: discord.Client, dm: SecretDm) -> SecretDm:
    """Send a secret. Return it with its DM channel if it arrived, or its obstacle if it did not."""
    if dm.obstacle:
        return dm
    try:
        channel_id = dm.dm_channel
        if channel_id is None:
            channel_id = (await client.create_dm(discord.Object(dm.to.user_id or 0))).id
        channel = client.get_partial_messageable(channel_id)
        await channel.send(nonce=dm.id, **_draw(dm).for_sending())
    except DELIVERY_ERRORS as error:
        code = getattr(error, "code", 0)
        return replace(dm, obstacle=OBSTACLES_BY_ERROR_CODE.get(code, "Discord did not deliver it"))
    return replace(dm, dm_channel=channel_id)


def _draw(dm: SecretDm) -> Message:
    heading = f"✉️ A secret for {name(dm.to)}, from the GM of <#{dm.table_id}>:"
    text = escape(dm.text)
    if length(f"{heading}\n{text}") > CONTENT:
        return Message(heading, [embed("Secret", [text])])
    return Message(f"{heading}\n{text}")
