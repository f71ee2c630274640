"""The simple things that a use case can hand back to be drawn. All their text is plain."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.play.core.buttons import Button, Row
from bot.store.people import Actor, Person
from rules.boxes import Box
from rules.errors import Refusal
from rules.text import with_others

NAMES_SHOWN = 8
COUNTERS = "counters"
"""The subject id of a message that lists the party's counters as they now stand."""


class Mention(NamedTuple):
    """A user, shown as Discord shows them."""

    user_id: int
    ping: bool = False


class Link(NamedTuple):
    """A link to one of the bot's messages."""

    label: str
    server_id: int | None
    channel_id: int
    message_id: int


class TableName(NamedTuple):
    """A table's channel. Discord shows its name only to someone who may see it."""

    table_id: int


class Code(NamedTuple):
    """Something to type, such as a command."""

    text: str


class Chance(NamedTuple):
    """A chance, shown as a percentage."""

    value: Fraction


Piece = str | datetime | Person | Mention | Link | TableName | Code | Chance
Line = Sequence[Piece]


def joined(lines: Iterable[Line], between: str = "\n") -> Line:
    """Put lines one below another, or with something else between them."""
    pieces: list[Piece] = []
    for line in lines:
        pieces += [between, *line]
    return pieces[1:]


def by_name(people: Sequence[Actor]) -> Line:
    """List people as `Rina, Kael and Sable`. A long list ends with a count of the others."""
    *others, last = with_others(people, NAMES_SHOWN)
    pieces: list[Piece] = []
    for name in others:
        pieces += [name, ", "]
    if pieces:
        pieces[-1] = " and "
    return [*pieces, last]


class Reply:
    """Anything that can be drawn. It is for the caller alone, unless it says otherwise."""

    private: bool = True
    hides_options: bool = False
    """Whether to post the reply apart from its command, because the options hold a secret.

    Discord shows a command's options beside a public reply. Anything public that follows a private
    reply is posted apart too.
    """


class Notice(Reply):
    """A reply of a sentence or two. Give its buttons in `rows` if their layout matters."""

    def __init__(
        self,
        *pieces: Piece,
        private: bool = False,
        buttons: Sequence[Button] = (),
        rows: Sequence[Row] = (),
        subject_id: str | None = None,
        hides_options: bool = False,
        news_of: str | None = None,
    ) -> None:
        self.pieces = pieces
        self.private = private
        self.rows = [buttons, *rows]
        self.subject_id = subject_id
        """The id by which the notice's message is found to be redrawn, if it ever is."""
        self.hides_options = hides_options
        self.news_of = news_of
        """The id of the subject that `Post again` shows in place of this notice.

        It is for a notice whose own words soon go out of date.
        """


@dataclass(frozen=True)
class Form(Reply):
    """Boxes to fill in. What is typed in them is routed by the button that opened the form."""

    title: str
    opened_by: Button
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Download(Reply):
    """A file, for the caller alone."""

    text: str
    filename: str
    data: bytes
    copy_id: str | None = None
    """The id of the stored `UnsentCopy`, if this file is the only copy of something.

    That copy is kept until the file has been delivered.
    """


@dataclass(frozen=True)
class Listing(Reply):
    """Headed lines that may run to several pages, for the caller alone."""

    title: str
    sections: Mapping[str, Sequence[Line]]
    page: int
    button_to_page: Callable[[int], Button]
    buttons: Sequence[Button] = ()
    download: Download | None = None
    """A file to send with the listing."""


class Blocked(Refusal):
    """A refusal that comes with a way forward."""

    def __init__(self, reason: str, button: Button) -> None:
        super().__init__(reason)
        self.button = button


Dead = Literal["the button", "every button"]


class Expired(Refusal):
    """A refusal of a button that can never work again, for anyone."""

    def __init__(self, reason: str, dead: Dead = "the button") -> None:
        super().__init__(reason)
        self.dead = dead
