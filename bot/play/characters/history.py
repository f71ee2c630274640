"""The one way to change an actor's counters, and to take a change back.

A change is an `Event`: a harm, which goes through the game's rule, a rest, or a plain change such
as what a roll costs. Harm depends on what came before it, as when damage resistance has run out.
So the latest events are kept. To amend or void a roll, the counters go back to how they stood
before its event, and the later events happen again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise
from typing import NamedTuple

from bot.play.characters import counters, health, homes, state
from bot.play.core.context import Context
from bot.store.people import Actor, Event
from rules.base.counter_set import CounterSet
from rules.base.counters import CounterChange
from rules.base.dice import Dice
from rules.base.health import Harm

EVENTS_KEPT = 100


class Outcome(NamedTuple):
    """An actor's counters just before an event and just after it, with any remarks on the event."""

    before: CounterSet
    after: CounterSet
    remarks: tuple[str, ...] = ()


def apply(ctx: Context, actor: Actor, game: str, event: Event) -> Outcome:
    """Apply an event to an actor's counters, and add it to their history.

    This checks no permission, so the calling code must do that first.
    """
    if event.record_id is None and actor.user_id != ctx.user and not actor.npc:
        event = replace(event, at=ctx.caller.at)
    return _replay_from(ctx, actor, game, len(counters.stored(ctx, actor).history), [event])


def charge(
    ctx: Context, actor: Actor, game: str, record_id: str, costs: Mapping[str, int]
) -> list[str]:
    """Make a roll's changes to counters, and describe each counter as it now stands."""
    if costs and actor.user_id != ctx.user:
        homes.require_in_play(ctx, actor)
    for name, cost in costs.items():
        change = CounterChange(counter=name, amount=cost)
        apply(ctx, actor, game, Event(record_id=record_id, change=change))
    return _described(ctx, actor, game, list(costs))


def costs_of(ctx: Context, actor: Actor, record_id: str) -> list[Event]:
    """Return the events in which a roll cost its roller something."""
    history = counters.stored(ctx, actor).history
    return [event for event in history if event.record_id == record_id and event.change]


def refund(ctx: Context, actor: Actor, game: str, record_id: str) -> list[str]:
    """Give back what a roll cost an actor, and describe each counter that this changes.

    The roll must have a cost in the history. Check that with `costs_of`.
    """
    history, costs = counters.stored(ctx, actor).history, costs_of(ctx, actor, record_id)
    before = counters.of(ctx, actor, game).values
    start = history.index(costs[0])
    _replay_from(ctx, actor, game, start, [one for one in history[start:] if one not in costs])
    now = counters.of(ctx, actor, game).values
    return _described(ctx, actor, game, [name for name in now if now[name] != before.get(name)])


def _described(ctx: Context, actor: Actor, game: str, names: Sequence[str]) -> list[str]:
    now = counters.of(ctx, actor, game)
    return [now.describe(counter) for counter in map(now.find, names) if counter]


def note_roll(ctx: Context, actor: Actor, game: str, record_id: str) -> None:
    """Mark a roll's moment in an actor's history, unless it is there already.

    The roll can then be judged again by the wounds that the actor had at that moment.
    """
    if not _places_of(counters.stored(ctx, actor).history, record_id):  # as its harm would
        apply(ctx, actor, game, Event(record_id=record_id))


def set_harm(
    ctx: Context, actor: Actor, game: str, record_id: str, harm: Harm | None, *, is_later: bool
) -> Outcome:
    """Set the harm that a log entry does to an actor, replacing any that it did before.

    The harm lands at the moment of its roll, even if a save has held it up. But a new harm lands
    now if the counters have been set by hand or rested since, as that would hide it. `is_later`
    means that the harm is new only because an earlier entry has changed. Such a harm always lands
    at the moment of its roll.
    """
    history = counters.stored(ctx, actor).history
    places = _places_of(history, record_id)
    if not places:
        new = [Event(record_id=record_id, harm=harm)] if harm else []
        return _replay_from(ctx, actor, game, len(history), new)
    event, later = history[places[-1]], history[places[-1] + 1 :]
    if harm == event.harm:
        before = replace(counters.of(ctx, actor, game), changed=event.before)
        return _outcome_of(event, before, _KeptDice(event.dice, ctx.dice))
    is_overruled = any(one.rest or (one.change and not one.record_id) for one in later)
    if event.harm is None and is_overruled and not is_later:
        return apply(ctx, actor, game, replace(event, harm=harm))
    return _replay_from(ctx, actor, game, places[-1], [replace(event, harm=harm), *later])


def take_back_turn(ctx: Context, actor: Actor, game: str, turn_id: str) -> list[str]:
    """Undo what the passing of a turn did to an actor's counters.

    Return the ids of the log entries that come after that turn in their history.
    """
    history = counters.stored(ctx, actor).history
    start = next((at for at, event in enumerate(history) if event.turn_id == turn_id), None)
    if start is None:
        return []
    others = [event for event in history[start:] if event.turn_id != turn_id]
    _replay_from(ctx, actor, game, start, others)
    return _entries_in(others)


