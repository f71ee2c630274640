"""Time passing at a table: rounds, scenes and rests, and the switches that describe a scene."""

from collections.abc import Iterable

from bot.play.characters import actors, counters, state, which_game
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice
from bot.play.groups import lifecycle, lookup
from bot.play.groups.kinds import kind_of
from bot.store.people import Actor
from bot.store.prompts import PendingScene, Prompt
from bot.store.rolls import GroupRoll
from bot.store.tables import CharacterState, HiddenAttempt, Task, scene_title
from rules.base.counters import Rest
from rules.base.effects import Until, in_force
from rules.base.game import SceneSwitch
from rules.base.request import Request
from rules.frozen import replace
from rules.games import GAMES
from rules.text import Name, counted, listed


class SceneRequest(Request):
    """The options of `/table scene`."""

    name: Name | None = None


def next_round(ctx: Context) -> Notice:
    """Start the next round."""
    ctx.require_referee("start the next round")
    before = state.everyones_state(ctx)
    ctx.save_table(replace(ctx.own_table, round=ctx.table.round + 1))
    heading = f"Round {ctx.table.round}."
    back = [name for game in which_game.games_at_table(ctx) for name in game.counted_in_a_round]
    if back:
        heading += f" {listed(back)} are back."
    return _announce(ctx, [heading], _ended_since(ctx, before))


def ask_for_scene(ctx: Context, request: SceneRequest) -> Notice:
    """Start a new scene, or ask first if that would cancel any open roll."""
    ctx.require_referee("start a new scene")
    pending = PendingScene(kind="scene", name=request.name)
    unfinished = _unfinished_rolls(ctx)
    if not unfinished:
        return next_scene(ctx, pending)
    text = f"A new scene cancels {counted(len(unfinished), 'open roll')} without a result."
    return prompts.confirm(ctx, text, "New scene", pending)


def next_scene(ctx: Context, pending: PendingScene) -> Notice:
    """Start a new scene. What characters carry ends when it is next read; see `state_of`."""
    ctx.require_referee("start a new scene")
    for group in _unfinished_rolls(ctx):
        lifecycle.end(ctx, group, "cancelled")
    table = ctx.own_table
    before = state.everyones_state(ctx)
    ctx.store.delete(Task, table_id=ctx.table_id)
    ctx.store.delete(Prompt, table_id=ctx.table_id)
    ctx.store.delete(HiddenAttempt, table_id=ctx.table_id, scene=table.scene)
    ctx.save_table(replace(table, scene=table.scene + 1, scene_name=pending.name, round=1))

    games = which_game.games_at_table(ctx)
    cleared = ["Tasks", "help"] if any(game.helping for game in games) else ["Tasks"]
    for game in games:
        cleared += game.counted_in_a_scene
    still_on = [f" The {switch.noun} is still on." for switch in switches_on(ctx)]
    heading = [f"{describe_scene(ctx)}. {listed(cleared)} start afresh.", *still_on]
    return _announce(ctx, heading, _ended_since(ctx, before))


def describe_scene(ctx: Context) -> str:
    """Name the table's scene."""
    return scene_title(ctx.table.scene, ctx.table.scene_name)


def _unfinished_rolls(ctx: Context) -> list[GroupRoll]:
    return [group for group in lookup.all_open(ctx) if not kind_of(group).OUTLASTS_SCENE]


def switches_on(ctx: Context) -> list[SceneSwitch]:
    """Return the scene switches that are on at this table."""
    every = [switch for game in GAMES.values() for switch in game.scene_switches]
    return [switch for switch in every if switch.key in ctx.table.scene_switches]


def set_switch(ctx: Context, switch: SceneSwitch, on: bool) -> Notice:
    """Turn one of a game's scene switches on or off."""
    ctx.require_referee(f"change the {switch.noun}")
    table = ctx.own_table
    others = tuple(key for key in table.scene_switches if key != switch.key)
    if on:
        ctx.save_table(replace(table, scene_switches=(*others, switch.key)))
        return Notice(f"The {switch.noun} is on: {switch.when_on}.")
    ctx.save_table(replace(table, scene_switches=others))
    return Notice(f"The {switch.noun} is off: {switch.when_off}.")


# What a round, a scene or a rest ends or gives back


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
    changes = _ended_since(ctx, before)
    for actor, game in resting.values():
        refilled = counters.rest(ctx, actor, game, length) if game else []
        if refilled:
            changes.append((actor, listed(refilled)))
    anything = any(not actor.npc for actor, _ in changes)
    heading = (
        f"A {length} rest." if anything else f"A {length} rest. It changes nothing for the party."
    )
    return _announce(ctx, [heading], changes)


def _ended_since(ctx: Context, before: Iterable[CharacterState]) -> list[tuple[Actor, str]]:
    """Say which of each character's effects have ended since their state was as in `before`."""
    changes = []
    for carried in before:
        now = state.state_of(ctx, carried.actor).effects
        ended = [effect.name for effect in in_force(carried.effects) if effect not in now]
        if ended:
            changes.append((carried.actor, f"{listed(ended)} ended"))
    return changes


def _announce(ctx: Context, heading: Line, changes: list[tuple[Actor, str]]) -> Notice:
    """Tell the table of its characters' changes, and the caller alone of their own NPCs'."""
    public: list[Line] = [heading]
    private: list[Line] = []
    for actor, change in changes:
        if not actor.npc:
            public.append([actor, f": {change}."])
        elif actors.is_known_to_caller(ctx, actor):
            private.append([actor, f": {change}."])
    return ctx.outbox.notices(public, private)
