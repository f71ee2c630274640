"""Who may roll in a group roll, and filling or freeing their slot in it."""

from collections.abc import Iterable

from bot.play.characters import actors, roster
from bot.play.core.context import Context
from bot.play.groups.kinds import kind_of
from bot.play.rolls import pipeline, records, situations
from bot.play.rolls.pipeline import PreparedCheck
from bot.store.people import Actor
from bot.store.rolls import Entrant, GroupRoll, Record, Visibility
from rules.base.check import Check, Modifier
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading import who_lists

MOST_CHOICES = 25
"""As many buttons as a message can have."""


def slot_for(group: GroupRoll, actor: Actor) -> Entrant | None:
    """Return the slot that an actor would fill. They have none if they rolled or weren't asked."""
    for entrant in group.entrants:
        if entrant.actor.key == actor.key:
            return entrant if entrant.has_yet_to_roll else None
    for entrant in group.yet_to_roll:
        if entrant.any_character and entrant.actor.user_id == actor.user_id and not actor.npc:
            return entrant
    if group.invited_only or is_full(group):
        return None
    return Entrant(actor=actor)


def is_full(group: GroupRoll) -> bool:
    """Say whether a group roll has as many entrants as one can."""
    return len(group.entrants) >= who_lists.MAX_ENTRANTS


def require_slot(group: GroupRoll, actor: Actor) -> Entrant:
    """Return the slot that an actor would fill, or refuse with the reason that they have none."""
    entrant = slot_for(group, actor)
    if entrant is None:
        raise no_slot(group, actor)
    return entrant


def no_slot(group: GroupRoll, actor: Actor) -> Refusal:
    """Make the refusal for an actor who can't roll in this group roll."""
    kind = kind_of(group)
    for entrant in group.entrants:
        is_theirs = (entrant.actor.user_id, entrant.actor.npc) == (actor.user_id, actor.npc)
        if is_theirs and entrant.excused:
            return Refusal(f"{entrant.actor} used their one try to help someone else.")
        if is_theirs and entrant.passed_over:
            return Refusal(f"This {kind.NAME} was closed without {entrant.actor}.")
        if is_theirs and entrant.record_id:
            return kind.no_second_roll(entrant)
    if is_full(group) and not group.invited_only:
        return who_lists.too_many()
    reason = f"{actor} was not asked to roll in this {kind.NAME}."
    if group.asks_everyone and not actor.npc and not is_full(group):
        return Refusal(
            f"{reason} It is only for players who have joined this table. Use /table join.",
            "/table join",
        )
    return Refusal(reason)


def still_to_come(ctx: Context, group: GroupRoll) -> list[Entrant]:
    """Return the entrants who have yet to roll, except NPCs that wait for the GM's number.

    If the group roll is open to all, return a slot for each party member who can still roll.
    """
    if group.invited_only:
        return [entrant for entrant in group.yet_to_roll if not entrant.npcs_to_come]
    slots = [slot_for(group, actor) for actor in roster.party(ctx, group.check.game)]
    return [slot for slot in slots if slot]


def waited_for(ctx: Context, group: GroupRoll) -> list[Entrant]:
    """Return those that a group roll waits for. A call that names nobody waits for the party."""
    if group.invited_only or not kind_of(group).IS_FOR_EVERYONE:
        return group.yet_to_roll
    have_rolled = [entrant.actor.user_id for entrant in group.entrants]
    return [one for one in still_to_come(ctx, group) if one.actor.user_id not in have_rolled]


def skills_on_sheets(ctx: Context, game: str, entrants: Iterable[Entrant]) -> set[str]:
    """Return every name on the sheets of these entrants and of the party."""
    everyone = [*(entrant.actor for entrant in entrants), *roster.party(ctx, game)]
    return {name for actor in everyone for name in actors.sheet_of(ctx, actor).values}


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
    """Return the group roll with an entrant's slot filled by this roll."""
    filled = replace(entrant, actor=record.actor, record_id=record.id, npcs_to_come=0)
    return with_entrant(group, entrant, filled)


