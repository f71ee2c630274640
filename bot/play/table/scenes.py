"""Time passing at a table: rounds, scenes and rests, and the switches that describe a scene."""

from collections.abc import Iterable

from bot.play.characters import actors, campaigns, counters, state, which_game
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice, joined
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
from rules.text import Name, counted, listed


class SceneRequest(Request):
    """The options of `/table scene`."""

    name: Name | None = None


def next_round(ctx: Context) -> Notice:
    """Start the next round."""
    ctx.require_referee("start the next round")
    before = state.in_play(ctx)
    ctx.save_table(replace(ctx.own_table, round=ctx.table.round + 1))
    ended = _ended_since(ctx, before)
    state.retire_npcs(ctx, scene_has_ended=False)
    heading = f"Round {ctx.table.round}."
    back = [name for game in which_game.games_at_table(ctx) for name in game.counted_in_a_round]
    if back:
        heading += f" {listed(back)} are back."
    return _announce(ctx, [heading], ended)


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
    before = state.in_play(ctx)
    ctx.store.delete(Task, table_id=ctx.table_id)
    ctx.store.delete(Prompt, table_id=ctx.table_id)
    ctx.store.delete(HiddenAttempt, table_id=ctx.table_id, scene=table.scene)
    ctx.save_table(replace(table, scene=table.scene + 1, scene_name=pending.name, round=1))
    ended = _ended_since(ctx, before)
    state.retire_npcs(ctx, scene_has_ended=True)

    games = which_game.games_at_table(ctx)
    cleared = ["Tasks", "help"] if any(game.helping for game in games) else ["Tasks"]
    for game in games:
        cleared += game.counted_in_a_scene
    still_on = [f" The {switch.noun} is still on." for switch in switches_on(ctx)]
    heading = [f"{describe_scene(ctx)}. {listed(cleared)} start afresh.", *still_on]
    return _announce(ctx, heading, ended)


def describe_scene(ctx: Context) -> str:
    """Name the table's scene."""
    return scene_title(ctx.table.scene, ctx.table.scene_name)


def _unfinished_rolls(ctx: Context) -> list[GroupRoll]:
    return [group for group in lookup.all_open(ctx) if not kind_of(group).OUTLASTS_SCENE]


def switches_on(ctx: Context) -> list[SceneSwitch]:
    """Return the scene switches that are on at this table."""
    every = [switch for game in ctx.games.values() for switch in game.scene_switches]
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
    """Rest everyone at the table and in its threads, and say what that changed.

    A thread may be private, so what changes in one is said there, and never in its channel.
    """
    ctx.require_referee("call a rest")
    changes = _rest_table(ctx, length)
    heading = f"A {length} rest."
    if all(actor.npc for actor, _ in changes):
        heading += " It changes nothing for the party here."
    for thread in state.threads_of(ctx):
        with ctx.visiting(thread) as there:
            in_thread = _rest_table(there, length)
            if public := _public_lines(in_thread):
                there.outbox.add(Notice(*joined([[f"A {length} rest, in the channel."], *public])))
        changes += [(actor, change) for actor, change in in_thread if actor.npc]
    return _announce(ctx, [heading], changes)


def _rest_table(ctx: Context, length: Rest) -> list[tuple[Actor, str]]:
    """Rest the party, and whoever else has been in play at one table. Return what changed."""
    resting = {one.actor.key: (one.actor, one.game) for one in state.everyones_state(ctx)}
    for game in ctx.games:
        resting |= {actor.key: (actor, game) for actor in actors.the_party(ctx, game)}
    changes = []
    for actor, game in resting.values():
        if ended := _end_with_rest(ctx, actor):
            changes.append((actor, f"{listed(ended)} ended"))
        if not (game and campaigns.is_within_reach(ctx, actor)):
            continue
        if refilled := counters.rest(ctx, actor, game, length):
            changes.append((actor, listed(refilled)))
    return changes


def _end_with_rest(ctx: Context, actor: Actor) -> list[str]:
    """End a character's effects that last until a rest, and return their names."""
    ended = []
    for carried in state.states_that_count(ctx, actor):
        ended += [one.name for one in in_force(carried.effects) if one.until is Until.REST]
        lasting = [one for one in carried.effects if one.until is not Until.REST]
        state.put_effects(ctx, carried, lasting)
    return list(dict.fromkeys(ended))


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
    private: list[Line] = [
        [actor, f": {change}."]
        for actor, change in changes
        if actor.npc and actors.is_known_to_caller(ctx, actor)
    ]
    return ctx.outbox.notices([heading, *_public_lines(changes)], private)


def _public_lines(changes: list[tuple[Actor, str]]) -> list[Line]:
    return [[actor, f": {change}."] for actor, change in changes if not actor.npc]
