"""What contests and kept totals share: one side that acts, and others who roll against it."""

from collections.abc import Mapping
from dataclasses import replace

from bot.play.characters import names, who
from bot.play.core.context import Context
from bot.play.groups import starting
from bot.play.groups.kinds import GroupKind
from bot.store.rolls import Entrant, GroupRoll, Record, Visibility
from rules import contest
from rules.check import Check
from rules.errors import Refusal
from rules.games import game_of
from rules.request import Request
from rules.text import SkillName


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
            raise Refusal("A side needs a skill to be set against.", "versus: Awareness")
        if request.keep or request.character:
            raise Refusal(
                "A side takes the place of one character, so leave out keep and character."
            )
    if request.secret:
        ctx.require_gm("keep a total in secret")
        if not request.keep or request.who:
            raise Refusal(
                "Secret goes with keep, and without who. Roll for observers later, "
                "with the against option of a hidden check.",
                "keep: True secret: True",
            )


def one_acting(ctx: Context, check: Check, request: OpposedRequest) -> Entrant:
    """Return the caller's character, or the one that they name, as the side that acts."""
    return Entrant(actor=names.roller_of(ctx, check, request.character), acting=True)


def new_opposed_roll(
    ctx: Context,
    kind: type[GroupKind],
    check: Check,
    request: OpposedRequest,
    acting: list[Entrant],
    visibility: Visibility,
) -> GroupRoll:
    """Return a new group roll, with `acting` set against those named in `who`."""
    others = _opponents(ctx, check, request, acting)
    versus = note = None
    if request.versus:
        versus, note = check.SKILLS.find(request.versus)
    starting.require_room(ctx, visibility)
    check = replace(check, role="opposed")
    group = starting.new_group(ctx, kind, check, acting + others, visibility)
    if note:
        group = replace(group, notes=(*group.notes, note))
    return replace(group, versus=versus)


def _opponents(
    ctx: Context, check: Check, request: OpposedRequest, acting: list[Entrant]
) -> list[Entrant]:
    if not request.who:
        return []
    acting_keys = {entrant.actor.key for entrant in acting}
    named = who.entrants(ctx, check.GAME, request.who)
    others = [entrant for entrant in named if entrant.actor.key not in acting_keys]
    if not others or len(acting + others) < 2:
        raise Refusal("A contest needs someone to be against. Add them to who.", "who: Rina, Kael")
    return others


def check_for(group: GroupRoll, entrant: Entrant) -> Check:
    """Return what an entrant rolls. The starter's options are for the acting side alone."""
    check = group.check
    if entrant.acting:
        return check
    plain = type(check)(skill=group.versus or "", purpose=check.purpose, role=check.role)
    return plain if group.versus else plain.answering(check)


def decide(ctx: Context, rolls: Mapping[int, Record], acting: list[int] | None) -> contest.Decision:
    """Set those at the `acting` positions against the rest, or with `None` rank everyone."""
    checks = {position: record.check for position, record in rolls.items() if record.check}
    scores = {}
    for position, check in checks.items():
        scores[position] = (rolls[position].result.total or 0) - check.handicap

    def reroll(position: int) -> int:
        return checks[position].roll_tie_break(ctx.dice)

    if acting is None:
        return contest.race(scores, reroll)
    game = game_of(checks[acting[0]])
    return contest.pair_off(scores, acting, reroll, actor_wins_ties=game.actor_wins_ties)