def note_retry(ctx: Context, record: Record) -> None:
    """Show a later attempt in its character's row, on the board where the first was made."""
    group = ctx.store.get(GroupRoll, record.retry_in_id)
    if group is None or not kind_of(group).ROLLS_HAVE_CARDS:
        return
    for entrant in group.entrants:
        if entrant.actor.key == record.actor.key and entrant.record_id:
            retried = replace(entrant, latest_retry_id=record.id)
            ctx.store.put(with_entrant(group, entrant, retried))
            ctx.outbox.redraw(group.id)


def can_reopen(ctx: Context, group: GroupRoll) -> bool:
    """Say whether a group roll could take one more roll: it is current, and not cancelled."""
    return group.status != "cancelled" and group.scene == ctx.table.scene


def with_slot_freed(group: GroupRoll, entrant: Entrant) -> GroupRoll:
    """Return the group roll, open for this entrant again. A closed one opens for them alone."""
    if group.status == "closed":
        others = [
            replace(one, passed_over=one.has_yet_to_roll or one.passed_over)
            for one in group.entrants
        ]
        group = replace(group, entrants=tuple(others), invited_only=True, asks_everyone=False)
    if group.invited_only or entrant.acting:
        freed = replace(entrant, record_id=None, latest_retry_id=None, excused=False)
        group = with_entrant(group, entrant, freed)
    else:
        group = replace(group, entrants=tuple(one for one in group.entrants if one != entrant))
    return replace(group, status="open")


# Rolling for an entrant


def prepare_unasked(ctx: Context, group: GroupRoll, entrant: Entrant) -> PreparedCheck:
    """Prepare an entrant's roll in a group roll, without giving them a chance to adjust it."""
    if entrant.npcs_to_come:
        raise Refusal(
            "That NPC has no modifier yet. Press Oppose to enter one or pick their sheet."
        )
    actor = roster.named_now(ctx, entrant.actor)
    if entrant.any_character:
        player = roster.person_with_id(ctx, actor.user_id or 0)
        playing = roster.played_by(ctx, player, group.check.game)
        actor = playing if slot_for(group, playing) == entrant else actor
    actors.require_not_deleted(ctx, actor, group.check.game)
    check = check_for(group, entrant)
    origin = kind_of(group).origin_for(ctx, group, entrant)
    return pipeline.prepare(ctx, actor, check, origin, absent=not actors.is_caller(ctx, actor))


def roll_without_adjusting(
    ctx: Context, group: GroupRoll, entrants: Iterable[Entrant]
) -> GroupRoll:
    """Roll for each entrant with no chance to adjust, and return the group roll, not yet stored."""
    for entrant in entrants:
        group, _ = roll_in(ctx, group, entrant, prepare_unasked(ctx, group, entrant))
    return group


def roll_in(
    ctx: Context, group: GroupRoll, entrant: Entrant, prepared: PreparedCheck
) -> tuple[GroupRoll, Record]:
    """Roll an entrant's prepared check. Return the group roll, not yet stored, and the record."""
    actors.require_not_deleted(ctx, prepared.actor, group.check.game)
    record = kind_of(group).after_result(ctx, group, pipeline.roll(ctx, prepared))
    return with_roll(group, entrant, record), record


def roll_hidden(ctx: Context, group: GroupRoll, entrant: Entrant) -> Record:
    """Return the record of an entrant's hidden roll. It is not stored yet.

    It takes none of the pipeline's steps, since a used bonus or a new lock would give it away.
    """
    actor = entrant.actor
    check = check_for(group, entrant)
    try:
        check, _ = situations.fill_in(
            ctx, actor, check, Visibility.HIDDEN, absent=True, was_asked_for=True
        )
    except Refusal as refusal:
        raise Refusal(f"For {actor}: {refusal.reason}", "who: Rina 4") from None
    result = check.judge(check.roll(ctx.dice))
    record = records.new_record(ctx, actor, result, Visibility.HIDDEN)
    return replace(record, check=check, group_id=group.id)
