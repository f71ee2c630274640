"""What to offer as someone types, and reading their choice back.

Discord may send a suggestion's value, its label, or any other text, so `pick` takes all three.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from bot.play import actors, groups, seats, tasks
from bot.play.secrecy import Seen, see
from bot.play.turn import Turn
from bot.store.people import Character
from bot.store.rolls import GroupRoll
from bot.store.tables import Task
from rules.errors import Refusal
from rules.games import GAMES
from rules.text import key, listed, quoted

RECENT = 100
TAG_LENGTH = 6


class Suggestion(NamedTuple):
    value: str
    label: str
    aliases: tuple[str, ...] | None = None
    """Other names for something that is chosen by its id. `None` for plain text."""

    @property
    def tag(self) -> str:
        """The end of an id, which tells like labels apart."""
        return "" if self.aliases is None else f" #{self.value[-TAG_LENGTH:]}"


def matching(typed: str, offered: Iterable[Suggestion]) -> list[Suggestion]:
    """Those that contain what was typed, with those that start with it first."""
    wanted = key(typed)
    found = [one for one in offered if wanted in key(one.label + one.tag * ("#" in typed))]
    return sorted(found, key=lambda one: not key(one.label).startswith(wanted))


def as_id(typed: str) -> str:
    return re.sub("[^0-9a-z]", "", typed.lower())[:32]


def pick(typed: str | None, offered: Sequence[Suggestion], what: str) -> str:
    """The value meant by `typed`. Leaving it out will do when there is only one."""
    if not offered:
        raise Refusal(f"There is no {what} to choose here. /table show lists what is under way.")
    found = list(offered)
    if typed is not None:
        text = typed.strip()
        by_id = [
            one
            for one in offered
            if text in (one.value, one.tag[2:]) or f" {text}".endswith(one.tag)
        ]
        named = [o for o in offered if key(text) in map(key, (o.label, *(o.aliases or ())))]
        found = by_id or named or (matching(text, offered) if key(text) else [])
    if len(found) == 1:
        return found[0].value
    names = listed((quoted(one.label) for one in (found or offered)[:5]), "or")
    problem = f"Which {what}?" if found else f"No {what} here matches {quoted(typed or '')}."
    raise Refusal(f"{problem} Pick one of the suggestions, such as {names}.")


def _plain(names: Iterable[str]) -> list[Suggestion]:
    return [Suggestion(name, name) for name in dict.fromkeys(names)]


def skills(turn: Turn, game: str) -> list[Suggestion]:
    values = actors.sheet_of(turn, actors.active(turn, turn.person, game)).values
    return _plain((*values, *GAMES[game].skills.names))


def characters(turn: Turn, game: str) -> list[Suggestion]:
    return _plain(actors.known_names(turn, game, everyone=turn.may_referee))


def who(turn: Turn, game: str, typed: str) -> list[Suggestion]:
    """Each way to finish the last name in a list."""
    earlier = [name.strip() for name in typed.split(",")[:-1]]
    names = ["everyone"] * (not earlier) + actors.known_names(turn, game, everyone=True)
    unused = (name for name in names if key(name) not in map(key, earlier))
    return _plain(", ".join([*earlier, name]) for name in unused)


def own_sheets(turn: Turn) -> list[Suggestion]:
    return _plain(
        c.name for c in turn.store.find(Character, user_id=turn.user, server_id=turn.server_id)
    )


def rollers(turn: Turn) -> list[Suggestion]:
    players = seats.players(turn)
    playing = (actors.active(turn, player, game) for player in players for game in GAMES)
    return _plain(one.name for one in (*playing, *players) if one.name)


def for_group(group: GroupRoll) -> Suggestion:
    title = groups.title(group)
    return Suggestion(group.id, title[0].upper() + title[1:], (group.check.purpose or title,))


def kept_totals(turn: Turn, game: str) -> list[Suggestion]:
    known = groups.known_open(turn)
    return [for_group(g) for g in known if g.kind == "kept" and game == g.check.GAME]


def parties(turn: Turn) -> list[Suggestion]:
    return [for_group(group) for group in groups.open_at_table(turn, "party")]


def tasks_and_rolls(turn: Turn) -> list[Suggestion]:
    """A task holds nothing that its table has not seen; hidden checks make none."""
    locked = turn.store.find(Task, table_id=turn.table_id, listed=True, newest=RECENT)
    recent = turn.store.find(Task, table_id=turn.table_id, newest=RECENT)
    unfinished = {task.id: task for task in (*locked, *recent) if task.blocked or not task.done}
    return [
        Suggestion(task.id, f"{task.actor}: {tasks.title(task)}", (task.purpose or task.skill,))
        for task in unfinished.values()
    ] + [for_group(group) for group in groups.known_open(turn)]


def entries(turn: Turn, most: int = RECENT) -> list[Suggestion]:
    viewer = turn.viewer()
    visible = (see(record, viewer) for record in turn.store.history(table_id=turn.table_id))
    recent = islice((seen for seen in visible if seen and not seen.voided), most)
    return [Suggestion(seen.id, _entry_label(seen), ()) for seen in recent]


def _entry_label(seen: Seen) -> str:
    total = seen.result and seen.result.total
    pieces = (f"{seen.actor}: {seen.skill or seen.formula}", total, seen.purpose)
    return " · ".join(str(piece) for piece in pieces if piece is not None)
