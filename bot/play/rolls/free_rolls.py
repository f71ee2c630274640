"""`/roll`: dice that belong to no game."""

from dataclasses import replace

from bot.play.characters import seats
from bot.play.core.context import Context
from bot.play.rolls import cards, records
from bot.store.people import Actor
from bot.store.rolls import Visibility
from rules.expression import parse_expression, roll_expression
from rules.request import Request
from rules.text import Purpose


class FreeRollRequest(Request):
    """The options of `/roll`."""

    dice: str
    purpose: Purpose = None
    private: bool = False


def free_roll(ctx: Context, request: FreeRollRequest) -> cards.Card:
    """Roll and log any dice. A private roll leaves no trace for anyone else."""
    expression = parse_expression(request.dice)
    result = roll_expression(expression, ctx.dice)
    roller = Actor(user_id=ctx.user, name=ctx.caller.name, key="")
    record = replace(
        records.new_record(ctx, roller, result, Visibility.OPEN),
        formula=expression.text,
        purpose=": ".join(filter(None, (request.purpose, expression.purpose))) or None,
    )
    if request.private:
        record = replace(record, visibility=Visibility.PRIVATE, trusted_gms=(ctx.user,))
        return cards.card(ctx, ctx.store.put(record), ctx.viewer())
    seats.sit(ctx)
    return cards.card(ctx, ctx.store.put(record))
