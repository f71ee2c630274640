"""The public messages that are drawn again from the store: cards, boards and the list of a party.

Each has a subject, which is the id of what it shows.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.play.characters import party_sheets, roster
from bot.play.checks import story_posts
from bot.play.core import links, secrecy
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import COUNTERS, Expired, Notice, Reply, joined
from bot.play.core.secrecy import PUBLIC
from bot.play.fights import blow_cards, board
from bot.play.groups import boards
from bot.play.rolls import cards
from bot.play.table import overview
from bot.store.fights import Fight
from bot.store.rolls import GroupRoll, Record, StoryPost
from bot.store.tables import Posted, Table
from rules.errors import Refusal


@dataclass(frozen=True)
class PostAgain(Button):
    """Try again to post a message that Discord did not take."""

    ID = "repost"
    LABEL = "Post again"
    STYLE = "primary"

    pings: bool
    subject_id: str | None = None


def as_it_is_now(ctx: Context, subject_id: str) -> tuple[Reply | None, Posted | None]:
    """Return the up-to-date public message for a card or board's id, and where it was posted.

    Damaged rows are skipped. The command that changed the message has been answered, so it must not
    now end in an error.
    """
    with ctx.store.skipping_unreadable():
        posted = ctx.store.get(Posted, subject_id)
        is_in_reach = posted and links.is_in_reach(ctx.store, posted)
        return _public_message(ctx, subject_id), posted if is_in_reach else None


def _public_message(ctx: Context, subject_id: str, *, ping: bool = False) -> Reply | None:
    fight = ctx.store.get(Fight, ctx.table_id)
    if fight and fight.id == subject_id:
        return board.board(ctx, roster.fight(ctx) or fight, ping=ping)
    subject = ctx.store.get(GroupRoll, subject_id) or ctx.store.get(Record, subject_id)
    if subject is None:
        if post := ctx.store.get(StoryPost, subject_id):
            return story_posts.reply_to(ctx, post, ping=ping)
        for fight in ctx.store.find(Fight, id=subject_id):  # a thread's, which a rest has reached
            with ctx.visiting(ctx.store.get(Table, fight.table_id) or ctx.table) as there:
                return _public_message(there, subject_id) if there is not ctx else None
        return party_sheets.offer_with_id(ctx, subject_id)
    subject = ctx.store.get(Record, subject.shown_on_id) or subject
    if not secrecy.knows_of(subject, PUBLIC):
        return None
    with ctx.visiting(ctx.store.get(Table, subject.table_id) or ctx.table) as there:
        if isinstance(subject, GroupRoll):
            return boards.board(there, subject, ping=ping)
        if post := ctx.store.get(StoryPost, subject.post_id):
            return story_posts.reply_to(there, post, ping=ping)
        if subject.target:
            return blow_cards.card(there, subject, ping=ping)
        return cards.card(there, subject)


def subject_of_pressed(ctx: Context, ids_in_button: Iterable[str]) -> str | None:
    """Return the id of what the pressed message shows, if it is a message that can be redrawn."""
    for named_id in (*ids_in_button, *party_sheets.offer_ids(ctx)):
        subject = ctx.store.get(Record, named_id) or ctx.store.get(GroupRoll, named_id)
        posted = ctx.store.get(Posted, subject.card_id if subject else named_id)
        if posted and posted.message_id == ctx.caller.pressed_message_id:
            return posted.id
    return None


def post_again(ctx: Context, button: PostAgain, as_it_was: Reply) -> Reply:
    """Return the message that `Post again` is to post. Refuse a second press.

    If the button has a `subject_id`, the message is drawn afresh. Otherwise it is `as_it_was`.
    """
    if not ctx.store.claim(ctx.caller.pressed_message_id or 0):
        raise Refusal("You have pressed that already.")
    ctx.outbox.posts_again = True
    if button.subject_id is None:
        return as_it_was
    if button.subject_id == COUNTERS:
        return Notice(
            *joined([["The party's counters are now:"], *overview.counter_lines(ctx, [])])
        )
    reply = _public_message(ctx, button.subject_id, ping=button.pings)
    if reply is None:
        raise Expired("The roll or item in that message no longer exists, so I can't post it.")
    return reply
