"""The `Boost` button: a bonus or a burned card, for someone who has yet to roll in a group roll."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.play.characters import effects, seats, state
from bot.play.core.context import Context
from bot.play.core.replies import Form, Notice, Reply
from bot.play.groups import entries, lifecycle, lookup
from bot.play.groups.lookup import GroupButton
from bot.store.people import Actor
from bot.store.rolls import GivenBoost, GroupRoll
from rules.base.effects import Effect, in_force
from rules.errors import Refusal
from rules.frozen import replace
from rules.mello.boosts import boost_form, read_boost, replaces
from rules.text import listed

MAX_BOOSTS = 50


@dataclass(frozen=True)
class Boost(GroupButton):
    """The button that gives someone in a group roll a bonus or a burned card before they roll.

    If several have yet to roll, `roller_key` says who gets it.
    """

    ID = "boost"
    LABEL = "Boost"

    roller_key: str | None = None


def press_boost(ctx: Context, button: Boost) -> Reply:
    """Open the form for a boost, after asking whom it is for if several have yet to roll."""
    group, rollers = _group_and_rollers(ctx, button)
    if len(rollers) > 1:
        choices = [Boost(group.id, roller.key, label=str(roller)) for roller in rollers]
        return Notice("Whom do you boost?", private=True, buttons=choices)
    return Form(f"Boost {rollers[0]}", Boost(group.id, rollers[0].key), boost_form(group.check))


def submit_boost(ctx: Context, button: Boost, boxes: Mapping[str, str]) -> Notice:
    """Give a roller the boost typed in the form, and announce it.

    It adds to their other boosts. The notice names any boost or effect that it replaces.
    """
    group, (roller,) = _group_and_rollers(ctx, button)
    giver = effects.giver(ctx, group.check.game)
    given = [replace(effect, giver=giver) for effect in read_boost(group.check, boxes)]
    replaced = [
        boost
        for boost in group.boosts
        if boost.actor_key == roller.key and any(replaces(new, boost.effect) for new in given)
    ]
    boosts = [boost for boost in group.boosts if boost not in replaced]
    boosts += [GivenBoost(actor_key=roller.key, effect=effect) for effect in given]
    if len(boosts) > MAX_BOOSTS:
        raise Refusal(f"One roll takes at most {MAX_BOOSTS} boosts.")
    seats.sit(ctx)
    lifecycle.save(ctx, replace(group, boosts=tuple(boosts)))
    gains = listed(effect.gain for effect in given)
    link = ctx.link(group.card_id, lookup.title(group))
    text = f": {gains}."
    for boost in replaced:
        text += f" It replaces {boost.effect.gain} from {boost.effect.giver}."
    for effect in _effects_set_aside(ctx, roller, given):
        text += f" In this roll it replaces their {effect.gain}."
    return Notice(f"✨ {giver} boosts ", roller, " in the ", link, text)


def _effects_set_aside(ctx: Context, roller: Actor, given: list[Effect]) -> list[Effect]:
    """Return the roller's effects that a boost of the same name replaces for this roll.

    Return none for an NPC, whose effects are secret.
    """
    if roller.npc:
        return []
    carried = in_force(state.effects_of(ctx, roller))
    boosted = in_force([*carried, *given])
    return [effect for effect in carried if effect not in boosted]


def _group_and_rollers(ctx: Context, button: Boost) -> tuple[GroupRoll, list[Actor]]:
    group = lookup.load_open(ctx, button.group_id)
    rollers = [entrant.actor for entrant in entries.still_to_come(ctx, group)]
    rollers = [roller for roller in rollers if button.roller_key in (None, roller.key)]
    if not rollers:
        raise Refusal("Too late to boost: everyone you could boost has already rolled.")
    return group, rollers[: entries.MOST_CHOICES]
