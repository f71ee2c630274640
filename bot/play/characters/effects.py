"""`/effect add` and `/effect remove`. `bot.play.rolls.situations` puts effects into checks."""

import re
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from bot.play.characters import (
    actors,
    counters,
    health,
    roster,
    seats,
    skills,
    state,
    which_game,
    who,
)
from bot.play.core import questions, suggestions
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice
from bot.play.core.suggestions import Suggestion
from bot.store.people import Actor
from bot.store.tables import CharacterState
from rules.base.counters import Tally
from rules.base.effects import Effect, Giver, Until, in_force
from rules.base.request import Request
from rules.errors import Meaning, Refusal
from rules.frozen import replace
from rules.reading.endings import Ending, parse_ending
from rules.reading.near_names import near_names
from rules.reading.numbers import Number
from rules.reading.scopes import Scope, items_of, read_scope
from rules.text import Name, key, listed, quoted, some_listed

MAX_EFFECTS = 20
NAMES_LISTED = 8

_SIGNED_NUMBER = re.compile(r"(?<!\w)[+\-−]\d+\b")


class EffectRequest(Request):
    """The options of `/effect add`."""

    name: Name
    value: Number | None = None
    on: str | None = None
    who: str | None = None
    until: Annotated[Ending, PlainValidator(parse_ending)] = Ending(Until.SCENE)


class Held(NamedTuple):
    """An effect that is in force, and the state that stores it: this table's, or its channel's."""

    effect: Effect
    holder: CharacterState


def add(ctx: Context, request: EffectRequest) -> Notice:
    """Put an effect on characters. It is announced, unless a GM puts it on an NPC."""
    likely = _games_pointed_to(ctx, request)
    game, bearers = which_game.characters_meant(ctx, request.who, likely, fighters_too=True)
    if all(actors.is_caller(ctx, bearer) for bearer in bearers):
        seats.sit(ctx)
    elif not (ctx.is_gm or seats.seat_of(ctx, ctx.user).seated):
        raise Refusal(
            "Join the table with /table join before you put an effect on someone else.",
            "/table join",
        )
    ctx.register_table()
    public: list[Line] = []
    private: list[Line] = []
    for bearer in bearers:
        effect, note = _effect_for(ctx, bearer, game, request)
        with health.keeping_the_board_true(ctx, bearer, game):
            line = _put_on(ctx, bearer, game, effect, note)
        (private if bearer.npc and not effect.is_public else public).append(line)
    return ctx.outbox.notices(public, private)


def giver(ctx: Context, game: str) -> Giver:
    """Return the caller as the giver of an effect: their character, unless they are the GM."""
    name = ctx.caller.name if ctx.is_gm else roster.played_by(ctx, ctx.person, game).name
    return Giver(user_id=ctx.user, name=name)


def _games_pointed_to(ctx: Context, request: EffectRequest) -> list[str]:
    if request.on:
        items = items_of(request.on)
        return [
            game.key
            for game in which_game.games_to_guess(ctx)
            if any(map(game.skills.exactly, items))
        ]
    return [game.key for game in which_game.games_to_guess(ctx) if game.condition(request.name)]


def _effect_for(
    ctx: Context, bearer: Actor, game: str, request: EffectRequest
) -> tuple[Effect, str]:
    """Return the effect that was asked for, and any note on how it was read."""
    condition = ctx.game(game).condition(request.name)
    is_on_anothers_npc = bearer.npc and not (
        ctx.may_referee and actors.is_known_to_caller(ctx, bearer)
    )
    note = ""
    if condition and (request.value, request.on) == (None, None):
        effect = replace(ctx.game(game).effect_of(condition), is_public=is_on_anothers_npc)
    elif is_on_anothers_npc:
        names = listed((one.name for one in ctx.game(game).conditions), "or")
        raise Refusal(
            f"Players can only give foes these conditions: {names}. Leave “value” and “on” empty."
        )
    else:
        effect, note = _own_effect(ctx, bearer, game, request)
    fight = roster.fight(ctx)
    turn = fight.turn if fight and ctx.game(fight.game).fight_rules.initiative() else ()
    return replace(request.until.of(effect, ctx.table.round, turn), giver=giver(ctx, game)), note


def _own_effect(
    ctx: Context, bearer: Actor, game: str, request: EffectRequest
) -> tuple[Effect, str]:
    """Return an effect that the caller has defined, and any note on how it was read.

    An effect that is named after a condition starts from the first number that the condition
    changes.
    """
    condition = ctx.game(game).condition(request.name)
    effect = Effect(name=request.name, value=0, only_shown=True)
    if condition and condition.changes:
        effect = condition.changes[0].as_effect(replace(effect, name=condition.name))
    if request.value is not None:
        effect = replace(effect, value=request.value, only_shown=False)
    note = ""
    if effect.only_shown:
        _ask_if_a_value_was_meant(ctx, game, request)
        note = "It is only shown, and changes no roll."
    if request.on is not None:
        scope = read_scope(request.on, ctx.game(game), actors.sheet_of(ctx, bearer))
        _ask_if_it_could_never_count(ctx, bearer, game, scope)
        effect = replace(effect, on=scope.tags, scope=str(scope))
        note = " ".join(filter(None, [note, *(target.note for target in scope.targets)]))
    return effect, note


