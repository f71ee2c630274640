"""Contests: characters roll against each other, and the totals stay covered until the end.

With one skill it is a race, which ranks everyone. With `versus`, each of the acting side is set
against each of the others. `rules.base.contest` breaks the ties.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from bot.play.characters import actors, roster, who
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Form, Line, Notice, Reply, by_name, joined
from bot.play.groups import boards, entries, lifecycle, lookup, sides
from bot.play.groups.board_parts import Board
from bot.play.groups.kinds import GroupKind
from bot.play.groups.lookup import GroupButton
from bot.play.groups.sides import OpposedRequest
from bot.play.rolls import pipeline
from bot.store.people import Actor
from bot.store.rolls import Entrant, GroupRoll, Record, Visibility
from rules.base.check import C, Check
from rules.base.contest import WAYS_TO_FARE, Decision
from rules.base.request import CheckRequest, Request
from rules.base.result import success_if
from rules.boxes import Box
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading import who_lists
from rules.reading.numbers import Number, between
from rules.text import Name, key, listed, quoted

NAMES_IN_A_REFUSAL = 8


@dataclass(frozen=True)
class Oppose(GroupButton):
    """The button with which a referee rolls for an NPC that a player named in a contest.

    If several were named, `npc_key` says which.
    """

    ID = "oppose"
    LABEL = "Oppose"
    STYLE = "primary"

    npc_key: str | None = None


def start(
    ctx: Context, asked: CheckRequest[C], request: OpposedRequest, actor: Actor | None = None
) -> Board:
    """Post a contest, and roll at once for its starter if they take part.

    `actor`, if given, is the actor that the starter rolls for.
    """
    sides.refuse_conflicts(ctx, request)
    check = asked.to_check()
    acting = [Entrant(actor=actor, acting=True)] if actor else _acting_side(ctx, check, request)
    if not acting:
        _refuse_a_rollers_options(check, asked.model_fields_set)
    group = sides.new_opposed_roll(ctx, Contest, check, request, acting, Visibility.COVERED)
    group = replace(group, invited_only=bool(request.who))
    if not request.side:
        group = entries.roll_without_adjusting(ctx, group, acting)
    return boards.post(ctx, group)


def _acting_side(ctx: Context, check: Check, request: OpposedRequest) -> list[Entrant]:
    has_number = check.modifier is not None
    if request.side:
        side = who.entrants(ctx, check.game, request.side, has_number=has_number)
        return [replace(entrant, acting=True) for entrant in side]
    takes_part = request.versus or request.character or has_number
    if ctx.is_gm and not takes_part:
        return []  # the GM only starts a race for others
    return [sides.one_acting(ctx, check, request)]


def _give_verdicts(ctx: Context, rolls: dict[int, Record], decision: Decision) -> None:
    for position, record in rolls.items():
        won = decision.won(position)
        result = replace(record.result, verdict=None if won is None else success_if(won))
        pipeline.apply_verdict(ctx, replace(record, result=result, visibility=Visibility.OPEN))


def _refuse_a_rollers_options(check: Check, given: set[str]) -> None:
    own = sorted(given - {"skill", "purpose", *check.TERMS})
    if own:
        raise Refusal(
            f"You aren't taking part in this contest, so {listed(own)} has no effect. Remove it, "
            "or choose who you roll for with “character”."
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
        """Return the check that an entrant rolls, with the skill of their side."""
        return sides.check_for(group, entrant)

    def settle(self, ctx: Context, group: GroupRoll) -> GroupRoll:
        """Decide a contest, give each roll its verdict, and uncover the totals.

        Cancel the contest if nobody was opposed. It is safe to settle a contest again.
        """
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
            notes = (*group.notes, "Nobody rolled against them, so there is no winner.")
            return replace(group, status="cancelled", decision=None, notes=notes)
        decision = sides.decide(ctx, rolls, acting, earlier=group.decision)
        _give_verdicts(ctx, rolls, decision)
        return replace(group, decision=decision)

    def describe_ending(self, ctx: Context, group: GroupRoll) -> Line:
        """Name the winner."""
        assert group.decision is not None
        return [" is settled: ", *_who_won(group, group.decision), "."]

    def after_void(
        self, ctx: Context, group: GroupRoll, entrant: Entrant, *, may_roll_again: bool
    ) -> GroupRoll:
        """Return the contest as it stands once an entrant's roll is void.

        While it is open, free their slot if they may roll again. If it has been decided, decide it
        again without them.
        """
        if group.decision:
            return self.settle(ctx, group)
        if may_roll_again and group.is_open:
            return entries.with_slot_freed(group, entrant)
        return group

    def require_amendable(self, group: GroupRoll, record: Record) -> None:
        """Refuse to amend a roll in a cancelled contest. One in a settled contest can change."""
        if group.status == "cancelled":
            raise Refusal("That contest was cancelled, so its rolls can't change.")

    def after_result(self, ctx: Context, group: GroupRoll, record: Record) -> Record:
        """Decide a settled contest again after a roll changes, and announce any new result."""
        before = group.decision
        if before:
            changed = lifecycle.end(ctx, group, group.status)
            now = changed.decision
            if now and now.standings != before.standings:
                ctx.outbox.add(lifecycle.announcement(ctx, changed))
        return record

    def describe(self, ctx: Context, group: GroupRoll, board: Board) -> Board:
        """Add who beat whom to a decided contest's board, or why an open one shows no totals."""
        if group.decision:
            return replace(board, status="Settled", winner=_who_won(group, group.decision))
        if group.is_open:
            return replace(board, terms=[["Results stay hidden until the contest ends."]])
        return board

    def buttons(self, ctx: Context, group: GroupRoll, for_rolling: list[Button]) -> list[Button]:
        """Return a contest's buttons, for opposing, rolling, helping and amending.

        The buttons for amending are here because a contest's rolls have no cards of their own.
        """
        if group.status == "cancelled":
            return []
        oppose = [Oppose(group.id)] if group.is_open and group.left_to_the_gm else []
        amendments = sides.amendment_buttons(ctx, group)
        return [*oppose, *for_rolling, *boards.help_button(ctx, group), *amendments]


