"""A character's counters: reading and changing them, by `/counter`, by a roll or by a rest."""

from collections.abc import Iterable, Mapping
from itertools import dropwhile

from bot.play.characters import actors, campaigns
from bot.play.core.context import Context
from bot.store.people import Actor, Charge, CounterChange, HealthEvent
from rules.base.counters import (
    MAX_COUNTERS,
    RESTS_THAT_REFILL,
    Counter,
    CounterRule,
    Refill,
    Rest,
    Tally,
    started_from,
)
from rules.base.sheet import Sheet
from rules.errors import Refusal
from rules.frozen import replace
from rules.games import GAMES
from rules.reading.numbers import MAX_NUMBER
from rules.text import key

CHARGES_KEPT = 50
HISTORY_KEPT = 50


def counters_of(ctx: Context, actor: Actor, game: str) -> dict[str, Counter]:
    """Return all of an actor's counters by their names' keys, with the game's own first."""
    stored = {key(counter.name): counter for counter in changed_counters(ctx, actor)}
    found = {}
    sheet, house_rules = actors.sheet_of(ctx, actor), ctx.table.house_rules
    for rule in GAMES[game].all_counters:
        own = stored.pop(key(rule.NAME), None)
        start = rule.start(sheet) if own or rule.is_held_unasked(house_rules) else None
        if own and start and own.most is None:
            own = replace(own, most=start.most)
        counter = own or start
        if counter:
            found[key(rule.NAME)] = counter
    return found | stored


def changed_counters(ctx: Context, actor: Actor) -> tuple[Counter, ...]:
    """Return the counters that the sheet alone would not give."""
    sheet = actors.sheet_of(ctx, actor)
    return tuple(
        counter.on_sheet(sheet) for counter in campaigns.stored_counters(ctx, actor).counters
    )


def find(ctx: Context, actor: Actor, game: str, name: str) -> Counter | None:
    """Return an actor's counter, or else the one that their sheet would start."""
    held = counters_of(ctx, actor, game).get(key(name))
    if held:
        return held
    sheet = actors.sheet_of(ctx, actor)
    rule = rule_for(game, name)
    return rule.start(sheet) if rule else started_from(sheet, name)


def worth_showing(ctx: Context, actor: Actor, game: str) -> list[str]:
    """Describe an actor's counters, leaving out those such as Fatigue 0 that say nothing."""
    changed = {key(counter.name) for counter in changed_counters(ctx, actor)}
    return [
        describe(ctx, actor, game, counter)
        for name, counter in counters_of(ctx, actor, game).items()
        if counter.value or name in changed
    ]


def describe(ctx: Context, actor: Actor, game: str, counter: Counter) -> str:
    """Write a counter with what it means, as in `Fatigue 6 (−2 to checks)`."""
    rule = rule_for(game, counter.name)
    remark = rule.remark(counter.value, actors.sheet_of(ctx, actor)) if rule else ""
    return f"{counter} ({remark})" if remark else str(counter)


def notes_on_sheet(game: str, sheet: Sheet) -> list[str]:
    """Warn of each value on a sheet that is named like one of the game's counters, to no effect."""
    notes = []
    for rule in GAMES[game].counters:
        if sheet.value_of(rule.NAME) is None:
            continue
        others = {name: one for name, one in sheet.values.items() if key(name) != key(rule.NAME)}
        if rule.start(sheet) == rule.start(replace(sheet, values=others)):
            notes.append(f"{rule.NAME} among the values changes no check. Set it with /counter.")
    return notes


def rule_for(game: str, name: str) -> CounterRule | None:
    """Return the game's rule for a counter, if it has one."""
    for rule in GAMES[game].all_counters:
        if key(rule.NAME) == key(name):
            return rule
    return None


def adjust(ctx: Context, actor: Actor, game: str, name: str, change: int) -> Counter:
    """Add to a counter, as far as it can go, and return it."""
    counter = find(ctx, actor, game, name) or Counter(name=name, value=0)
    _note_change(ctx, actor, game, CounterChange(counter=name, action="add", amount=change))
    return _put_value(ctx, actor, game, counter, plus(game, counter, change))


def plus(game: str, counter: Counter, change: int) -> int:
    """Return what a change would make of a counter, if it had no ends."""
    rule = rule_for(game, counter.name)
    return rule.plus(counter.value, change) if rule else counter.value + change


def set_value(ctx: Context, actor: Actor, game: str, name: str, value: int) -> Counter:
    """Set a counter, as far as it can go, and return it. No earlier roll is refunded after this."""
    counter = find(ctx, actor, game, name) or Counter(name=name, value=0)
    _drop_charges(ctx, actor, name)
    _note_change(ctx, actor, game, CounterChange(counter=name, action="set", amount=value))
    return _put_value(ctx, actor, game, counter, value)


