"""Answering a group roll: with its `Roll` and `Adjust & roll` buttons, or by typing a check."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from bot.play.characters import actors, homes, roster, sheets, skills, state
from bot.play.core import questions, secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.core.secrecy import PUBLIC
from bot.play.groups import entries, lifecycle, lookup
from bot.play.groups.kinds import kind_of
from bot.play.groups.lookup import GroupButton
from bot.play.rolls import pipeline, situations
from bot.play.rolls.cards import Card
from bot.store.people import Actor
from bot.store.rolls import Entrant, GroupRoll, Record
from rules.base.check import Check
from rules.base.effects import Effect
from rules.base.purposes import same_purpose
from rules.base.request import CheckRequest
from rules.boxes import Box
from rules.errors import Meaning, Refusal
from rules.frozen import replace
from rules.reading.numbers import parse_number
from rules.reading.typed_skills import read_skill
from rules.text import key, listed

ANOTHER_NPC = "Another NPC"
NPC_BOXES = (
    Box("name", "Their name", "Such as Guard", required=True),
    Box("number", "Their number", "Such as +3", required=True),
)


class Roll(GroupButton):
    """The button that rolls the presser's entry in a group roll, with their sheet's number."""

    ID = "roll"
    LABEL = "Roll"
    STYLE = "primary"


class AdjustAndRoll(GroupButton):
    """The button that opens a form to adjust the presser's check, then rolls it in a group roll."""

    ID = "adjust"
    LABEL = "Adjust & roll"


def enter(
    ctx: Context, group: GroupRoll, actor: Actor, check: Check, notes: tuple[str, ...] = ()
) -> Reply | None:
    """Roll an actor's check in a group roll, and save the group roll.

    Return the reply for the roll, or `None` if only the board shows it.
    """
    if lookup.is_elsewhere(ctx, group):
        return _enter_from_a_thread(ctx, group, actor, check, notes)
    group, record = _roll_entry(ctx, group, actor, check, notes)
    lifecycle.save(ctx, group)
    return kind_of(group).show_roll(ctx, group, record)


def _enter_from_a_thread(
    ctx: Context, group: GroupRoll, actor: Actor, check: Check, notes: tuple[str, ...]
) -> Reply:
    """Roll from a thread in its channel's group roll, counting the thread's effects as well.

    The roll belongs to the channel, so its card is posted there, with its help and retries.
    """
    in_thread = state.state_of(ctx, actor)
    homes.bring(ctx, actor)  # here first, so that the newcomer's seat is this thread's too
    with ctx.visiting(lookup.channel_holding(ctx, group)) as there:
        group, record = _roll_entry(there, group, actor, check, notes, in_thread.effects)
        pipeline.spend_effects(ctx, in_thread, record)
        shown = kind_of(group).show_roll(there, group, record)
        if shown:
            there.outbox.add(shown)
        lifecycle.save(there, group)
    if not isinstance(shown, Card):
        return lookup.entered(ctx, group, notes)
    ctx.outbox.add(lookup.entered(ctx, group))
    return replace(shown, is_copy=True)


def _roll_entry(
    ctx: Context,
    group: GroupRoll,
    actor: Actor,
    check: Check,
    notes: tuple[str, ...],
    effects: tuple[Effect, ...] = (),
) -> tuple[GroupRoll, Record]:
    """Roll an actor's check in their slot in a group roll, or refuse if they have none.

    `effects` apply to the roll as well as those that the actor has at this table.
    """
    entrant = entries.require_slot(lookup.load_open(ctx, group.id), actor)
    origin = kind_of(group).origin_for(ctx, group, entrant)
    origin = replace(origin, notes=(*origin.notes, *notes), boosts=(*effects, *origin.boosts))
    return entries.roll_in(ctx, group, entrant, pipeline.prepare(ctx, actor, check, origin))


# By button


def press_roll(ctx: Context, button: Roll) -> Reply | None:
    """Roll the caller's entry in a group roll, after asking for any missing skill or number.

    A number that they give is saved to their sheet, if the sheet has none.
    """
    group, actor, check = callers_entry(ctx, button.group_id)
    number_box = _request_for(ctx, check).FORM[0]
    if not check.skill:
        stat_box = _request_for(ctx, check).form(check)[0]
        check = _adjusted(ctx, check, "Which stat do you roll?", (stat_box, number_box))
    elif not has_number(ctx, actor, check):
        box = number_box._replace(
            required=True, hint=f"{number_box.hint}. It is saved for next time"
        )
        check = _adjusted(ctx, check, f"{actor}'s {check.skill}", [box])
    else:
        return enter(ctx, group, actor, check)
    if check.modifier is not None and not skills.has_number_for(ctx, actor, check):
        sheets.save_number(ctx, actor, check, check.modifier.value)
        if skills.has_number_for(ctx, actor, check):
            check = replace(check, modifier=None)  # so that the working names the sheet
    return enter(ctx, group, actor, check)


