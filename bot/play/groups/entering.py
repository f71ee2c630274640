"""Entering a roll in a group roll, for oneself or on someone's behalf."""

from collections.abc import Iterable
from dataclasses import replace

from bot.play.characters import actors
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.groups import ending, lookup, places
from bot.play.groups.kinds import kind_of
from bot.play.rolls import pipeline
from bot.play.rolls.pipeline import PreparedCheck
from bot.store.people import Actor
from bot.store.prompts import PendingEntry
from bot.store.rolls import Entrant, GroupRoll, Record
from rules.check import Check
from rules.errors import Refusal


def enter(ctx: Context, pending: PendingEntry) -> Reply | None:
    """Roll the caller's entry, or first ask them the game's question.

    Some kinds have no reply, since the board shows the roll.
    """
    group = lookup.load_open(ctx, pending.group_id)
    kind = kind_of(group)
    entrant = places.require_place(group, pending.actor)
    origin = kind.origin_for(ctx, group, entrant)
    origin = replace(origin, notes=(*origin.notes, *pending.notes))
    prepared = pipeline.prepare(ctx, pending.actor, pending.check, origin)
    question = prepared.question()
    if question:
        return prompts.ask_roller(ctx, question, pending)
    group, record = roll_in(ctx, group, entrant, prepared)
    ending.save(ctx, group)
    return kind.show_roll(ctx, group, record)


def enter_check(ctx: Context, group: GroupRoll, actor: Actor, check: Check) -> Reply | None:
    """Enter a check that needs no notes."""
    return enter(ctx, PendingEntry(kind="entry", actor=actor, check=check, group_id=group.id))


def prepare_unasked(ctx: Context, group: GroupRoll, entrant: Entrant) -> PreparedCheck:
    """Prepare the roll of an entrant who is given no chance to adjust it."""
    if entrant.npcs_to_come:
        raise Refusal("They need a number or a sheet first: press Oppose.")
    actor = actors.with_current_name(ctx, entrant.actor)
    check = kind_of(group).unasked(places.check_for(group, entrant))
    origin = kind_of(group).origin_for(ctx, group, entrant)
    return pipeline.prepare(ctx, actor, check, origin, absent=not actors.is_caller(ctx, actor))


def roll_unasked(ctx: Context, group: GroupRoll, entrants: Iterable[Entrant]) -> GroupRoll:
    """Roll for each of these entrants. The caller stores the group roll that comes back."""
    for entrant in entrants:
        group, _ = roll_in(ctx, group, entrant, prepare_unasked(ctx, group, entrant))
    return group


def roll_in(
    ctx: Context, group: GroupRoll, entrant: Entrant, prepared: PreparedCheck
) -> tuple[GroupRoll, Record]:
    """Roll an entrant's prepared check. The caller stores the group roll that comes back."""
    record = kind_of(group).after_roll(ctx, group, pipeline.roll(ctx, prepared))
    return places.with_roll(group, entrant, record), record
