"""Making several rolls for one command: those of a line with semicolons, or of a story post."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.play.characters import state
from bot.play.checks import line_commands
from bot.play.checks.typed_lines import Typed
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.core.replies import Code, Mention, Notice, Reply
from bot.store.rolls import Record
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.text import quoted


class Made(NamedTuple):
    """What came of one roll."""

    reply: Reply
    record_ids: tuple[str, ...]
    """The records of its roller's check. Plain dice, damage and a refused roll have none."""


def make(rolls: Sequence[tuple[Context, Typed]]) -> list[Made]:
    """Make each roll in turn. Each stays open to Correct and rerolls, as a latest roll does.

    A refusal of the first roll is raised. Once that is made it stands, or else the refusal of a
    later roll could undo a bad result.
    """
    made: list[Made] = []
    for ctx, typed in rolls:
        before = _latest_ids(ctx, typed)
        reply = _roll_or_say_why_not(ctx, typed) if made else line_commands.run(ctx, typed)
        new_ids = tuple(one for one in _latest_ids(ctx, typed) if one not in before)
        earlier_ids = [one for one in before if any(one in other.record_ids for other in made)]
        if new_ids and earlier_ids:
            _keep_among_the_latest(ctx, earlier_ids, new_ids)
        made.append(Made(_kept_from_other_users(ctx, reply), new_ids))
    return made


def _latest_ids(ctx: Context, typed: Typed) -> tuple[str, ...]:
    return state.state_of(ctx, typed.actor).latest_ids if typed.actor else ()


def _keep_among_the_latest(ctx: Context, earlier_ids: list[str], new_ids: tuple[str, ...]) -> None:
    """Count a character's earlier rolls as latest too, except one that has just been retried."""
    record = ctx.store.get(Record, new_ids[0])
    assert record is not None
    kept = [one for one in earlier_ids if one != record.previous_attempt_id]
    state.save(ctx, replace(state.state_of(ctx, record.actor), latest_ids=(*kept, *new_ids)))


def _roll_or_say_why_not(ctx: Context, typed: Typed) -> Reply:
    try:
        with ctx.undone_if_refused():
            return line_commands.run(ctx, typed)
    except Refusal as refusal:
        reason = f"I have not rolled {quoted(typed.line)}. {refusal.reason}"
        if not isinstance(refusal, Unsure) or ctx.caller.finished_by:
            return Notice(reason, private=True)
        text = f"{typed.game.key} {typed.as_it_would_be_typed(typed.line)}"
        again = Meaning("Roll it now", command="r", options={"text": text})
        return questions.ask(ctx, Unsure(reason, [again]))


def _kept_from_other_users(ctx: Context, reply: Reply) -> Reply:
    """Withhold a private reply that would go to another user, whose answer has run the command."""
    if not (reply.private and ctx.caller.finished_by):
        return reply
    return Notice(
        Mention(ctx.user, ping=True),
        " Your rolls were waiting for someone else's answer, which has now come. One of them has "
        "a private result or error, and I can't send that to you from here. Look for the roll in ",
        Code("/log show"),
        ". If it isn't there, roll it again.",
    )