def _who_won(group: GroupRoll, decision: Decision) -> Line:
    """Name a race's winner, or say whom each of the acting side beat and was beaten by."""
    everyone = [entrant.actor for entrant in group.entrants]
    if decision.order:
        ranked = [everyone[position] for position in decision.order]
        level = len(decision.level_with(decision.order[0]))
        ahead = [", ahead of ", *by_name(ranked[level:])] if ranked[level:] else []
        return [*by_name(ranked[:level]), " wins" if level == 1 else " tie", *ahead]

    # Those of the acting side who fared alike share a clause, and the best come first.
    alike: dict[tuple[tuple[Actor, ...], ...], list[Actor]] = {}
    for position, entrant in enumerate(group.entrants):
        opponents = decision.opponents_of(position).values()
        if entrant.acting and any(opponents):
            fared = tuple(tuple(everyone[one] for one in some) for some in opponents)
            alike.setdefault(fared, []).append(entrant.actor)
    clauses = []
    for fared in sorted(alike, key=lambda one: len(one[-1])):
        clauses.append([*by_name(alike[fared]), " ", *_how_they_fared(fared)])
    return joined(clauses, "; ")


def _how_they_fared(opponents: tuple[tuple[Actor, ...], ...]) -> Line:
    """Say whom someone beat, tied with and lost to, given those three lists of opponents."""
    by_verb = {verb: some for verb, some in zip(WAYS_TO_FARE, opponents, strict=True) if some}
    if len(by_verb) > 1:
        return joined(([f"{verb} ", *by_name(some)] for verb, some in by_verb.items()), ", but ")
    ((verb, some),) = by_verb.items()
    return [f"{verb} ", some[0] if len(some) == 1 else "everyone"]


# Giving a number or a sheet to an NPC that a player has named


class OpposeRequest(Request):
    """What the GM types in the `Oppose` form: an NPC's number or sheet, and how many there are."""

    number: Number | None = None
    count: Annotated[int, between(1, who_lists.MAX_ENTRANTS, "count")] | None = None
    npc: Name | None = None


