"""Reading a table's log, a page at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.play import actors, seats
from bot.play.secrecy import Seen, Told, see, told
from bot.play.turn import Turn
from bot.play.views import View
from bot.store.ids import digest
from bot.store.people import Character
from rules.text import key

PAGE = 10
SEARCH_DEPTH = 1000
EVERYONE = "-"


@dataclass(frozen=True)
class LogPage(View):
    entries: tuple[Seen | Told, ...]
    """Newest first, and one more than a page if there are older ones."""
    whose: str
    is_newest: bool


def whose(turn: Turn, typed: str | None) -> str:
    """The `who` option as something that a button can carry: a user's id, or a name's digest."""
    if typed is None or key(typed) == "everyone":
        return EVERYONE
    if mention := actors.MENTION.fullmatch(typed.strip()):
        return f"u{actors.mentioned(turn, int(mention[1])).user_id}"
    name = digest(key(typed))
    sheets = turn.store.find(Character, server_id=turn.server_id, name_key=name)
    if all(character.npc for character in sheets):
        for seat in seats.seated(turn):
            if key(seat.name or "") == key(typed):
                return f"u{seat.user_id}"
    return f"n{name}"


def entries(turn: Turn, of: str, before: str | None = None) -> Iterator[Seen | Told]:
    """What the caller may see, newest first."""
    viewer = turn.viewer()
    user = {"user_id": int(of[1:])} if of.startswith("u") else {}
    history = turn.store.history(before=before, oldest_first=False, table_id=turn.table_id, **user)
    visible = (e for record in history if (e := see(record, viewer) or told(record, viewer)))
    if not of.startswith("n"):
        return visible
    # Names have no index, so a search for one must stop somewhere.
    sheets = turn.store.find(Character, server_id=turn.server_id, name_key=of[1:])
    renamed = {character.key for character in sheets if not character.npc}
    return (
        entry
        for entry in islice(visible, SEARCH_DEPTH)
        if entry.actor.key in renamed or digest(key(str(entry.actor))) == of[1:]
    )


def show(turn: Turn, who: str | None) -> LogPage:
    return page(turn, whose(turn, who))


def page(turn: Turn, of: str, before: str | None = None) -> LogPage:
    return LogPage(tuple(islice(entries(turn, of, before), PAGE + 1)), of, is_newest=not before)
