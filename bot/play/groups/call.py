"""Calls: the GM asks for a check, and each player answers it with a press or a command.

Each answer is an ordinary check with a card of its own, which can be helped and tried again.
The call fixes the difficulty and the other terms, and keeps a tally. `lifecycle` closes it, which
changes no answer: it only takes no more, and announces who passed.
"""

from collections.abc import Sequence
from typing import ClassVar

from bot.play.core import secrecy
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Line, Reply, by_name, joined
from bot.play.core.secrecy import VisibleRoll
from bot.play.groups import boards, entries, lifecycle, lookup
from bot.play.groups.board_parts import Board
from bot.play.groups.kinds import GroupKind
from bot.play.rolls import cards
from bot.play.rolls.cards import Results
from bot.play.rolls.origins import Origin
from bot.store.people import Actor
from bot.store.rolls import Entrant, GroupRoll, KindName, Record, Visibility
from rules.base.check import C, Check
from rules.base.request import CheckRequest, Request
from rules.base.result import Tone
from rules.frozen import replace
from rules.reading.numbers import HelperLimit


class CallRequest(Request):
    """The options that every game's `call` has, besides those of its check."""

    who: str | None = None
    max_helpers: HelperLimit | None = None
    visibility: Visibility = Visibility.OPEN


def start(ctx: Context, asked: CheckRequest[C], request: CallRequest) -> Reply:
    """Post the call that was typed."""
    return post(ctx, asked.to_check(), request)


def post(ctx: Context, check: Check, request: CallRequest) -> Board:
    """Post a call for a check."""
    if secrecy.is_public(request.visibility):
        ctx.require_referee("call for a check")
    else:
        ctx.require_gm("make a secret or blind call")
    check = check.with_bonus_for_everyone()
    call = lifecycle.ask_the_table(ctx, Call, check, request.who, request.visibility)
    return boards.post(ctx, replace(call, max_helpers=request.max_helpers))


class Call(GroupKind):
    """How a call differs from other group rolls."""

    KEY: ClassVar[KindName] = "call"
    NAME = "call"
    HEADING = "Roll"
    TAKES_TYPED_CHECKS = True
    CAN_BE_REVEALED = True
    ROLLS_HAVE_CARDS = True

    def origin_for(self, ctx: Context, group: GroupRoll, entrant: Entrant) -> Origin:
        """Return what an entrant's roll inherits from the call.

        Any call with a purpose lifts a lock, since only a referee can make a call.
        """
        origin = super().origin_for(ctx, group, entrant)
        return replace(origin, lifts_lock=group.check.purpose is not None)

    def show_roll(self, ctx: Context, group: GroupRoll, record: Record) -> Reply | None:
        """Return the card for a roll that answers a call. Each answer has its own."""
        return cards.card(ctx, record)

    def describe_ending(self, ctx: Context, group: GroupRoll) -> Line:
        """Say who passed, as far as the table may know."""
        attempts = [lookup.latest_attempt(ctx, entrant) for entrant in group.entrants]
        seen = [secrecy.see(record, secrecy.PUBLIC) for record in attempts if record]
        results = _who_passed([roll for roll in seen if roll])
        if not results:
            return super().describe_ending(ctx, group)
        return [f" is {group.status}: ", *results, "."]

    def after_void(
        self, ctx: Context, group: GroupRoll, entrant: Entrant, *, may_roll_again: bool
    ) -> GroupRoll:
        """Free an entrant's slot after their roll is voided, if they may roll again.

        This reopens a call that has ended in this scene, unless it was cancelled.
        """
        if may_roll_again and entries.can_reopen(ctx, group):
            return entries.with_slot_freed(group, entrant)
        return group

    def describe(self, ctx: Context, group: GroupRoll, board: Board) -> Board:
        """Add to a call's board the time it takes, any mishap, and what is kept secret."""
        terms = board.check.describe_stakes()
        if secrecy.is_blind(group.visibility) and (group.is_open or not group.revealed_by):
            terms.append("Blind: only the GM sees the results.")
        elif secrecy.only_difficulty_is_secret(secrecy.visibility_now(group)):
            terms.append("The difficulty is secret.")
        return replace(board, terms=[[term] for term in terms])

    def buttons(self, ctx: Context, group: GroupRoll, for_rolling: list[Button]) -> list[Button]:
        """Return a call's buttons: for rolling, for helping, and to show the GM any secrets."""
        buttons = [*for_rolling, *boards.help_button(ctx, group)]
        if not secrecy.is_public(group.visibility):
            buttons.append(Results(group.id))
        return buttons


def _who_passed(rolls: Sequence[VisibleRoll]) -> Line:
    """Say who got each verdict, from the best down, and then the totals of rolls that have none."""
    results = [(roll.actor, roll.result) for roll in rolls if roll.result and not roll.voided]
    verdicts = [result.verdict for _, result in results if result.verdict]
    best_first = sorted(verdicts, key=lambda verdict: list(Tone).index(verdict.tone))
    by_words: dict[str, list[Actor]] = {verdict.summary: [] for verdict in best_first}
    for actor, result in results:
        if result.verdict:
            by_words[result.verdict.summary].append(actor)
        elif result.total is not None:
            by_words.setdefault(f"rolled {result.total}", []).append(actor)
    return joined(([*by_name(people), f" {words}"] for words, people in by_words.items()), "; ")
