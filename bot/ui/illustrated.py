"""A private message whose embed shows an attached image."""

from dataclasses import dataclass

import discord

from bot.ui.message import Message
from bot.ui.text import clip

ALT_TEXT = 1024
"""Discord's limit, in characters."""


@dataclass(frozen=True)
class Illustrated(Message):
    """A message whose file is an image, with words for those who can't see it."""

    alt_text: str = ""

    def files(self) -> list[discord.File]:
        """Return the image, with its alt text."""
        files = super().files()
        for file in files:
            file.description = clip(self.alt_text, ALT_TEXT)
        return files


def illustrated(
    content: str, embed: discord.Embed, *, filename: str, image: bytes, alt_text: str
) -> Message:
    """Make a private message, with the image at the foot of its embed."""
    embed.set_image(url=f"attachment://{filename}")
    return Illustrated(content, [embed], file=(filename, image), private=True, alt_text=alt_text)
