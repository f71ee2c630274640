"""Contests: characters roll against each other, and the totals stay covered until the end.

With one skill it is a race, which ranks everyone. With `versus`, each of the acting side is set
against each of the others. `rules.contest` breaks the ties.
"""

from dataclasses import replace

from bot.play.characters import who
from bot.play.core.context import Context
from bot.play.core.replies import Line
from bot.play.groups import boards, entering, lookup, places, sides, starting
from bot.play.groups.kinds import GroupKind
from bot.play.groups.sides import OpposedRequest
from bot.play.rolls import pipeline
from bot.store.rolls import Entrant, GroupRoll, Visibility
from rules.check import C, Check
from rules.request import CheckRequest
from rules.result import Outcome


def start(ctx: Context, asked: CheckRequest[C], request: OpposedRequest) -> boards.Board:
    """Post a contest. A starter who is in it rolls at once."""
    sides.refuse_conflicts(ctx, request)
    check = asked.to_check()
    acting = _acting_side(ctx, check, request)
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


class Contest(GroupKind):
    """How a contest differs from other group rolls."""

    KEY = "contest"
    NAME = "contest"

    def check_for(self, group: GroupRoll, entrant: Entrant) -> Check:
        """Each side rolls its own skill."""
        return sides.check_for(group, entrant)

    def settle(self, ctx: Context, group: GroupRoll) -> GroupRoll:
        """Decide it, give each roll its verdict, and uncover the totals."""
        if group.status == "cancelled":
            return group
        rolls = lookup.rolls_in(ctx, group)
        acting = None
        is_opposed = len(rolls) >= 2
        if group.versus:
            acting = [position for position in rolls if group.entrants[position].acting]
            is_opposed = 0 < len(acting) < len(rolls)
        if not is_opposed:
            return replace(group, status="cancelled", notes=(*group.notes, "Nobody was opposed."))
        decision = sides.decide(ctx, rolls, acting)
        for position, record in rolls.items():
            won = decision.won(position)
            result = replace(record.result, outcome=None if won is None else Outcome.of(won))
            pipeline.apply_verdict(ctx, replace(record, result=result, visibility=Visibility.OPEN))
        return replace(group, decision=decision)

    def describe_ending(self, ctx: Context, group: GroupRoll) -> Line:
        """Name the winner."""
        return [" is settled: ", *self.describe_winner(group), "."]

    def after_void(
        self, ctx: Context, group: GroupRoll, entrant: Entrant, *, was_undone: bool
    ) -> GroupRoll:
        """Let them roll again only while the totals are covered."""
        if group.decision:
            return replace(group, notes=("A roll here was voided after this result was settled.",))
        if was_undone and group.is_open:
            return places.with_place_freed(group, entrant)
        return group

    def describe_status(self, group: GroupRoll, rolled: int) -> str:
        """Call it settled once it has a result."""
        return "Settled" if group.decision else super().describe_status(group, rolled)

    def describe_winner(self, group: GroupRoll) -> Line:
        """Name the one winner, or count the pairs that the acting side won."""
        decision, entrants = group.decision, group.entrants
        if decision is None:
            return []
        if decision.order:
            return [entrants[decision.order[0]].actor, " wins"]
        if len(decision.bouts) == 1:
            return [entrants[decision.bouts[0].winner].actor, " wins"]
        side = [entrant.actor for entrant in entrants if entrant.acting]
        won = sum(entrants[bout.winner].acting for bout in decision.bouts)
        side_name = side[0] if len(side) == 1 else group.check.skill
        return [side_name, f" wins {won} of {len(decision.bouts)} pairs"]

    def hint(self, group: GroupRoll) -> Line:
        """Say why no total shows yet."""
        return ["Totals stay covered until it ends."] if group.is_open else []
