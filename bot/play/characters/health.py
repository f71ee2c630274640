"""A character's health: the harm that rolls do to their counters, and taking it back.

Harm depends on what came before it, as when damage resistance has run out. So each harm is kept in
a short history, with every later change to those counters. To amend or void a roll, the counters
go back to how they stood before it, and the history is gone through again.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from bot.play.characters import actors, campaigns, counters, fighters, state
from bot.play.core.context import Context
from bot.store.people import Actor, HealthEvent
from rules.base.dice import Dice
from rules.base.effects import in_force
from rules.base.fighting import Fighting
from rules.base.health import Body, Condition, Harm
from rules.frozen import replace
from rules.games import GAMES


class Aftereffects(NamedTuple):
    """What came of giving a roll its harm."""

    standing: str = ""
    """How the sufferer stood just after it."""
    remarks: tuple[str, ...] = ()
    later_remarks: tuple[str, ...] = ()
    """Those of later blows, where they now differ."""


def rules_of(game: str) -> Fighting:
    """Return the rules for fights of a game that has them."""
    fighting = GAMES[game].fighting
    assert fighting is not None
    return fighting


def body_of(ctx: Context, actor: Actor, game: str) -> Body:
    """Return someone as a fight sees them."""
    return Body(
        sheet=actors.sheet_of(ctx, actor),
        counters=counters.health_counters(ctx, actor, game),
        effects=in_force(state.effects_of(ctx, actor)),
        is_npc=actor.npc,
    )


def condition_of(ctx: Context, actor: Actor, game: str) -> Condition:
    """Return how someone stands, with details that only a GM may learn of an NPC."""
    return rules_of(game).condition(body_of(ctx, actor, game))


def is_down(ctx: Context, actor: Actor, game: str) -> bool:
    """Say whether someone is out of the fight."""
    return condition_of(ctx, actor, game).state == "down"


def as_players_see(ctx: Context, actor: Actor, game: str) -> str:
    """Say how someone stands. An NPC is only unhurt, hurt or down."""
    condition = condition_of(ctx, actor, game)
    if actor.npc or not condition.details:
        return condition.state
    down = ["down"] if condition.state == "down" else []
    return ", ".join([*down, *condition.details])


@contextmanager
def keeping_the_board_true(ctx: Context, actor: Actor, game: str) -> Iterator[None]:
    """Redraw the fight's board afterwards, but only if what it says of someone has changed.

    An edit that changed nothing would still show that the GM had done something.
    """
    before = _on_the_board(ctx, actor, game)
    yield
    if before and _on_the_board(ctx, actor, game) != before:
        fighters.redraw_board(ctx, next(iter(before)))


def _on_the_board(ctx: Context, actor: Actor, game: str) -> dict[Actor, str]:
    """Return how someone stands in the fight, and how any copies of them do."""
    return {
        one: as_players_see(ctx, one, game)
        for one in fighters.in_the_fight(ctx, game)
        if actor.key in (one.key, one.copy_of)
    }


def let_time_pass(ctx: Context, actor: Actor, game: str, cause: str) -> bool:
    """Apply the end of a round or a scene. Return whether it changed anything."""
    if GAMES[game].fighting is None or not campaigns.is_within_reach(ctx, actor):
        return False
    stored = campaigns.stored_counters(ctx, actor)
    if not (stored.counters or stored.history):
        return False
    before = counters.health_values(ctx, actor, game)
    repeats_the_last = bool(stored.history) and stored.history[-1].harm == Harm(cause)
    if not repeats_the_last:
        with keeping_the_board_true(ctx, actor, game):
            _apply(ctx, actor, game, HealthEvent(before=before, harm=Harm(cause)))
    return counters.health_values(ctx, actor, game) != before


def remembers(ctx: Context, actor: Actor, record_id: str) -> bool:
    """Say whether a roll's harm to someone is recent enough to be worked out again."""
    history = campaigns.stored_counters(ctx, actor).history
    return any(event.record_id == record_id for event in history)


def set_harm(
    ctx: Context, actor: Actor, game: str, record_id: str, harm: Harm | None
) -> Aftereffects:
    """Make this the harm that a roll does to someone, in place of any that it did before."""
    stored = campaigns.stored_counters(ctx, actor)
    history = list(stored.history)
    if not remembers(ctx, actor, record_id):
        if harm is None:
            return Aftereffects()
        before = counters.health_values(ctx, actor, game)
        history.append(HealthEvent(before=before, record_id=record_id))
    index = [event.record_id for event in history].index(record_id)
    own, *later = history[index:]

    with keeping_the_board_true(ctx, actor, game):
        campaigns.store_counters(ctx, actor, replace(stored, history=tuple(history[:index])))
        counters.put_health(ctx, actor, game, own.before)
        remarks = _apply(ctx, actor, game, replace(own, harm=harm))
        standing = as_players_see(ctx, actor, game)
        later_remarks = _apply_again(ctx, actor, game, later)
    # A table lists and rests those who have a state there.
    state.save(ctx, replace(state.state_of(ctx, actor), actor=actor, game=game))
    return Aftereffects(standing, remarks, later_remarks)


def _apply_again(
    ctx: Context, actor: Actor, game: str, events: Sequence[HealthEvent]
) -> tuple[str, ...]:
    """Go through some of the history again, and return the remarks that are new."""
    new_remarks = []
    for event in events:
        remarks = _apply(ctx, actor, game, event)
        new_remarks += [remark for remark in remarks if remark not in event.remarks]
    return tuple(new_remarks)


def _apply(ctx: Context, actor: Actor, game: str, event: HealthEvent) -> tuple[str, ...]:
    """Make an event happen to the counters as they now stand, and add it to the history."""
    if event.change:
        counters.make_change(ctx, actor, game, event.change)
        return ()
    event = replace(event, before=counters.health_values(ctx, actor, game), remarks=())
    if event.harm:
        dice = _KeptDice(event.dice, ctx.dice)
        before = body_of(ctx, actor, game)
        body, remarks = rules_of(game).suffer(before, event.harm, dice)
        values = {name: body.value(name) for name in body.counters}
        if any(value != before.value(name) for name, value in values.items()):
            counters.put_health(ctx, actor, game, values)
        event = replace(event, dice=tuple(dice.faces), remarks=remarks)
    counters.add_to_history(ctx, actor, event)
    return event.remarks


class _KeptDice:
    """Gives the faces that an event has had before, and rolls only if it needs more."""

    def __init__(self, faces: Sequence[int], fresh: Dice) -> None:
        self.faces = list(faces)
        self._fresh = fresh
        self._used = 0

    def roll(self, sides: int) -> int:
        if self._used == len(self.faces):
            self.faces.append(self._fresh.roll(sides))
        self._used += 1
        return self.faces[self._used - 1]
