"""Party checks: each character rolls once, and their rolls are pooled and graded together.

The game's `Pooling` does the grading. Every roll takes the pool's grade as its own verdict.
"""

from dataclasses import replace

from bot.play.characters import names
from bot.play.core import suggestions
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice, Piece, Reply
from bot.play.core.suggestions import Suggestion
from bot.play.groups import boards, entering, lookup, offers, places, starting, summaries
from bot.play.groups.kinds import GroupKind, Pool
from bot.play.rolls import situations
from bot.store.people import Actor
from bot.store.rolls import Entrant, GroupRoll, Record, Visibility
from rules.check import C, Check
from rules.errors import Refusal
from rules.game import PoolGrade, Pooling
from rules.games import game_of
from rules.request import Box, CheckRequest
from rules.situation import Situation
from rules.symbols import Symbol, in_pictures, unmatched


def start(ctx: Context, asked: CheckRequest[C], invited: str | None) -> boards.Board:
    """Post a party check. Any player may."""
    check = asked.to_check().with_bonus_for_everyone()
    party = starting.ask_the_table(ctx, PartyCheck, check, invited, Visibility.OPEN)
    return starting.post(ctx, party)


def contribute(
    ctx: Context, request: CheckRequest[C], which: str | None, character: str | None
) -> Reply | None:
    """Roll in a party check by command."""
    typed = request.to_check()
    actor = names.roller_of(ctx, typed, character)
    party = _party_meant(ctx, typed, actor, which)
    check = places.check_for(party, places.require_place(party, actor))
    assert isinstance(check, type(typed))
    check = _pooling(check).with_stat(request.laid_over(check))
    return entering.enter_check(ctx, party, actor, check)


def _party_meant(ctx: Context, check: Check, actor: Actor, which: str | None) -> GroupRoll:
    parties = lookup.known_open_of(ctx, PartyCheck)
    if not parties:
        raise Refusal("No party check is open here.", _pooling(check).EXAMPLE)
    if which is None:
        parties = [party for party in parties if places.place_for(party, actor)] or parties[:1]
    offered = [lookup.as_suggestion(party) for party in parties]
    return lookup.load_open(ctx, suggestions.pick(which, offered, "party"))


def suggest(ctx: Context) -> list[Suggestion]:
    """Suggest the open party checks."""
    return [lookup.as_suggestion(party) for party in lookup.known_open_of(ctx, PartyCheck)]


def _pooling(check: Check) -> Pooling:
    pooling = game_of(check).pooling
    assert pooling is not None, "only a game that pools rolls has a party command"
    return pooling


def _final_grade(ctx: Context, party: GroupRoll) -> PoolGrade | None:
    if party.status not in ("complete", "closed"):
        return None
    results = [record.result for record in lookup.rolls_in(ctx, party).values()]
    return _pooling(party.check).grade(party.check, results)


def still_needed(ctx: Context, party: GroupRoll) -> list[Symbol]:
    """Return the symbols that nobody has matched yet."""
    rolls = lookup.rolls_in(ctx, party).values()
    pooled = [symbol for record in rolls for symbol in record.result.symbols]
    return unmatched(party.check.needed_symbols, pooled)


def _situation_of(ctx: Context, party: GroupRoll, actor: Actor) -> Situation:
    if actor.npc:
        return Situation()  # its sheet and its effects are the GM's secret
    return situations.situation_of(ctx, actor, party.check.GAME, boosts=party.boosts_for(actor))


class PartyCheck(GroupKind):
    """How a party check differs from other group rolls."""

    KEY = "party"
    NAME = "party check"
    HEADING = "Party check:"
    NEEDS_SKILL = False
    HAS_ONE_RESULT = True

    def unasked(self, check: Check) -> Check:
        """Nobody's stat is chosen for them."""
        return _pooling(check).with_stat(check)

    def extra_boxes(self, check: Check) -> tuple[Box, ...]:
        """Each roller may bring another stat, and must name one if the check names none."""
        return (_pooling(check).STAT_BOX._replace(required=not check.skill),)

    def show_roll(self, ctx: Context, group: GroupRoll, record: Record) -> Notice:
        """Give the dice and what is still needed, since the board may be far above."""
        dice = [
            f"{source.lower()} {in_pictures(symbols)}"
            for source, symbols in record.result.symbols_by_source.items()
        ]
        missing = in_pictures(still_needed(ctx, group))
        return Notice(
            "🎲 ",
            record.actor,
            f" {', '.join(dice) or 'had no dice'} for the ",
            ctx.link(group.id, self.NAME),
            f" · Still needed: {missing}" if missing else " · Every symbol is matched",
            *(f"\n{note}" for note in record.notes),
        )

    def settle(self, ctx: Context, group: GroupRoll) -> GroupRoll:
        """Give every roll the pool's grade, or no verdict if the pool has none."""
        grade = _final_grade(ctx, group)
        for record in lookup.rolls_in(ctx, group).values():
            result = replace(record.result, outcome=grade.outcome if grade else None)
            ctx.store.put(replace(record, result=result))
        return group

    def describe_ending(self, ctx: Context, group: GroupRoll) -> Line:
        """Give the grade, and name those who share it."""
        grade = _final_grade(ctx, group)
        assert grade is not None
        line: list[Piece] = [f" is graded: {group.check.name_outcome(grade.outcome)}"]
        rollers = [record.actor for record in lookup.rolls_in(ctx, group).values()]
        if rollers:
            line += [", for ", *summaries.by_name(rollers)]
        return [*line, f". {grade.explanation}"]

    def after_void(
        self, ctx: Context, group: GroupRoll, entrant: Entrant, *, may_roll_again: bool
    ) -> GroupRoll:
        """Let them roll again, or else grade what is left."""
        if may_roll_again and places.can_reopen(ctx, group):
            group = places.with_place_freed(group, entrant)
        return self.settle(ctx, group)

    def hint(self, group: GroupRoll) -> Line:
        """Say how one that is open to all gets its grade, since it never ends by itself."""
        if group.is_open and not group.invited_only:
            return ["When all have rolled, Close gives the grade."]
        return []

    def extra_buttons(self, ctx: Context, group: GroupRoll) -> list[Button]:
        """Offer to burn and to boost."""
        return [*offers.burn(group), *offers.boost(group)]

    def pool(
        self, ctx: Context, group: GroupRoll, about_to_roll: tuple[Actor, Check] | None = None
    ) -> Pool:
        """Give the final grade, or while it is open the chance of passing."""
        if not group.is_open:
            return Pool(grade=_final_grade(ctx, group))
        results = [record.result for record in lookup.rolls_in(ctx, group).values()]
        waiting = places.still_to_come(ctx, group)
        rollers = [(entrant.actor, places.check_for(group, entrant)) for entrant in waiting]
        if about_to_roll:
            own_place = places.require_place(group, about_to_roll[0]).actor
            rollers = [about_to_roll, *(one for one in rollers if one[0].key != own_place.key)]
        to_come = [(check, _situation_of(ctx, group, actor)) for actor, check in rollers]
        return Pool(chances=_pooling(group.check).chances(group.check, results, to_come))
