"""`/counter`: showing, setting and changing a counter."""

from typing import Annotated

from pydantic import AfterValidator

from bot.play.characters import actors, counters, seats, which_game
from bot.play.core import suggestions
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice, joined
from bot.play.core.suggestions import Suggestion
from bot.store.people import Actor
from rules.counters import parse_counter_name
from rules.errors import Refusal
from rules.games import GAMES
from rules.numbers import MAX_NUMBER, between, parse_number
from rules.request import Request
from rules.text import key, plain, quoted


class CounterRequest(Request):
    """The options of `/counter`."""

    name: Annotated[str, AfterValidator(parse_counter_name)]
    value: str | None = None
    """A bare number sets, a signed one changes, and `remove` deletes."""
    most: Annotated[int, between(0, MAX_NUMBER, "maximum")] | None = None
    who: str | None = None


def show_or_change(ctx: Context, request: CounterRequest) -> Notice:
    """Change a counter in public, or show it privately. An NPC's is always private."""
    likely = [game for game in GAMES if counters.rule_for(game, request.name)]
    game, characters = which_game.characters_meant(ctx, request.who, likely)
    if request.value is None and request.most is None:
        return Notice(
            *joined(_show(ctx, one, game, request.name) for one in characters), private=True
        )
    return change(ctx, characters, game, request)


def change(ctx: Context, characters: list[Actor], game: str, request: CounterRequest) -> Notice:
    """Change these characters' counters, and say how each now stands."""
    public, private = [], []
    for actor in characters:
        if not (actors.is_caller(ctx, actor) or ctx.may_referee):
            raise Refusal(f"Only the GM can change {actor}'s counters.")
        line = _change(ctx, actor, game, request)
        if actor.npc:
            private.append(line)
        else:
            public.append(line)
        if actors.is_caller(ctx, actor):
            seats.sit(ctx)
    ctx.outbox.options_are_secret = bool(private)  # they name the NPC
    return ctx.outbox.notices(public, private)


def _show(ctx: Context, actor: Actor, game: str, name: str) -> Line:
    counter = counters.counters_of(ctx, actor, game).get(key(name))
    if counter is None:
        return [actor, f" has no counter called {quoted(name)}. Give a value to start one."]
    return [actor, f": {counters.describe(ctx, actor, game, counter)}"]


def _change(ctx: Context, actor: Actor, game: str, request: CounterRequest) -> Line:
    name, typed = request.name, plain(request.value or "")
    before = counters.counters_of(ctx, actor, game).get(key(name))
    if typed == "remove":
        if before is None or request.most is not None:
            raise Refusal(f"Remove takes a counter that {actor} has, and no max.")
        counters.remove(ctx, actor, name)
        return [actor, f": {before} is removed."]
    if request.most is not None:
        counters.set_most(ctx, actor, game, name, request.most)
    after = counters.counters_of(ctx, actor, game).get(key(name))
    wanted = after.value if after else 0
    if typed.startswith(("+", "-")):
        difference = parse_number(typed, "value")
        wanted += difference
        after = counters.adjust(ctx, actor, game, name, difference)
    elif request.value is not None:
        wanted = parse_number(typed, "value")
        after = counters.set_value(ctx, actor, game, name, wanted)
    assert after is not None
    text = f": {counters.describe(ctx, actor, game, after)}"
    if before and before.value != after.value:
        text += f", from {before.value}"
    if wanted != after.value:
        text += f". It can't reach {wanted}"
    return [actor, " (new NPC)" if actor.made_up else "", f"{text}."]


def suggest_names(ctx: Context) -> list[Suggestion]:
    """Suggest the counters of the caller's characters, and those that the games have rules for."""
    in_play = which_game.game_in_play(ctx)
    names = []
    for game in [in_play] if in_play else GAMES:
        playing = actors.played_by(ctx, ctx.person, game)
        names += [counter.name for counter in counters.counters_of(ctx, playing, game).values()]
        names += [rule.NAME for rule in GAMES[game].counters]
    return suggestions.of_names(names)
