"""Calls: the GM asks for a check, and each player answers it with a press or a command.

Each answer is an ordinary check with a card of its own, which can be helped and tried again.
The call fixes the difficulty and the other terms, and keeps a tally.
"""

from dataclasses import replace

from bot.play.core import secrecy
from bot.play.core.buttons import Button, Results
from bot.play.core.context import Context
from bot.play.core.replies import Line, Reply
from bot.play.groups import lookup, offers, places, starting, summaries
from bot.play.groups.kinds import GroupKind
from bot.play.rolls import cards
from bot.play.rolls.origins import Origin
from bot.store.rolls import Entrant, GroupRoll, Record, Visibility
from rules.check import C, Check
from rules.numbers import HelperLimit
from rules.request import CheckRequest, Request


class CallRequest(Request):
    """The options that every game's `call` has, besides those of its check."""

    who: str | None = None
    max_helpers: HelperLimit | None = None
    visibility: Visibility = Visibility.OPEN


def start(ctx: Context, asked: CheckRequest[C], request: CallRequest) -> Reply:
    """Post the call that was typed."""
    return post(ctx, asked.to_check(), request)


def post(ctx: Context, check: Check, request: CallRequest) -> Reply:
    """Post a call for a check."""
    if secrecy.is_public(request.visibility):
        ctx.require_referee("call for a check")
    else:
        ctx.require_gm("make a secret or blind call")
        ctx.outbox.options_are_secret = True
    check = check.with_bonus_for_everyone()
    call = starting.ask_the_table(ctx, Call, check, request.who, request.visibility)
    return starting.post(ctx, replace(call, max_helpers=request.max_helpers))


class Call(GroupKind):
    """How a call differs from other group rolls."""

    KEY = "call"
    NAME = "call"
    HEADING = "Roll"
    TAKES_TYPED_CHECKS = True
    CAN_BE_REVEALED = True
    BOARD_SHOWS_WORKING = False

    def origin_for(self, ctx: Context, group: GroupRoll, entrant: Entrant) -> Origin:
        """Only a referee can make a call, so one with a purpose always allows another try."""
        origin = super().origin_for(ctx, group, entrant)
        return replace(origin, lifts_lock=group.check.purpose is not None)

    def show_roll(self, ctx: Context, group: GroupRoll, record: Record) -> cards.Card:
        """Each answer has a card of its own."""
        return cards.card(ctx, record)

    def after_retry(self, ctx: Context, group: GroupRoll, record: Record) -> None:
        """Show the new attempt in its character's row."""
        for entrant in group.entrants:
            if entrant.actor.key == record.actor.key and entrant.record_id:
                retried = replace(entrant, latest_retry_id=record.id)
                ctx.store.put(places.with_entrant(group, entrant, retried))
                ctx.outbox.redraw(group.id)

    def describe_ending(self, ctx: Context, group: GroupRoll) -> Line:
        """Say who passed, as far as the table may know."""
        attempts = [lookup.latest_attempt(ctx, entrant) for entrant in group.entrants]
        seen = [secrecy.see(record, secrecy.PUBLIC) for record in attempts if record]
        results = summaries.who_passed([roll for roll in seen if roll])
        if not results:
            return super().describe_ending(ctx, group)
        return [f" is {group.status}: ", *results, "."]

    def after_void(
        self, ctx: Context, group: GroupRoll, entrant: Entrant, *, may_roll_again: bool
    ) -> GroupRoll:
        """Let them roll again."""
        if may_roll_again and places.can_reopen(ctx, group):
            return places.with_place_freed(group, entrant)
        return group

    def describe_stakes(self, check: Check) -> list[str]:
        """Give the time and any mishap."""
        return check.describe_stakes()

    def hint(self, group: GroupRoll) -> Line:
        """Say what is kept secret."""
        if secrecy.is_blind(group.visibility) and (group.is_open or not group.revealed_by):
            return ["Blind: only the GM sees the results."]
        if secrecy.only_difficulty_is_secret(secrecy.visibility_now(group)):
            return ["The difficulty is secret."]
        return []

    def extra_buttons(self, ctx: Context, group: GroupRoll) -> list[Button]:
        """Offer to burn, help or boost, and to show the GM whatever is secret."""
        buttons = [*offers.burn(group), *offers.help_(ctx, group), *offers.boost(group)]
        if not secrecy.is_public(group.visibility):
            buttons.append(Results(group.id))
        return buttons
