"""A group roll as it is shown: what to roll, who has rolled, and its buttons."""

from dataclasses import dataclass

from bot.play.core import secrecy
from bot.play.core.buttons import AdjustAndRoll, Button, Close, Oppose, Reveal, Roll
from bot.play.core.context import Context
from bot.play.core.replies import Line, Reply
from bot.play.core.secrecy import PUBLIC, Viewer, VisibleRoll
from bot.play.groups import lookup, nudging, places
from bot.play.groups.kinds import Pool, kind_of
from bot.store.people import Person
from bot.store.rolls import Entrant, GroupRoll
from rules.check import Check
from rules.contest import Decision
from rules.effects import Effect
from rules.numbers import signed
from rules.result import Part
from rules.text import listed


@dataclass(frozen=True)
class Row:
    """One entrant, and as much of their roll as the viewer may see."""

    entrant: Entrant
    roll: VisibleRoll | None
    handicap: int = 0
    boosts: tuple[Effect, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Board(Reply):
    """The message for a group roll. It holds nothing that its viewer may not know."""

    id: str
    heading: str
    kind_name: str
    status: str
    is_open: bool
    starter: Person
    check: Check
    versus: str | None
    stakes: list[str]
    hint: Line
    notes: list[str]
    rows: list[Row]
    shows_working: bool
    names_roller: bool
    decision: Decision | None
    winner: Line
    pool: Pool | None
    buttons: list[Button]
    pings: list[int]
    private: bool
    revealed_by: Person | None
    is_copy: bool = False
    """The group roll has a board already, which keeps its buttons."""


def board(ctx: Context, group: GroupRoll, viewer: Viewer = PUBLIC, *, ping: bool = False) -> Board:
    """Return a group roll's board. For any viewer but the public it is private."""
    kind = kind_of(group)
    check = secrecy.check_as_seen(group, viewer)
    rows = _rows(ctx, group, viewer)
    rolled = sum(row.roll is not None and not row.roll.voided for row in rows)
    notes = [*group.notes, *check.describe_terms()]
    if check.group_bonus or check.group_bonus_terms:
        terms = check.group_bonus_terms or [Part(check.group_bonus)]
        bonuses = listed(f"{signed(term.value)} {term.source}".strip() for term in terms)
        notes.append(f"Everyone gets {bonuses}.")
    if group.max_helpers is not None:
        notes.append(f"Helpers allowed: {group.max_helpers} each.")
    is_private = viewer != PUBLIC
    return Board(
        id=group.id,
        heading=kind.HEADING,
        kind_name=kind.NAME,
        status=kind.describe_status(group, rolled),
        is_open=group.is_open,
        starter=group.starter,
        check=check,
        versus=group.versus,
        stakes=kind.describe_stakes(check),
        hint=kind.hint(group),
        notes=notes,
        rows=rows,
        shows_working=kind.BOARD_SHOWS_WORKING or is_private,
        names_roller=kind.BOARD_NAMES_ROLLER,
        decision=group.decision,
        winner=kind.describe_winner(group),
        pool=kind.pool(ctx, group),
        buttons=_private_buttons(group, rows) if is_private else _public_buttons(ctx, group),
        pings=_users_named(ctx, group) if ping else [],
        private=is_private,
        revealed_by=group.revealed_by,
    )


def _users_named(ctx: Context, group: GroupRoll) -> list[int]:
    """Return those to ping. One that names nobody pings nobody."""
    return nudging.users_waited_for(ctx, group) if group.is_open and group.entrants else []


def _rows(ctx: Context, group: GroupRoll, viewer: Viewer) -> list[Row]:
    # Challenges explain a contest's result, so they are shown only along with it.
    settled = lookup.rolls_in(ctx, group) if group.decision else {}
    rows = []
    for position, entrant in enumerate(group.entrants):
        record = settled.get(position)
        handicap = record.check.handicap if record and record.check else 0
        latest = lookup.latest_attempt(ctx, entrant)
        roll = secrecy.see(latest, viewer) if latest else None
        if latest and roll is None:
            continue  # a void roll, which stayed hidden when the rest were revealed
        rows.append(Row(entrant, roll, handicap, group.boosts_for(entrant.actor)))
    return rows


def _public_buttons(ctx: Context, group: GroupRoll) -> list[Button]:
    extra = kind_of(group).extra_buttons(ctx, group)
    if not group.is_open:
        return extra
    buttons: list[Button] = [Oppose(group.id)] if group.left_to_the_gm else []
    if not group.invited_only or places.still_to_come(ctx, group):
        buttons += [Roll(group.id), AdjustAndRoll(group.id)]
    return [*buttons, *extra, Close(group.id)]


def _private_buttons(group: GroupRoll, rows: list[Row]) -> list[Button]:
    """A secret roll has no public message, so its GM closes it from this one."""
    if group.is_open and secrecy.is_unannounced(group.visibility):
        return [Close(group.id)]
    is_secret = not secrecy.is_public(secrecy.visibility_now(group))
    has_secret_roll = any(
        one.roll.shows_a_secret and not one.roll.voided for one in rows if one.roll
    )
    if kind_of(group).CAN_BE_REVEALED and (is_secret or has_secret_roll):
        return [Reveal(group.id)]
    return []
