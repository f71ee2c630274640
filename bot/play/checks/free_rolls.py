"""`/roll`: dice that belong to no game, though they may add a number from the roller's sheet."""

from functools import partial

from bot.play.characters import actors, roster, seats, which_game
from bot.play.core.context import Context
from bot.play.rolls import cards, records
from bot.store.people import Actor
from bot.store.rolls import Visibility
from rules.base.game import Game
from rules.base.request import Request
from rules.base.sheet import Entry, Sheet
from rules.errors import Refusal
from rules.frozen import replace
from rules.games import GAMES
from rules.reading.expression import roll_expression
from rules.reading.expression.limits import MAX_DICE
from rules.reading.lines.dice import Rolls, read_dice, with_sheet_numbers
from rules.text import Purpose


class FreeRollRequest(Request):
    """The options of `/roll`."""

    dice: str
    purpose: Purpose = None
    private: bool = False


def roll_typed(ctx: Context, request: FreeRollRequest) -> cards.Card:
    """Roll the dice of `/roll`, with the sheet of whomever the caller plays here."""
    game = which_game.game_in_play(ctx)
    if game is None:
        return roll(ctx, request, Sheet(), None)
    sheet = actors.sheet_of(ctx, roster.played_by(ctx, ctx.person, game))
    return roll(ctx, request, sheet, GAMES[game])


def roll(ctx: Context, request: FreeRollRequest, sheet: Sheet, game: Game | None) -> cards.Card:
    """Roll and log any dice, on one card. A private roll leaves no trace for anyone else."""
    rolls = _read(request.dice, sheet, game)
    is_private = request.private or rolls.is_private
    roller = Actor(user_id=ctx.user, name=ctx.caller.name, key="")
    rolled = []
    for expression in rolls.expressions:
        result = roll_expression(expression, ctx.dice)
        record = replace(
            records.new_record(ctx, roller, result, Visibility.OPEN),
            formula=expression.text,
            purpose=": ".join(filter(None, (request.purpose, expression.purpose))) or None,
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
    seats.sit(ctx)
    return cards.card(ctx, first)


def describe(text: str, sheet: Sheet, game: Game | None) -> str:
    """Say how some dice are read."""
    rolls = _read(text, sheet, game)
    each = [
        f"{one.text}, for “{one.purpose}”" if one.purpose else one.text for one in rolls.expressions
    ]
    return f"Roll {'; '.join(each)}{', in private' if rolls.is_private else ''}"


def spelt_out(text: str, sheet: Sheet, game: Game) -> str:
    """Return dice with the sheet's number in place of each name, as in `1d8+str`."""
    return with_sheet_numbers(text, partial(_number_on_sheet, sheet, game))


def _read(text: str, sheet: Sheet, game: Game | None) -> Rolls:
    return read_dice(text, GAMES.values(), partial(_number_on_sheet, sheet, game))


def _number_on_sheet(sheet: Sheet, game: Game | None, name: str) -> Entry | None:
    skill = game.skills.exactly(name) if game else None
    if game and skill:
        return sheet.number(skill, game.skills)
    value = sheet.value_of(name)
    return None if value is None else Entry(name, value)
