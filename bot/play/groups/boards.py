"""A group roll as it is shown: what to roll, who has rolled, and its buttons."""

from collections.abc import Callable

from bot.play.characters import which_game
from bot.play.core import secrecy
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.core.secrecy import PUBLIC, Access, Viewer
from bot.play.groups import entries, lifecycle, lookup, nudging
from bot.play.groups.answering import AdjustAndRoll, Roll
from bot.play.groups.board_parts import Board, Row
from bot.play.groups.kinds import kind_of
from bot.play.groups.lifecycle import Close
from bot.play.rolls import cards, records
from bot.play.rolls.cards import Results, Reveal
from bot.play.rolls.waiting_help import Help
from bot.store.rolls import GroupRoll
from rules.base.check import Check
from rules.base.result import Part
from rules.base.sum_check import SumCheck
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import listed, signed

ATTEMPTS_SHOWN = 10
GAMES_OWN_BUTTONS: dict[str, Callable[[GroupRoll], list[Button]]] = {}
"""For each game's key, a function that returns the game's extra buttons for an open board.

Each game's folder in `bot.play` adds its own entry.
"""


def board(ctx: Context, group: GroupRoll, viewer: Viewer = PUBLIC, *, ping: bool = False) -> Board:
    """Return a group roll's board. For any viewer but the public it is private."""
    kind = kind_of(group)
    check = secrecy.check_as_seen(group, viewer)
    rows = _rows(ctx, group, viewer)
    is_private = viewer != PUBLIC
    usual = Board(
        id=group.id,
        heading=kind.HEADING,
        footer=f"{ctx.game(group.check.game).title} {kind.NAME}",
        status=_status(group, count_rolls(rows)),
        is_open=group.is_open,
        check=check,
        versus=group.versus,
        notes=_notes(group, check),
        rows=_with_every_attempt(ctx, rows, viewer)
        if is_private and kind.ROLLS_HAVE_CARDS
        else rows,
        shows_working=is_private or not kind.ROLLS_HAVE_CARDS,
        decision=group.decision,
        buttons=_private_buttons(group, rows) if is_private else public_buttons(ctx, group),
        pings=_users_named(ctx, group) if ping else [],
        private=is_private,
        hides_options=not secrecy.is_public(group.visibility),
        revealed_by=group.revealed_by,
    )
    return kind.describe(ctx, group, usual)


def count_rolls(rows: list[Row]) -> int:
    """Count the rows that show a roll which stands."""
    return sum(row.roll is not None and not row.roll.voided for row in rows)


def _status(group: GroupRoll, rolled: int) -> str:
    if not group.is_open:
        return group.status.capitalize()
    if not group.invited_only:
        return f"Open to all, {rolled} rolled"
    asked = sum(not (entrant.excused or entrant.passed_over) for entrant in group.entrants)
    return f"{rolled} of {asked} rolled"


def _notes(group: GroupRoll, check: Check) -> list[str]:
    notes = [*group.notes, *check.describe_terms()]
    if check.group_bonus or check.group_bonus_terms:
        terms = check.group_bonus_terms or [Part(check.group_bonus)]
        bonuses = listed(f"{signed(term.value)} {term.source}".strip() for term in terms)
        notes.append(f"Everyone gets {bonuses}.")
    if group.max_helpers is not None:
        notes.append(f"Helpers allowed: {group.max_helpers} each.")
    return notes


def _users_named(ctx: Context, group: GroupRoll) -> list[int]:
    """Return the users that a new board pings. A group roll that names nobody pings nobody."""
    return nudging.users_to_ping(ctx, group) if group.is_open and group.entrants else []


