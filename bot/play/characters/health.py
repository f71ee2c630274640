"""How hurt someone is, as the rules and the fight's board see it."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.play.characters import counters, roster, state
from bot.play.core.context import Context
from bot.store.people import Actor
from rules.base.counter_set import CounterSet
from rules.base.effects import in_force
from rules.base.fighting import Fighting
from rules.base.health import Body, Condition
from rules.games import GAMES


def rules_of(game: str) -> Fighting:
    """Return the rules for fights of a game that has them."""
    fighting = GAMES[game].fighting
    assert fighting is not None
    return fighting


def body_of(ctx: Context, actor: Actor, game: str) -> Body:
    """Return someone as a fight sees them."""
    return counters.of(ctx, actor, game).body(in_force(state.effects_of(ctx, actor)))


def fighters(ctx: Context, game: str) -> list[Actor]:
    """Return everyone in the fight, having read at once all that says how they stand."""
    everyone = roster.fighters(ctx, game)
    state.load(ctx, {ctx.table_id: everyone})
    return everyone


def condition_of(ctx: Context, actor: Actor, game: str) -> Condition:
    """Return how someone stands, with details that only a GM may learn of an NPC."""
    return rules_of(game).condition(body_of(ctx, actor, game))


def is_down(ctx: Context, actor: Actor, game: str) -> bool:
    """Say whether someone is out of the fight."""
    return condition_of(ctx, actor, game).state == "down"


def as_players_see(ctx: Context, actor: Actor, game: str) -> str:
    """Say how someone stands now."""
    return standing(body_of(ctx, actor, game), game)


def standing(body: Body, game: str) -> str:
    """Say in public how someone stands. An NPC is only unhurt, hurt or down."""
    condition = rules_of(game).condition(body)
    if body.is_npc or not condition.details:
        return condition.state
    down = ["down"] if condition.state == "down" else []
    return ", ".join([*down, *condition.details])


def would_show(before: CounterSet, after: CounterSet) -> bool:
    """Say whether a change to someone's counters changes how players see them."""
    game = before.game
    if game.fighting is None or before == after:
        return False
    return standing(before.body(), game.key) != standing(after.body(), game.key)


@contextmanager
def keeping_the_board_true(ctx: Context, actor: Actor, game: str) -> Iterator[None]:
    """Redraw the fight's board afterwards, but only if what it says of someone has changed.

    An edit that changed nothing would still show that the GM had done something.
    """
    before = _on_the_board(ctx, actor, game)
    yield
    if before and _on_the_board(ctx, actor, game) != before:
        state.redraw_board(ctx, next(iter(before)))


def _on_the_board(ctx: Context, actor: Actor, game: str) -> dict[Actor, str]:
    """Return how someone stands in the fight, and how any copies of them do."""
    return {
        one: as_players_see(ctx, one, game)
        for one in roster.fighters(ctx, game)
        if actor.key in (one.key, one.copy_of)
    }
