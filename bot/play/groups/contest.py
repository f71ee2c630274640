"""Contests: characters roll against each other, and the totals stay covered until the end.

With one skill it is a race, which ranks everyone. With `versus`, each of the acting side is set
against each of the others. `rules.contest` breaks the ties.
"""

from dataclasses import replace

from bot.play.characters import who
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Line
from bot.play.groups import (
    boards,
    ending,
    entering,
    lookup,
    offers,
    places,
    sides,
    starting,
    summaries,
)
from bot.play.groups.kinds import GroupKind
from bot.play.groups.sides import OpposedRequest
from bot.play.rolls import pipeline
from bot.store.rolls import Entrant, GroupRoll, Record, Visibility
from rules.check import C, Check
from rules.contest import Decision
from rules.errors import Refusal
from rules.request import CheckRequest
from rules.result import Outcome
from rules.text import listed


def start(ctx: Context, asked: CheckRequest[C], request: OpposedRequest) -> boards.Board:
    """Post a contest. A starter who is in it rolls at once."""
    sides.refuse_conflicts(ctx, request)
    check = asked.to_check()
    acting = _acting_side(ctx, check, request)
    if not acting:
        _refuse_own_options(check, asked.model_fields_set)
    group = sides.new_opposed_roll(ctx, Contest, check, request, acting, Visibility.COVERED)
    group = replace(group, invited_only=bool(request.who))
    if not request.side:
        group = entering.roll_unasked(ctx, group, acting)
    return starting.post(ctx, group)


def _acting_side(ctx: Context, check: Check, request: OpposedRequest) -> list[Entrant]:
    has_number = check.modifier is not None
    if request.side:
        side = who.entrants(ctx, check.GAME, request.side, has_number=has_number)
        return [replace(entrant, acting=True) for entrant in side]
    takes_part = request.versus or request.character or has_number
    if ctx.is_gm and not takes_part:
        return []  # the GM only starts a race for others
    return [sides.one_acting(ctx, check, request)]


def _give_verdicts(ctx: Context, rolls: dict[int, Record], decision: Decision) -> None:
    for position, record in rolls.items():
        won = decision.won(position)
        result = replace(record.result, outcome=None if won is None else Outcome.of(won))
        pipeline.apply_verdict(ctx, replace(record, result=result, visibility=Visibility.OPEN))


def _refuse_own_options(check: Check, given: set[str]) -> None:
    own = sorted(given - {"skill", "purpose", *check.TERMS})
    if own:
        raise Refusal(
            f"You are not in this race, so there is nobody for {listed(own)} to apply to. "
            "Leave that out, or name the character that you roll for."
        )


class Contest(GroupKind):
    """How a contest differs from other group rolls."""

    KEY = "contest"
    NAME = "contest"
    HEADING = "Contest:"
    TAKES_TYPED_CHECKS = True
    IS_FOR_EVERYONE = False
    HAS_ONE_RESULT = True

    def check_for(self, group: GroupRoll, entrant: Entrant) -> Check:
        """Each side rolls its own skill."""
        return sides.check_for(group, entrant)

    def settle(self, ctx: Context, group: GroupRoll) -> GroupRoll:
        """Decide it, give each roll its verdict, and uncover the totals. This can run again."""
        if group.status == "cancelled":
            return group
        rolls = lookup.rolls_in(ctx, group)
        acting = None
        is_opposed = len(rolls) >= 2
        if group.versus:
            acting = [position for position in rolls if group.entrants[position].acting]
            is_opposed = 0 < len(acting) < len(rolls)
        if not is_opposed:
            if group.decision:
                _give_verdicts(ctx, rolls, Decision())
            notes = (*group.notes, "Nobody was opposed.")
            return replace(group, status="cancelled", decision=None, notes=notes)
        decision = sides.decide(ctx, rolls, acting, earlier=group.decision)
        _give_verdicts(ctx, rolls, decision)
        return replace(group, decision=decision)

    def describe_ending(self, ctx: Context, group: GroupRoll) -> Line:
        """Name the winner."""
        return [" is settled: ", *self.describe_winner(group), "."]

    def after_void(
        self, ctx: Context, group: GroupRoll, entrant: Entrant, *, may_roll_again: bool
    ) -> GroupRoll:
        """Let them roll again while the totals are covered. After that, decide it without them."""
        if group.decision:
            return self.settle(ctx, group)
        if may_roll_again and group.is_open:
            return places.with_place_freed(group, entrant)
        return group

    def require_amendable(self, group: GroupRoll, record: Record) -> None:
        """An entry can change until its character rolls again, even once it is settled."""
        if group.status == "cancelled":
            raise Refusal("That contest was cancelled, so its rolls can't change.")

    def after_amendment(self, ctx: Context, group: GroupRoll, record: Record) -> None:
        """Decide it again, and announce the result if that has changed."""
        if group.decision is None:
            ctx.outbox.redraw(group.id)
            return
        changed = ending.end(ctx, group, group.status)
        now, before = changed.decision, group.decision
        if now and (now.order, now.bouts) != (before.order, before.bouts):
            ctx.outbox.add(ending.announcement(ctx, changed))

    def extra_buttons(self, ctx: Context, group: GroupRoll) -> list[Button]:
        """Its rolls have no cards, so the board has the buttons that amend them too."""
        if group.status == "cancelled":
            return []
        return [*offers.help_(ctx, group), *sides.amendment_buttons(ctx, group)]

    def visibility_of_help(self, group: GroupRoll) -> Visibility:
        """A helper's total gives no entrant's away, and nothing would uncover it."""
        return Visibility.OPEN

    def describe_status(self, group: GroupRoll, rolled: int) -> str:
        """Call it settled once it has a result."""
        return "Settled" if group.decision else super().describe_status(group, rolled)

    def describe_winner(self, group: GroupRoll) -> Line:
        """Say who beat whom, once it is decided."""
        return summaries.who_won(group, group.decision) if group.decision else []

    def hint(self, group: GroupRoll) -> Line:
        """Say why no total shows yet."""
        return ["Totals stay covered until it ends."] if group.is_open else []
