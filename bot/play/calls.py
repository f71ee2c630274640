"""Asking the table to roll: a GM's call, and a party check."""

from bot.play import boards, entries, groups, settling, who
from bot.play.turn import Turn
from bot.play.views import Notice, View
from bot.store.rolls import GroupKind, GroupRoll, Veil
from rules.check import Check
from rules.model import Model
from rules.numbers import HelperLimit


class CallOptions(Model):
    who: str | None = None
    max_helpers: HelperLimit | None = None
    visibility: Veil = Veil.OPEN


def call(turn: Turn, check: Check, options: CallOptions) -> View:
    if options.visibility is Veil.OPEN:
        turn.require_referee("call for a check")
        return _open(turn, "call", check, options)
    turn.require_gm("make a secret or blind call")
    # Discord lets anyone read the options of a command that got a public reply.
    turn.also(_open(turn, "call", check, options))
    return Notice("The call is posted apart from your command, to hide its options.", private=True)


def party(turn: Turn, check: Check, invited: str | None) -> View:
    return _open(turn, "party", check, CallOptions(who=invited))


def _open(turn: Turn, kind: GroupKind, check: Check, options: CallOptions) -> boards.Board:
    invited = who.entrants(turn, check.GAME, options.who) if options.who else []
    group = groups.start(
        turn,
        kind,
        check,
        invited,
        options.visibility,
        invited_only=bool(invited),
        max_helpers=options.max_helpers,
    )
    return post(turn, group)


def post(turn: Turn, group: GroupRoll) -> boards.Board:
    """Roll a new group roll's NPCs, store it, and ping the players that it waits for."""
    group = settling.save(
        turn, entries.roll_at_once(turn, group, entries.npcs(group)), announce=False
    )
    turn.effects.redraws.remove(group.id)
    return boards.board(turn, group, ping=True)
