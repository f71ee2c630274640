"""Party checks: each character rolls once, and their rolls are pooled and graded together.

Every roll takes the pool's grade as its own verdict.
"""

from fractions import Fraction

from bot.play.characters import roster
from bot.play.core import suggestions
from bot.play.core.context import Context
from bot.play.core.replies import Chance, Line, Notice, Reply, by_name
from bot.play.core.suggestions import Suggestion
from bot.play.groups import answering, boards, entries, lifecycle, lookup
from bot.play.groups.board_parts import Board
from bot.play.groups.kinds import GroupKind
from bot.play.rolls import situations
from bot.store.people import Actor
from bot.store.rolls import Entrant, GroupRoll, Record, Visibility
from rules.base.check import Check, Situation
from rules.base.result import SymbolResult
from rules.base.symbols import Symbol, in_pictures, unmatched
from rules.errors import Refusal
from rules.frozen import replace
from rules.mello.grades import Tally, tally
from rules.mello.party import pass_chances
from rules.mello.peril import Peril
from rules.mello.request import PartyRequest
from rules.text import counted


def start(ctx: Context, asked: PartyRequest, invited: str | None) -> Board:
    """Post a party check. Any player may start one."""
    check = asked.to_check().with_bonus_for_everyone()
    party = lifecycle.ask_the_table(ctx, PartyCheck, check, invited, Visibility.OPEN)
    return boards.post(ctx, party)


def contribute(
    ctx: Context, request: PartyRequest, which: str | None, character: str | None
) -> Reply | None:
    """Roll in a party check by command."""
    typed = request.to_check()
    actor = roster.roller_of(ctx, typed, character)
    party = _party_meant(ctx, actor, which)
    check = entries.check_for(party, entries.require_slot(party, actor))
    assert isinstance(check, Peril)
    return answering.enter(ctx, party, actor, request.laid_over(check))


def _party_meant(ctx: Context, actor: Actor, which: str | None) -> GroupRoll:
    parties = lookup.known_open_of(ctx, PartyCheck)
    if not parties:
        raise Refusal("No party check is open here.", "/mello party symbols: moon sword sun")
    if which is None:
        parties = [party for party in parties if entries.slot_for(party, actor)] or parties[:1]
    offered = [lookup.as_suggestion(party) for party in parties]
    return lookup.load_open(ctx, suggestions.pick(which, offered, "party"))


def suggest(ctx: Context) -> list[Suggestion]:
    """Suggest the open party checks."""
    return [lookup.as_suggestion(party) for party in lookup.known_open_of(ctx, PartyCheck)]


def _needed(party: GroupRoll) -> tuple[Symbol, ...]:
    assert isinstance(party.check, Peril)
    return party.check.symbols


def _pooled_symbols(ctx: Context, party: GroupRoll) -> list[Symbol]:
    results = [record.result for record in lookup.rolls_in(ctx, party).values()]
    return [symbol for one in results if isinstance(one, SymbolResult) for symbol in one.symbols]


def _missing(ctx: Context, party: GroupRoll) -> str:
    return in_pictures(unmatched(_needed(party), _pooled_symbols(ctx, party)))


def _final_tally(ctx: Context, party: GroupRoll) -> Tally | None:
    """Grade a party check's pooled symbols as if they were one peril's.

    Return `None` while the party check is open, or if it was cancelled.
    """
    if party.status not in ("complete", "closed"):
        return None
    return tally(_needed(party), _pooled_symbols(ctx, party))


def chances(
    ctx: Context, party: GroupRoll, about_to_roll: tuple[Actor, Check] | None = None
) -> dict[int, Fraction]:
    """Return a party check's chance to pass, keyed by how many dice are still to be rolled.

    If that number is not known, give the chances for a few sample numbers. `about_to_roll` is one
    roller and their check, with the cards that they have chosen.
    """
    waiting = entries.still_to_come(ctx, party)
    rollers = [(entrant.actor, entries.check_for(party, entrant)) for entrant in waiting]
    if about_to_roll:
        own_slot = entries.require_slot(party, about_to_roll[0]).actor
        rollers = [about_to_roll, *(one for one in rollers if one[0].key != own_slot.key)]
    to_come = [
        check.in_situation(_situation_of(ctx, party, actor))
        for actor, check in rollers
        if isinstance(check, Peril)
    ]
    return pass_chances(_needed(party), _pooled_symbols(ctx, party), to_come)


