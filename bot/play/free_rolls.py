"""`/roll`: dice that belong to no game."""

from bot.play import attempts, cards, seats
from bot.play.secrecy import PUBLIC
from bot.play.turn import Turn
from bot.store.people import Actor
from bot.store.rolls import Veil
from rules.expression import Expression, roll_expression


def free_roll(turn: Turn, expression: Expression, private: bool) -> cards.Card:
    if not private:
        seats.sit(turn)
    record = attempts.new_record(
        turn,
        Actor(user_id=turn.user, name=turn.caller.name, key=""),
        Veil.PRIVATE if private else Veil.OPEN,
        formula=expression.text,
        purpose=expression.purpose,
        result=roll_expression(expression, turn.dice),
        keepers=(turn.user,) if private else (),
    )
    return cards.card(turn, turn.store.put(record), turn.viewer() if private else PUBLIC)
