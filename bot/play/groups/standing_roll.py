"""Standing rolls: a roll such as a disguise, which stands until it is closed.

Its maker rolls once. Each observer who meets it, in any later scene and in any thread of the
channel, gets one roll against it, and another for each piece of new information. A roll is judged
at once, and its player learns the verdict but not the total. Closing it shows every total, unless
the GM kept it in secret.
"""

from collections.abc import Iterator

from bot.play.characters import roster
from bot.play.core import secrecy
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Blocked, Code, Line
from bot.play.core.suggestions import Suggestion
from bot.play.groups import boards, entries, lifecycle, lookup, sides
from bot.play.groups.board_parts import Board
from bot.play.groups.kinds import GroupKind, kind_of
from bot.play.groups.sides import OpposedRequest
from bot.play.rolls import cards, pipeline, retries
from bot.play.rolls.origins import Origin
from bot.store.rolls import Entrant, GroupRoll, Record, Visibility
from rules.base.check import C, Check
from rules.base.purposes import same_purpose
from rules.base.request import CheckRequest
from rules.base.result import Part, SumResult, success_if, total_of
from rules.base.sum_check import SumCheck
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import quoted

# The two positions in one meeting. The maker is also the group roll's first entrant.
MAKER = 0
OBSERVER = 1


def start(ctx: Context, asked: CheckRequest[C], request: OpposedRequest) -> Board:
    """Roll a total and keep it. A secret one is shown to its GM alone."""
    sides.refuse_conflicts(ctx, request)
    check = asked.to_check()
    _require_new_purpose(ctx, check.purpose, secret=request.secret)
    maker = sides.one_acting(ctx, check, request)
    # Even a total that the table knows of is blind, or observers would know what to beat.
    visibility = Visibility.HIDDEN if request.secret else Visibility.BLIND
    kept = sides.new_opposed_roll(ctx, StandingRoll, check, request, [maker], visibility)
    if not request.secret:
        return boards.post(ctx, entries.roll_without_adjusting(ctx, kept, [maker]))
    record = ctx.store.put(entries.roll_hidden(ctx, kept, maker))
    kept = ctx.store.put(entries.with_roll(kept, maker, record))
    return boards.board(ctx, kept, ctx.viewer())


def _require_new_purpose(ctx: Context, purpose: str | None, *, secret: bool) -> None:
    if not purpose:
        raise Refusal(
            "Fill in “purpose” to name this roll, so that others can roll against it later.",
            "purpose: the disguise",
        )
    for kept in lookup.known_open_of(ctx, StandingRoll):
        # A secret total must not change what happens to a public one.
        is_comparable = secrecy.is_unannounced(kept.visibility) == secret
        if is_comparable and same_purpose(kept.check.purpose, purpose):
            raise Refusal(
                f"There is already a standing roll for {quoted(purpose)}. Close it with /table "
                "task, or use a different “purpose”."
            )


def judge_observer(ctx: Context, kept: GroupRoll, observer: Record) -> Record:
    """Return an observer's roll with its verdict against the standing roll. It is not stored.

    In a game where one side wins a tie, that is the observer.
    """
    maker = lookup.rolls_in(ctx, kept)[MAKER]
    assert isinstance(maker.check, SumCheck) and isinstance(observer.check, SumCheck)
    assert isinstance(observer.result, SumResult)
    decision = sides.decide(ctx, {MAKER: maker, OBSERVER: observer}, acting=[OBSERVER])
    result = replace(observer.result, verdict=success_if(bool(decision.won(OBSERVER))))

    # Whoever can read this roll in full can read the standing roll from it.
    trusted = tuple(gm for gm in observer.trusted_gms if gm in kept.trusted_gms)
    if secrecy.is_unannounced(observer.visibility) and ctx.user not in trusted:
        return replace(observer, result=result)  # a newer GM's hidden check learns only the verdict

    to_beat = [Part(maker.result.total or 0, "standing roll")]
    challenges = observer.check.handicap - maker.check.handicap
    if challenges:
        to_beat.append(Part(challenges, "challenges"))
    spoilers = list(result.spoilers)
    for tie in decision.ties:
        spoilers.append(f"Tied; rerolled {tie.scores[OBSERVER]} against {tie.scores[MAKER]}.")
    result = replace(
        result,
        difficulty=total_of(to_beat),
        difficulty_parts=tuple(to_beat),
        spoilers=tuple(spoilers),
    )
    return replace(observer, result=result, trusted_gms=trusted)


def try_again(ctx: Context, last: Record, check: Check) -> cards.Card:
    """Roll an observer against a standing roll again, once their new information is allowed.

    The new roll replaces their last one.
    """
    task = retries.require_last_attempt(ctx, last)
    retries.require_unblocked(task)
    kept = lookup.load_open(ctx, task.root_id)
    (entrant,) = (one for one in kept.entrants if one.record_id == last.id)
    actor = roster.named_now(ctx, last.actor)
    origin = kind_of(kept).origin_for(ctx, kept, entrant)
    prepared = pipeline.prepare(ctx, actor, check.again(), origin)
    kept, record = entries.roll_in(ctx, kept, entrant, replace(prepared, task=task))
    ctx.store.discard(task)
    lifecycle.save(ctx, kept)
    return cards.card(ctx, record)


