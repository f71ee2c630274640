"""Scenes and rests, and the switches of a scene."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from bot.play.characters import counters, health, history, homes, roster, state, which_game
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.core.replies import COUNTERS, Notice, by_name, joined
from bot.play.fights import ending, turns
from bot.play.fights.ending import Recovery
from bot.play.groups import lifecycle, lookup
from bot.play.groups.kinds import kind_of
from bot.play.table import passing_time
from bot.store.fights import News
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
from rules.text import Name, counted, listed


class SceneRequest(Request):
    """The options of `/table scene`."""

    name: Name | None = None


def next_scene(ctx: Context, request: SceneRequest) -> Notice:
    """Start a new scene, after asking if that would end a fight or cancel any open roll.

    What characters carry ends when it is next read; see `state.state_of`.
    """
    ctx.require_referee("start a new scene")
    unfinished, fight = _unfinished_rolls(ctx), roster.fight(ctx)
    warnings = [ending.warning(ctx, fight)] if fight else []
    if unfinished:
        rolls = counted(len(unfinished), "open roll")
        warnings.insert(0, f"A new scene cancels {rolls} without a result.")
    if warnings:
        doubt = " ".join(["new scene", *(group.id for group in unfinished)])
        questions.confirm(ctx, doubt, " ".join(warnings), "New scene")
    scene_ends = _scene_end_harm(ctx)
    for group in unfinished:
        lifecycle.end(ctx, group, "cancelled")
    end_of_fight = ending.end(ctx, fight) if fight else None
    table = ctx.own_table
    state.everyone_at(ctx, [table])
    before = state.in_play(ctx)
    ctx.store.delete(Task, table_id=ctx.table_id)
    ctx.store.delete(HiddenAttempt, table_id=ctx.table_id, scene=table.scene)
    ctx.save_table(replace(table, scene=table.scene + 1, scene_name=request.name, round=1))
    ended = _ended_since(ctx, before)
    state.retire_npcs(ctx, scene_has_ended=True)
    everyone = state.everyones_state(ctx)
    for harm in (Harm(ROUND_ENDS), scene_ends):
        ended += passing_time.mend(ctx, everyone, Event(harm=harm))
    _call_for_recovery(ctx, everyone)

    games = which_game.games_at_table(ctx)
    cleared = ["Tasks", "help"] if any(game.helping for game in games) else ["Tasks"]
    for game in games:
        cleared += game.counted_in_a_scene
    still_on = [f" The {switch.noun} is still on." for switch in switches_on(ctx)]
    heading = [f"{describe_scene(ctx)}. {listed(cleared)} start afresh.", *still_on]
    if end_of_fight:
        return passing_time.announce(ctx, [*end_of_fight, "\n", *heading], ended)
    return passing_time.announce(ctx, heading, ended)


def press_recovery(ctx: Context, button: Recovery) -> Notice:
    """Start a new scene, if it is still the one in which the fight ended."""
    ctx.require_scene(button.scene)
    return next_scene(ctx, SceneRequest())


def _scene_end_harm(ctx: Context) -> Harm:
    """Return the `Harm` that the end of this scene applies to everyone's health.

    If a game has another way to end a scene that would change a hero's counters, ask which to use.
    """
    usual = Harm(SCENE_ENDS)
    for carried in (one for one in state.in_play(ctx) if one.game and not one.actor.npc):
        rules = ctx.game(carried.game).fight_rules
        other = rules.OTHER_SCENE_END if homes.is_in_play(ctx, carried.actor) else None
        theirs = counters.of(ctx, carried.actor, carried.game)
        if other and theirs.after_harm(usual, ctx.dice) != theirs.after_harm(other.harm, ctx.dice):
            labels = {"usual": "An ordinary scene", "other": other.label}
            chosen = questions.choose(ctx, "scene ends", other.explanation, labels)
            return other.harm if chosen == "other" else usual
    return usual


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


# What a scene or a rest ends or gives back


def rest(ctx: Context, length: Rest) -> Notice:
    """Rest everyone at the table and in its threads, once each, and say what that changed.

    A thread may be private, so what changes in one is said there, and never in its channel.
    """
    ctx.require_referee("call a rest")
    everyone = state.everyone_at(ctx, [ctx.own_table, *ctx.threads])
    rested: dict[str, bool] = {}
    changes = _rest_table(ctx, length, everyone[ctx.table_id], rested)
    heading = f"A {length} rest."
    if not passing_time.public_lines(changes):
        heading += " It changes nothing for the party here."
    heroes = [actor for actor in everyone[ctx.table_id] if not actor.npc]
    if away := [hero for hero in heroes if homes.lives_elsewhere(ctx, hero)]:
        ctx.outbox.add(
            Notice(
                *by_name(away),
                " did not rest, because they are now being played in another channel's campaign.",
                private=True,
            )
        )
    for thread in ctx.threads:
        with ctx.visiting(thread) as there:
            in_thread = _rest_table(there, length, everyone[thread.table_id], rested)
            if public := passing_time.public_lines(in_thread):
                there.outbox.add(
                    Notice(*joined([[f"I posted the {length} rest in the channel."], *public]))
                )
        changes += [one for one in in_thread if not one.is_public]
    return Notice(*passing_time.announce(ctx, [heading], changes).pieces, news_of=COUNTERS)


def _rest_table(
    ctx: Context, length: Rest, everyone: Mapping[Actor, str], rested: dict[str, bool]
) -> list[News]:
    """Rest everyone at one table, and return what changed.

    `rested` has the storage key of each set of counters that has been rested so far, so that none
    is rested twice. Each value says whether the change shows on a fight's board. This adds to it.
    """
    changes = []
    for actor, game in everyone.items():
        if ended := _end_with_rest(ctx, actor):
            changes.append(passing_time.news_of(actor, f"{listed(ended)} ended"))
        place, _ = counters.place_of(ctx, actor)
        if not game or not homes.is_in_play(ctx, actor):
            continue
        if place in rested:
            if rested[place]:
                state.redraw_board(ctx, actor)
            continue
        before, after, _ = history.apply(ctx, actor, game, Event(rest=length))
        rested[place] = health.would_show(before, after)
        if refilled := after.changes_since(before):
            changes.append(passing_time.news_of(actor, listed(refilled)))
    return changes


def _end_with_rest(ctx: Context, actor: Actor) -> list[str]:
    """End a character's effects that last until a rest, and return their names."""
    ended = []
    for carried in state.states_that_count(ctx, actor):
        ended += [one.name for one in in_force(carried.effects) if one.until is Until.REST]
        lasting = [one for one in carried.effects if one.until is not Until.REST]
        state.put_effects(ctx, carried, lasting)
    return list(dict.fromkeys(ended))


def _call_for_recovery(ctx: Context, states: Iterable[CharacterState]) -> None:
    """Have those whom a scene's end has left badly hurt make any roll that their game allows."""
    in_play = [one for one in states if homes.is_in_play(ctx, one.actor)]
    for game in ctx.every_game.values():
        due: dict[Check, list[Actor]] = defaultdict(list)
        for actor in (one.actor for one in in_play if one.game == game.key):
            body = health.body_of(ctx, actor, game.key)
            if check := game.fight_rules.check_after_scene(body):
                due[check].append(actor)
        for check, sufferers in due.items():
            turns.roll_for_health(ctx, sufferers, check)


def _ended_since(ctx: Context, before: Iterable[CharacterState]) -> list[News]:
    """Say which of each character's effects have ended since their state was as in `before`."""
    changes = []
    for carried in before:
        now = state.state_of(ctx, carried.actor).effects
        ended = [effect for effect in in_force(carried.effects) if effect not in now]
        changes += state.news_of_ended(carried.actor, ended)
    return changes
