"""Sending secrets by DM."""

from dataclasses import replace

import discord

from bot.play.hidden import Letter
from bot.ui.message import CONTENT, Message, embed
from bot.ui.responder import DELIVERY_ERRORS
from bot.ui.text import escape, length, name

OBSTACLES = {
    50007: "has DMs closed",
    50278: "has left the server",
    40003: "Discord is slowing my DMs",
}


async def send_letter(client: discord.Client, letter: Letter) -> Letter:
    """The letter, with its DM channel if it arrived and its obstacle if it did not."""
    if letter.obstacle:
        return letter
    heading = f"✉️ A secret for {name(letter.to)}, from the GM of <#{letter.table_id}>:"
    text = escape(letter.text)
    message = Message(f"{heading}\n{text}")
    if length(message.content) > CONTENT:
        message = Message(heading, [embed("Secret", [text])])
    try:
        channel_id = letter.dm_channel
        if channel_id is None:
            channel_id = (await client.create_dm(discord.Object(letter.to.user_id or 0))).id
        channel = client.get_partial_messageable(channel_id)
        await channel.send(nonce=letter.id, **message.for_sending())
    except DELIVERY_ERRORS as error:
        obstacle = OBSTACLES.get(getattr(error, "code", 0), "Discord did not deliver it")
        return replace(letter, obstacle=obstacle)
    return replace(letter, dm_channel=channel_id)
