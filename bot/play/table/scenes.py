"""Time passing at a table: turns, rounds, scenes and rests, and the switches of a scene."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from bot.play.characters import actors, counters, health, history, homes, roster, state, which_game
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.core.replies import COUNTERS, Expired, Line, Notice, by_name, joined
from bot.play.fights import board, tracker, turns
from bot.play.groups import lifecycle, lookup
from bot.play.groups.kinds import kind_of
from bot.store.people import Actor, Event
from bot.store.rolls import GroupRoll
from bot.store.tables import CharacterState, HiddenAttempt, Task, scene_title
from rules.base.check import Check
from rules.base.counters import Rest
from rules.base.effects import Until, in_force
from rules.base.game import SceneSwitch
from rules.base.health import ROUND_ENDS, SCENE_ENDS, Harm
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
    state.everyone_at(ctx, [ctx.own_table])
    before = state.in_play(ctx)
    ctx.save_table(replace(ctx.own_table, round=ctx.table.round + 1))
    ended = _ended_since(ctx, before)
    state.retire_npcs(ctx, scene_has_ended=False)
    ended += _mend_with_time(ctx, before, ROUND_ENDS)
    if fight := roster.fight(ctx):
        turn = board.call_the_turn(ctx, turns.begin_round(ctx, fight))
        return Notice(*_announce(ctx, turn.pieces, ended).pieces, rows=turn.rows, news_of=fight.id)
    heading = f"Round {ctx.table.round}."
    back = [name for game in which_game.games_at_table(ctx) for name in game.counted_in_a_round]
    if back:
        heading += f" {listed(back)} are back."
    return _announce(ctx, [heading], ended)


def next_scene(ctx: Context, request: SceneRequest) -> Notice:
    """Start a new scene, after asking if that would end a fight or cancel any open roll.

    What characters carry ends when it is next read; see `state.state_of`.
    """
    ctx.require_referee("start a new scene")
    unfinished, fight = _unfinished_rolls(ctx), roster.fight(ctx)
    warnings = [tracker.warning(fight)] if fight else []
    if unfinished:
        rolls = counted(len(unfinished), "open roll")
        warnings.insert(0, f"A new scene cancels {rolls} without a result.")
    if warnings:
        doubt = " ".join(["new scene", *(group.id for group in unfinished)])
        questions.confirm(ctx, doubt, " ".join(warnings), "New scene")
    for group in unfinished:
        lifecycle.end(ctx, group, "cancelled")
    end_of_fight = tracker.end(ctx, fight) if fight else None
    table = ctx.own_table
    state.everyone_at(ctx, [table])
    before = state.in_play(ctx)
    ctx.store.delete(Task, table_id=ctx.table_id)
    ctx.store.delete(HiddenAttempt, table_id=ctx.table_id, scene=table.scene)
    ctx.save_table(replace(table, scene=table.scene + 1, scene_name=request.name, round=1))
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
    """Rest everyone at the table and in its threads, once each, and say what that changed.

    A thread may be private, so what changes in one is said there, and never in its channel.
    """
    ctx.require_referee("call a rest")
    everyone = state.everyone_at(ctx, [ctx.own_table, *ctx.threads])
    rested: dict[str, bool] = {}
    changes = _rest_table(ctx, length, everyone[ctx.table_id], rested)
    heading = f"A {length} rest."
    if all(actor.npc for actor, _ in changes):
        heading += " It changes nothing for the party here."
    heroes = [actor for actor in everyone[ctx.table_id] if not actor.npc]
    if away := [hero for hero in heroes if homes.lives_elsewhere(ctx, hero)]:
        ctx.outbox.add(Notice(*by_name(away), ": not in play here, so not rested.", private=True))
    for thread in ctx.threads:
        with ctx.visiting(thread) as there:
            in_thread = _rest_table(there, length, everyone[thread.table_id], rested)
            if public := _public_lines(in_thread):
                there.outbox.add(Notice(*joined([[f"A {length} rest, in the channel."], *public])))
        changes += [(actor, change) for actor, change in in_thread if actor.npc]
    return Notice(*_announce(ctx, [heading], changes).pieces, news_of=COUNTERS)


def _rest_table(
    ctx: Context, length: Rest, everyone: Mapping[Actor, str], rested: dict[str, bool]
) -> list[tuple[Actor, str]]:
    """Rest those at one table, and return what changed.

    `rested` holds the place of all counters rested so far, and whether that shows on a board.
    """
    changes = []
    for actor, game in everyone.items():
        if ended := _end_with_rest(ctx, actor):
            changes.append((actor, f"{listed(ended)} ended"))
        place, _ = counters.place_of(ctx, actor)
        if not game or not homes.is_in_play(ctx, actor):
            continue
        if place in rested:
            if rested[place]:
                state.redraw_board(ctx, actor)
            continue
        before, after, _ = history.apply(ctx, actor, game, Event(rest=length))
        rested[place] = health.would_show(before, after)
        refilled = [
            f"{name} {before.values[name]} → {value}"
            for name, value in after.values.items()
            if value != before.values[name]
        ]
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
    for actor, game in ((one.actor, one.game) for one in states if one.game):
        if GAMES[game].fighting and homes.is_in_play(ctx, actor):
            before, after, _ = history.apply(ctx, actor, game, Event(harm=Harm(cause)))
            if after.values != before.values:
                changes.append((actor, health.as_players_see(ctx, actor, game)))
    return changes


def _call_for_recovery(ctx: Context, states: Iterable[CharacterState]) -> None:
    """Have those whom a scene's end has left badly hurt make any roll that their game allows."""
    in_play = [one for one in states if homes.is_in_play(ctx, one.actor)]
    for game in GAMES.values():
        due: dict[Check, list[Actor]] = defaultdict(list)
        for actor in (one.actor for one in in_play if one.game == game.key):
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
    """Tell the table of its characters' changes, and then the caller alone of their own NPCs'."""
    private: list[Line] = [
        [actor, f": {change}."]
        for actor, change in changes
        if actor.npc and actors.is_known_to_caller(ctx, actor)
    ]
    if private:
        ctx.outbox.add(Notice(*joined(private), private=True))
    return Notice(*joined([heading, *_public_lines(changes)]))


def _public_lines(changes: list[tuple[Actor, str]]) -> list[Line]:
    return [[actor, f": {change}."] for actor, change in changes if not actor.npc]
