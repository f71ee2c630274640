"""The simple things that a use case can hand back to be drawn. All their text is plain."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.store.people import Person
from rules.check import Input
from rules.errors import Refusal


class Action(StrEnum):
    """What a button or form does. The values are in posted messages, so they never change."""

    RETRY = "retry"
    CORRECT = "correct"
    STUNT = "stunt"
    NEW_INFORMATION = "news"
    ASK_LEAVE = "leave"
    ALLOW = "allow"
    DENY = "deny"
    HELP = "help"
    ROLL = "roll"
    ADJUST = "adjust"
    RESULTS = "results"
    CLOSE = "close"
    ROLL_FOR_THEM = "absent"
    SETTLE = "settle"
    CANCEL = "cancel"
    TELL = "tell"
    JOIN = "join"
    ANSWER = "answer"
    TABLE_PAGE = "table"
    SHEET_PAGE = "sheet"
    SHEETS_PAGE = "sheets"
    LOG_PAGE = "log"


class Offer(NamedTuple):
    """A button. It carries ids and never state."""

    action: Action
    ids: tuple[str, ...] = ()
    label: str | None = None


class Blocked(Refusal):
    """A refusal that comes with a way forward."""

    def __init__(self, reason: str, offer: Offer) -> None:
        super().__init__(reason)
        self.offer = offer


class Mention(NamedTuple):
    user_id: int
    ping: bool = False


class Link(NamedTuple):
    label: str
    server_id: int | None
    table_id: int
    message_id: int


class Code(NamedTuple):
    text: str


Piece = str | Person | Mention | Link | Code


class View:
    """Anything that can be drawn."""


class Notice(View):
    """A sentence or two."""

    def __init__(
        self, *pieces: Piece, private: bool = False, offers: tuple[Offer, ...] = ()
    ) -> None:
        self.pieces = pieces
        self.private = private
        self.offers = offers


@dataclass(frozen=True)
class Form(View):
    title: str
    submit: Offer
    inputs: tuple[Input, ...]


@dataclass(frozen=True)
class Download(View):
    text: str
    filename: str
    data: bytes


@dataclass(frozen=True)
class Listing(View):
    """Headed lines that may run to several pages. It is always private."""

    title: str
    sections: Mapping[str, Sequence[Sequence[Piece]]]
    pager: Offer
    """The button that asks for this listing again, with a page number after its ids."""
    page: int = 0
    offers: tuple[Offer, ...] = ()