def set_most(ctx: Context, actor: Actor, game: str, name: str, most: int) -> None:
    """Set the most that a counter can hold. A new one starts full."""
    counter = find(ctx, actor, game, name) or Counter(name=name, value=most)
    value = min(counter.value, most)
    _put(ctx, actor, replace(counter, value=value, most=most, follows_sheet=False))


def set_refill(ctx: Context, actor: Actor, game: str, name: str, refill: Refill) -> None:
    """Set the rest that fills a counter."""
    counter = find(ctx, actor, game, name) or Counter(name=name, value=0)
    if refill != "never" and _rested_value(ctx, actor, game, counter) is None:
        raise Refusal(
            f"{counter.name} has no most for a rest to fill it to. Give it one.", "max: 4"
        )
    _put_value(ctx, actor, game, replace(counter, refill=refill), counter.value)


def remove(ctx: Context, actor: Actor, game: str, name: str) -> None:
    """Delete a counter. One of the game's own goes back to what the sheet gives."""
    _drop_charges(ctx, actor, name)
    _note_change(ctx, actor, game, CounterChange(counter=name, action="remove"))
    _take_off(ctx, actor, name)


def _take_off(ctx: Context, actor: Actor, name: str) -> None:
    stored = campaigns.stored_counters(ctx, actor)
    others = tuple(counter for counter in stored.counters if key(counter.name) != key(name))
    campaigns.store_counters(ctx, actor, replace(stored, counters=others))


def replace_all(ctx: Context, actor: Actor, counters: Iterable[Counter]) -> None:
    """Give an actor these counters and no others, as importing their sheet does."""
    sheet = actors.sheet_of(ctx, actor)
    held = []
    for counter in counters:
        has_sheets_most = counter.most is not None and counter.most == sheet.value_of(counter.name)
        held.append(replace(counter, follows_sheet=has_sheets_most))
    stored = campaigns.stored_counters(ctx, actor)
    campaigns.store_counters(
        ctx, actor, replace(stored, counters=tuple(held), charges=(), history=())
    )


def charge(
    ctx: Context, actor: Actor, game: str, record_id: str, changes: Mapping[str, int]
) -> list[str]:
    """Make a roll's changes to counters, and describe each counter as it now stands."""
    described = []
    for name, change in changes.items():
        campaigns.require_within_reach(ctx, actor)
        before = find(ctx, actor, game, name)
        counter = adjust(ctx, actor, game, name, change)
        # A counter stops at its ends, and a refund must give back only what was taken.
        made = counter.value - (before.value if before else 0)
        stored = campaigns.stored_counters(ctx, actor)
        charges = (*stored.charges, Charge(record_id=record_id, counter=name, change=made))
        campaigns.store_counters(ctx, actor, replace(stored, charges=charges[-CHARGES_KEPT:]))
        described.append(describe(ctx, actor, game, counter))
    return described


def refund(ctx: Context, actor: Actor, game: str, record_id: str) -> list[str]:
    """Take back a roll's changes to counters, and describe each counter as it now stands."""
    stored = campaigns.stored_counters(ctx, actor)
    due = [one for one in stored.charges if one.record_id == record_id]
    if due:
        others = tuple(one for one in stored.charges if one.record_id != record_id)
        campaigns.store_counters(ctx, actor, replace(stored, charges=others))
    refunded = [adjust(ctx, actor, game, one.counter, -one.change) for one in due]
    return [describe(ctx, actor, game, counter) for counter in refunded]


def rest(ctx: Context, actor: Actor, game: str, length: Rest) -> list[str]:
    """Put back the counters that this rest does, and describe each one that it changed."""
    changed = {key(counter.name) for counter in changed_counters(ctx, actor)}
    described = []
    for name, before in counters_of(ctx, actor, game).items():
        if name not in changed or length not in _rests_that_refill(game, before):
            continue
        after = _rest_one(ctx, actor, game, before)
        if after.value != before.value:
            described.append(f"{after.name} {before.value} → {after.value}")
    return described


def _rest_one(ctx: Context, actor: Actor, game: str, counter: Counter) -> Counter:
    rule = rule_for(game, counter.name)
    if change := rule and rule.change_in_rest():
        return adjust(ctx, actor, game, counter.name, change)
    value = _rested_value(ctx, actor, game, counter)
    return set_value(ctx, actor, game, counter.name, counter.value if value is None else value)


def _rests_that_refill(game: str, counter: Counter) -> tuple[Rest, ...]:
    if counter.refill:
        return RESTS_THAT_REFILL[counter.refill]
    rule = rule_for(game, counter.name)
    return rule.RESET_BY if rule else ()


