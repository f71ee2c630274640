"""Who may roll in a group roll, and filling or freeing their place in it."""

from dataclasses import replace

from bot.play.characters import actors, who_lists
from bot.play.core.context import Context
from bot.play.groups.kinds import kind_of
from bot.store.people import Actor
from bot.store.rolls import Entrant, GroupRoll, Record
from rules.check import Check, Modifier
from rules.errors import Refusal

MOST_CHOICES = 25
"""As many buttons as a message can have."""


def place_for(group: GroupRoll, actor: Actor) -> Entrant | None:
    """Return the place that an actor would fill. They have none if they rolled or weren't asked."""
    for entrant in group.entrants:
        if entrant.actor.key == actor.key:
            return entrant if entrant.has_yet_to_roll else None
    for entrant in group.yet_to_roll:
        if entrant.any_character and entrant.actor.user_id == actor.user_id and not actor.npc:
            return entrant
    if group.invited_only or _is_full(group):
        return None
    return Entrant(actor=actor)


def _is_full(group: GroupRoll) -> bool:
    return len(group.entrants) >= who_lists.MAX_ENTRANTS


def require_place(group: GroupRoll, actor: Actor) -> Entrant:
    """Return the place that an actor would fill, or refuse with the reason that they have none."""
    entrant = place_for(group, actor)
    if entrant is None:
        raise no_place(group, actor)
    return entrant


def no_place(group: GroupRoll, actor: Actor) -> Refusal:
    """Make the refusal for an actor who can't roll in this group roll."""
    kind = kind_of(group)
    for entrant in group.entrants:
        is_theirs = (entrant.actor.user_id, entrant.actor.npc) == (actor.user_id, actor.npc)
        if is_theirs and entrant.excused:
            return Refusal(f"{entrant.actor} used their one try to help someone else.")
        if is_theirs and entrant.passed_over:
            return Refusal(f"This {kind.NAME} was closed without {entrant.actor}.")
        if is_theirs and entrant.record_id:
            return Refusal(kind.why_no_second_roll(entrant))
    if _is_full(group) and not group.invited_only:
        return who_lists.too_many()
    return Refusal(f"{actor} was not asked to roll in this {kind.NAME}.")


def still_to_come(ctx: Context, group: GroupRoll) -> list[Entrant]:
    """Return those who were asked and have yet to roll. If it is open to all, the party was."""
    if group.invited_only:
        return [entrant for entrant in group.yet_to_roll if not entrant.npcs_to_come]
    places = [place_for(group, actor) for actor in actors.the_party(ctx, group.check.GAME)]
    return [place for place in places if place]


def check_for(group: GroupRoll, entrant: Entrant) -> Check:
    """Return what an entrant rolls if they adjust nothing, with any number that the GM gave."""
    check = kind_of(group).check_for(group, entrant)
    if entrant.modifier is None:
        return check
    return replace(check, modifier=Modifier(entrant.modifier))


def with_entrant(group: GroupRoll, old: Entrant, new: Entrant) -> GroupRoll:
    """Return the group roll with one entrant changed. A newcomer is added at the end."""
    entrants = list(group.entrants)
    if old in entrants:
        entrants[entrants.index(old)] = new
    else:
        entrants.append(new)
    return replace(group, entrants=tuple(entrants))


def with_roll(group: GroupRoll, entrant: Entrant, record: Record) -> GroupRoll:
    """Return the group roll with an entrant's place filled by this roll."""
    filled = replace(entrant, actor=record.actor, record_id=record.id, npcs_to_come=0)
    return with_entrant(group, entrant, filled)


def can_reopen(ctx: Context, group: GroupRoll) -> bool:
    """Say whether a group roll could take one more roll: it is current, and not cancelled."""
    return group.status != "cancelled" and group.scene == ctx.table.scene


def with_place_freed(group: GroupRoll, entrant: Entrant) -> GroupRoll:
    """Return the group roll, open for this entrant again. A closed one opens for them alone."""
    if group.status == "closed":
        others = [
            replace(one, passed_over=one.has_yet_to_roll or one.passed_over)
            for one in group.entrants
        ]
        group = replace(group, entrants=tuple(others), invited_only=True)
    if group.invited_only or entrant.acting:
        freed = replace(entrant, record_id=None, latest_retry_id=None, excused=False)
        group = with_entrant(group, entrant, freed)
    else:
        group = replace(group, entrants=tuple(one for one in group.entrants if one != entrant))
    return replace(group, status="open")
