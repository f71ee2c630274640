"""Rounds, scenes, and the switches that describe a scene."""

from dataclasses import replace

from bot.play.characters import state, which_game
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.groups import ending, lookup
from bot.play.groups.kinds import kind_of
from bot.play.table import resting
from bot.store.prompts import PendingScene, Prompt
from bot.store.rolls import GroupRoll
from bot.store.tables import CharacterState, HiddenAttempt, Task, scene_title
from rules.game import SceneSwitch
from rules.request import Request
from rules.text import Name, counted, listed

MOST_EDITS = 30
"""How many messages lose their buttons as a scene ends. Discord allows about one edit a second."""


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
    _remove_buttons(ctx, before)
    ctx.store.delete(Task, table_id=ctx.table_id)
    ctx.store.delete(Prompt, table_id=ctx.table_id)
    ctx.store.delete(HiddenAttempt, table_id=ctx.table_id, scene=table.scene)
    ctx.save_table(replace(table, scene=table.scene + 1, scene_name=pending.name, round=1))

    games = which_game.games_at_table(ctx)
    cleared = ["Tasks", "help"] if any(game.helping for game in games) else ["Tasks"]
    for game in games:
        cleared += game.counted_in_a_scene
    still_on = [f" The {switch} is still on." for switch in table.scene_switches]
    heading = [f"{describe_scene(ctx)}. {listed(cleared)} start afresh.", *still_on]
    return resting.announce(ctx, heading, resting.ended_since(ctx, before))


def _remove_buttons(ctx: Context, characters: list[CharacterState]) -> None:
    """Those with buttons are each task's last attempt and each character's latest roll."""
    tasks = ctx.store.find(Task, table_id=ctx.table_id, newest=MOST_EDITS)
    with_buttons = [task.last_attempt_id for task in tasks]
    with_buttons += [record_id for one in characters for record_id in one.latest_ids]
    ctx.outbox.update_buttons(*list(dict.fromkeys(with_buttons))[:MOST_EDITS])


def describe_scene(ctx: Context) -> str:
    """Name the table's scene."""
    return scene_title(ctx.table.scene, ctx.table.scene_name)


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
