"""`/counter`: showing, setting and changing counters by hand.

A signed change to a health counter is damage or healing. It goes through the game's rule, as a blow
does, and is an entry in the log that can be voided. A bare number sets the counter as it stands.
"""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator

from bot.play.characters import actors, counters, health, history, homes, roster, seats, which_game
from bot.play.core import questions, suggestions
from bot.play.core.context import Context
from bot.play.core.replies import COUNTERS, Line, Notice, Reply, joined
from bot.play.core.suggestions import Suggestion
from bot.play.fights import direct_harm
from bot.play.fights.direct_harm import Dose
from bot.store.people import Actor, Event
from rules.base.counter_set import CounterSet
from rules.base.counters import CounterChange, Pool, Refill, parse_counter_name
from rules.base.health import Harm
from rules.base.request import Request
from rules.base.unrolled import value_key
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.games import NO_GAME
from rules.reading.counter_values import CounterValue, parse_counter_value
from rules.reading.near_names import near_names
from rules.reading.numbers import MAX_AMOUNT, MAX_NUMBER, between
from rules.text import key, listed, quoted, signed, some_listed

NAMES_OFFERED = 5
_A_WORD_FOR_HEALTH = re.compile(r"hp|health|hitp|life|wound")


class CounterRequest(Request):
    """The options of `/counter`."""

    name: Annotated[str, AfterValidator(parse_counter_name)]
    value: str | None = None
    most: Annotated[int, between(0, MAX_AMOUNT, "maximum")] | None = None
    who: str | None = None
    refill: Refill | None = None


def show_or_change(ctx: Context, request: CounterRequest) -> Reply:
    """Change a counter in public, or show it privately. An NPC's is always private."""
    # Any game may have an HP or a Wounded, so only its other counters point to one.
    likely = [
        game.key for game in ctx.games.values() if game.counter_rule(request.name) in game.counters
    ]
    game, characters = _whose_counter(ctx, request, likely)
    theirs = [counters.of(ctx, actor, game) for actor in characters]
    is_a_change = (request.value, request.most, request.refill) != (None, None, None)
    may_start = is_a_change and key(request.value or "") != "remove"
    name = _name_meant(ctx, theirs, request.name, may_start=may_start)
    if is_a_change:
        return change(ctx, characters, game, request.model_copy(update={"name": name}))
    lines = [_show(actor, held, name) for actor, held in zip(characters, theirs, strict=True)]
    return Notice(*joined(lines), private=True)


def _whose_counter(
    ctx: Context, request: CounterRequest, likely: Sequence[str]
) -> tuple[str, list[Actor]]:
    """Return the game and the characters that `/counter` is about. The game may be `NO_GAME`.

    A counter that was started with no game stays under `NO_GAME`, so that choosing a game doesn't
    lose it.
    """
    game, characters = which_game.characters_meant(ctx, request.who, likely, needs_one=False)
    if game == NO_GAME.key or any(
        counters.of(ctx, one, game).find(request.name) for one in characters
    ):
        return game, characters
    if any(actor.npc for actor in characters):
        return game, characters
    players = [roster.person_with_id(ctx, actor.user_id or 0) for actor in characters]
    gameless = [roster.played_by(ctx, player, NO_GAME.key) for player in players]
    if all(key(request.name) in counters.of(ctx, one, NO_GAME.key).held for one in gameless):
        return NO_GAME.key, gameless
    return game, characters


def _name_meant(ctx: Context, theirs: Sequence[CounterSet], typed: str, *, may_start: bool) -> str:
    """Return the name of the counter that was meant. Ask if a new name may be a slip."""
    game = theirs[0].game
    known = [counter.name for one in theirs for counter in one.held.values()]
    if key(typed) in map(key, known):
        return typed
    known += [rule.NAME for rule in game.all_counters]
    known += [name for one in theirs for name in one.sheet.values if not game.skills.exactly(name)]
    for name in known:
        if value_key(name) == value_key(typed):  # as `hit points` is HP
            return name
    near = near_names(typed, known)
    question = f"There is no counter called {quoted(typed)}."
    if game.health_counters and _A_WORD_FOR_HEALTH.search(key(typed)):
        near = list(dict.fromkeys([game.health_counters[0].NAME, *near]))
        question += " Attacks won't reduce a new counter with that name."
    if not near:
        return typed
    question += f" Did you mean {some_listed(near, NAMES_OFFERED, 'or')}?"
    meanings = [Meaning(one, options={"name": one}) for one in near[:NAMES_OFFERED]]
    if not may_start:
        raise Unsure(question, meanings)
    questions.confirm(ctx, "new counter", question, "Start a new counter", *meanings)
    return typed


def _show(actor: Actor, held: CounterSet, name: str) -> Line:
    counter = held.find(name)
    if counter is None:
        return [actor, f" has no counter called {quoted(name)}. Give a value to start one."]
    return [actor, f": {held.describe(counter)}"]