def press_adjust(ctx: Context, button: AdjustAndRoll) -> Reply | None:
    """Roll the caller's entry in a group roll, after a form with all that they may change."""
    group, actor, check = callers_entry(ctx, button.group_id)
    title = f"Adjust & roll {check.skill}".strip()
    return enter(
        ctx, group, actor, _adjusted(ctx, check, title, _request_for(ctx, check).form(check))
    )


def callers_entry(ctx: Context, group_id: str) -> tuple[GroupRoll, Actor, Check]:
    """Return the group roll, whom the caller's press is for, and what they roll."""
    group = lookup.load_open(ctx, group_id)
    if ctx.is_gm and not (group.invited_only or kind_of(group).IS_FOR_EVERYONE):
        entrant = _gms_entrant(ctx, group)
        return group, entrant.actor, entries.check_for(group, entrant)
    actor = _pressed_for(ctx, group)
    actors.require_not_deleted(ctx, actor, group.check.game)
    return group, actor, entries.check_for(group, entries.require_slot(group, actor))


def _gms_entrant(ctx: Context, group: GroupRoll) -> Entrant:
    """Ask a GM which of their NPCs rolls, in a contest or standing roll that is open to all."""
    game = group.check.game
    known = [match.actor for match in roster.names_here(ctx, game) if not match.by_user]
    own = {
        one.key: one for one in known if one.user_id == ctx.user and entries.slot_for(group, one)
    }
    if own and ANOTHER_NPC not in ctx.caller.action.answers:
        labels = {actor_key: str(actor) for actor_key, actor in own.items()}
        another = Meaning(ANOTHER_NPC, settles=ANOTHER_NPC, boxes=NPC_BOXES)
        chosen = questions.choose(ctx, "npc", "Which NPC rolls?", labels, another)
        return entries.require_slot(group, own[chosen])
    typed = questions.fill_in(ctx, ANOTHER_NPC if own else "Which NPC rolls?", NPC_BOXES)
    npc = actors.passing_npc(ctx, typed["name"], game)
    return replace(
        entries.require_slot(group, npc), modifier=parse_number(typed["number"], "number")
    )


def waits_for(ctx: Context, group: GroupRoll, actor: Actor) -> bool:
    """Say whether a group roll waits for the caller to press `Roll`, for this character."""
    if not group.invited_only and (ctx.is_gm or not kind_of(group).IS_FOR_EVERYONE):
        return False
    try:
        return callers_entry(ctx, group.id)[1].key == actor.key
    except Refusal:
        return False


def _pressed_for(ctx: Context, group: GroupRoll) -> Actor:
    """Return the actor that the caller's press on a group roll is for.

    That is their character who was asked to roll, or else the one that they are playing. Refuse if
    they have already used their slot.
    """
    playing = roster.played_by(ctx, ctx.person, group.check.game)
    callers = [entrant for entrant in group.entrants if entrant.actor.user_id == ctx.user]
    callers.sort(key=lambda entrant: actors.is_deleted(ctx, entrant.actor, group.check.game))
    for entrant in callers:
        if not entrant.has_yet_to_roll:
            continue
        if entrant.any_character and entries.slot_for(group, playing) == entrant:
            return playing
        return roster.named_now(ctx, entrant.actor)
    if any(not entrant.actor.npc for entrant in callers):
        # Changing characters must not buy a second press.
        raise entries.no_slot(group, playing)
    return playing


def _request_for(ctx: Context, check: Check) -> type[CheckRequest[Check]]:
    return ctx.game_of(check).checks[type(check)]


def _adjusted(ctx: Context, check: Check, title: str, boxes: Sequence[Box]) -> Check:
    """Ask the roller to fill in a form, and return the check with their answers applied."""
    return _request_for(ctx, check).from_form(questions.fill_in(ctx, title, boxes)).laid_over(check)


def has_number(ctx: Context, actor: Actor, check: Check) -> bool:
    """Say whether a roller's number for a check can be had without a form.

    It can if it was given, is on their sheet, or will be found by the game's own question.
    """
    if check.modifier is not None or skills.has_number_for(ctx, actor, check):
        return True
    situation = situations.situation_of(ctx, actor, check.game)
    return check.in_situation(situation).question() is not None


# By typing a check


@dataclass(frozen=True)
class TypedCheck:
    """A check that someone typed, and the names of the fields that they gave."""

    actor: Actor
    check: Check
    given: Set[str]


def group_answered(ctx: Context, typed: TypedCheck) -> GroupRoll | None:
    """Find the open group roll that a typed check could answer.

    Look at this table first, and then in its channel if it is a thread.
    """
    here = _best_fit(ctx, lookup.known_open(ctx), typed)
    return here or _best_fit(ctx, lookup.known_open_in_channel(ctx), typed)