def _ask_if_a_value_was_meant(ctx: Context, game: str, request: EffectRequest) -> None:
    """Ask about an effect with no value, if it looks as though it was to change a roll."""
    conditions = near_names(request.name, [one.name for one in ctx.game(game).conditions])
    meanings = [Meaning(name, options={"name": name}) for name in conditions]
    if isinstance(mark := ctx.game(game).counter_rule(request.name), Tally):
        options = {"name": mark.NAME, "value": "+1", "who": request.who}
        meanings.insert(0, Meaning(f"Mark {mark.NAME}", command="counter", options=options))
    if number := _SIGNED_NUMBER.search(request.name):
        name = request.name.replace(number[0], "", 1).strip() or "Bonus"
        meanings.append(Meaning(f"Value {number[0]}", options={"name": name, "value": number[0]}))
    if meanings or request.on is not None:
        question = f"{quoted(request.name)} has no value, so it would change no roll."
        if isinstance(mark, Tally):
            question = (
                f"{mark.NAME} is a wound in this game, so adding it as an effect does nothing. "
                "Use /counter."
            )
        questions.confirm(ctx, "no value", question, "Add as a label only", *meanings)


def _ask_if_it_could_never_count(ctx: Context, bearer: Actor, game: str, scope: Scope) -> None:
    """Ask about each item of a scope that names no roll in the game or on the bearer's sheet."""
    held_counters = counters.of(ctx, bearer, game).held
    known = ctx.game(game).skills
    for target in scope.targets:
        is_a_counter = key(target.name) in held_counters and not known.exactly(target.name)
        if target.is_rolled and not is_a_counter:
            continue
        question = (
            f"{quoted(target.typed)} isn't a skill or roll in {ctx.game(game).title} or on "
            f"{bearer}'s sheet. The effect would only apply to checks with exactly that name."
        )
        likely = [*known.named_within(target.typed), *ctx.game(game).kinds_of_roll, "everything"]
        meanings = [
            Meaning(f"On {one}", options={"on": scope.respelt(target, one)}) for one in likely
        ]
        questions.confirm(ctx, f"on {key(target.typed)}", question, "Keep it", *meanings)


def _put_on(ctx: Context, bearer: Actor, game: str, effect: Effect, note: str) -> Line:
    replaced = _named(ctx, bearer, effect.name)
    if not replaced and len(_held_by(ctx, bearer)) >= MAX_EFFECTS:
        raise Refusal(f"{bearer} has {MAX_EFFECTS} effects, which is the most. Remove one first.")
    carried = replace(state.state_of(ctx, bearer), actor=bearer, game=game)
    state.save(ctx, state.with_effects(carried, [*_others(ctx, carried, effect.name), effect]))
    text = f" gets {ctx.game(game).describe(effect)}."
    if replaced:
        where = "In this thread it" if _is_from_channel(ctx, replaced) else "It"
        text += f" {where} replaces their {replaced.effect.gain}."
    return ["✨ ", bearer, " (new NPC)" if bearer.made_up else "", f"{text} {note}".rstrip()]


def remove(ctx: Context, name: str, typed_who: str | None) -> Notice:
    """End an effect by name.

    With nobody named, end the caller's own effect, or else the only effect of that name.
    """
    public: list[Line] = []
    private: list[Line] = []
    for bearer in _bearers_meant(ctx, name, typed_who):
        held = _named(ctx, bearer, name)
        if held is None:
            raise Refusal(f"{bearer} has no effect called {quoted(name)}.")
        with health.keeping_the_board_true(ctx, bearer, held.holder.game):
            line = _take_off(ctx, bearer, held)
        (private if bearer.npc and not held.effect.is_public else public).append(line)
    reply = ctx.outbox.notices(public, private)
    npcs = [one.actor for one in state.visible_bearers(ctx) if one.actor.npc]
    if keeping := [str(npc) for npc in npcs if _named(ctx, npc, name)]:
        ctx.outbox.add(
            Notice(f"It is still on {some_listed(keeping, NAMES_LISTED)}.", private=True)
        )
    return reply


