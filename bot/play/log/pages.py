"""Reading a table's log, a page at a time, and picking one roll from it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.play.characters import actors, roster, seats
from bot.play.core import secrecy, suggestions
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.core.secrecy import ToldSecret, VisibleRoll
from bot.play.core.suggestions import RECENT, Suggestion
from bot.play.groups.kinds import kind_of
from bot.play.rolls import records
from bot.store.people import Character, name_key
from bot.store.rolls import GroupRoll, Record
from rules.frozen import replace
from rules.text import key

PAGE = 10
SEARCH_DEPTH = 1000
"""How many log entries a search looks through when it has no index, as for a name."""
# Whose rolls to show, in a form that a button can carry.
EVERYONE = "-"
BY_USER = "u"  # and then the user's id
BY_NAME = "n"  # and then the name's key
Entry = VisibleRoll | ToldSecret


@dataclass(frozen=True)
class LogPage(Button):
    """Show the rolls that came before a record, or else the newest."""

    ID = "log"

    whose: str
    before_id: str | None = None


@dataclass(frozen=True)
class Page(Reply):
    """A page of the log."""

    entries: tuple[Entry, ...]
    """The page's entries, newest first. One extra at the end shows that there are older ones."""
    whose: str
    is_newest: bool
    is_of_a_dm: bool
    remarks: Mapping[str, str]
    """A note such as `the call was cancelled`, by the id of each roll in a cancelled group roll."""


def show(ctx: Context, who: str | None) -> Page:
    """Show the newest page, for everyone or for one player or character."""
    return show_page(ctx, LogPage(parse_whose(ctx, who)))


def show_page(ctx: Context, button: LogPage) -> Page:
    """Show the page that a button asks for."""
    found = tuple(islice(entries(ctx, button.whose, button.before_id), PAGE + 1))
    return Page(
        found,
        button.whose,
        is_newest=button.before_id is None,
        is_of_a_dm=ctx.caller.table.direct,
        remarks=_cancellations(ctx, found),
    )


def _cancellations(ctx: Context, found: Sequence[Entry]) -> dict[str, str]:
    remarks = {}
    for entry in found:
        group_id = entry.group_id if isinstance(entry, VisibleRoll) else None
        group = ctx.store.get(GroupRoll, group_id)
        if group and group.status == "cancelled":
            remarks[entry.id] = f"the {kind_of(group).NAME} was cancelled"
    return remarks


def parse_whose(ctx: Context, typed: str | None) -> str:
    """Turn the `who` option into a code for whose rolls to show, which a button can carry.

    If the text names both a character and a player, the character is meant.
    """
    if typed is None or key(typed) == "everyone":
        return EVERYONE
    found = [roster.find(ctx, game, typed) for game in ctx.every_game]
    best = min(one.likeness for one in found)
    matches = [
        one for each in found if each.is_sure and each.likeness is best for one in each.matches
    ]
    characters = [
        actors.character_of(ctx, one.actor) for one in matches if not (one.by_user or one.actor.npc)
    ]
    names = {character.name for character in characters if character}
    users = {one.actor.user_id for one in matches if one.by_user}
    if len(users) == 1 and not names:
        return f"{BY_USER}{users.pop()}"
    return f"{BY_NAME}{name_key(names.pop() if len(names) == 1 else typed)}"


def entries(ctx: Context, whose: str, before_id: str | None = None) -> Iterator[Entry]:
    """Yield what the caller may see of the log, newest first."""
    by, wanted = whose[0], whose[1:]
    if by == BY_USER:
        rolls = records.log_for_caller(ctx, roller=int(wanted), before=before_id)
        return _visible(ctx, rolls)
    visible = _visible(ctx, records.log_for_caller(ctx, before=before_id))
    if by == BY_NAME:
        return _with_name(ctx, islice(visible, SEARCH_DEPTH), wanted)
    return visible


def _visible(ctx: Context, rolls: Iterator[Record]) -> Iterator[Entry]:
    viewer = ctx.viewer()
    for record in rolls:
        roll = secrecy.see(record, viewer)
        told = secrecy.secret_told(record, viewer)
        if roll and told:  # it has been revealed, but what they were told is still theirs alone
            yield replace(roll, told=told.text)
        elif entry := roll or told:
            yield entry


def _with_name(ctx: Context, visible: Iterator[Entry], wanted_key: str) -> Iterator[Entry]:
    """Yield the log entries of any actor whose name has the key `wanted_key`.

    A player's character who has been renamed keeps the rolls made under their old name.
    """
    character_keys = {character.key for character in _player_characters_called(ctx, wanted_key)}
    for entry in visible:
        if entry.actor.key in character_keys or name_key(str(entry.actor)) == wanted_key:
            yield entry


def _player_characters_called(ctx: Context, wanted_key: str) -> list[Character]:
    named = ctx.store.find(Character, server_id=ctx.server_id, name_key=wanted_key)
    return [character for character in named if not character.npc]


def suggest_rollers(ctx: Context) -> list[Suggestion]:
    """Suggest the characters being played here, and then their players."""
    players = seats.players(ctx)
    playing = [roster.played_by(ctx, player, game) for player in players for game in ctx.games]
    return suggestions.of_names(one.name for one in (*playing, *players) if one.name)


# Choosing one roll, as the `entry` option does


def pick_roll(ctx: Context, typed: str) -> Record:
    """Return the roll that typed text picks: by its id, its `#` tag or a part of its label."""
    record = ctx.store.get(Record, suggestions.as_id(typed))
    if record and record.table_id == ctx.table_id and secrecy.knows_of(record, ctx.viewer()):
        return record
    return records.load(ctx, suggestions.pick(typed, suggest_rolls(ctx, SEARCH_DEPTH), "entry"))


def suggest_rolls(
    ctx: Context, most: int = RECENT, *, only_secrets: bool = False
) -> list[Suggestion]:
    """Suggest the latest rolls that the caller may see, leaving out the voided."""
    viewer = ctx.viewer()
    seen = (secrecy.see(record, viewer) for record in records.log_for_caller(ctx))
    standing = (roll for roll in seen if roll and not roll.voided)
    if only_secrets:
        standing = (roll for roll in islice(standing, SEARCH_DEPTH) if roll.shows_a_secret)
    return [Suggestion(roll.id, _label(roll), aliases=()) for roll in islice(standing, most)]


def _label(roll: VisibleRoll) -> str:
    label = f"{roll.actor}: {roll.skill or roll.formula}"
    if roll.target:
        label += f" at {roll.target}"
    if roll.result and roll.result.total is not None:
        label += f" · {roll.result.total}"
    if roll.purpose:
        label += f" · {roll.purpose}"
    return label
