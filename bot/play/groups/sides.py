"""What contests and standing rolls share: one side that acts, and others who roll against it."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.play.characters import roster, who
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.groups import lifecycle, lookup, mix_ups
from bot.play.groups.kinds import GroupKind
from bot.play.groups.lookup import GroupButton
from bot.play.rolls import amendable
from bot.store.rolls import Entrant, GroupRoll, Record, Visibility
from rules.base import contest
from rules.base.check import Check
from rules.base.request import Request
from rules.base.result import SumResult
from rules.base.sum_check import SumCheck
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import SkillName


@dataclass(frozen=True)
class AmendEntry(GroupButton):
    """The button that amends the presser's own roll in a group roll.

    It is for rolls that have no card with buttons of their own.
    """

    ID = "entry"

    amendment: str


class OpposedRequest(Request):
    """The options that every game's `opposed` has, besides those of its check."""

    versus: SkillName | None = None
    who: str | None = None
    side: str | None = None
    keep: bool = False
    secret: bool = False
    character: str | None = None


def refuse_conflicts(ctx: Context, request: OpposedRequest) -> None:
    """Refuse options that make no sense together, or that only a GM may give."""
    if request.side:
        ctx.require_referee("name a whole side")
        if not request.versus:
            raise Refusal(
                "When you use “side”, also fill in “versus” with the skill their opponents roll.",
                "versus: Awareness",
            )
        if request.keep or request.character:
            raise Refusal("You can't use “side” together with “keep” or “character”.")
    if request.secret:
        ctx.require_gm("keep a total in secret")
        if not request.keep or request.who:
            raise Refusal(
                "To use “secret”, set keep: True and leave “who” empty. Later, use /hidden "
                "against: to roll for anyone who might notice.",
                "keep: True secret: True",
            )


def one_acting(ctx: Context, check: Check, request: OpposedRequest) -> Entrant:
    """Return the caller's character, or the one that they name, as the side that acts."""
    return Entrant(actor=roster.roller_of(ctx, check, request.character), acting=True)


def new_opposed_roll(
    ctx: Context,
    kind: type[GroupKind],
    check: Check,
    request: OpposedRequest,
    acting: list[Entrant],
    visibility: Visibility,
) -> GroupRoll:
    """Return a new group roll, with `acting` set against those named in `who`."""
    if request.who and not request.versus:
        mix_ups.ask_if_who_is_a_skill(ctx, check, request.who)
    others = _opponents(ctx, check, request, acting)
    versus = note = None
    if request.versus:
        mix_ups.ask_if_versus_is_someone(ctx, check, request.versus, request.who, others)
        versus, note = lifecycle.read_group_skill(
            ctx, request.versus, replace(check, modifier=None), others
        )
    lifecycle.require_room(ctx, visibility)
    check = replace(check, role="opposed")
    group = lifecycle.new_group(ctx, kind, check, acting + others, visibility)
    if note:
        group = replace(group, notes=(*group.notes, note))
    return replace(group, versus=versus)


def _opponents(
    ctx: Context, check: Check, request: OpposedRequest, acting: list[Entrant]
) -> list[Entrant]:
    if not request.who:
        return []
    acting_keys = {entrant.actor.key for entrant in acting}
    gm_fills_in = not ctx.may_referee and not request.keep
    named = who.entrants(ctx, check.game, request.who, gm_fills_in=gm_fills_in)
    others = [entrant for entrant in named if entrant.actor.key not in acting_keys]
    for entrant in named:
        if entrant.actor.key in acting_keys and entrant.modifier is not None:
            _refuse_a_second_number(ctx, check, request.who, entrant)
    if not others or len(acting + others) < 2:
        raise Refusal(
            "A contest needs an opponent. Name one in the “who” option.", "who: Rina, Kael"
        )
    return others


def _refuse_a_second_number(ctx: Context, check: Check, typed: str, acting: Entrant) -> None:
    """Refuse a number in `who` for an acting entrant, if `who` lists them by name.

    A number for the whole party, as in `everyone +2`, is allowed and skips them.
    """
    if acting.actor.key in who.named_one_by_one(ctx, check.game, typed):
        raise Refusal(
            f"{acting.actor} is making the check, so don't put their modifier in “who”.",
            "modifier: +3",
        )


def amendment_buttons(ctx: Context, group: GroupRoll) -> list[Button]:
    """Return a button for each amendment that any entrant could still make to their roll."""
    offered: dict[str, Button] = {}
    for record in lookup.rolls_in(ctx, group).values():
        for one in amendable.buttons(ctx, record):
            offered[one.amendment] = AmendEntry(
                group.id, one.amendment, label=one.label, emoji=one.emoji
            )
    return [offered[one.KEY] for one in ctx.game_of(group.check).amendments if one.KEY in offered]


def check_for(group: GroupRoll, entrant: Entrant) -> Check:
    """Return what an entrant rolls. The starter's options are for the acting side alone."""
    check = group.check
    if entrant.acting:
        return check
    plain = replace(check.blank(), skill=group.versus or "", purpose=check.purpose, role=check.role)
    return plain if group.versus else plain.answering(check)


def decide(
    ctx: Context,
    rolls: Mapping[int, Record],
    acting: list[int] | None,
    earlier: contest.Decision | None = None,
) -> contest.Decision:
    """Compare opposed rolls, break any ties, and return the decision.

    The rolls at the `acting` positions are set against the rest. If `acting` is `None`, all are
    ranked. A tie that the `earlier` decision broke is not rolled again.
    """
    ties = [*earlier.ties, *earlier.past_ties] if earlier else []
    checks, scores = {}, {}
    for position, record in rolls.items():
        assert isinstance(record.check, SumCheck) and isinstance(record.result, SumResult)
        checks[position] = record.check
        scores[position] = record.check.contest_score(record.result)

    def reroll(position: int) -> int:
        return checks[position].roll_tie_break(ctx.dice)

    rule = ctx.game_of(next(iter(checks.values()))).ties
    if acting is None:
        decision = contest.race(scores, reroll, ties, contest.rerolls_for(rule))
    else:
        decision = contest.pair_off(scores, acting, reroll, ties, rule)
    return replace(decision, past_ties=tuple(ties))
