"""Revealing: showing the table a roll that was kept from it.

Only who may see the roll changes. Its tasks, locks and all that followed from it stay as they are.
"""

from bot.play.core import questions, secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.core.secrecy import Access
from bot.play.groups import boards, lookup
from bot.play.groups.kinds import kind_of
from bot.play.log import pages
from bot.play.rolls import cards, records
from bot.play.rolls.cards import Reveal
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import Posted
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import listed, quoted, with_others

NAMES_SHOWN = 12


def reveal_entry(ctx: Context, entry: str) -> Reply:
    """Reveal the roll that `entry` picks, after confirming."""
    return press_reveal(ctx, Reveal(pages.pick_roll(ctx, entry).id))


def press_reveal(ctx: Context, button: Reveal) -> Reply:
    """Reveal a roll or a group roll, after saying what that would show."""
    subject = _load(ctx, button.subject_id)
    if isinstance(subject, GroupRoll):
        group: GroupRoll | None = subject
        text = f"This shows the table the {lookup.title(subject)}{_with_rolls(ctx, subject)}."
    else:
        group = ctx.store.get(GroupRoll, subject.group_id or subject.task_root_id)
        what = f"{subject.check.skill if subject.check else subject.formula} roll"
        purpose = subject.check.purpose if subject.check else subject.purpose
        if purpose:
            what += f" for {quoted(purpose)}"
        text = f"This shows the table {subject.actor}'s {what}."
    text += " They see the dice, the numbers and what it was against."
    if group and (warning := kind_of(group).warning_before_reveal(group)):
        text += f" {warning}"
    questions.confirm(ctx, f"reveal {subject.id}", f"{text} It can't be undone.", "Reveal")
    return _reveal(ctx, subject)


def _with_rolls(ctx: Context, group: GroupRoll) -> str:
    """Return a clause such as `, with the rolls of Rina`, naming whose rolls a reveal would show.

    The GM is told because one may be an NPC that the table has never heard of.
    """
    rollers = {record.actor.key: str(record.actor) for record in _secrets_in(ctx, group)}
    names = with_others(list(rollers.values()), NAMES_SHOWN)
    return f", with the rolls of {listed(names)}" if names else ""


def _reveal(ctx: Context, subject: Record | GroupRoll) -> Reply:
    """Make a roll or a whole group roll public, and post it."""
    # One that has a message already keeps it, and what is posted now is only a copy.
    is_copy = ctx.store.get(Posted, subject.card_id) is not None
    if isinstance(subject, Record):
        return replace(cards.card(ctx, _reveal_roll(ctx, subject)), is_copy=is_copy)
    for record in _secrets_in(ctx, subject):
        _reveal_roll(ctx, record)
    group = ctx.store.put(replace(subject, revealed_by=ctx.person))
    if is_copy:
        ctx.outbox.redraw(group.id)
    return replace(boards.board(ctx, group), is_copy=is_copy)


def _secrets_in(ctx: Context, group: GroupRoll) -> list[Record]:
    """Return a group roll's attempts, and the help that they used, that are still secret.

    Leave out void rolls, and any whose secrets the caller may not see.
    """
    found: dict[str, Record] = {}
    for entrant in group.entrants:
        for attempt in lookup.attempts_of(ctx, entrant):
            found[attempt.id] = attempt
            for used in attempt.helps:
                helper = ctx.store.get(Record, used.help.record_id)
                if helper and helper.task_root_id == group.id:
                    found[helper.id] = helper
    standing = [record for record in found.values() if not record.voided]
    return [record for record in standing if _is_secret_that_caller_knows(ctx, record)]


def _reveal_roll(ctx: Context, record: Record) -> Record:
    for subject_id in (record.card_id, record.group_id, record.retry_in_id):
        if subject_id and ctx.store.get(Posted, subject_id):
            ctx.outbox.redraw(subject_id)
    return ctx.store.put(replace(record, revealed_by=ctx.person))


def _load(ctx: Context, subject_id: str) -> Record | GroupRoll:
    subject = ctx.store.get(GroupRoll, subject_id) or records.load(ctx, subject_id)
    if secrecy.access(subject, ctx.viewer()) < Access.ALL:
        raise Refusal(
            "Only a GM with access to the full result can reveal it. Contest results are shown "
            "when the contest ends."
        )
    if isinstance(subject, Record) and not _is_secret_that_caller_knows(ctx, subject):
        raise Refusal("The table can see all of that roll already.")
    if isinstance(subject, GroupRoll) and subject.revealed_by and not _secrets_in(ctx, subject):
        raise Refusal("All of that has been revealed already.")
    return subject


def _is_secret_that_caller_knows(ctx: Context, record: Record) -> bool:
    roll = secrecy.see(record, ctx.viewer())
    return roll is not None and roll.shows_a_secret
