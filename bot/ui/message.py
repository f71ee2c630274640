"""A message ready to send, and the embeds and buttons in it."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.play.views import Offer
from bot.ui.buttons import as_view
from bot.ui.text import clip, fit_lines

CONTENT = 2000
DESCRIPTION = 4096
TITLE = 256
NEUTRAL = 0x5865F2


@dataclass(frozen=True)
class Message:
    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    buttons: Sequence[Sequence[Offer]] = ()
    """Each group starts a new row."""
    file: tuple[str, bytes] | None = None
    private: bool = False
    pings: Sequence[int] = ()
    subject_id: str | None = None
    """The record or group roll that it shows, if it may need redrawing later."""

    def for_editing(self) -> dict[str, Any]:
        users = [discord.Object(user) for user in self.pings]
        return {
            "content": clip(self.content, CONTENT) or None,
            "embeds": list(self.embeds),
            "view": as_view(self.buttons),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=users
            ),
        }

    def for_sending(self) -> dict[str, Any]:
        arguments = {name: value for name, value in self.for_editing().items() if value}
        return arguments | ({"files": self.files()} if self.file else {})

    def files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(self.file[1]), self.file[0])] if self.file else []


def embed(
    title: str,
    lines: Iterable[str],
    *,
    footer: str = "",
    colour: int = NEUTRAL,
    room: int = DESCRIPTION,
) -> discord.Embed:
    """Titles and footers show no markdown, so users' text belongs in `lines` alone."""
    drawn = discord.Embed(
        title=clip(title, TITLE), description=fit_lines(lines, room), colour=colour
    )
    return drawn.set_footer(text=footer) if footer else drawn
