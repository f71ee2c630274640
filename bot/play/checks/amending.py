"""Changing a character's latest roll, in one of the ways that its game lists.

The earlier result stays in the record, and what follows from the verdict is worked out again.
"""

from collections.abc import Mapping

from bot.play.characters import history, state
from bot.play.checks import saving_numbers
from bot.play.core import secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Form, Mention, Notice, Piece, Reply
from bot.play.fights import blows, places
from bot.play.groups import lookup
from bot.play.groups.kinds import kind_of
from bot.play.groups.sides import AmendEntry
from bot.play.rolls import amendable, origins, pipeline, records, waiting_help
from bot.play.rolls.amendable import Amend
from bot.store.rolls import GroupRoll, Record, Revision
from rules.base.amendments import Amendment, Correction, Rerolling, Rolled
from rules.base.check import Check
from rules.base.result import SumResult
from rules.base.sum_check import SumCheck
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import listed


def press_on_board(ctx: Context, button: AmendEntry) -> Reply | None:
    """Amend the caller's entry in a group roll. Someone who may amend several is asked which."""
    choices = _entries_to_amend(ctx, button)
    if len(choices) > 1:
        return Notice("Whose roll?", private=True, buttons=choices)
    return press(ctx, choices[0])


def press(ctx: Context, button: Amend) -> Reply | None:
    """Open the amendment's form, or make the amendment at once if it needs none."""
    _, amendment, rolled = _load_amendable(ctx, button)
    boxes = amendment.form(rolled.check)
    if boxes:
        return Form(amendment.form_title(rolled.check), button, boxes)
    return amend(ctx, button, {})


def amend(ctx: Context, button: Amend, boxes: Mapping[str, str]) -> Notice | None:
    """Make the amendment, judge the roll afresh, and redraw the messages that show it."""
    record, amendment, rolled = _load_amendable(ctx, button)
    check, faces = amendment.apply(rolled, boxes, ctx.dice)
    as_it_was = Revision(amendment=amendment.KEY, check=rolled.check, result=record.result)
    if amendment.SETS_STAKES:
        record = _with_new_stakes(ctx, record, check)
        check = record.check or check
    check = check.with_more_dice(faces, ctx.dice)
    notes = record.notes
    if isinstance(amendment, Rerolling):
        assert isinstance(check, SumCheck)
        paid = history.charge(ctx, record.actor, check.game, record.id, amendment.COST)
        cost = listed(f"{abs(change)} {name}" for name, change in amendment.COST.items())
        counters_now = "" if record.actor.npc else f": now {listed(paid)}"
        notes += (f"{check.reroll} It costs {cost}{counters_now}.",)
    revisions = (*record.revisions, as_it_was)
    record = replace(
        record, check=check, result=check.judge(faces), revisions=revisions, notes=notes
    )
    pipeline.apply_verdict(ctx, record)
    ctx.outbox.redraw(record.card_id)
    if record.retry_in_id:
        ctx.outbox.redraw(record.retry_in_id)
    group = _group_of(ctx, record)
    if group:
        kind_of(group).after_result(ctx, group, record)
        ctx.outbox.redraw(group.card_id)
    else:
        blows.settle_amended(ctx, record)
        places.note_initiative(ctx, record)
    if amendment.SETS_STAKES:
        return _announce_verdict(ctx, record)
    if isinstance(amendment, Correction) and (offer := saving_numbers.offer(ctx, record, check)):
        ctx.outbox.add(offer)
    if group and not secrecy.verdict_is_public(secrecy.visibility_now(record)):
        return Notice(
            record.actor,
            "'s roll was changed. The result stays hidden until the contest ends.",
            private=True,
        )
    return None


def _group_of(ctx: Context, record: Record) -> GroupRoll | None:
    return ctx.store.get(GroupRoll, record.group_id)


def _load_amendable(ctx: Context, button: Amend) -> tuple[Record, Amendment, Rolled]:
    record, check = records.load_from_this_scene(ctx, button.record_id)
    (amendment,) = (one for one in ctx.game_of(check).amendments if button.amendment == one.KEY)
    if amendment.SETS_STAKES:
        ctx.require_referee("judge a roll")
    else:
        records.require_own(ctx, record)
    _require_still_changeable(ctx, record, amendment)
    group = _group_of(ctx, record)
    if group:
        kind_of(group).require_amendable(group, record)
    rolled = amendable.as_rolled(ctx, record, check, by_gm=ctx.is_gm)
    reason = amendment.why_not(rolled)
    if reason:
        raise Refusal(reason)
    return record, amendment, rolled


def _require_still_changeable(ctx: Context, record: Record, amendment: Amendment) -> None:
    """Refuse to amend a roll that was voided, or that a later roll has depended on."""
    if record.voided:
        raise Refusal("That roll was voided, so it can't change.")
    if not amendable.is_in_time(ctx, record, amendment):
        raise Refusal(
            f"{record.actor} has rolled since, and only a character's latest check can change. "
            "The GM can strike out an older one with /log void."
        )
    if record.ally:
        still_waiting = [helper.id for _, helper in waiting_help.waiting_for(ctx, record.ally)]
        if record.id not in still_waiting:
            raise Refusal(f"{record.ally} has already used this help, so it can't change.")


def _entries_to_amend(ctx: Context, button: AmendEntry) -> list[Amend]:
    """Return a button for each entry that the caller may amend: their own, or for a GM any."""
    group = lookup.load(ctx, button.group_id)
    rolls = [one for one in lookup.rolls_in(ctx, group).values() if one.table_id == ctx.table_id]
    if not ctx.is_gm:
        rolls = [record for record in rolls if record.user_id == ctx.user]
    if not rolls:
        raise Refusal(f"You have no roll in this {kind_of(group).NAME} to change.")
    return [Amend(button.amendment, record.id, label=str(record.actor)) for record in rolls]


# Giving a roll its difficulty afterwards


def _with_new_stakes(ctx: Context, record: Record, check: Check) -> Record:
    """Return the record with its judged check, a note on the change, and its help weighed again.

    Help can depend on the difficulty. Some may have been waiting for one, and is used up now.
    """
    assert record.check is not None
    limit = origins.following(ctx, record).helper_limit(ctx)
    helps = waiting_help.weighed_again(ctx, record, check, limit)
    if helps and record.user_id is not None:
        state.save(ctx, waiting_help.use_up(state.state_of(ctx, record.actor), helps))
    before, after = record.check.goal, check.goal
    note = f"⚖️ Difficulty set after the roll: {after}."
    if before and before != after:
        note = f"⚖️ Changed after the roll: {before} → {after}."
    check = waiting_help.with_bonus(ctx, replace(check, help=0), helps)
    return replace(record, check=check, helps=helps, notes=(*record.notes, note))


def _announce_verdict(ctx: Context, record: Record) -> Notice:
    """Give the verdict in a new message, since an edit notifies nobody."""
    check, result = record.check, record.result
    assert check is not None and result.verdict is not None
    total = "" if result.total is None else f" {result.total}"
    verdict = result.verdict.word
    if isinstance(result, SumResult) and result.mishap:
        verdict += ", with a mishap"
    link = ctx.link(record.card_id, check.skill)
    pieces: list[Piece] = ["⚖️ ", record.actor, " · ", link]
    pieces.append(f"{total} vs {check.goal} · {verdict}")
    if record.user_id not in (None, ctx.user):
        pieces += [" ", Mention(record.user_id or 0, ping=True)]
    return Notice(*pieces)
