"""Hidden checks: the GM rolls for characters without their players knowing.

Only the GM sees the report. A player who succeeds may be told a secret by DM, and one who fails
can't learn that a check took place.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from bot.play.characters import seats, who
from bot.play.core import suggestions
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Form, Reply
from bot.play.groups import boards, entries, lifecycle, lookup, standing_roll
from bot.play.groups.board_parts import Board
from bot.play.groups.kinds import GroupKind
from bot.play.groups.lookup import GroupButton
from bot.play.rolls import retries
from bot.store.people import Actor, Setting
from bot.store.rolls import Entrant, GroupRoll, Record, Visibility
from rules.base.check import C, Check
from rules.base.request import CheckRequest, Request
from rules.boxes import Box
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import counted, parse_reveal


class TellThem(GroupButton):
    """Send a secret to those who passed a hidden check."""

    ID = "tell"
    LABEL = "Tell them"
    STYLE = "primary"


class HiddenRequest(Request):
    """The options that every game's `hidden` has, besides those of its check."""

    who: str = "everyone"
    reveal: Annotated[str | None, AfterValidator(parse_reveal)] = None
    against: str | None = None


@dataclass(frozen=True)
class SecretDm:
    """A secret to send to one player by DM. If it can't be sent, `obstacle` says why."""

    id: str
    to: Actor
    text: str
    table_id: int
    dm_channel: int | None
    obstacle: str | None


@dataclass(frozen=True)
class Report(Reply):
    """A hidden check, as its GM sees it. Its DMs are sent before it is drawn."""

    board: Board
    repeats: tuple[Actor, ...]
    """The actors who had already tried this check, where only one try is allowed."""
    has_secret: bool
    dms: tuple[SecretDm, ...]
    buttons: tuple[Button, ...]


def start(ctx: Context, asked: CheckRequest[C], request: HiddenRequest) -> Report:
    """Roll the hidden check that was typed."""
    return roll(ctx, asked.to_check(), request)


def roll(ctx: Context, check: Check, request: HiddenRequest) -> Report:
    """Roll a hidden check for everyone named, against a difficulty or a standing roll."""
    ctx.require_gm("make a hidden check")
    refuse_conflicts(check, request)
    kept = None
    if request.against:
        kept = standing_roll_meant(ctx, check, request.against)
        check = replace(check, role="opposed", purpose=check.purpose or kept.check.purpose)

    entrants = _entrants(ctx, check, request.who, kept)
    group = lifecycle.new_group(ctx, HiddenCheck, check, entrants, Visibility.HIDDEN)
    repeats = []
    for entrant in entrants:
        record = entries.roll_hidden(ctx, group, entrant)
        if kept:
            record = standing_roll.judge_observer(ctx, kept, record)
        if retries.note_hidden_try(ctx, record, kept):
            repeats.append(record.actor)
        group = entries.with_roll(group, entrant, ctx.store.put(record))
    group = ctx.store.put(replace(group, status="complete"))
    return _report(ctx, group, request.reveal, tuple(repeats))


def refuse_conflicts(check: Check, request: HiddenRequest) -> None:
    """Refuse options that make no sense together."""
    if request.against and check.goal:
        raise Refusal(
            "The standing roll in “against” is the difficulty, so leave the difficulty out."
        )
    if request.reveal and not request.against and not check.gets_a_verdict:
        raise Refusal("To use “reveal”, add a difficulty, so that I can tell who succeeds.")


def standing_roll_meant(ctx: Context, check: Check, typed: str) -> GroupRoll:
    """Return the open standing roll that the text typed in the `against` option picks."""
    chosen = suggestions.pick(typed, standing_roll.suggest(ctx, check.game), "standing roll")
    return lookup.load_open(ctx, chosen)


