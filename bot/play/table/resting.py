"""Time passing for the characters: what a round, a scene or a rest ends or gives back."""

from collections.abc import Iterable
from dataclasses import replace

from bot.play.characters import actors, counters, state
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice
from bot.store.people import Actor
from bot.store.tables import CharacterState
from rules.counters import Rest
from rules.effects import Until, in_force
from rules.games import GAMES
from rules.text import listed


def rest(ctx: Context, length: Rest) -> Notice:
    """Rest everyone at the table, and say what that changed."""
    ctx.require_referee("call a rest")
    before = state.everyones_state(ctx)
    for carried in before:
        lasting = tuple(effect for effect in carried.effects if effect.until is not Until.REST)
        if lasting != carried.effects:
            ctx.store.put(replace(carried, effects=lasting))

    resting = {carried.actor.key: (carried.actor, carried.game) for carried in before}
    for game in GAMES:
        resting |= {actor.key: (actor, game) for actor in actors.the_party(ctx, game)}
    changes = ended_since(ctx, before)
    for actor, game in resting.values():
        refilled = counters.rest(ctx, actor, game, length) if game else []
        if refilled:
            changes.append((actor, listed(refilled)))
    anything = any(not actor.npc for actor, _ in changes)
    heading = (
        f"A {length} rest." if anything else f"A {length} rest. It changes nothing for the party."
    )
    return announce(ctx, [heading], changes)


def ended_since(ctx: Context, before: Iterable[CharacterState]) -> list[tuple[Actor, str]]:
    """Say which of each character's effects have ended since their state was as in `before`."""
    changes = []
    for carried in before:
        now = state.state_of(ctx, carried.actor).effects
        ended = [effect.name for effect in in_force(carried.effects) if effect not in now]
        if ended:
            changes.append((carried.actor, f"{listed(ended)} ended"))
    return changes


def announce(ctx: Context, heading: Line, changes: list[tuple[Actor, str]]) -> Notice:
    """Tell the table of its characters' changes, and the caller alone of their own NPCs'."""
    public: list[Line] = [heading]
    private: list[Line] = []
    for actor, change in changes:
        if not actor.npc:
            public.append([actor, f": {change}."])
        elif actors.is_known_to_caller(ctx, actor):
            private.append([actor, f": {change}."])
    return ctx.outbox.notices(public, private)