def _best_fit(ctx: Context, groups: list[GroupRoll], typed: TypedCheck) -> GroupRoll | None:
    """Return the group roll that best fits a typed check, or `None` if none waits for its skill.

    A group roll does not fit if it and the check name different purposes.
    """
    waiting = [group for group in groups if _accepts_typed_check(ctx, group, typed)]
    if not waiting:
        return None
    check = typed.check
    on_sheet = actors.sheet_of(ctx, typed.actor).values
    skill = read_skill(check.skill, ctx.game(check.game).skills, on_sheet, has_number=True).name
    fitting = []
    for group in waiting:
        asked = _asked_of(group, typed.actor)
        has_other_purpose = check.purpose and asked.purpose and not _same_purpose(group, check)
        is_any_stat = not asked.skill and skill in ctx.game(check.game).skills.attributes
        if (is_any_stat or key(asked.skill) == key(skill)) and not has_other_purpose:
            fitting.append(group)
    # Among equals, `min` gives the oldest.
    return min(
        fitting,
        key=lambda group: (not _same_purpose(group, check), is_in_doubt(ctx, group, typed)),
        default=None,
    )


def is_meant_for(ctx: Context, group: GroupRoll, typed: TypedCheck) -> bool:
    """Say whether a typed check is the answer to a group roll. If that is in doubt, ask."""
    if not is_in_doubt(ctx, group, typed):
        return True
    where = " in this thread's channel" if lookup.is_elsewhere(ctx, group) else ""
    text = (
        f"The {lookup.title(group)} is still waiting for rolls{where}. Is this roll your answer "
        "to that, or a separate check?"
    )
    labels = {group.id: f"Roll for the {kind_of(group).NAME}", "another": "Another check"}
    return questions.choose(ctx, "which roll", text, labels) == group.id


def enter_typed(ctx: Context, group: GroupRoll, typed: TypedCheck) -> Reply:
    """Roll a typed check in a group roll, on the group roll's terms."""
    asked = _asked_of(group, typed.actor)
    check = typed.check.answering(asked)
    if check.modifier is None:
        check = replace(check, modifier=asked.modifier)
    known = secrecy.check_as_seen(group, PUBLIC)
    notes = notes_on_terms(kind_of(group).NAME, known, typed.check, typed.given)
    return enter(ctx, group, typed.actor, check, notes) or lookup.entered(ctx, group, notes)


def notes_on_terms(setter: str, known: Check, typed: Check, given: Set[str]) -> tuple[str, ...]:
    """Say which typed options give way to the terms that the `setter`, such as a call, has set.

    `known` holds those terms as the table knows them, so a secret one always differs.
    """
    replaced = []
    for term in typed.TERMS:
        if term in given and not known.has_same_term(typed, term):
            replaced.append(typed.GOAL_NAME if term == typed.TERMS[0] else term)
    if not replaced:
        return ()
    options = listed(replaced).replace("_", " ")
    return (f"I ignored the {options} you entered, because the {setter} already decides that.",)


def _accepts_typed_check(ctx: Context, group: GroupRoll, typed: TypedCheck) -> bool:
    """Say whether a group roll would take a typed check from its actor, leaving the skill aside.

    A group roll that is open to all takes none from a GM, or from a player's second character.
    """
    actor = typed.actor
    joins_a_party = group.check.role == "party" and not typed.check.goal
    takes_it = kind_of(group).TAKES_TYPED_CHECKS or joins_a_party
    if not takes_it or not group.check.is_like(typed.check):
        return False
    if (
        typed.check.role not in ("check", group.check.role)
        or entries.slot_for(group, actor) is None
    ):
        return False
    if group.invited_only:
        return True
    if actor.user_id in ctx.gms:
        return False
    have_rolled = [entrant.actor.user_id for entrant in group.entrants if not entrant.actor.npc]
    return actor.npc or actor.user_id not in have_rolled


def _asked_of(group: GroupRoll, actor: Actor) -> Check:
    return entries.check_for(group, entries.require_slot(group, actor))


def _same_purpose(group: GroupRoll, check: Check) -> bool:
    return same_purpose(group.check.purpose, check.purpose)


def is_in_doubt(ctx: Context, group: GroupRoll, typed: TypedCheck) -> bool:
    """Say whether a typed check might be a separate check, and not an answer to a group roll.

    It might if it gives a difficulty that the table can't see to be the group roll's, or a purpose
    where the group roll has none. A secret difficulty is never compared, or a player could guess
    until the question stopped. It always might if it is typed in a thread for the channel's group
    roll, since the thread can be another scene. It also always might if the group roll names nobody
    and is only for those who choose to roll.
    """
    if lookup.is_elsewhere(ctx, group):
        return True
    known = secrecy.check_as_seen(group, PUBLIC)
    for goal in typed.check.TERMS[:1]:
        if goal in typed.given and not known.has_same_term(typed.check, goal):
            return True
    if typed.check.purpose and not group.check.purpose:
        return True
    return not group.invited_only and not kind_of(group).IS_FOR_EVERYONE
