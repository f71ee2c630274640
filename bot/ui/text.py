"""The one place that makes users' text safe to show, and makes it fit."""

import re
from collections.abc import Iterable
from fractions import Fraction

from bot.play.core.replies import Code, Line, Link, Mention, Piece
from bot.store.people import Person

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


def escape(text: str) -> str:
    """Return text that formats nothing, links nowhere and mentions nobody."""
    marked = _MARKUP.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", text)
    return marked.replace("@", "@\u200b")


def length(text: str) -> int:
    """Count text in UTF-16 units, the stricter of the two ways that Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Cut text down to a length, ending it with … if anything was cut."""
    if length(text) <= limit:
        return text
    units = text.encode("utf-16-le", "replace")[: 2 * (limit - 1)]
    return units.decode("utf-16-le", "ignore").rstrip("\\") + "…"


def name(person: Person, width: int = FULL_NAME) -> str:
    """Show someone by name, else by mention, else as one who has been forgotten."""
    if person.name:
        return f"**{clip(escape(person.name), width)}**"
    if person.user_id:
        return f"<@{person.user_id}>"
    return "**Someone**"


def code(text: str) -> str:
    """Show text as something to type."""
    return f"`{text.replace('`', 'ˋ')}`"


def sentence(line: Line) -> str:
    """Draw a line of plain text, names, mentions and links."""
    return "".join(map(_piece, line))


def _piece(piece: Piece) -> str:
    match piece:
        case Person():
            return name(piece)
        case Mention():
            return f"<@{piece.user_id}>"
        case Code():
            return code(piece.text)
        case Link():
            place = f"{piece.server_id or '@me'}/{piece.table_id}/{piece.message_id}"
            return f"[{escape(piece.label)}](https://discord.com/channels/{place})"
    return escape(piece)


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


def bar(chance: Fraction | float, width: int = 10) -> str:
    """Draw a chance as a bar of text."""
    filled = round(chance * width)
    return f"`{'█' * filled}{'░' * (width - filled)}`"