def _entrants(ctx: Context, check: Check, typed: str, kept: GroupRoll | None) -> list[Entrant]:
    entrants = who.entrants(ctx, check.game, typed, has_number=check.modifier is not None)
    if kept is None:
        return entrants
    maker = kept.entrants[standing_roll.MAKER].actor
    observers = [entrant for entrant in entrants if entrant.actor.key != maker.key]
    if not observers or maker.key in who.named_one_by_one(ctx, check.game, typed):
        raise Refusal(
            "A character can't roll against their own standing roll. In “who”, list only those "
            "who try to beat it."
        )
    return observers


def press_tell(ctx: Context, button: TellThem) -> Form:
    """Open the form for a secret that was not given along with the check."""
    _load_untold(ctx, button.group_id)
    hint = "Each player who succeeded gets this by DM"
    box = Box("reveal", "What do they learn?", hint, required=True, long=True)
    return Form("Tell them", button, (box,))


def tell(ctx: Context, button: TellThem, boxes: Mapping[str, str]) -> Report:
    """Send the secret typed in the `Tell them` form to the players who passed a hidden check."""
    group = _load_untold(ctx, button.group_id)
    secret = HiddenRequest.typed(**boxes).reveal
    if not secret:
        raise Refusal("Write what they learn.")
    return _report(ctx, group, secret, repeats=())


def _load_untold(ctx: Context, group_id: str) -> GroupRoll:
    group = lookup.load_from_any_scene(ctx, group_id)
    ctx.require_gm("tell a secret")
    if not _untold_successes(ctx, group):
        raise Refusal("Everyone who succeeded has been told.")
    return group


def _untold_successes(ctx: Context, group: GroupRoll) -> list[Record]:
    found = []
    for record in lookup.rolls_in(ctx, group).values():
        has_player = record.user_id is not None and not record.actor.npc
        if record.result.succeeded and has_player and not record.told:
            found.append(record)
    return found


def _report(
    ctx: Context, group: GroupRoll, secret: str | None, repeats: tuple[Actor, ...]
) -> Report:
    untold = _untold_successes(ctx, group)
    dms = {}  # by user, so that a player with two characters gets one
    buttons: tuple[Button, ...] = ()
    if secret:
        for record in untold:
            ctx.store.put(replace(record, told=secret))
            dms[record.user_id] = _secret_dm(ctx, record, secret)
    elif untold:
        buttons = (TellThem(group.id),)
    board = boards.board(ctx, group, ctx.viewer())
    return Report(board, repeats, bool(secret), tuple(dms.values()), (*buttons, *board.buttons))


def _secret_dm(ctx: Context, record: Record, text: str) -> SecretDm:
    user = record.user_id or 0
    obstacle = None
    if not seats.seat_of(ctx, user).seated:
        obstacle = "has no seat here"
    elif ctx.store.get(Setting, user, seats.DMS_STOPPED):
        obstacle = "has stopped DMs"
    channel = ctx.store.get(Setting, user, seats.DM_CHANNEL)
    channel_id = int(channel.value) if channel else None
    return SecretDm(record.id, record.actor, text, ctx.table.channel_id, channel_id, obstacle)


class HiddenCheck(GroupKind):
    """How a hidden check differs from other group rolls. It is complete as soon as it is made."""

    KEY = "hidden"
    NAME = "hidden check"
    HEADING = "Hidden:"
    CAN_BE_REVEALED = True

    def describe(self, ctx: Context, group: GroupRoll, board: Board) -> Board:
        """Give a hidden check's board its number of rolls as its status.

        The rows do not name a roller, since the GM made every roll.
        """
        status = counted(boards.count_rolls(board.rows), "roll")
        return replace(board, status=status, names_roller=False)

    def warning_before_reveal(self, group: GroupRoll) -> str:
        """Warn that revealing a hidden check against a standing roll gives that total away.

        The total is the check's difficulty. Any other hidden check gets no warning.
        """
        if group.check.role == "opposed":
            return (
                "This also reveals the standing roll that they rolled against, even if it is "
                "secret or still in use."
            )
        return ""
