"""Passing a fight's turn, starting a round, and taking either back."""

from bot.play.characters import actors, health, history, roster, state, which_game
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.core.replies import Expired, Line, Notice, Reply, by_name
from bot.play.fights import blows, board, turns
from bot.play.fights.board import Back, Next
from bot.play.groups import lifecycle, lookup
from bot.play.log import voiding
from bot.play.table import passing_time
from bot.store.fights import BeforeNext, Fight, News
from bot.store.people import Event
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import CharacterState
from rules.base.health import ROUND_ENDS, Harm
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import listed

MOST_NEWS = 25


def press_next(ctx: Context, button: Next) -> Reply:
    """Pass the turn. Where a side shares it, a player ends only their own part."""
    fight = board.load(ctx, button)
    if button.turns_passed != fight.turns_passed:
        return _answer_stale_press(ctx, fight)
    own = [one.key for one in turns.of_rank(fight, fight.turn) if actors.is_caller(ctx, one)]
    if not (own or ctx.may_referee):
        raise Refusal("Only the GM, or a player whose turn it is, can pass the turn.")
    others = [one for one in turns.yet_to_finish(ctx, fight) if one.key not in own]
    if own and others and not ctx.is_gm:
        waiting = f"Still to act: {listed(map(str, others))}."
        if not set(own) <= set(fight.done):
            fight = replace(_with_way_back(ctx, fight), done=(*fight.done, *own))
            ctx.outbox.redraw(ctx.store.put(fight).id)
            return Notice("Your turn is over. Still to act: ", *by_name(others), ".", private=True)
        if not ctx.may_referee:
            raise Refusal(f"You have ended your turn already. {waiting}")
        questions.confirm(ctx, "for everyone", waiting, "End the turn for everyone")
    ctx.outbox.replacement = Notice(*board.as_a_line(ctx, fight))
    return _pass_turn(ctx, fight, to_next_round=False)


def _answer_stale_press(ctx: Context, fight: Fight) -> Reply:
    """Answer the press of an earlier turn's button, without changing the fight.

    A GM who is away gets the board as it is now. Anyone else is told that the button has expired.
    """
    text = "That turn has been passed already, so I did nothing."
    if not ctx.caller.is_away:
        raise Expired(f"{text} Use the newest fight message, or type /fight.", "every button")
    ctx.outbox.replacement = Notice(text, private=True)
    board.show_foes_to_a_gm_who_is_away(ctx)
    return replace(board.board(ctx, fight), private=True)


def next_round(ctx: Context) -> Reply:
    """Start the next round."""
    ctx.require_referee("start the next round")
    if fight := roster.fight(ctx):
        return _pass_turn(ctx, fight, to_next_round=True)
    news = _end_round(ctx, None)
    heading = f"Round {ctx.table.round}."
    back = [name for game in which_game.games_at_table(ctx) for name in game.counted_in_a_round]
    if back:
        heading += f" {listed(back)} are back."
    return passing_time.announce(ctx, [heading], news)


def _with_way_back(ctx: Context, fight: Fight) -> Fight:
    return replace(
        fight, before=BeforeNext(id=ctx.new_id(), round=ctx.table.round, **fight.progress)
    )


def _pass_turn(ctx: Context, fight: Fight, *, to_next_round: bool) -> Reply:
    """Give the turn to whoever is next and can act, in this round or else in the next."""
    old_board_says = board.as_a_line(ctx, fight)
    fight = replace(_with_way_back(ctx, fight), turns_passed=fight.turns_passed + 1)
    assert fight.before is not None
    turn_id = fight.before.id
    news: list[News] = []
    later = [] if to_next_round else [one for one in turns.ranks_of(fight) if one < fight.turn]
    fight = turns.give_turn(ctx, fight, later, news)
    if not (later and turns.who_is_up(ctx, fight)):
        news += _end_round(ctx, turn_id)
        down = [
            one.actor.key for one in fight.fighters if health.is_down(ctx, one.actor, fight.game)
        ]
        fight = replace(fight, down_as_round_began=tuple(down))
        if to_next_round:
            fight = replace(fight, yet_to_act=())
        fight = turns.give_turn(ctx, fight, turns.ranks_of(fight), news)
    passing_time.tell_of_own_npcs(ctx, news)
    public = dict.fromkeys(one for one in news if one.is_public)
    fight = ctx.store.put(replace(fight, news=tuple(public)[:MOST_NEWS]))
    return board.post(ctx, fight, old_board_says)


def _end_round(ctx: Context, turn_id: str | None) -> list[News]:
    """Move to the next round, end the effects that have run out, and mend any wounds that are due.

    Return the news of what changed.
    """
    state.everyone_at(ctx, [ctx.own_table])
    in_play = state.in_play(ctx)
    ctx.save_table(replace(ctx.own_table, round=ctx.table.round + 1))
    news = state.end_effects(ctx, turn_id or ctx.new_id(), None)
    return news + passing_time.mend(ctx, in_play, Event(harm=Harm(ROUND_ENDS), turn_id=turn_id))


def press_back(ctx: Context, button: Back) -> Reply:
    """Undo the latest `Next`, and whatever ended with it. What anyone has done since stands."""
    fight = board.load(ctx, button)
    ctx.require_referee("take back a turn")
    before = fight.before
    if button.turns_passed != fight.turns_passed or before is None:
        return _answer_stale_press(ctx, fight)
    old_board_says: Line = [
        "↩️ The GM pressed Back, so play has returned to the turn before this one."
    ]
    ctx.outbox.replacement = Notice(*old_board_says)
    for roll_id in before.roll_ids:
        _withdraw(ctx, roll_id)
    ctx.save_table(replace(ctx.own_table, round=before.round))
    state.bring_effects_back(ctx, before.id)
    for carried in (
        one for one in ctx.store.find(CharacterState, table_id=ctx.table_id) if one.game
    ):
        later = history.take_back_turn(ctx, carried.actor, carried.game, before.id)
        blows.settle_later(ctx, later)
    yet_to_act = tuple(dict.fromkeys((*before.yet_to_act, *fight.yet_to_act)))
    fight = replace(fight, **before.progress)
    fight = replace(fight, yet_to_act=yet_to_act, turns_passed=fight.turns_passed + 1)
    return board.post(ctx, ctx.store.put(replace(fight, before=None, news=())), old_board_says)


def _withdraw(ctx: Context, roll_id: str) -> None:
    """Cancel a call that a `Next` posted, and void a roll that it made or asked for."""
    made = [ctx.store.get(Record, roll_id)]
    if call := ctx.store.get(GroupRoll, roll_id):
        made = list(lookup.rolls_in(ctx, lifecycle.end(ctx, call, "cancelled")).values())
    for record in made:
        if record and not record.voided:
            voiding.strike_out(ctx, record)