def change(ctx: Context, characters: list[Actor], game: str, request: CounterRequest) -> Reply:
    """Change these characters' counters, and say how each now stands. Dice roll once for all."""
    for actor in characters:
        homes.require_may_change_counters(ctx, actor, only_heals=True)
    value = None if request.value is None else parse_counter_value(request.value)
    rule = ctx.game(game).counter_rule(request.name)
    typed = [request.most, *((abs(value.amount), value.most) if value else ())]
    if rule and max(filter(None, typed), default=0) > MAX_NUMBER:
        raise Refusal(f"{rule.NAME} is a built-in counter and can't go above {MAX_NUMBER}.")
    if any(actors.is_caller(ctx, actor) for actor in characters):
        seats.sit(ctx)
    if rule and rule in ctx.game(game).health_counters and value and value.change is not None:
        if (request.most, request.refill) != (None, None):
            raise Refusal(
                f"Adding to or subtracting from {rule.NAME} counts as healing or damage. Set "
                "“max” or “refill” in a separate /counter command."
            )
        return _harm_or_heal(ctx, characters, game, rule.NAME, value)

    value = value and value.rolled(ctx.dice)
    public: list[Line] = []
    private: list[Line] = []
    for actor in characters:
        (private if actor.npc else public).append(_change_one(ctx, actor, game, request, value))
    if value and value.working:
        (public or private).append([f"🎲 {value.working}"])
    return ctx.outbox.notices(public, private, news_of=COUNTERS)


def _change_one(
    ctx: Context, actor: Actor, game: str, request: CounterRequest, value: CounterValue | None
) -> Line:
    name, held = request.name, counters.of(ctx, actor, game)
    before = held.find(name)
    asked = _change_asked_for(held, request, value)
    wanted = asked.amount + (before.value if before and asked.action == "add" else 0)
    is_plain = asked == CounterChange(counter=name, amount=asked.amount)
    only_heals = is_plain and before is not None and held.is_healed_by(before, wanted)
    homes.require_may_change_counters(ctx, actor, only_heals=only_heals)
    if asked.action == "remove" and (key(name) not in held.held or asked.most or asked.refill):
        raise Refusal(
            f"To remove a counter, name one that {actor} has, and leave “max” and “refill” empty."
        )

    now = history.apply(ctx, actor, game, Event(change=asked)).after
    after = now.find(name)
    if asked.action == "remove" or after is None:
        return [actor, f": {before} is removed."]
    text = f": {now.describe(after)}"
    if before and before.value != after.value:
        text += f", from {before.value}"
    if value and before and wanted != after.value:
        text += f". It can't reach {wanted}"
    if after.value < 0:
        text += ". That is below 0"
    if before is None:
        text += ". This is a new counter"
    return [actor, " (new NPC)" if actor.made_up else "", f"{text}."]


def _change_asked_for(
    held: CounterSet, request: CounterRequest, value: CounterValue | None
) -> CounterChange:
    most = request.most if value is None or value.most is None else value.most
    if request.most not in (None, most):
        reason = (
            f"You gave two maximums: {most} in “value” and {request.most} in “max”. Use just one."
        )
        raise Refusal(reason, "value: 12/20")
    asked = CounterChange(counter=request.name, most=most, refill=request.refill)
    if value is None:
        return asked
    if value.change is not None:
        return replace(asked, amount=value.change)
    if value.action != "fill":
        return replace(
            asked, action="remove" if value.action == "remove" else "set", amount=value.amount
        )
    counter = held.find(request.name)
    full = counter.most if counter and most is None else most
    if full is None:
        raise Refusal(f"{request.name} has no maximum to be filled to. Give it one.", "max: 4")
    return replace(asked, action="set", amount=full)


# Damage and healing


def _harm_or_heal(
    ctx: Context, targets: list[Actor], game: str, name: str, value: CounterValue
) -> Reply:
    """Log a signed change to a health counter for each target, and put it through the rules."""
    rules = ctx.game(game).fight_rules
    unrolled = Harm(name, -1 if value.action == "take" else 1)
    readings: dict[str, str] = {}
    for target in targets:
        homes.require_may_change_counters(ctx, target, only_heals=not rules.hurts(unrolled))
        body = health.body_of(ctx, target, game)
        if name not in body.counters and isinstance(ctx.game(game).counter_rule(name), Pool):
            example = f"/counter name: {name} value: 12 who: {target}"
            raise Refusal(
                f"{target} has no {name} yet. Set a starting value with /counter first.", example
            )
        readings |= {label: label for label in rules.harms_meant(body, unrolled) if label}
    reading = ""
    if readings:
        question = f"What kind of damage is this to the {name} of {listed(map(str, targets))}?"
        reading = questions.choose(ctx, "kind of harm", question, readings)

    value = value.rolled(ctx.dice)
    typed = Harm(name, value.change or 0)
    harms = {}
    for target in targets:
        meant = rules.harms_meant(health.body_of(ctx, target, game), typed)
        harms[target] = meant.get(reading) or next(iter(meant.values()))
    in_log = f"{name} {signed(typed.amount)}"
    dose = Dose(game=game, name=in_log, is_healing=not rules.hurts(unrolled), amount=value)
    return direct_harm.deal(ctx, dose, harms, secret=[one for one in targets if one.npc])


def suggest_names(ctx: Context) -> list[Suggestion]:
    """Suggest the counters of the caller's characters, and those that the games have rules for."""
    in_play = which_game.game_in_play(ctx)
    names: list[str] = []
    for game in [in_play] if in_play else ctx.games:
        names += counters.of(ctx, roster.played_by(ctx, ctx.person, game), game).values
        names += [rule.NAME for rule in ctx.game(game).all_counters]
    return suggestions.of_names(names)
