"""The `Oppose` button: the GM gives a number or a sheet to an NPC that a player has named."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from bot.play.characters import actors, who, who_lists
from bot.play.core.buttons import Oppose
from bot.play.core.context import Context
from bot.play.core.replies import Form, Notice, Reply
from bot.play.groups import ending, entering, lookup, places
from bot.store.people import Actor
from bot.store.rolls import Entrant, GroupRoll
from rules.errors import Refusal
from rules.numbers import Number, between
from rules.request import Box, Request
from rules.text import Name, key, listed, quoted

NAMES_IN_A_REFUSAL = 8


class OpposeRequest(Request):
    """What the GM types in the form."""

    number: Number | None = None
    count: Annotated[int, between(1, who_lists.MAX_ENTRANTS, "count")] | None = None
    npc: Name | None = None


def press_oppose(ctx: Context, button: Oppose) -> Reply:
    """Open the form, after asking which NPC it is for if several were named."""
    group, named = _load(ctx, button)
    if len(named) > 1:
        choices = [Oppose(group.id, one.actor.key, label=str(one.actor)) for one in named]
        return Notice("Whom do you roll for?", private=True, buttons=choices)
    (entrant,) = named
    skill = places.check_for(group, entrant).skill
    likely = _own_npc(ctx, group, str(entrant.actor))
    boxes = (
        Box("number", "Their number", "Such as +3. With a sheet, leave it empty"),
        Box("count", "How many", f"{entrant.npcs_to_come}, if you leave it empty"),
        Box("npc", "Or an NPC sheet", "Its name", filled=str(likely) if likely else ""),
    )
    return Form(f"{skill} of {entrant.actor}", Oppose(group.id, entrant.actor.key), boxes)


def submit_oppose(ctx: Context, button: Oppose, boxes: Mapping[str, str]) -> None:
    """Put the NPCs in the place that was kept for them, and roll for them."""
    group, (kept_place,) = _load(ctx, button)
    request = OpposeRequest.typed(**boxes)
    npcs = [_npc_meant(ctx, group, kept_place, request)]
    count = request.count or kept_place.npcs_to_come
    if count > 1:
        npcs = list(who.numbered_copies(ctx, group.check.GAME, npcs[0], count))

    others = [entrant for entrant in group.entrants if entrant != kept_place]
    if len(others) + count > who_lists.MAX_ENTRANTS:
        raise who_lists.too_many()
    for entrant in others:
        if entrant.actor.key in [npc.key for npc in npcs]:
            raise Refusal(f"{entrant.actor} is in this contest already. Give a number instead.")
    newcomers = [Entrant(actor=npc, modifier=request.number) for npc in npcs]
    group = replace(group, entrants=(*others, *newcomers))
    ending.save(ctx, entering.roll_unasked(ctx, group, newcomers))


def _load(ctx: Context, button: Oppose) -> tuple[GroupRoll, list[Entrant]]:
    group = lookup.load_open(ctx, button.group_id)
    ctx.require_referee("roll for an NPC")
    named = [one for one in group.left_to_the_gm if button.npc_key in (None, one.actor.key)]
    if not named:
        raise Refusal("That NPC has rolled already.")
    return group, named


def _npc_meant(ctx: Context, group: GroupRoll, place: Entrant, request: OpposeRequest) -> Actor:
    if request.npc is None and request.number is None:
        raise Refusal("Give their number, such as +3, or the name of one of your NPC sheets.")
    if request.npc is None:
        # Marking it as new would tell the player whether the GM has a sheet of that name.
        return replace(actors.passing_npc(ctx, str(place.actor), group.check.GAME), made_up=False)
    npc = _own_npc(ctx, group, request.npc)
    if npc is None:
        names = [str(one) for one in _own_npcs(ctx, group)[:NAMES_IN_A_REFUSAL]]
        advice = f"You have {listed(names)}." if names else "Give a number instead."
        raise Refusal(f"You have no NPC sheet called {quoted(request.npc)}. {advice}")
    return npc


def _own_npc(ctx: Context, group: GroupRoll, name: str) -> Actor | None:
    """`the guard` finds a sheet called Guard."""
    by_key = {key(str(npc)): npc for npc in _own_npcs(ctx, group)}
    return by_key.get(key(name)) or by_key.get(key(name.lower().removeprefix("the ")))


def _own_npcs(ctx: Context, group: GroupRoll) -> list[Actor]:
    owned = actors.owned_by(ctx, ctx.user, group.check.GAME)
    return [character.actor for character in owned if character.npc]
