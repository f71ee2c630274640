"""Voiding: striking out a mistaken roll.

The roll stays in the log, marked as void. If it is the character's latest, it is also undone:
it loses what it earned or locked, and gives back what it used up. Later rolls have built on an
older one, so that only gets back what it took from counters.
"""

from dataclasses import replace

from bot.play.characters import counters, state
from bot.play.core import secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice
from bot.play.groups import withdrawing
from bot.play.log import picking
from bot.play.rolls import undoing
from bot.store.rolls import Record
from rules.errors import Refusal
from rules.text import listed


def void(ctx: Context, entry: str) -> Notice:
    """Void the roll that `entry` picks."""
    ctx.require_referee("void a roll")
    record = picking.pick_roll(ctx, entry)
    if record.voided:
        raise Refusal("That roll is already void.")
    record = ctx.store.put(replace(record, voided=True))
    is_latest = state.is_latest(ctx, record)
    if is_latest:
        undoing.undo(ctx, record)
    in_its_group = withdrawing.withdraw_roll(ctx, record, was_undone=is_latest)
    if record.check:
        refunded = counters.refund(ctx, record.actor, record.check.GAME, record.id)
        if refunded and not record.actor.npc:
            in_its_group = [f" Now {listed(refunded)}.", *in_its_group]
    ctx.outbox.redraw(record.card_id)
    # The option may hold a suggestion's label, which shows a GM the secret total.
    ctx.outbox.options_are_secret = not secrecy.is_public(record.visibility)
    return _announcement(ctx, record, in_its_group, was_undone=is_latest)


def _announcement(ctx: Context, record: Record, in_its_group: Line, *, was_undone: bool) -> Notice:
    what = ctx.link(record.card_id, record.check.skill if record.check else "free")
    text = " roll is void."
    if was_undone:
        text += " What it used up or locked is back."
    if record.ally:
        text += " If a check has used this help, that result stands."
    private = secrecy.is_unannounced(secrecy.visibility_now(record))
    return Notice(record.actor, "'s ", what, text, *in_its_group, private=private)