def _take_off(ctx: Context, bearer: Actor, held: Held) -> Line:
    effect, name = held.effect, held.effect.name
    gave_it = effect.giver is not None and effect.giver.user_id == ctx.user
    if not (gave_it or bearer.user_id == ctx.user or ctx.may_referee):
        raise Refusal(f"Only its giver, {bearer}'s player or the GM can end that.")
    state.put_effects(ctx, held.holder, _others(ctx, held.holder, name))
    text = f" no longer has {effect.gain}."
    if _is_from_channel(ctx, held):
        text += " It ends in the channel too."
    elif beneath := _named(ctx, bearer, name):
        text += (
            f" The {beneath.effect.gain} from the main channel now applies in this thread again."
        )
    return [bearer, text]


def _bearers_meant(ctx: Context, name: str, typed_who: str | None) -> list[Actor]:
    states = [one for one in _bearers(ctx) if _named(ctx, one.actor, name)]
    bearers = [one.actor for one in states]
    if not bearers:
        raise Refusal(f"Nobody has an effect called {quoted(name)}. /table show lists them.")
    if typed_who is not None:
        if who.is_just_everyone(ctx, states[0].game, typed_who):
            return [bearer for bearer in bearers if not bearer.npc] or bearers
        _, named = which_game.characters_meant(
            ctx, typed_who, {one.game for one in states}, fighters_too=True
        )
        return named
    own = [bearer for bearer in bearers if actors.is_caller(ctx, bearer)]
    if len(own or bearers) > 1:
        names = listed(map(str, own or bearers))
        raise Refusal(
            f"{names} each have {quoted(name)}. Use “who” to choose whose effect to remove.",
            "who: everyone",
        )
    return own or bearers


def _bearers(ctx: Context) -> list[CharacterState]:
    """Return the state of everyone whose effects the caller may know of, and of each fighter."""
    fight = roster.fight(ctx)
    fighting = [state.state_of(ctx, one.actor) for one in fight.fighters] if fight else []
    return list({one.actor.key: one for one in (*fighting, *state.visible_bearers(ctx))}.values())


def _held_by(ctx: Context, bearer: Actor) -> list[Held]:
    """Return the effects that are in force on a character here, and that the caller may know of."""
    holders = {
        effect: holder
        for holder in state.states_that_count(ctx, bearer)
        for effect in holder.effects
        if _is_known(ctx, bearer, effect)
    }
    return [Held(effect, holders[effect]) for effect in in_force(holders)]


def _is_known(ctx: Context, bearer: Actor, effect: Effect) -> bool:
    return effect.is_public or actors.is_known_to_caller(ctx, bearer)


def _named(ctx: Context, bearer: Actor, name: str) -> Held | None:
    for held in _held_by(ctx, bearer):
        if key(held.effect.name) == key(name):
            return held
    return None


def _others(ctx: Context, carried: CharacterState, name: str) -> list[Effect]:
    """Return a state's effects, less those called `name`. Any secret from the caller are kept."""
    return [
        one
        for one in carried.effects
        if key(one.name) != key(name) or not _is_known(ctx, carried.actor, one)
    ]


def _is_from_channel(ctx: Context, held: Held) -> bool:
    return held.holder.table_id != ctx.table_id


def described(ctx: Context, bearer: Actor) -> list[str]:
    """Write each of a character's effects with where it came from, for a listing."""
    lines = []
    for held in _held_by(ctx, bearer):
        origin = [f"from {held.effect.giver}"] if held.effect.giver else []
        if _is_from_channel(ctx, held):
            origin.append("in the channel")
        game = ctx.every_game.get(held.holder.game)
        words = game.describe(held.effect) if game else str(held.effect)
        lines.append(f"{words} ({', '.join(origin)})" if origin else words)
    return lines


def suggest_targets(ctx: Context, game: str, typed: str) -> list[Suggestion]:
    """Suggest each way to finish the last item in a list of what an effect is on."""
    earlier = [item.strip() for item in typed.split(",")[:-1]]
    candidates = [*ctx.game(game).kinds_of_roll, *(one.value for one in skills.suggest(ctx, game))]
    unused = [name for name in candidates if key(name) not in map(key, earlier)]
    return suggestions.of_names(", ".join([*earlier, name]) for name in unused)


def suggest_conditions(ctx: Context) -> list[Suggestion]:
    """Suggest the conditions of the game in play, or of every game if that is not known."""
    in_play = which_game.game_in_play(ctx)
    offered = {}
    for game in [ctx.game(in_play)] if in_play else ctx.games.values():
        for one in game.conditions:
            label = f"{one.name}: {one.meaning}" if in_play else one.name
            offered[one.name] = Suggestion(one.name, label)
    return list(offered.values())


def suggest_in_force(ctx: Context) -> list[Suggestion]:
    """Suggest the effects that the caller may know of."""
    held = [one for bearer in _bearers(ctx) for one in _held_by(ctx, bearer.actor)]
    return suggestions.of_names(one.effect.name for one in held)