def _rested_value(ctx: Context, actor: Actor, game: str, counter: Counter) -> int | None:
    """Return what a rest leaves in a counter. A tally such as Fatigue is cleared, not filled."""
    rule = rule_for(game, counter.name)
    start = rule.start(actors.sheet_of(ctx, actor)) if rule else None
    return start.value if start and start.most is None else counter.most


def is_healed_by(ctx: Context, actor: Actor, game: str, counter: Counter, value: int) -> bool:
    """Say whether going to this value takes a counter the way that a rest would, or leaves it."""
    rested = _rested_value(ctx, actor, game, counter)
    if rested is None:
        return False
    return value >= counter.value if counter.most is not None else rested <= value <= counter.value


def can_step(game: str, counter: Counter, step: int) -> bool:
    """Say whether a counter has room to change by this much."""
    least, most = _ends(game, counter)
    return least <= counter.value + step <= most


def _ends(game: str, counter: Counter) -> tuple[int, int]:
    rule = rule_for(game, counter.name)
    least = rule.LEAST if rule else -MAX_NUMBER
    return least, MAX_NUMBER if counter.most is None else counter.most


def _put_value(ctx: Context, actor: Actor, game: str, counter: Counter, value: int) -> Counter:
    rule = rule_for(game, counter.name)
    least, most = _ends(game, counter)
    name = rule.NAME if rule else counter.name
    counter = replace(counter, name=name, value=max(least, min(value, most)))
    # A maximum that comes from a rule is not stored, so that it follows the sheet.
    own_most = None if rule else counter.most
    for earlier in changed_counters(ctx, actor):
        if key(earlier.name) == key(name):
            own_most = earlier.most
    _put(ctx, actor, replace(counter, most=own_most))
    return counter


def _put(ctx: Context, actor: Actor, counter: Counter) -> None:
    stored = campaigns.stored_counters(ctx, actor)
    by_key = {key(one.name): one for one in (*stored.counters, counter)}
    if len(by_key) > MAX_COUNTERS:
        raise Refusal(f"A character has at most {MAX_COUNTERS} counters.", "value: remove")
    campaigns.store_counters(ctx, actor, replace(stored, counters=tuple(by_key.values())))


def _drop_charges(ctx: Context, actor: Actor, name: str) -> None:
    stored = campaigns.stored_counters(ctx, actor)
    others = tuple(one for one in stored.charges if key(one.counter) != key(name))
    campaigns.store_counters(ctx, actor, replace(stored, charges=others))


# The counters that harm changes, and their history. `health` goes through that again.


def health_counters(ctx: Context, actor: Actor, game: str) -> dict[str, Counter]:
    """Return those of an actor's counters that harm changes, by their rules' names."""
    held = counters_of(ctx, actor, game)
    return {
        rule.NAME: held[key(rule.NAME)] for rule in _health_rules(game) if key(rule.NAME) in held
    }


def health_values(ctx: Context, actor: Actor, game: str) -> dict[str, int]:
    """Return what each of them holds."""
    return {name: counter.value for name, counter in health_counters(ctx, actor, game).items()}


def put_health(ctx: Context, actor: Actor, game: str, values: Mapping[str, int]) -> None:
    """Give them these values, unnoted. A tally that is at 0, or is left out, is taken off."""
    held = health_counters(ctx, actor, game)
    for rule in _health_rules(game):
        value = values.get(rule.NAME)
        if isinstance(rule, Tally) and not value:
            if rule.NAME in held:
                _take_off(ctx, actor, rule.NAME)
        elif value is not None:
            counter = held.get(rule.NAME) or Counter(name=rule.NAME, value=0)
            _put_value(ctx, actor, game, counter, value)


def make_change(ctx: Context, actor: Actor, game: str, change: CounterChange) -> None:
    """Make a change from the history again."""
    if change.action == "add":
        adjust(ctx, actor, game, change.counter, change.amount)
    elif change.action == "set":
        set_value(ctx, actor, game, change.counter, change.amount)
    else:
        remove(ctx, actor, game, change.counter)


def add_to_history(ctx: Context, actor: Actor, event: HealthEvent) -> None:
    """Add an event. Nothing before the oldest roll's harm can be gone through again, or is kept."""
    stored = campaigns.stored_counters(ctx, actor)
    latest = (*stored.history, event)[-HISTORY_KEPT:]
    history = tuple(dropwhile(lambda one: one.record_id is None, latest))
    if history != stored.history:
        campaigns.store_counters(ctx, actor, replace(stored, history=history))


def _note_change(ctx: Context, actor: Actor, game: str, change: CounterChange) -> None:
    if rule_for(game, change.counter) in _health_rules(game):
        before = health_values(ctx, actor, game)
        add_to_history(ctx, actor, HealthEvent(before=before, change=change))


def _health_rules(game: str) -> tuple[CounterRule, ...]:
    fighting = GAMES[game].fighting
    return fighting.HEALTH if fighting else ()
