"""A group roll from start to end: opening it, completing or closing it, and taking people out.

One that names its entrants is complete once they have all rolled. Any other is open until someone
presses `Close`. Either way, its kind's `settle` then works out any shared result, and its
`describe_ending` words the announcement.
"""

from collections.abc import Sequence

from bot.play.characters import actors, roster, seats, who
from bot.play.core import questions, secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Line, Mention, Notice, Piece
from bot.play.groups import entries, lookup, nudging
from bot.play.groups.kinds import GroupKind, kind_of
from bot.play.groups.lookup import GroupButton
from bot.play.rolls import cards
from bot.store.rolls import Entrant, GroupRoll, GroupStatus, Record, Visibility
from rules.base.check import Check
from rules.base.skills import Found
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading import who_lists
from rules.reading.typed_skills import read_skill
from rules.text import key, listed, with_others

MAX_OPEN = 50
NAMES_SHOWN = 8


class Close(GroupButton):
    """The button that ends a group roll. If someone has yet to roll, it asks what to do first."""

    ID = "close"
    LABEL = "Close"
    IS_FOR_THE_GM = True


# Starting one


def require_room(ctx: Context, visibility: Visibility) -> None:
    """Refuse to open another group roll if the table already has as many open as it can."""
    # Secret ones are counted apart, or a refusal would show that they exist.
    is_secret = secrecy.is_unannounced(visibility)
    alike = [g for g in lookup.all_open(ctx) if secrecy.is_unannounced(g.visibility) == is_secret]
    if len(alike) >= MAX_OPEN:
        raise Refusal(
            f"This table has reached its limit of {MAX_OPEN} pending rolls. Close one first; "
            "/table show lists them."
        )


def new_group(
    ctx: Context,
    kind: type[GroupKind],
    check: Check,
    entrants: Sequence[Entrant],
    visibility: Visibility,
) -> GroupRoll:
    """Return a new group roll, not yet stored.

    If the typed skill was only a near match for a known one, the group roll gets a note saying so.
    """
    if len(entrants) > who_lists.MAX_ENTRANTS:
        raise who_lists.too_many()
    note = None
    if check.skill or check.role != "party":  # which may leave the skill to each roller
        skill, note = read_group_skill(ctx, check.skill, check, entrants)
        check = replace(check, skill=skill)
    ctx.register_table()
    return GroupRoll(
        id=ctx.new_id(),
        table_id=ctx.table_id,
        home_id=ctx.root_id if kind.OUTLASTS_SCENE else ctx.table_id,
        scene=ctx.table.scene,
        kind=kind.KEY,
        starter=ctx.person,
        check=check,
        visibility=visibility,
        trusted_gms=secrecy.gms_to_trust(visibility, ctx.gms),
        entrants=tuple(entrants),
        notes=(note,) if note else (),
    )


def read_group_skill(ctx: Context, typed: str, check: Check, entrants: Sequence[Entrant]) -> Found:
    """Read the typed name of a skill that several actors will roll.

    A skill that the game lacks is accepted if it is on an entrant's or a party member's sheet.
    """
    on_sheets = entries.skills_on_sheets(ctx, check.game, entrants)
    all_have_numbers = bool(entrants) and all(one.modifier is not None for one in entrants)
    has_number = check.modifier is not None or all_have_numbers
    own = [name for name in on_sheets if key(name) == key(typed)]
    return read_skill(typed, ctx.game(check.game).skills, own, has_number=has_number)


def ask_the_table(
    ctx: Context, kind: type[GroupKind], check: Check, invited: str | None, visibility: Visibility
) -> GroupRoll:
    """Return a new group roll for those named in `invited`, or with nobody named, for anyone."""
    entrants = who.entrants(ctx, check.game, invited) if invited else []
    require_room(ctx, visibility)
    group = new_group(ctx, kind, check, entrants, visibility)
    everyone = who.everyone_in(ctx, check.game, invited) if invited else None
    if everyone:
        group = replace(group, asks_everyone=True, everyones_modifier=everyone.modifier)
    return replace(group, invited_only=bool(entrants))


