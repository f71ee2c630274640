"""Time passing at a table: turns, rounds, scenes and rests, and the switches of a scene."""

from collections import defaultdict
from collections.abc import Iterable

from bot.play.characters import actors, campaigns, counters, fighters, health, state, which_game
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Expired, Line, Notice, joined
from bot.play.fights import board, tracker, turns
from bot.play.groups import lifecycle, lookup
from bot.play.groups.kinds import kind_of
from bot.store.people import Actor
from bot.store.prompts import PendingScene, Prompt
from bot.store.rolls import GroupRoll
from bot.store.tables import CharacterState, HiddenAttempt, Task, scene_title
from rules.base.check import Check
from rules.base.counters import Rest
from rules.base.effects import Until, in_force
from rules.base.game import SceneSwitch
from rules.base.health import ROUND_ENDS, SCENE_ENDS
from rules.base.request import Request
from rules.frozen import replace
from rules.games import GAMES
from rules.text import Name, counted, listed


class SceneRequest(Request):
    """The options of `/table scene`."""

    name: Name | None = None


def next_turn(ctx: Context, button: board.Next) -> Notice:
    """Pass the turn in the fight. After the last, start the next round."""
    fight = board.load(ctx, button)
    if button.turns_passed != fight.turns_passed:
        raise Expired("That turn has been passed already. Use the latest Next.")
    turns.require_may_pass(ctx, fight)
    passed = turns.pass_on(ctx, fight)
    return board.call_the_turn(ctx, passed) if passed else _start_round(ctx)


def next_round(ctx: Context) -> Notice:
    """Start the next round."""
    ctx.require_referee("start the next round")
    return _start_round(ctx)


def _start_round(ctx: Context) -> Notice:
    before = state.in_play(ctx)
    ctx.save_table(replace(ctx.own_table, round=ctx.table.round + 1))
    ended = _ended_since(ctx, before)
    state.retire_npcs(ctx, scene_has_ended=False)
    ended += _mend_with_time(ctx, before, ROUND_ENDS)
    if fight := fighters.current_fight(ctx):
        turn = board.call_the_turn(ctx, turns.begin_round(ctx, fight))
        return Notice(*_announce(ctx, turn.pieces, ended).pieces, rows=turn.rows)
    heading = f"Round {ctx.table.round}."
    back = [name for game in which_game.games_at_table(ctx) for name in game.counted_in_a_round]
    if back:
        heading += f" {listed(back)} are back."
    return _announce(ctx, [heading], ended)


def ask_for_scene(ctx: Context, request: SceneRequest) -> Notice:
    """Start a new scene, or ask first if that would end a fight or cancel any open roll."""
    ctx.require_referee("start a new scene")
    pending = PendingScene(kind="scene", name=request.name)
    unfinished = _unfinished_rolls(ctx)
    warnings = []
    if unfinished:
        warnings.append(
            f"A new scene cancels {counted(len(unfinished), 'open roll')} without a result."
        )
    if fight := fighters.current_fight(ctx):
        warnings.append(tracker.warning(fight))
    if not warnings:
        return next_scene(ctx, pending)
    return prompts.confirm(ctx, " ".join(warnings), "New scene", pending)


def next_scene(ctx: Context, pending: PendingScene) -> Notice:
    """Start a new scene. What characters carry ends when it is next read; see `state_of`."""
    ctx.require_referee("start a new scene")
    for group in _unfinished_rolls(ctx):
        lifecycle.end(ctx, group, "cancelled")
    end_of_fight = tracker.end(ctx) if fighters.current_fight(ctx) else None
    table = ctx.own_table
    before = state.in_play(ctx)
    ctx.store.delete(Task, table_id=ctx.table_id)
    ctx.store.delete(Prompt, table_id=ctx.table_id)
    ctx.store.delete(HiddenAttempt, table_id=ctx.table_id, scene=table.scene)
    ctx.save_table(replace(table, scene=table.scene + 1, scene_name=pending.name, round=1))
    ended = _ended_since(ctx, before)
    state.retire_npcs(ctx, scene_has_ended=True)
    everyone = state.everyones_state(ctx)
    for cause in (ROUND_ENDS, SCENE_ENDS):
        ended += _mend_with_time(ctx, everyone, cause)
    _call_for_recovery(ctx, everyone)

    games = which_game.games_at_table(ctx)
    cleared = ["Tasks", "help"] if any(game.helping for game in games) else ["Tasks"]
    for game in games:
        cleared += game.counted_in_a_scene
    still_on = [f" The {switch.noun} is still on." for switch in switches_on(ctx)]
    heading = [f"{describe_scene(ctx)}. {listed(cleared)} start afresh.", *still_on]
    if end_of_fight:
        return _announce(ctx, [*end_of_fight.pieces, "\n", *heading], ended)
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
        with health.keeping_the_board_true(ctx, actor, game):
            refilled = counters.rest(ctx, actor, game, length)
        if refilled:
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


def _mend_with_time(
    ctx: Context, states: Iterable[CharacterState], cause: str
) -> list[tuple[Actor, str]]:
    """Apply the end of a round or a scene to everyone's health, and say whose that changed."""
    changes = []
    for carried in states:
        if carried.game and health.let_time_pass(ctx, carried.actor, carried.game, cause):
            changes.append((carried.actor, health.as_players_see(ctx, carried.actor, carried.game)))
    return changes


def _call_for_recovery(ctx: Context, states: Iterable[CharacterState]) -> None:
    """Have those whom a scene's end has left badly hurt make any roll that their game allows."""
    within_reach = [one for one in states if campaigns.is_within_reach(ctx, one.actor)]
    for game in GAMES.values():
        due: dict[Check, list[Actor]] = defaultdict(list)
        for actor in (one.actor for one in within_reach if one.game == game.key):
            body = health.body_of(ctx, actor, game.key)
            if check := game.fighting and game.fighting.check_after_scene(body):
                due[check].append(actor)
        for check, sufferers in due.items():
            turns.roll_for_health(ctx, sufferers, check)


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
