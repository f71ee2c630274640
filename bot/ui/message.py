"""A message ready to send, and the embeds and buttons in it."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.play.core.buttons import Button, Menu, Row
from bot.play.core.replies import Download, Reply
from bot.ui.components import as_layout
from bot.ui.text import clip, fit_lines
from rules.frozen import replace

# Discord's limits, in characters.
CONTENT = 2000
DESCRIPTION = 4096
TITLE = 256
NEUTRAL = 0x5865F2
ALT_TEXT = 1024
"""Discord's limit, in characters."""


@dataclass(frozen=True)
class Message(Reply):
    """Everything in one message, already escaped."""

    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    buttons: Sequence[Row] = ()
    """Each group starts a new row."""
    file: tuple[str, bytes] | None = None
    private: bool = False
    pings: Sequence[int] = ()
    subject_id: str | None = None
    """The record or group roll that it shows, if it may need redrawing later."""
    also_shows: Sequence[str] = ()
    """The ids of any further subjects that share this message."""
    news_of: str | None = None
    """The subject that `Post again` shows in its place, if that is not its own."""
    is_refusal: bool = False
    is_open: bool = False
    """It is a board that still takes rolls."""
    copy_id: str | None = None
    """The stored copy that it carries, which is kept until Discord has confirmed it."""

    @property
    def all_buttons(self) -> list[Button]:
        """Its buttons, and the choices in its menus."""
        rows = [row.buttons if isinstance(row, Menu) else row for row in self.buttons]
        return [button for row in rows for button in row]

    def with_file(self, download: Download) -> "Message":
        """Return this message with a file attached."""
        return replace(self, file=(download.filename, download.data), copy_id=download.copy_id)

    def for_editing(self) -> dict[str, Any]:
        """Return discord.py's arguments for an edit, which must name what it empties too."""
        users = [discord.Object(user) for user in self.pings]
        return {
            "content": clip(self.content, CONTENT) or None,
            "embeds": list(self.embeds),
            "view": as_layout(self.buttons),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=users
            ),
        }

    def for_sending(self) -> dict[str, Any]:
        """Return discord.py's arguments for a new message."""
        arguments = self.for_editing() | {"files": self.files()}
        return {name: value for name, value in arguments.items() if value}

    def files(self) -> list[discord.File]:
        """Return its attachment, freshly opened, since discord.py reads one only once."""
        if self.file is None:
            return []
        filename, data = self.file
        return [discord.File(io.BytesIO(data), filename)]


def page_of_text(title: str, lines: Iterable[str], footer: str = "") -> str:
    """Lay out a titled page as a message's own text, with any footer in small print."""
    small_print = [f"-# {footer}"] if footer else []
    return "\n".join([f"### {title}", *lines, *small_print])


def embed(
    title: str,
    lines: Iterable[str],
    *,
    footer: str = "",
    colour: int = NEUTRAL,
    room: int = DESCRIPTION,
) -> discord.Embed:
    """Make an embed. Titles and footers show no markdown, so users' text belongs in `lines`."""
    drawn = discord.Embed(
        title=clip(title, TITLE) or None, description=fit_lines(lines, room), colour=colour
    )
    if footer:
        drawn.set_footer(text=footer)
    return drawn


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