def _situation_of(ctx: Context, party: GroupRoll, actor: Actor) -> Situation:
    if actor.npc:
        return Situation()  # its sheet and its effects are the GM's secret
    return situations.situation_of(ctx, actor, party.check.game, boosts=party.boosts_for(actor))


class PartyCheck(GroupKind):
    """How a party check differs from other group rolls."""

    KEY = "party"
    NAME = "party check"
    HEADING = "Party check:"
    HAS_ONE_RESULT = True

    def show_roll(self, ctx: Context, group: GroupRoll, record: Record) -> Notice:
        """Return a notice of an entrant's dice and the symbols that the party still needs.

        The board shows these too, but it may be far up the channel.
        """
        assert isinstance(record.result, SymbolResult)
        dice = [
            f"{source.lower()} {in_pictures(symbols)}"
            for source, symbols in record.result.symbols_by_source.items()
        ]
        missing = _missing(ctx, group)
        return Notice(
            "🎲 ",
            record.actor,
            f" {', '.join(dice) or 'had no dice'} for the ",
            ctx.link(group.id, self.NAME),
            f" · Still needed: {missing}" if missing else " · Every symbol is matched",
            *(f"\n{note}" for note in record.notes),
        )

    def settle(self, ctx: Context, group: GroupRoll) -> GroupRoll:
        """Give every roll the party check's grade as its verdict, or no verdict if it has none.

        A party check that ends with no rolls is cancelled.
        """
        rolls = lookup.rolls_in(ctx, group)
        if not (rolls or group.is_open):
            return replace(group, status="cancelled")
        final = _final_tally(ctx, group)
        for record in rolls.values():
            result = replace(record.result, verdict=final.grade if final else None)
            ctx.store.put(replace(record, result=result))
        return group

    def describe_ending(self, ctx: Context, group: GroupRoll) -> Line:
        """Return the words that announce a party check's grade, and name those who share it."""
        final = _final_tally(ctx, group)
        assert final is not None
        rollers = [record.actor for record in lookup.rolls_in(ctx, group).values()]
        return [f" is graded: {final.grade.word}, for ", *by_name(rollers), f". {final}"]

    def after_void(
        self, ctx: Context, group: GroupRoll, entrant: Entrant, *, may_roll_again: bool
    ) -> GroupRoll:
        """Free an entrant's slot after their roll is voided, if they may roll again.

        Otherwise grade the rolls that are left, if the party check has ended.
        """
        if may_roll_again and entries.can_reopen(ctx, group):
            group = entries.with_slot_freed(group, entrant)
        return self.settle(ctx, group)

    def describe(self, ctx: Context, group: GroupRoll, board: Board) -> Board:
        """Add to a party check's board the missing symbols, and its chance to pass or grade.

        The chance shows while it is open, and the grade once it has ended.
        """
        missing = _missing(ctx, group)
        lacking = "Still needed" if group.is_open else "Missing"
        terms: list[Line] = [[f"{lacking} {missing}" if missing else "Every symbol is matched."]]
        final = _final_tally(ctx, group)
        if final:
            terms.append([str(final)])
            return replace(board, terms=terms, status=final.grade.word, verdict=final.grade)
        if group.is_open and missing:
            for dice, chance in chances(ctx, group).items():
                more_dice = counted(dice, "more die", "more dice")
                terms.append([f"Chance to pass with {more_dice}: ", Chance(chance)])
        if group.is_open and not group.invited_only:
            terms.append(["When everyone has rolled, press Close to see how well the party did."])
        return replace(board, terms=terms)
