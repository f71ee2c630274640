"""Calls: the GM asks for a check, and each player answers it with a press or a command.

Each answer is an ordinary check with a card of its own, which can be helped and tried again.
The call fixes the difficulty and the other terms, and keeps a tally.
"""

from dataclasses import replace

from bot.play.characters import actors
from bot.play.core import secrecy
from bot.play.core.buttons import Button, Help, Results
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice, Reply
from bot.play.groups import entering, lookup, places, starting
from bot.play.groups.kinds import GroupKind
from bot.play.rolls.origins import Origin
from bot.store.people import Actor
from bot.store.rolls import Entrant, GroupRoll, Visibility
from rules.check import C, Check, Modifier
from rules.games import game_of
from rules.numbers import HelperLimit
from rules.request import CheckRequest, Request
from rules.text import key


class CallRequest(Request):
    """The options that every game's `call` has, besides those of its check."""

    who: str | None = None
    max_helpers: HelperLimit | None = None
    visibility: Visibility = Visibility.OPEN


def start(ctx: Context, asked: CheckRequest[C], request: CallRequest) -> Reply:
    """Post a call."""
    is_public = secrecy.is_public(request.visibility)
    if is_public:
        ctx.require_referee("call for a check")
    else:
        ctx.require_gm("make a secret or blind call")
    call = starting.ask_the_table(ctx, Call, asked.to_check(), request.who, request.visibility)
    board = starting.post(ctx, replace(call, max_helpers=request.max_helpers))
    if is_public:
        return board
    # Discord lets anyone read the options of a command that got a public reply.
    ctx.outbox.add(board)
    return Notice("The call is posted apart from your command, to hide its options.", private=True)


def answered_by(ctx: Context, actor: Actor, check: Check) -> GroupRoll | None:
    """Find the open call that a typed check answers: the one with its purpose, else the oldest."""
    calls = [call for call in lookup.known_open_of(ctx, Call) if _waits_for(ctx, call, actor)]
    calls = [call for call in calls if type(call.check) is type(check)]
    if not calls:
        return None
    skill = check.SKILLS.find(check.skill, actors.sheet_of(ctx, actor).values).name
    calls = [call for call in calls if key(call.check.skill) == key(skill)]
    for call in calls:
        if key(call.check.purpose or "") == key(check.purpose or ""):
            return call
    return calls[0] if calls else None


def answer(ctx: Context, call: GroupRoll, actor: Actor, check: Check) -> Reply | None:
    """Roll a typed check as an answer to a call, with the call's terms in place of its own."""
    check = check.answering(call.check)
    number_from_gm = places.require_place(call, actor).modifier
    if check.modifier is None and number_from_gm is not None:
        check = replace(check, modifier=Modifier(number_from_gm))
    return entering.enter(ctx, call, actor, check)


def _waits_for(ctx: Context, call: GroupRoll, actor: Actor) -> bool:
    """A call that is open to all is not for its GM, nor for a player's second character."""
    if places.place_for(call, actor) is None:
        return False
    if call.invited_only:
        return True
    if actor.user_id in ctx.gms:
        return False
    have_answered = [entrant.actor.user_id for entrant in call.entrants if not entrant.actor.npc]
    return actor.npc or actor.user_id not in have_answered


class Call(GroupKind):
    """How a call differs from other group rolls."""

    KEY = "call"
    NAME = "call"
    ROLLER_GETS_CARD = True
    BOARD_SHOWS_WORKING = False

    def origin_for(self, ctx: Context, group: GroupRoll, entrant: Entrant) -> Origin:
        """Only a referee can make a call, so one with a purpose always allows another try."""
        return replace(
            super().origin_for(ctx, group, entrant),
            is_invitation=group.check.purpose is not None,
            notes=("Answers the call, on its terms.",),
        )

    def after_void(
        self, ctx: Context, group: GroupRoll, entrant: Entrant, *, was_undone: bool
    ) -> GroupRoll:
        """Let them roll again, unless someone has closed the call."""
        if was_undone and group.status in ("open", "complete") and group.scene == ctx.table.scene:
            return places.with_place_freed(group, entrant)
        return group

    def describe_stakes(self, check: Check) -> list[str]:
        """Give the time and any mishap."""
        return check.describe_stakes()

    def hint(self, group: GroupRoll) -> Line:
        """Say what is kept secret."""
        if secrecy.is_blind(group.visibility):
            return ["Blind: only the GM sees the results."]
        if secrecy.only_difficulty_is_secret(group.visibility):
            return ["The difficulty is secret."]
        return []

    def extra_buttons(self, group: GroupRoll) -> list[Button]:
        """Offer to help, and on a blind call to show the GM the results."""
        buttons: list[Button] = []
        helping = game_of(group.check).helping
        if group.is_open and helping and group.max_helpers != 0:
            buttons.append(Help(group.id, label=helping.VERB))
        if secrecy.is_blind(group.visibility):
            buttons.append(Results(group.id))
        return buttons