def ask_newcomer(ctx: Context) -> list[GroupRoll]:
    """Make this table's open rolls for `everyone` wait for the caller too, and return those."""
    if ctx.is_gm or not seats.seat_of(ctx, ctx.user).seated:
        return []
    asking = []
    for group in lookup.known_open(ctx):
        if not group.asks_everyone or entries.is_full(group):
            continue
        if any(actors.is_caller(ctx, entrant.actor) for entrant in group.entrants):
            continue
        actor = roster.played_by(ctx, ctx.person, group.check.game)
        entrant = Entrant(actor=actor, any_character=True, modifier=group.everyones_modifier)
        asking.append(save(ctx, replace(group, entrants=(*group.entrants, entrant))))
    return asking


# Ending one


def save(ctx: Context, group: GroupRoll, *, announce: bool = True) -> GroupRoll:
    """Store a changed group roll. It ends if everyone who was asked has now rolled."""
    if group.is_open and group.invited_only and not group.yet_to_roll:
        group = end(ctx, group, "complete")
        if announce and not kind_of(group).IS_OWED:
            ctx.outbox.add(announcement(ctx, group))
        return group
    ctx.outbox.redraw(group.card_id)
    return ctx.store.put(group)


def end(ctx: Context, group: GroupRoll, status: GroupStatus) -> GroupRoll:
    """End a group roll, let its kind work out the result, and store it."""
    group = kind_of(group).settle(ctx, replace(group, status=status))
    ctx.outbox.redraw(group.card_id)
    return ctx.store.put(group)


def announcement(ctx: Context, group: GroupRoll) -> Notice:
    """Say how a group roll ended, in a new message, since editing its board notifies nobody."""
    pieces: list[Piece] = ["The ", ctx.link(group.card_id, lookup.title(group))]
    if group.status == "cancelled":
        pieces.append(" is cancelled, with no result.")
    else:
        pieces += kind_of(group).describe_ending(ctx, group)
    starter = group.starter.user_id
    if group.status == "complete" and starter and starter != ctx.user:
        pieces = [Mention(starter, ping=True), " ", *pieces]  # a long ending may be cut short
    is_on_a_card = group.shown_on_id is not None  # which tells the table
    return Notice(*pieces, private=is_on_a_card or secrecy.is_unannounced(group.visibility))


# Closing one that still waits


def press_close(ctx: Context, button: Close) -> Notice | None:
    """Close a group roll, or ask what to do about those that it waits for."""
    group = lookup.load_open(ctx, button.group_id)
    kind = kind_of(group)
    if not lookup.may_close(ctx, group):
        raise Refusal(f"Only the GM, or whoever started it, can close this {kind.NAME}.")
    absent = entries.waited_for(ctx, group)
    is_pooled = kind.HAS_ONE_RESULT and kind.IS_FOR_EVERYONE
    has_nothing_to_settle = is_pooled and not lookup.rolls_in(ctx, group)
    if not (absent or has_nothing_to_settle):
        return close(ctx, group, "closed")

    labels = {}
    if nudging.button_for(ctx, group):
        labels["nudge them"] = "Nudge"
    if absent and _may_roll_for_others(ctx, group):
        labels["roll for them"] = "Roll for them"
    if not has_nothing_to_settle:
        labels["settle it without them"] = "Settle now"
    labels[f"cancel the {kind.NAME}"] = f"Cancel the {kind.NAME}"
    names = with_others([str(entrant.actor) for entrant in absent], NAMES_SHOWN)
    state = f"Still waiting for {listed(names)}" if absent else "Nobody has rolled"
    question = f"{state}. You can {listed(labels, 'or')}. To keep waiting, press Cancel."
    match questions.choose(ctx, "how to close", question, labels):
        case "nudge them":
            return nudging.nudge(ctx, nudging.Nudge(group.id))
        case "roll for them":
            _roll_for_them(ctx, group, absent)
            return None
        case "settle it without them":
            return close(ctx, group, "closed")
    return close(ctx, group, "cancelled")


def _may_roll_for_others(ctx: Context, group: GroupRoll) -> bool:
    gms = ctx.gms_at(group.table_id)
    return not gms or ctx.user in gms


