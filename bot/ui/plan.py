"""Turning what a use case has to say into steps, each with those that it must wait for.

Nothing here touches Discord. `delivery` runs the steps, side by side where none waits for another.
A step that reports on others is drawn only once they have run, from what really came of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.play.core.context import Outbox
from bot.play.core.replies import Dead, Form, Link, Notice, Reply, joined
from bot.play.groups.hidden import Report, SecretDm
from bot.store.tables import Posted
from bot.ui.destination import Destination
from bot.ui.draw import draw
from bot.ui.message import Message
from rules.frozen import replace

POSTED_APART = "I posted this separately so players can't see what you typed."
OPTIONS_HIDDEN = "Your command is hidden so players can't see what you typed."
MOST_REPOSTS = 3
MOST_LINKS = 5


@dataclass(frozen=True, eq=False)
class Step:
    """One thing to ask of Discord."""

    after: Sequence["Step"] = field(default=(), kw_only=True)


@dataclass(frozen=True, eq=False)
class Acknowledge(Step):
    """Tell Discord that the interaction has arrived, unless something already has."""


@dataclass(frozen=True, eq=False)
class OpenForm(Step):
    """Open a form."""

    form: Form


@dataclass(frozen=True, eq=False)
class Answer(Step):
    """Send a message with the interaction's token."""

    message: Message


@dataclass(frozen=True, eq=False)
class Replace(Step):
    """Turn the pressed message into another."""

    message: Message


@dataclass(frozen=True, eq=False)
class Refresh(Step):
    """Clear the pick from the pressed message's menu, and take off any buttons that are dead."""

    dead: Dead | None


@dataclass(frozen=True, eq=False)
class Post(Step):
    """Post an ordinary message at a table."""

    message: Message
    channel_id: int


@dataclass(frozen=True, eq=False)
class Receipt(Step):
    """Tell the caller what came of posting a message."""

    message: Message
    post: Post
    is_first_answer: bool
    is_for_post_again: bool = False
    """It then takes the place of the pressed message."""


@dataclass(frozen=True, eq=False)
class SendSecret(Step):
    """Send one player a secret by DM."""

    dm: SecretDm


@dataclass(frozen=True, eq=False)
class ReportSecrets(Step):
    """Show a hidden check to its GM, with who was told. It waits for those DMs only so long."""

    report: Report
    sendings: Sequence[SendSecret]


@dataclass(frozen=True, eq=False)
class Redraw(Step):
    """Bring an older message up to date from the store."""

    subject_id: str


@dataclass(frozen=True, eq=False)
class Edit(Step):
    """Turn an older message into another, if that can be done."""

    posted: Posted
    message: Message


class _Steps(list[Step]):
    """A plan being made. The answers keep their order, and so do the posts."""

    def __init__(self) -> None:
        self.last_answer: tuple[Step, ...] = ()
        self.last_post: tuple[Step, ...] = ()

    def add_answer(self, step: Step) -> None:
        """Add a step that uses the interaction's token."""
        step = replace(step, after=(*step.after, *self.last_answer))
        self.append(step)
        self.last_answer = (step,)

    def add_post(self, message: Message, channel_id: int) -> Post:
        """Add a step that posts at a table."""
        post = Post(message, channel_id, after=self.last_post)
        self.append(post)
        self.last_post = (post,)
        return post


def plan(reply: Reply | None, outbox: Outbox, to: Destination) -> list[Step]:
    """Return the steps that deliver a reply and its outbox. None waits for a later one."""
    if isinstance(reply, Form):
        table_id = to.table.table_id if to.is_away else None
        return [OpenForm(replace(reply, opened_by=replace(reply.opened_by, table_id=table_id)))]
    steps = _Steps()
    if to.is_a_press:
        _add_for_the_pressed_message(steps, outbox, to)
    acknowledged = steps.last_answer

    messages = [draw(one) for one in (*outbox.extras, *outbox.unsent)]
    if isinstance(reply, Report):
        sendings = [SendSecret(dm) for dm in reply.dms]
        steps += sendings
        steps.add_answer(ReportSecrets(reply, sendings))
    elif reply:
        messages.insert(0, draw(reply))
    hides_options = reply is not None and (reply.private or reply.hides_options)
    _add_messages(steps, messages, to, outbox, hides_options=hides_options)
    # From afar they wait for the posts, which reopen a thread that has been archived.
    before_redraws = (*acknowledged, *(steps.last_post if to.is_away else ()))
    steps += [Redraw(subject_id, after=before_redraws) for subject_id in outbox.redraws]
    steps += [Edit(posted, draw(last), after=before_redraws) for posted, last in outbox.edits]
    for table, announcement in outbox.elsewhere:
        steps.add_post(draw(announcement), table.channel_id)
    if not steps.last_answer:
        steps.add_answer(Acknowledge())
    return steps


