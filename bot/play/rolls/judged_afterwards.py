"""What else changes when the GM gives a roll its difficulty afterwards."""

from dataclasses import replace

from bot.play.characters import state
from bot.play.core.context import Context
from bot.play.core.replies import Mention, Notice, Piece
from bot.play.rolls import origins, waiting_help
from bot.store.rolls import Record
from rules.check import Check
from rules.games import game_of
from rules.symbols import in_pictures


def with_new_stakes(ctx: Context, record: Record, check: Check) -> Record:
    """Return the record with its judged check, a note on the change, and its help weighed again.

    Help can depend on the difficulty. Some may have been waiting for one, and is used up now.
    """
    assert record.check is not None
    limit = origins.following(ctx, record).helper_limit(ctx)
    helps = waiting_help.weighed_again(ctx, record, check, limit)
    if helps and record.user_id is not None:
        ctx.store.put(waiting_help.use_up(state.state_of(ctx, record.actor), helps))
    before, after = _stakes(record.check), _stakes(check)
    note = f"⚖️ Judged after the roll: {after}."
    if before and before != after:
        note = f"⚖️ Changed after the roll: {before} → {after}."
    check = waiting_help.with_bonus(replace(check, help=0), helps)
    return replace(record, check=check, helps=helps, notes=(*record.notes, note))


def announcement(ctx: Context, record: Record) -> Notice:
    """Give the verdict in a new message, since an edit notifies nobody."""
    check, result = record.check, record.result
    assert check is not None and result.outcome is not None
    total = "" if result.total is None else f" {result.total}"
    verdict = check.name_outcome(result.outcome) + (", with a mishap" if result.mishap else "")
    link = ctx.link(record.card_id, check.skill)
    pieces: list[Piece] = ["⚖️ ", record.actor, " · ", link]
    pieces.append(f"{total} vs {_stakes(check)} · {verdict}")
    if record.user_id not in (None, ctx.user):
        pieces += [" ", Mention(record.user_id or 0, ping=True)]
    return Notice(*pieces)


def _stakes(check: Check) -> str:
    if check.needed_symbols:
        return in_pictures(check.needed_symbols)
    if check.total_difficulty is None:
        return ""
    return f"{game_of(check).difficulty_name} {check.total_difficulty}"
