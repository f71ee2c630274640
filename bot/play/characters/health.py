"""How hurt someone is, as the rules and the fight's board see it."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.play.characters import counters, roster, state
from bot.play.core.context import Context
from bot.store.fights import Fight
from bot.store.people import Actor
from rules.base.conditions import LOSES_NEXT_TURN, NO_TURN, Condition
from rules.base.counter_set import CounterSet
from rules.base.effects import Effect, in_force
from rules.base.health import Body, Standing


def body_of(ctx: Context, actor: Actor, game: str) -> Body:
    """Return an actor's `Body`: their sheet, counters and effects, for the rules of fighting."""
    return counters.of(ctx, actor, game).body(effects_on(ctx, actor, game))


def effects_on(ctx: Context, actor: Actor, game: str) -> tuple[Effect, ...]:
    """Return the effects in force on an actor.

    For a fighter whose first turn has not come, include any condition that the game gives for that.
    """
    effects = in_force(state.effects_of(ctx, actor))
    condition = condition_before_first_turn(ctx, actor, game)
    return (
        (*effects, Effect(name=condition.name, value=0, only_shown=True)) if condition else effects
    )


def condition_before_first_turn(ctx: Context, actor: Actor, game: str) -> Condition | None:
    """Return the condition that an actor has because their first turn has not come, if any."""
    fight = ctx.store.get(Fight, ctx.table_id)
    if fight is None or fight.game != game or actor.key not in fight.yet_to_act:
        return None
    fighter = fight.fighter_for(actor)
    return (
        ctx.game(game).fight_rules.BEFORE_FIRST_TURN
        if fighter and fighter.rank != fight.turn
        else None
    )


def fighters(ctx: Context, game: str) -> list[Actor]:
    """Return everyone in this table's fight, and preload their sheets, states and counters."""
    everyone = roster.fighters(ctx, game)
    state.load(ctx, {ctx.table_id: everyone})
    return everyone


def standing_of(ctx: Context, actor: Actor, game: str) -> Standing:
    """Return whether an actor is unhurt, hurt or down, with details of their health.

    Only a GM may learn the details of an NPC.
    """
    return ctx.game(game).fight_rules.standing(counters.of(ctx, actor, game).body())


def is_down(ctx: Context, actor: Actor, game: str) -> bool:
    """Say whether someone is out of the fight."""
    return standing_of(ctx, actor, game).state == "down"


def as_players_see(ctx: Context, actor: Actor, game: str) -> str:
    """Describe an actor's health as players may see it. An NPC is only unhurt, hurt or down."""
    return describe_for_players(counters.of(ctx, actor, game))


def describe_for_players(theirs: CounterSet) -> str:
    """Describe the health that these counters show, as players may see it.

    An NPC is only unhurt, hurt or down.
    """
    body = theirs.body()
    state_of_them, details = theirs.game.fight_rules.standing(body)
    if body.is_npc or not details:
        return state_of_them
    if state_of_them == "down":
        return ", ".join(["down", *details])
    return ", ".join([*details, LOSES_NEXT_TURN] if body.has(LOSES_NEXT_TURN) else details)


def would_show(before: CounterSet, after: CounterSet) -> bool:
    """Say whether a change to someone's counters changes how players see them."""
    if before.game.fighting is None or before == after:
        return False
    return describe_for_players(before) != describe_for_players(after)


@contextmanager
def keeping_the_board_true(ctx: Context, actor: Actor, game: str) -> Iterator[None]:
    """Redraw the fight's board after the `with` block, if what it says of an actor has changed.

    An edit that changed nothing would still show that the GM had done something.
    """
    before = _on_the_board(ctx, actor, game)
    yield
    if before and _on_the_board(ctx, actor, game) != before:
        state.redraw_board(ctx, next(iter(before)))


def _on_the_board(ctx: Context, actor: Actor, game: str) -> dict[Actor, tuple[str, bool]]:
    """Return what the fight's board shows of an actor and of any numbered copies of them.

    For each, give their health as players see it, and whether they have no turn.
    """
    return {
        one: (as_players_see(ctx, one, game), body_of(ctx, one, game).has(NO_TURN))
        for one in roster.fighters(ctx, game)
        if actor.key in (one.key, one.copy_of)
    }