def _add_for_the_pressed_message(steps: _Steps, outbox: Outbox, to: Destination) -> None:
    """Add what must come first. Once a press is answered with a message, it can't edit its own."""
    if outbox.replacement:
        steps.add_answer(Replace(to.for_the_caller(draw(outbox.replacement))))
    elif outbox.redraws or outbox.posts_again:
        steps.add_answer(Acknowledge())
    elif outbox.dead or to.is_a_pick:
        steps.add_answer(Refresh(outbox.dead))


def _add_messages(
    steps: _Steps,
    messages: Sequence[Message],
    to: Destination,
    outbox: Outbox,
    *,
    hides_options: bool = False,
) -> None:
    """Add new messages. Anyone can read the options of a command whose first answer is public."""
    hides_options = hides_options and not (to.is_a_press or to.is_in_a_dm)
    for message in messages:
        is_first = not steps.last_answer
        if not message.private and (to.is_away or (hides_options and to.can_post)):
            post = steps.add_post(to.for_the_table(message), to.table.channel_id)
            steps.add_answer(Receipt(message, post, is_first, outbox.posts_again, after=[post]))
            continue
        if not message.private and hides_options and is_first:
            steps.add_answer(Answer(Message(OPTIONS_HIDDEN, private=True)))
        steps.add_answer(Answer(to.for_the_caller(message)))


# What to say once it is known how a step went


@dataclass(frozen=True)
class NotPosted:
    """A post that failed. Unless Discord refused it outright, it may have been shown."""

    was_refused: bool


def receipts(step: Receipt, outcome: int | NotPosted, to: Destination) -> list[Message]:
    """Return the answers that follow a post, given its message's id or its failure."""
    if to.is_away:
        if isinstance(outcome, NotPosted):
            return [to.unposted(step.message, was_refused=outcome.was_refused)]
        return [to.receipt(step.message, outcome)]
    has_failed = isinstance(outcome, NotPosted)
    answers = [step.message] if has_failed else []
    if step.is_first_answer:
        answers.insert(0, Message(OPTIONS_HIDDEN if has_failed else POSTED_APART, private=True))
    return answers


@dataclass(frozen=True)
class Stale:
    """An older message that could not be edited, and what it should now say."""

    posted: Posted
    message: Message
    is_shut_out: bool
    """The bot has no access to it, so every later edit would fail too."""


def plan_for_stale(stale: Sequence[Stale], to: Destination) -> list[Step]:
    """Return the steps that post a few fresh messages in place of stale ones, or warn of them."""
    fresh = [one for one in stale if _can_be_replaced(one, to)][:MOST_REPOSTS]
    steps = _Steps()
    _add_messages(steps, [one.message for one in fresh], to, Outbox())
    to_warn_of = [one.posted for one in stale if to.is_away or one not in fresh]
    if to_warn_of:
        links = [
            [Link("this message", to.table.server_id, posted.channel_id, posted.message_id)]
            for posted in to_warn_of[:MOST_LINKS]
        ]
        ending = ". That message is out of date. Use /log show for the current result."
        warning = Notice("⚠️ I could not update ", *joined(links, " or "), ending, private=True)
        _add_messages(steps, [draw(warning)], to, Outbox())
    return steps


def _can_be_replaced(stale: Stale, to: Destination) -> bool:
    return stale.posted.channel_id == to.table.channel_id and (to.can_post or not to.is_away)
