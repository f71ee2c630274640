"""`/counter`: showing, setting and changing counters by hand."""

from typing import Annotated

from pydantic import AfterValidator

from bot.play.characters import actors, campaigns, counters, health, state, which_game
from bot.play.core import suggestions
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice, joined
from bot.play.core.suggestions import Suggestion
from bot.store.people import Actor
from rules.base.counters import Counter, Refill, parse_counter_name
from rules.base.request import Request
from rules.base.unrolled import value_key
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.games import GAMES
from rules.reading.counter_values import CounterValue, parse_counter_value
from rules.reading.near_names import near_names
from rules.reading.numbers import MAX_NUMBER, between
from rules.text import key, quoted, some_listed

NAMES_OFFERED = 5


class CounterRequest(Request):
    """The options of `/counter`."""

    name: Annotated[str, AfterValidator(parse_counter_name)]
    value: str | None = None
    most: Annotated[int, between(0, MAX_NUMBER, "maximum")] | None = None
    who: str | None = None
    refill: Refill | None = None


def show_or_change(ctx: Context, request: CounterRequest) -> Notice:
    """Change a counter in public, or show it privately. An NPC's is always private."""
    # Any game may have an HP or a Wounded, so only its other counters point to one.
    likely = [
        game.key
        for game in GAMES.values()
        if counters.rule_for(game.key, request.name) in game.counters
    ]
    game, characters = which_game.characters_meant(ctx, request.who, likely)
    request = _with_the_games_spelling(ctx, characters, game, request)
    if (request.value, request.most, request.refill) != (None, None, None):
        return change(ctx, characters, game, request)
    _ask_about_near_names(ctx, characters, game, request.name, may_start=False)
    return Notice(*joined(_show(ctx, one, game, request.name) for one in characters), private=True)


def _with_the_games_spelling(
    ctx: Context, characters: list[Actor], game: str, request: CounterRequest
) -> CounterRequest:
    """Read `hit points` as the game's HP, unless someone has a counter of that very name."""
    if any(key(request.name) in counters.counters_of(ctx, one, game) for one in characters):
        return request
    for rule in GAMES[game].all_counters:
        if value_key(rule.NAME) == value_key(request.name):
            return request.model_copy(update={"name": rule.NAME})
    return request


def change(ctx: Context, characters: list[Actor], game: str, request: CounterRequest) -> Notice:
    """Change these characters' counters, and say how each now stands. Dice roll once for all."""
    for actor in characters:
        campaigns.require_may_change_counters(ctx, actor, only_heals=True)
    value = None if request.value is None else parse_counter_value(request.value)
    is_removal = value is not None and value.action == "remove"
    _ask_about_near_names(ctx, characters, game, request.name, may_start=not is_removal)
    if value:
        value = value.rolled(ctx.dice)
    for actor in characters:
        only_heals = _only_heals(ctx, actor, game, request, value)
        campaigns.require_may_change_counters(ctx, actor, only_heals=only_heals)

    public: list[Line] = []
    private: list[Line] = []
    for actor in characters:
        with health.keeping_the_board_true(ctx, actor, game):
            if is_removal:
                line = _remove(ctx, actor, game, request)
            else:
                line = _change_one(ctx, actor, game, request, value)
        if actor.npc:
            private.append(line)
            # A table lists and rests the NPCs that have a state there.
            ctx.register_table()
            state.save(ctx, replace(state.state_of(ctx, actor), actor=actor, game=game))
        else:
            public.append(line)
        campaigns.bring(ctx, actor)
    if value and value.working:
        (public or private).append([f"🎲 {value.working}"])
    ctx.outbox.options_are_secret = bool(private)  # they name the NPC
    return ctx.outbox.notices(public, private)


def _only_heals(
    ctx: Context, actor: Actor, game: str, request: CounterRequest, value: CounterValue | None
) -> bool:
    counter = counters.find(ctx, actor, game, request.name)
    if counter is None or value is None or value.action == "remove":
        return False
    if (request.most, request.refill, value.most) != (None, None, None):
        return False
    return counters.is_healed_by(ctx, actor, game, counter, _value_wanted(game, counter, value))


