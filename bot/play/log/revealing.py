"""Revealing: showing the table a roll that was kept from it.

Only who may see the roll changes. Its tasks, locks and all that followed from it stay as they are.
"""

from dataclasses import replace

from bot.play.core import prompts, secrecy
from bot.play.core.buttons import Reveal
from bot.play.core.context import Context
from bot.play.core.replies import Notice, Reply
from bot.play.core.secrecy import Access
from bot.play.groups import boards, lookup
from bot.play.log import picking
from bot.play.rolls import cards, records
from bot.store.prompts import PendingReveal
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import Posted
from rules.errors import Refusal


def ask_about_entry(ctx: Context, entry: str) -> Notice:
    """Ask whether to reveal the roll that `entry` picks."""
    return ask(ctx, Reveal(picking.pick_roll(ctx, entry).id))


def ask(ctx: Context, button: Reveal) -> Notice:
    """Say what revealing would show, and ask for confirmation."""
    subject = _load(ctx, button.subject_id)
    if isinstance(subject, GroupRoll):
        group: GroupRoll | None = subject
        text = f"This shows the table the {lookup.title(subject)}, and every roll in it so far."
    else:
        group = ctx.store.get(GroupRoll, subject.group_id or subject.task_root_id or "")
        what = subject.check.skill if subject.check else subject.formula
        text = f"This shows the table {subject.actor}'s {what} roll."
    text += " They see the dice, the numbers and what it was against."
    if group and group.is_open:
        text += " Others can still roll against that."
    pending = PendingReveal(kind="reveal", subject_id=subject.id)
    return prompts.confirm(ctx, f"{text} It can't be undone.", "Reveal", pending)


def reveal(ctx: Context, pending: PendingReveal) -> Reply:
    """Make a roll or a whole group roll public, and post it."""
    subject = _load(ctx, pending.subject_id)
    # One that has a message already keeps it, and what is posted now is only a copy.
    is_copy = ctx.store.get(Posted, subject.id) is not None
    if isinstance(subject, Record):
        return replace(cards.card(ctx, _reveal_roll(ctx, subject)), is_copy=is_copy)
    for entrant in subject.entrants:
        first = ctx.store.get(Record, entrant.record_id or "")
        for record in filter(None, (first, lookup.latest_attempt(ctx, entrant))):
            if _is_secret_that_caller_knows(ctx, record):
                _reveal_roll(ctx, record)
    group = ctx.store.put(replace(subject, revealed_by=ctx.person))
    if is_copy:
        ctx.outbox.redraw(group.id)
    return replace(boards.board(ctx, group), is_copy=is_copy)


def _reveal_roll(ctx: Context, record: Record) -> Record:
    for subject_id in (record.card_id, record.group_id, record.retry_in_id):
        if subject_id and ctx.store.get(Posted, subject_id):
            ctx.outbox.redraw(subject_id)
    return ctx.store.put(replace(record, revealed_by=ctx.person))


def _load(ctx: Context, subject_id: str) -> Record | GroupRoll:
    subject = ctx.store.get(GroupRoll, subject_id) or records.load(ctx, subject_id)
    if secrecy.access(subject, ctx.viewer()) < Access.ALL:
        raise Refusal(
            "Only a GM who may see all of a roll can reveal it. "
            "A contest's totals are shown when it ends."
        )
    if isinstance(subject, Record) and not _is_secret_that_caller_knows(ctx, subject):
        raise Refusal("The table can see all of that roll already.")
    if isinstance(subject, GroupRoll) and subject.revealed_by:
        raise Refusal("That has been revealed already. Reveal any later roll with /log reveal.")
    return subject


def _is_secret_that_caller_knows(ctx: Context, record: Record) -> bool:
    roll = secrecy.see(record, ctx.viewer())
    return roll is not None and roll.shows_a_secret
