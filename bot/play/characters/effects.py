"""`/effect add` and `/effect remove`. `bot.play.rolls.situations` puts effects into checks."""

from bot.play.characters import actors, seats, state, which_game
from bot.play.core import suggestions
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice
from bot.play.core.suggestions import Suggestion
from bot.store.people import Actor
from bot.store.tables import CharacterState
from rules.base.effects import Effect, Giver, Until, in_force
from rules.base.request import Request
from rules.errors import Refusal
from rules.frozen import replace
from rules.games import GAMES
from rules.reading.numbers import Number, signed
from rules.reading.typed_skills import read_skill
from rules.text import Name, SkillName, key, listed, quoted

MAX_EFFECTS = 20
WORDS_FOR_EVERYTHING = ("everything", "all", "any")


class EffectRequest(Request):
    """The options of `/effect add`."""

    name: Name
    value: Number | None = None
    on: SkillName | None = None
    who: str | None = None
    until: Until = Until.SCENE


def add(ctx: Context, request: EffectRequest) -> Notice:
    """Put an effect on characters. It is announced, except on an NPC."""
    game, bearers = which_game.characters_meant(ctx, request.who, _games_pointed_to(request))
    if all(actors.is_caller(ctx, bearer) for bearer in bearers):
        seats.sit(ctx)
    elif not (ctx.is_gm or seats.seat_of(ctx, ctx.user).seated):
        raise Refusal("Take a seat before you put an effect on someone else.", "/table join")
    ctx.register_table()
    public, private = [], []
    for bearer in bearers:
        line = _put_on(ctx, bearer, game, *_effect_for(ctx, bearer, game, request))
        if bearer.npc:
            private.append(line)
        else:
            public.append(line)
    ctx.outbox.options_are_secret = bool(private)  # they name the NPC
    return ctx.outbox.notices(public, private)


def giver(ctx: Context, game: str) -> Giver:
    """Return the caller as the giver of an effect: their character, unless they are the GM."""
    name = ctx.caller.name if ctx.is_gm else actors.played_by(ctx, ctx.person, game).name
    return Giver(user_id=ctx.user, name=name)


def _games_pointed_to(request: EffectRequest) -> list[str]:
    if request.on:
        return [game.key for game in GAMES.values() if game.skills.exactly(request.on)]
    return [game.key for game in GAMES.values() if game.condition(request.name)]


def _effect_for(
    ctx: Context, bearer: Actor, game: str, request: EffectRequest
) -> tuple[Effect, str]:
    """Return the effect that was asked for, and any note on how it was read."""
    effect = GAMES[game].condition(request.name)
    if effect is None:
        if request.value is None:
            conditions = listed((one.name for one in GAMES[game].conditions), "or")
            reason = f"Give {quoted(request.name)} a value."
            raise Refusal(f"{reason} Only a condition needs none: {conditions}.", "value: +2")
        effect = Effect(name=request.name, value=request.value)
    if request.value is not None:
        effect = replace(effect, value=request.value)

    note = ""
    if request.on is not None and key(request.on) in WORDS_FOR_EVERYTHING:
        effect = replace(effect, on=(), scope="everything")
    elif request.on is not None:
        skills, on_sheet = GAMES[game].skills, actors.sheet_of(ctx, bearer).values
        skill, near_miss = read_skill(request.on, skills, on_sheet)
        effect = replace(effect, on=(skill,), scope=skill)
        note = near_miss or ""
        if skill not in (*skills.names, *on_sheet):
            note = f"Neither {GAMES[game].title} nor their sheet has that skill."

    rounds_left = {Until.ROUND: 0, Until.NEXT_TURN: 1}.get(request.until)
    last_round = None if rounds_left is None else ctx.table.round + rounds_left
    return replace(effect, until=request.until, last_round=last_round, giver=giver(ctx, game)), note


def _put_on(ctx: Context, bearer: Actor, game: str, effect: Effect, note: str) -> Line:
    carried = replace(state.state_of(ctx, bearer), actor=bearer, game=game)
    replaced = _named(carried, effect.name)
    others = [one for one in carried.effects if key(one.name) != key(effect.name)]
    if len(in_force(others)) >= MAX_EFFECTS:
        raise Refusal(f"{bearer} has {MAX_EFFECTS} effects, which is the most. Remove one first.")
    ctx.store.put(state.with_effects(carried, [*others, effect]))
    text = f" gets {effect}."
    if replaced:
        text += f" It replaces their {replaced.gain}."
    return ["✨ ", bearer, " (new NPC)" if bearer.made_up else "", f"{text} {note}".rstrip()]


def remove(ctx: Context, name: str, typed_who: str | None) -> Notice:
    """End an effect. With nobody named, it is the caller's own, or else the only one so called."""
    public, private = [], []
    for carried in _bearers_meant(ctx, name, typed_who):
        effect = _named(carried, name)
        if effect is None:
            raise Refusal(f"{carried.actor} has no effect called {quoted(name)}.")
        gave_it = effect.giver is not None and effect.giver.user_id == ctx.user
        if not (gave_it or carried.user_id == ctx.user or ctx.may_referee):
            raise Refusal(f"Only its giver, {carried.actor}'s player or the GM can end that.")
        others = tuple(one for one in carried.effects if key(one.name) != key(name))
        ctx.store.put(replace(carried, effects=others))
        line: Line = [carried.actor, f" no longer has {effect.gain}."]
        if carried.actor.npc:
            private.append(line)
        else:
            public.append(line)
    ctx.outbox.options_are_secret = bool(private)  # they name the NPC
    return ctx.outbox.notices(public, private)


def _bearers_meant(ctx: Context, name: str, typed_who: str | None) -> list[CharacterState]:
    bearers = [carried for carried in state.visible_states(ctx) if _named(carried, name)]
    if not bearers:
        raise Refusal(f"Nobody has an effect called {quoted(name)}. /table show lists them.")
    if typed_who is not None:
        likely = {carried.game for carried in bearers}
        _, named = which_game.characters_meant(ctx, typed_who, likely)
        keys = {actor.key for actor in named}
        having_it = [carried for carried in bearers if carried.actor.key in keys]
        if having_it and key(typed_who) in ("everyone", "all"):
            return having_it
        return [replace(state.state_of(ctx, actor), actor=actor) for actor in named]
    own = [carried for carried in bearers if actors.is_caller(ctx, carried.actor)]
    if len(own or bearers) > 1:
        names = listed(str(carried.actor) for carried in own or bearers)
        raise Refusal(f"{names} have {quoted(name)}. Say whose to end.", "who: everyone")
    return own or bearers


def _named(carried: CharacterState, name: str) -> Effect | None:
    for effect in in_force(carried.effects):
        if key(effect.name) == key(name):
            return effect
    return None


def describe(effect: Effect) -> str:
    """Write an effect with its giver, for a listing."""
    return f"{effect} (from {effect.giver})" if effect.giver else str(effect)


def suggest_conditions(ctx: Context) -> list[Suggestion]:
    """Suggest the conditions of the table's game, or with none known, of every game."""
    in_play = which_game.game_in_play(ctx)
    offered = {}
    for game in [GAMES[in_play]] if in_play else GAMES.values():
        for one in game.conditions:
            label = f"{one.name}: {signed(one.value)} on {one.scope}" if in_play else one.name
            offered[one.name] = Suggestion(one.name, label)
    return list(offered.values())


def suggest_in_force(ctx: Context) -> list[Suggestion]:
    """Suggest the effects that the caller may know of."""
    states = state.visible_states(ctx)
    return suggestions.of_names(one.name for carried in states for one in in_force(carried.effects))