def _every_try(ctx: Context, kept: GroupRoll) -> Iterator[Record]:
    """Yield each roll that counts in a standing roll, and the earlier attempts that it replaced."""
    for latest in lookup.rolls_in(ctx, kept).values():
        record: Record | None = latest
        while record and record.group_id == kept.id:
            yield record
            record = ctx.store.get(Record, record.previous_attempt_id)


def suggest(ctx: Context, game: str) -> list[Suggestion]:
    """Suggest one game's standing rolls."""
    known = lookup.known_open_of(ctx, StandingRoll)
    return [lookup.as_suggestion(kept) for kept in known if game == kept.check.game]


class StandingRoll(GroupKind):
    """How a standing roll differs from other group rolls."""

    KEY = "kept"
    NAME = "standing roll"
    HEADING = "Standing roll:"
    OUTLASTS_SCENE = True
    IS_FOR_EVERYONE = False

    def check_for(self, group: GroupRoll, entrant: Entrant) -> Check:
        """Return an entrant's check: the maker's own, or for an observer the opposing one."""
        return sides.check_for(group, entrant)

    def origin_for(self, ctx: Context, group: GroupRoll, entrant: Entrant) -> Origin:
        """Return what an entrant's roll inherits from the standing roll.

        An observer's difficulty is secret, since it is the total that later observers must meet.
        """
        origin = super().origin_for(ctx, group, entrant)
        if entrant.acting:
            return origin
        return replace(
            origin,
            visibility=Visibility.SECRET_DIFFICULTY,
            is_observer=True,
            lifts_lock=group.check.purpose is not None,
        )

    def after_result(self, ctx: Context, group: GroupRoll, record: Record) -> Record:
        """Judge an observer against the total."""
        if not record.is_observer:
            return record
        return pipeline.apply_verdict(ctx, judge_observer(ctx, group, record))

    def show_roll(self, ctx: Context, group: GroupRoll, record: Record) -> cards.Card:
        """Give an observer a card with their verdict."""
        return cards.card(ctx, record)

    def no_second_roll(self, entrant: Entrant) -> Refusal:
        """Return the refusal for a second roll in a standing roll.

        It tells an observer that they get one roll, whatever the scene, and how to ask for another.
        """
        if entrant.acting or entrant.record_id is None:
            return super().no_second_roll(entrant)
        return Blocked(
            f"{entrant.actor} has already had their one try at beating this roll. If something "
            "has changed, press New information.",
            retries.NewInformation(entrant.record_id),
        )

    def settle(self, ctx: Context, group: GroupRoll) -> GroupRoll:
        """Make every roll in an ended standing roll public, unless the GM kept it in secret."""
        if not secrecy.is_unannounced(group.visibility):
            for record in _every_try(ctx, group):
                ctx.store.put(replace(record, visibility=Visibility.OPEN))
        return group

    def after_void(
        self, ctx: Context, group: GroupRoll, entrant: Entrant, *, may_roll_again: bool
    ) -> GroupRoll:
        """Return the standing roll as it stands once an entrant's roll is void.

        If it is still open, voiding the maker's roll cancels it. Voiding an observer's frees their
        slot, if they may roll again.
        """
        if group.is_open and entrant.acting:
            return lifecycle.end(ctx, group, "cancelled")
        if group.is_open and may_roll_again:
            return entries.with_slot_freed(group, entrant)
        return group

    def require_amendable(self, group: GroupRoll, record: Record) -> None:
        """Refuse to amend a roll once the standing roll has ended.

        Also refuse to amend the maker's roll once an observer has rolled.
        """
        if not group.is_open:
            raise Refusal("That standing roll is closed, so rolls against it can't be changed.")
        has_been_met = any(entrant.record_id and not entrant.acting for entrant in group.entrants)
        if has_been_met and not record.is_observer:
            raise Refusal("Someone has rolled against this total, so it can't change any more.")

    def describe(self, ctx: Context, group: GroupRoll, board: Board) -> Board:
        """Add to an open standing roll's board how to roll against it.

        Its status has no count of rolls, since it waits for nobody in particular.
        """
        if not group.is_open:
            return board
        how: Line = [
            "When your character encounters this, press Roll to try to beat it. You get one try."
        ]
        if secrecy.is_unannounced(group.visibility):
            start = (
                "Only GMs can see this result. To roll against it for other characters, use "
                "/hidden with "
            )
            how = [start, Code("against"), " option."]
        return replace(board, status="Standing", terms=[how])

    def buttons(self, ctx: Context, group: GroupRoll, for_rolling: list[Button]) -> list[Button]:
        """Return an open standing roll's buttons: for rolling, and for amending the maker's roll.

        The maker's roll has no card of its own.
        """
        return [*for_rolling, *sides.amendment_buttons(ctx, group)] if group.is_open else []
