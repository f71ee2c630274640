"""The one place that makes users' text safe to show, and makes it fit."""

import re
from collections.abc import Iterable
from fractions import Fraction

from bot.play.views import Code, Link, Mention, Piece
from bot.store.people import Person

FULL_NAME = 300
"""Room for any legal name, even once it is escaped."""

# discord.py's own escaper leaves links, mentions and emoji codes live.
_MARKUP = re.compile(
    r"[\\*_~`|\[\]<]"
    r"|:(?=[\w+-]+:|//)"
    r"|^ *[#>+-]|(?<=^\d)\.|(?<=^\d\d)\.",
    re.MULTILINE,
)


def escape(text: str) -> str:
    """Text that formats nothing, links nowhere and mentions nobody."""
    marked = _MARKUP.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", text)
    return marked.replace("@", "@\u200b")


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways that Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore")
    return kept.rstrip("\\") + "…"


def name(person: Person, width: int = FULL_NAME) -> str:
    if person.name:
        return f"**{clip(escape(person.name), width)}**"
    return f"<@{person.user_id}>" if person.user_id else "**Someone**"


def code(text: str) -> str:
    return f"`{text.replace('`', 'ˋ')}`"


def sentence(pieces: Iterable[Piece]) -> str:
    return "".join(map(_piece, pieces))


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


def fit_lines(lines: Iterable[str], limit: int) -> str:
    """As many whole lines as fit, so put what matters most first."""
    kept = [clip(line, limit) for line in lines]
    dropped = 0
    while length(text := "\n".join(kept + [f"…and {dropped} more."] * bool(dropped))) > limit:
        kept.pop()
        dropped += 1
    return text


def percent(chance: Fraction | float) -> str:
    """Never rounded to a certainty that it is not."""
    text = f"{float(chance):.1%}"
    if text == "100.0%" and chance < 1:
        return "over 99.9%"
    return "under 0.1%" if text == "0.0%" and chance > 0 else text


def bar(chance: Fraction | float, width: int = 10) -> str:
    filled = round(chance * width)
    return f"`{'█' * filled}{'░' * (width - filled)}`"