def _rows(ctx: Context, group: GroupRoll, viewer: Viewer) -> list[Row]:
    # Challenges explain a contest's result, so they are shown only along with it.
    settled = lookup.rolls_in(ctx, group) if group.decision else {}
    rows = []
    for position, entrant in enumerate(group.entrants):
        record = settled.get(position)
        handicap = record.check.handicap if record and isinstance(record.check, SumCheck) else 0
        latest = lookup.latest_attempt(ctx, entrant)
        roll = secrecy.see(latest, viewer) if latest else None
        if latest and roll is None:
            continue  # a void roll, which stayed hidden when the rest were revealed
        rows.append(Row(entrant, roll, handicap, group.boosts_for(entrant.actor)))
    return rows


def _with_every_attempt(ctx: Context, rows: list[Row], viewer: Viewer) -> list[Row]:
    """Return a board's rows with a row for each of an entrant's recent attempts, oldest first.

    The rows that are passed in show only the latest attempt.
    """
    expanded = []
    for row in rows:
        attempts = reversed(list(lookup.attempts_of(ctx, row.entrant)))
        seen = filter(None, (secrecy.see(record, viewer) for record in attempts))
        expanded += [replace(row, roll=roll) for roll in seen][-ATTEMPTS_SHOWN:] or [row]
    return expanded


def public_buttons(ctx: Context, group: GroupRoll) -> list[Button]:
    """Return the buttons that the whole table is offered."""
    if not group.is_open:
        return kind_of(group).buttons(ctx, group, [])
    for_rolling: list[Button] = []
    if not group.invited_only or entries.still_to_come(ctx, group):
        for_rolling = [Roll(group.id), AdjustAndRoll(group.id)]
    if group.check.game in GAMES_OWN_BUTTONS:
        for_rolling += GAMES_OWN_BUTTONS[group.check.game](group)
    return [*kind_of(group).buttons(ctx, group, for_rolling), Close(group.id)]


def _private_buttons(group: GroupRoll, rows: list[Row]) -> list[Button]:
    """Return the buttons of a group roll's private board: `Close`, `Reveal` or none.

    A group roll that players don't know of has no public board, so its GM closes it from here.
    """
    if group.is_open and secrecy.is_unannounced(group.visibility):
        return [Close(group.id)]
    is_secret = not secrecy.is_public(secrecy.visibility_now(group))
    has_secret_roll = any(
        one.roll.shows_a_secret and not one.roll.voided for one in rows if one.roll
    )
    if kind_of(group).CAN_BE_REVEALED and (is_secret or has_secret_roll):
        return [Reveal(group.id)]
    return []


def post(ctx: Context, group: GroupRoll) -> Board:
    """Roll for a new group roll's NPCs, store it, and ping the players that it waits for."""
    which_game.note_game(ctx, group.check.game)
    npcs = [
        entrant for entrant in group.yet_to_roll if entrant.actor.npc and not entrant.npcs_to_come
    ]
    group = lifecycle.save(ctx, entries.roll_without_adjusting(ctx, group, npcs), announce=False)
    ctx.outbox.drop_redraw(group.id)
    return board(ctx, group, ping=True)


def help_button(ctx: Context, group: GroupRoll) -> list[Button]:
    """Return the `Help` button in a list, if someone who can be helped has yet to roll."""
    helping = ctx.game_of(group.check).helping
    limit = ctx.table.max_helpers if group.max_helpers is None else group.max_helpers
    if helping is None or not group.is_open or limit == 0:
        return []
    checks = [group.check]
    if group.invited_only:
        checks = [entries.check_for(group, one) for one in entries.still_to_come(ctx, group)]
    if any(map(helping.can_help_with, checks)):
        return [Help(group.id, label=helping.VERB)]
    return []


def press_results(ctx: Context, button: Results) -> Reply:
    """Show a secret or blind call, or one blind roll, to its GM."""
    subject = ctx.store.get(GroupRoll, button.subject_id) or records.load(ctx, button.subject_id)
    viewer = ctx.viewer(subject.table_id)
    if secrecy.access(subject, viewer) < Access.ALL:
        raise Refusal("Only the person who was GM at the time of the roll can see the results.")
    if isinstance(subject, GroupRoll):
        return board(ctx, subject, viewer)
    return cards.card(ctx, subject, viewer)