def before_harm(ctx: Context, actor: Actor, game: str, record_id: str) -> CounterSet | None:
    """Return someone's counters just before an entry harmed them, unless that is too far back."""
    return _before(ctx, actor, game, record_id, -1)


def before_roll(ctx: Context, actor: Actor, game: str, record_id: str) -> CounterSet | None:
    """Return someone's counters as they were when a roll was made, unless that is too far back."""
    return _before(ctx, actor, game, record_id, 0)


def before_latest(ctx: Context, actor: Actor, game: str, harm: Harm) -> CounterSet | None:
    """Return someone's counters just before the latest time that they had this harm."""
    for event in reversed(counters.stored(ctx, actor).history):
        if event.harm == harm:
            return replace(counters.of(ctx, actor, game), changed=event.before)
    return None


def _before(ctx: Context, actor: Actor, game: str, record_id: str, which: int) -> CounterSet | None:
    history = counters.stored(ctx, actor).history
    places = _places_of(history, record_id)
    if not places:
        return None
    return replace(counters.of(ctx, actor, game), changed=history[places[which]].before)


def entries_after(ctx: Context, actor: Actor, record_id: str) -> list[str]:
    """Return the ids of the log entries that follow `record_id` in an actor's history.

    These are the later entries in which the actor's health had a part.
    """
    history = counters.stored(ctx, actor).history
    places = _places_of(history, record_id)
    later = _entries_in(history[places[0] :]) if places else []
    return [one for one in later if one != record_id]


def _entries_in(events: Sequence[Event]) -> list[str]:
    return [event.record_id for event in events if event.record_id and not event.change]


def _places_of(history: Sequence[Event], record_id: str) -> list[int]:
    """Return the indexes in a history of a log entry's roll and harm, which may be one event."""
    return [at for at, one in enumerate(history) if one.record_id == record_id and not one.change]


def _replay_from(
    ctx: Context, actor: Actor, game: str, start: int, events: Sequence[Event]
) -> Outcome:
    """Replace an actor's history from index `start` with `events`, and store the new counters.

    The events are applied in order. Return the outcome of the first.
    """
    stored = counters.stored(ctx, actor)
    now = counters.of(ctx, actor, game)
    if start < len(stored.history):
        now = replace(now, changed=stored.history[start].before)
    history = list(stored.history[:start])
    outcomes = []
    for event in events:
        dice = _KeptDice(event.dice, ctx.dice)
        outcomes.append(_outcome_of(event, now, dice))
        event = replace(event, before=now.changed, dice=tuple(dice.faces))
        now = outcomes[-1].after
        if not _is_idle(event, now, history):
            history.append(event)

    kept = dropwhile(lambda event: not _is_needed(event), history[-EVENTS_KEPT:])
    changed = replace(stored, counters=now.changed, history=tuple(kept))
    if changed != stored:
        if health.would_show(counters.of(ctx, actor, game), now):
            state.redraw_board(ctx, actor)
        counters.put(ctx, changed)
        state.note_in_play(ctx, actor, game)
    return outcomes[0] if outcomes else Outcome(now, now)


def _is_needed(event: Event) -> bool:
    """Say whether an event can be taken back, or is news to the character's player."""
    return bool(event.record_id or event.turn_id or event.at)


def changes(ctx: Context, actor: Actor, game: str) -> list[tuple[Event, list[str]]]:
    """Return each kept event, with the counters that it changed, such as `HP 10 → 4`."""
    now, history = counters.of(ctx, actor, game), counters.stored(ctx, actor).history
    stages = [*(replace(now, changed=event.before) for event in history), now]
    return [
        (event, after.changes_since(before))
        for event, (before, after) in zip(history, pairwise(stages), strict=True)
    ]


def _outcome_of(event: Event, before: CounterSet, dice: Dice) -> Outcome:
    if event.harm:
        return Outcome(before, *before.after_harm(event.harm, dice))
    if event.change:
        return Outcome(before, before.with_change(event.change))
    return Outcome(before, before.after_rest(event.rest) if event.rest else before)


def _is_idle(event: Event, after: CounterSet, history: Sequence[Event]) -> bool:
    """Say whether an event, such as a round's end or a rest, can be left out of the history.

    Such an event has no log entry and changes nothing, even if earlier events are taken back.
    """
    if event.record_id or after.changed != event.before:
        return False
    return not history or replace(history[-1], turn_id=event.turn_id, at=event.at) == event


class _KeptDice:
    """Dice that repeat the faces an event has already rolled, and roll afresh only for more."""

    def __init__(self, faces: Sequence[int], fresh: Dice) -> None:
        self.faces = list(faces)
        self._fresh = fresh
        self._used = 0

    def roll(self, sides: int) -> int:
        if self._used == len(self.faces):
            self.faces.append(self._fresh.roll(sides))
        self._used += 1
        return self.faces[self._used - 1]