def press_oppose(ctx: Context, button: Oppose) -> Reply:
    """Open the form for an opposing NPC's number or sheet. If several were named, ask which."""
    group, named = _load_unopposed(ctx, button)
    if len(named) > 1:
        choices = [Oppose(group.id, one.actor.key, label=str(one.actor)) for one in named]
        return Notice("Whom do you roll for?", private=True, buttons=choices)
    (entrant,) = named
    skill = entries.check_for(group, entrant).skill
    likely = _own_npc(ctx, group, str(entrant.actor))
    boxes = (
        Box("number", "Their number", "Such as +3. Leave it empty if you name an NPC sheet below"),
        Box(
            "count",
            "How many",
            f"How many NPCs roll. If you leave it empty, I use {entrant.npcs_to_come}",
        ),
        Box("npc", "Or an NPC sheet", "Its name", filled=str(likely) if likely else ""),
    )
    return Form(f"{skill} of {entrant.actor}", Oppose(group.id, entrant.actor.key), boxes)


def submit_oppose(ctx: Context, button: Oppose, boxes: Mapping[str, str]) -> None:
    """Put the NPCs from the `Oppose` form in the slot kept for them, and roll for them."""
    group, (kept_slot,) = _load_unopposed(ctx, button)
    request = OpposeRequest.typed(**boxes)
    npcs = [_npc_meant(ctx, group, kept_slot, request)]
    count = request.count or kept_slot.npcs_to_come
    if count > 1:
        npcs = list(who.numbered_copies(ctx, group.check.game, npcs[0], count))

    others = [entrant for entrant in group.entrants if entrant != kept_slot]
    if len(others) + count > who_lists.MAX_ENTRANTS:
        raise who_lists.too_many()
    for entrant in others:
        if entrant.actor.key in [npc.key for npc in npcs]:
            raise Refusal(
                f"{entrant.actor} is already in this contest. Enter a modifier, such as +3, "
                "instead of that sheet."
            )
    newcomers = [Entrant(actor=npc, modifier=request.number) for npc in npcs]
    group = replace(group, entrants=(*others, *newcomers))
    lifecycle.save(ctx, entries.roll_without_adjusting(ctx, group, newcomers))


def _load_unopposed(ctx: Context, button: Oppose) -> tuple[GroupRoll, list[Entrant]]:
    group = lookup.load_open(ctx, button.group_id)
    ctx.require_referee("roll for an NPC")
    named = [one for one in group.left_to_the_gm if button.npc_key in (None, one.actor.key)]
    if not named:
        raise Refusal("That NPC has rolled already.")
    return group, named


def _npc_meant(ctx: Context, group: GroupRoll, slot: Entrant, request: OpposeRequest) -> Actor:
    if request.npc is None and request.number is None:
        raise Refusal("Give their number, such as +3, or the name of one of your NPC sheets.")
    if request.npc is None:
        # Marking it as new would tell the player whether the GM has a sheet of that name.
        return replace(actors.passing_npc(ctx, str(slot.actor), group.check.game), made_up=False)
    npc = _own_npc(ctx, group, request.npc)
    if npc is None:
        names = [str(one) for one in _own_npcs(ctx, group)[:NAMES_IN_A_REFUSAL]]
        advice = f"You have {listed(names)}." if names else "Enter a modifier, such as +3, instead."
        raise Refusal(f"You have no NPC sheet called {quoted(request.npc)}. {advice}")
    return npc


def _own_npc(ctx: Context, group: GroupRoll, name: str) -> Actor | None:
    """Return the caller's NPC called `name`, with or without a leading `the`."""
    by_key = {key(str(npc)): npc for npc in _own_npcs(ctx, group)}
    return by_key.get(key(name)) or by_key.get(key(name.lower().removeprefix("the ")))


def _own_npcs(ctx: Context, group: GroupRoll) -> list[Actor]:
    return [one.actor for one in roster.owned_by(ctx, ctx.user, group.check.game, npc=True)]