def _roll_for_them(ctx: Context, group: GroupRoll, absent: Sequence[Entrant]) -> None:
    """Roll for everyone that a group roll waits for. It ends, unless one of them can't roll."""
    left_out = []
    for entrant in absent:
        try:
            prepared = entries.prepare_unasked(ctx, group, entrant)
        except Refusal as refusal:
            left_out.append(f"\nI left out {entrant.actor}: {refusal.reason}")
            continue
        group, record = entries.roll_in(ctx, group, entrant, prepared)
        if kind_of(group).ROLLS_HAVE_CARDS and not group.shown_on_id:
            ctx.outbox.add(cards.card(ctx, record))
    rolled = f"I rolled for {len(absent) - len(left_out)} of {len(absent)}"
    if not left_out:
        ctx.outbox.add(close(ctx, group, "closed"))
        return
    save(ctx, group)
    text = f"{rolled}, so the {kind_of(group).NAME} is still open. Wait for them, or press Close."
    advice = Notice(text, *left_out[:NAMES_SHOWN], private=True, buttons=[Close(group.id)])
    ctx.outbox.replacement = advice


def close(ctx: Context, group: GroupRoll, status: GroupStatus) -> Notice:
    """End a group roll, and return the announcement."""
    return announcement(ctx, end(ctx, group, status))


# Taking someone out of one


def withdraw_roll(ctx: Context, record: Record, *, was_undone: bool) -> Line:
    """Update the group roll that a voided roll was in, and return words that say what follows.

    `was_undone` says that it was the actor's latest roll, so they may be able to roll again.
    """
    if record.retry_in_id:
        ctx.outbox.redraw(record.retry_in_id)
    group = ctx.store.get(GroupRoll, record.group_id or record.task_root_id)
    if group is None:
        return []
    entrant = _entrant_behind(group, record, was_undone=was_undone)
    if entrant is None:
        return []
    kind = kind_of(group)
    seat = seats.seat_of(ctx, entrant.actor.user_id or 0)
    has_left = seat.seated is False and not entrant.actor.npc
    changed = kind.after_void(ctx, group, entrant, may_roll_again=was_undone and not has_left)
    changed = save(ctx, changed)
    if changed.is_open and entries.slot_for(changed, entrant.actor):
        return [" They can roll again in the ", ctx.link(group.card_id, kind.NAME), "."]
    if changed.status == "cancelled" and group.status != "cancelled":
        return [" The ", ctx.link(group.card_id, kind.NAME), " is cancelled, with no result."]
    outcome = [f" They get no other roll in the {kind.NAME}."]
    if changed.status in ("complete", "closed") and kind.HAS_ONE_RESULT:
        ending_words = kind.describe_ending(ctx, changed)
        return [
            *outcome,
            " With that roll removed, the ",
            ctx.link(group.card_id, kind.NAME),
            *ending_words,
        ]
    return outcome


def _entrant_behind(group: GroupRoll, record: Record, *, was_undone: bool) -> Entrant | None:
    # A helper who gets their one try back is no longer excused from the call.
    frees_helper = record.ally is not None and was_undone
    for entrant in group.entrants:
        was_excused = entrant.excused and entrant.actor.key == record.actor.key
        if entrant.record_id == record.id or (frees_helper and was_excused):
            return entrant
    return None


def stop_waiting_for(ctx: Context, user: int, *, is_forgotten: bool = False) -> None:
    """Make this table's open group rolls stop waiting for a user.

    A group roll that waited only for them ends. A roll that the rules demand is still owed by
    someone who has only left the table, so it is dropped only if the user `is_forgotten`.
    """
    for group in lookup.all_open(ctx):
        if kind_of(group).IS_OWED and not is_forgotten:
            continue
        theirs = [one for one in group.yet_to_roll if one.actor.user_id == user]
        if group.table_id != ctx.table_id or not theirs:
            continue
        staying = tuple(one for one in group.entrants if one not in theirs)
        group = replace(group, entrants=staying)
        if staying:
            save(ctx, group)
        else:
            ctx.outbox.add(close(ctx, group, "cancelled"))
