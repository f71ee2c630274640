"""Rounds, scenes, and the switches that describe a scene."""

from dataclasses import replace

from bot.play.characters import state
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.groups import ending, lookup
from bot.play.groups.kinds import kind_of
from bot.play.table import resting
from bot.store.prompts import PendingScene, Prompt
from bot.store.rolls import GroupRoll
from bot.store.tables import HiddenAttempt, Task
from rules.game import SceneSwitch
from rules.games import GAMES
from rules.request import Request
from rules.text import Name, counted, listed


class SceneRequest(Request):
    """The options of `/table scene`."""

    name: Name | None = None


def next_round(ctx: Context) -> Notice:
    """Start the next round."""
    ctx.require_referee("start the next round")
    before = state.everyones_state(ctx)
    ctx.save_table(replace(ctx.own_table, round=ctx.table.round + 1))
    heading = f"Round {ctx.table.round}. Free actions are back."
    return resting.announce(ctx, [heading], resting.ended_since(ctx, before))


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
        ending.end(ctx, group, "cancelled")
    table = ctx.own_table
    before = state.everyones_state(ctx)
    ctx.store.delete(Task, table_id=ctx.table_id)
    ctx.store.delete(Prompt, table_id=ctx.table_id)
    ctx.store.delete(HiddenAttempt, table_id=ctx.table_id, scene=table.scene)
    ctx.save_table(replace(table, scene=table.scene + 1, scene_name=pending.name, round=1))

    cleared = ["Tasks", "help"]
    for game in GAMES.values():
        cleared += game.counted_in_a_scene
    still_on = [f" The {switch} is still on." for switch in table.scene_switches]
    heading = [f"{describe_scene(ctx)}. {listed(cleared)} start afresh.", *still_on]
    return resting.announce(ctx, heading, resting.ended_since(ctx, before))


def describe_scene(ctx: Context) -> str:
    """Name the scene, as in `Scene 2: The docks`."""
    table = ctx.table
    if table.scene_name:
        return f"Scene {table.scene}: {table.scene_name}"
    return f"Scene {table.scene}"


def _unfinished_rolls(ctx: Context) -> list[GroupRoll]:
    return [group for group in lookup.all_open(ctx) if not kind_of(group).OUTLASTS_SCENE]


def set_switch(ctx: Context, switch: SceneSwitch, on: bool) -> Notice:
    """Turn one of a game's scene switches on or off."""
    ctx.require_referee(f"change the {switch.key}")
    table = ctx.own_table
    others = tuple(key for key in table.scene_switches if key != switch.key)
    if on:
        ctx.save_table(replace(table, scene_switches=(*others, switch.key)))
        return Notice(f"The {switch.key} is on: {switch.when_on}.")
    ctx.save_table(replace(table, scene_switches=others))
    return Notice(f"The {switch.key} is off: {switch.when_off}.")
