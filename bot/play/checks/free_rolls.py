"""`/roll`: dice that belong to no game, though they may add a number from the roller's sheet."""

from collections.abc import Sequence

from bot.play.characters import seats
from bot.play.core.context import Context
from bot.play.rolls import cards, records
from bot.store.people import Actor
from bot.store.rolls import Visibility
from rules.base.request import Request
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.expression.notation import MAX_DICE
from rules.reading.expression.rolling import roll_expression
from rules.reading.lines.dice import expression_of
from rules.reading.lines.reader import Reading
from rules.text import Purpose

CROWD = 50
"""Plain dice give nobody a new seat at a table that has this many.

Each seat slows every command there, and thousands may pass through a server's dice channel.
"""


class FreeRollRequest(Request):
    """The options of `/roll`."""

    dice: str
    purpose: Purpose = None
    private: bool = False


def roll(
    ctx: Context,
    readings: Sequence[Reading],
    purpose: str | None = None,
    *,
    is_private: bool = False,
) -> cards.Card:
    """Roll and log any dice, on one card. A private roll leaves no trace for anyone else."""
    is_private = is_private or any("private" in reading.options for reading in readings)
    roller = Actor(user_id=ctx.user, name=ctx.caller.name, key="")
    rolled = []
    for reading in readings:
        expression = expression_of(reading.options)
        result = roll_expression(expression, ctx.dice)
        record = replace(
            records.new_record(ctx, roller, result, Visibility.OPEN),
            formula=expression.text,
            purpose=": ".join(filter(None, (purpose, reading.saved_as, expression.purpose)))
            or None,
        )
        if is_private:
            record = replace(record, visibility=Visibility.PRIVATE, trusted_gms=(ctx.user,))
        rolled.append(record)
    if sum(len(record.result.dice) for record in rolled) > MAX_DICE:
        raise Refusal(f"One line can have at most {MAX_DICE:,} dice.")
    together_ids = tuple(record.id for record in rolled) if len(rolled) > 1 else ()
    first, *_ = [ctx.store.put(replace(record, together_ids=together_ids)) for record in rolled]
    if is_private:
        return cards.card(ctx, first, ctx.viewer())
    if len(seats.seated(ctx)) < CROWD or seats.seat_of(ctx, ctx.user).seated:
        seats.sit(ctx)
    return cards.card(ctx, first)


def describe(reading: Reading) -> str:
    """Say how some dice are read."""
    expression = expression_of(reading.options)
    words = [f"Roll {expression.text}"]
    words += [f"for “{expression.purpose}”"] if expression.purpose else []
    words += ["in private"] if "private" in reading.options else []
    return ", ".join(words)