def _ask_about_near_names(
    ctx: Context, characters: list[Actor], game: str, name: str, *, may_start: bool
) -> None:
    """Ask which counter is meant, if none of these characters has this one but has one like it."""
    known = [one for actor in characters for one in _names_known(ctx, actor, game)]
    near = near_names(name, known)
    if not near or key(name) in map(key, known):
        return
    question = f"There is no counter called {quoted(name)}."
    question += f" Did you mean {some_listed(near, NAMES_OFFERED, 'or')}?"
    meanings = [Meaning(one, options={"name": one}) for one in near[:NAMES_OFFERED]]
    if not may_start:
        raise Unsure(question, meanings)
    ctx.confirm("new counter", question, "Start a new counter", *meanings)


def _names_known(ctx: Context, actor: Actor, game: str) -> list[str]:
    """Return an actor's counters, the game's own, and their sheet's numbers that are no skills."""
    skills = GAMES[game].skills
    names = [name for name in actors.sheet_of(ctx, actor).values if not skills.exactly(name)]
    names += [rule.NAME for rule in GAMES[game].all_counters]
    return names + [counter.name for counter in counters.counters_of(ctx, actor, game).values()]


def _show(ctx: Context, actor: Actor, game: str, name: str) -> Line:
    counter = counters.find(ctx, actor, game, name)
    if counter is None:
        return [actor, f" has no counter called {quoted(name)}. Give a value to start one."]
    return [actor, f": {counters.describe(ctx, actor, game, counter)}"]


def _remove(ctx: Context, actor: Actor, game: str, request: CounterRequest) -> Line:
    counter = counters.counters_of(ctx, actor, game).get(key(request.name))
    if counter is None or request.most is not None or request.refill:
        raise Refusal(f"Remove takes a counter that {actor} has, and no max or refill.")
    counters.remove(ctx, actor, game, request.name)
    return [actor, f": {counter} is removed."]


def _change_one(
    ctx: Context, actor: Actor, game: str, request: CounterRequest, value: CounterValue | None
) -> Line:
    name = request.name
    is_new = key(name) not in counters.counters_of(ctx, actor, game)
    before = counters.find(ctx, actor, game, name)
    most = _most_asked_for(request, value)
    if most is not None:
        counters.set_most(ctx, actor, game, name, most)
    if request.refill:
        counters.set_refill(ctx, actor, game, name, request.refill)

    after = counters.find(ctx, actor, game, name) or Counter(name=name, value=0)
    wanted = _value_wanted(game, after, value)
    if value and value.action in ("add", "take"):
        after = counters.adjust(ctx, actor, game, name, _change_in(value))
    elif value:
        after = counters.set_value(ctx, actor, game, name, wanted)

    text = f": {counters.describe(ctx, actor, game, after)}"
    if before and before.value != after.value:
        text += f", from {before.value}"
    if wanted != after.value:
        text += f". It can't reach {wanted}"
    if after.value < 0:
        text += ". That is below 0"
    if is_new:
        text += ". It starts from the sheet" if before else ". This is a new counter"
    return [actor, " (new NPC)" if actor.made_up else "", f"{text}."]


def _most_asked_for(request: CounterRequest, value: CounterValue | None) -> int | None:
    if value is None or value.most is None:
        return request.most
    if request.most not in (None, value.most):
        reason = f"The value gives a most of {value.most}, and max gives {request.most}. Keep one."
        raise Refusal(reason, "value: 12/20")
    return value.most


def _change_in(value: CounterValue) -> int:
    return value.amount if value.action == "add" else -value.amount


def _value_wanted(game: str, counter: Counter, value: CounterValue | None) -> int:
    """Return where a counter would end up, if it had no limits."""
    if value is None:
        return counter.value
    if value.action in ("add", "take"):
        return counters.plus(game, counter, _change_in(value))
    if value.action == "set":
        return value.amount
    if counter.most is None:
        raise Refusal(f"{counter.name} has no most to be filled to. Give it one.", "max: 4")
    return counter.most


def suggest_names(ctx: Context) -> list[Suggestion]:
    """Suggest the counters of the caller's characters, and those that the games have rules for."""
    in_play = which_game.game_in_play(ctx)
    names = []
    for game in [in_play] if in_play else ctx.games:
        playing = actors.played_by(ctx, ctx.person, game)
        names += [counter.name for counter in counters.counters_of(ctx, playing, game).values()]
        names += [rule.NAME for rule in GAMES[game].all_counters]
    return suggestions.of_names(names)
