"""The one place that makes users' text safe to show, and makes it fit."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction

from discord.utils import format_dt

from bot.play.core.replies import Chance, Code, Line, Link, Mention, Piece, TableName
from bot.store.people import Person
from rules.text import without_half_a_mention

FULL_NAME = 300
"""Room for any legal name, even once it is escaped."""

# The last character of each match gets a backslash.
# discord.py's own escaper leaves links, mentions and emoji codes live.
_MARKUP = re.compile(
    r"[\\*_~`|\[\]<]"  # styles, links and mentions
    r"|:(?=[\w+-]+:|//)"  # emoji codes and addresses
    r"|^ *[#>+-]|(?<=^\d)\.|(?<=^\d\d)\.",  # headings, quotations and lists
    re.MULTILINE,
)
# Discord finds its own addresses without a scheme, as in an invite. A zero-width space stops that.
_DISCORDS_HOST = re.compile(r"discord(?:app)?(?=\.\w)", re.IGNORECASE)
# What Discord's client puts into an option when a user, role, channel or emoji is picked.
_PICKED = re.compile(r"(<(?:@[!&]?|#|a?:\w{2,32}:)[0-9]{1,20}>)", re.ASCII)
_WORDS_FOR_PICKED = {"<@&": "@role", "<@": "@user", "<#": "#channel"}


def escape(text: str) -> str:
    """Return text that formats nothing and links nowhere, and reads as it was typed.

    Mentions and a server's emoji stay live, or they would show as ids. They ping nobody, since
    each message names the users that it may ping.
    """
    pieces = _PICKED.split(text)
    pieces[::2] = map(escape_all, pieces[::2])
    return "".join(pieces)


def escape_all(text: str) -> str:
    """Return text in which nothing at all is live, so that a name can't pass for a mention."""
    marked = _MARKUP.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", text)
    return _without_invites(marked).replace("@", "@\u200b")


def _without_invites(text: str) -> str:
    return _DISCORDS_HOST.sub("\\g<0>\u200b", text)


def unformatted(text: str) -> str:
    """Return text for a button, a form's title or a suggestion, where a mention can't be drawn."""

    def in_words(picked: re.Match[str]) -> str:
        for start, words in _WORDS_FOR_PICKED.items():
            if picked[0].startswith(start):
                return words
        return f":{picked[0].split(':')[1]}:"

    return _PICKED.sub(in_words, text)


def length(text: str) -> int:
    """Count text in UTF-16 units, the stricter of the two ways that Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Cut text down to a length, ending it with … if anything was cut."""
    if length(text) <= limit:
        return text
    units = text.encode("utf-16-le", "replace")[: 2 * (limit - 1)]
    return without_half_a_mention(units.decode("utf-16-le", "ignore")).rstrip("\\") + "…"


def name(person: Person, width: int = FULL_NAME) -> str:
    """Show someone by name, else by mention, else as one who has been forgotten."""
    if person.name:
        return f"**{clip(escape_all(person.name), width)}**"
    if person.user_id:
        return f"<@{person.user_id}>"
    return "**Someone**"


def code(text: str) -> str:
    """Show text as something to type."""
    return f"`{_without_invites(text).replace('`', 'ˋ')}`"


def sentence(line: Line) -> str:
    """Draw a line of plain text, names, mentions and links."""
    return "".join(map(_piece, line))


def _piece(piece: Piece) -> str:
    match piece:
        case Person():
            return name(piece)
        case datetime():
            return format_dt(piece, "R")
        case Mention():
            return f"<@{piece.user_id}>"
        case Code():
            return code(piece.text)
        case TableName():
            return f"<#{piece.table_id}>"
        case Chance():
            return f"**{percent(piece.value)}**"
        case Link():
            return _link(piece)
    return escape(piece)


def _link(link: Link) -> str:
    """In a link's label a backslash shows, and an emoji breaks it. Such text goes beside it."""
    server = link.server_id or "@me"
    address = f"https://discord.com/channels/{server}/{link.channel_id}/{link.message_id}"
    has_emoji = any(unicodedata.category(one) in ("So", "Me") for one in link.label)
    if has_emoji or escape_all(link.label) != link.label:
        return f"{escape(link.label)} [(link)]({address})"
    return f"[{link.label}]({address})"


def dotted(*parts: str | None) -> str:
    """Join with · the parts that are not empty."""
    return " · ".join(part for part in parts if part)


def fit_lines(lines: Iterable[str], limit: int) -> str:
    """Join as many whole lines as fit, and say how many did not. Put what matters most first."""
    kept = [clip(line, limit) for line in lines]
    text = "\n".join(kept)
    dropped = 0
    while length(text) > limit:
        kept.pop()
        dropped += 1
        text = "\n".join([*kept, f"…and {dropped} more."])
    return text


def percent(chance: Fraction | float) -> str:
    """Write a chance as a percentage, never rounded to a certainty that it is not."""
    text = f"{float(chance):.1%}"
    if text == "100.0%" and chance < 1:
        return "over 99.9%"
    if text == "0.0%" and chance > 0:
        return "under 0.1%"
    return text
