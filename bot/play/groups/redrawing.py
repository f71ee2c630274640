"""Showing a roll or a group roll again: to bring its message up to date, or for its GM."""

from collections.abc import Sequence

from bot.play.core import secrecy
from bot.play.core.buttons import Results
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.core.secrecy import PUBLIC, Access, Viewer
from bot.play.groups import boards
from bot.play.rolls import cards, records
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import Posted, Table
from rules.errors import Refusal


def as_it_stands(ctx: Context, subject_id: str) -> tuple[Reply | None, Posted | None]:
    """Return the public message of a roll or group roll, and where it was posted.

    The command that changed it has been answered, so a damaged row must not turn it into an error.
    """
    with ctx.store.skipping_unreadable():
        posted = ctx.store.get(Posted, subject_id)
        subject = ctx.store.get(GroupRoll, subject_id) or ctx.store.get(Record, subject_id)
        if subject is None or not secrecy.knows_of(subject, PUBLIC):
            return None, posted
        with ctx.visiting(ctx.store.get(Table, subject.table_id) or ctx.table) as there:
            return _shown_to(there, subject, PUBLIC), posted


def messages_with_buttons_for(ctx: Context, record_ids: Sequence[str]) -> list[str]:
    """Return the id of the message that has each roll's buttons: its card, or else its board."""
    found = []
    for record_id in record_ids:
        record = ctx.store.get(Record, record_id)
        if record and ctx.store.get(Posted, record.card_id):
            found.append(record.card_id)
        elif record and record.group_id and record.check and record.check.role == "opposed":
            found.append(record.group_id)
    return list(dict.fromkeys(found))


def press_results(ctx: Context, button: Results) -> Reply:
    """Show a secret or blind call, or one blind roll, to its GM."""
    subject = ctx.store.get(GroupRoll, button.subject_id) or records.load(ctx, button.subject_id)
    viewer = ctx.viewer(subject.table_id)
    if secrecy.access(subject, viewer) < Access.ALL:
        raise Refusal("Only the GM who was here when it was rolled can see the results.")
    return _shown_to(ctx, subject, viewer)


def _shown_to(ctx: Context, subject: GroupRoll | Record, viewer: Viewer) -> Reply:
    if isinstance(subject, GroupRoll):
        return boards.board(ctx, subject, viewer)
    return cards.card(ctx, subject, viewer)
