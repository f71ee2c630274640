"""Answering a group roll: with its `Roll` and `Adjust & roll` buttons, or by typing a check."""

from collections.abc import Mapping, Set
from dataclasses import dataclass

from bot.play.characters import actors, campaigns, sheets, state
from bot.play.core import prompts, secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Form, Reply
from bot.play.core.secrecy import PUBLIC
from bot.play.groups import entries, lifecycle, lookup
from bot.play.groups.kinds import kind_of
from bot.play.groups.lookup import GroupButton
from bot.play.rolls import pipeline, situations
from bot.play.rolls.cards import Card
from bot.play.rolls.pipeline import PreparedCheck
from bot.store.people import Actor
from bot.store.prompts import Pending, PendingCheck, PendingEntry
from bot.store.rolls import Entrant, GroupRoll
from rules.base.check import Check
from rules.base.effects import Effect
from rules.base.purposes import same_purpose
from rules.base.request import CheckRequest
from rules.errors import Refusal
from rules.frozen import replace
from rules.games import game_of
from rules.reading.typed_skills import read_skill
from rules.text import key, listed


class Roll(GroupButton):
    """Roll in it, with the sheet's number."""

    ID = "roll"
    LABEL = "Roll"
    STYLE = "primary"


class AdjustAndRoll(GroupButton):
    """Roll in it, after filling in a form."""

    ID = "adjust"
    LABEL = "Adjust & roll"


def enter(ctx: Context, pending: PendingEntry) -> Reply | None:
    """Roll the caller's entry, or first ask them the game's question.

    Some kinds have no reply, since the board shows the roll.
    """
    group = lookup.load_from_any_scene(ctx, pending.group_id)
    if lookup.is_elsewhere(ctx, group):
        return _enter_from_a_thread(ctx, group, pending)
    entrant, prepared = _prepare(ctx, pending)
    question = prepared.question()
    if question:
        return prompts.ask_roller(ctx, question, pending)
    group, record = entries.roll_in(ctx, group, entrant, prepared)
    lifecycle.save(ctx, group)
    return kind_of(group).show_roll(ctx, group, record)


def _enter_from_a_thread(ctx: Context, group: GroupRoll, pending: PendingEntry) -> Reply:
    """Roll an entry in the channel's group roll, with this thread's effects as well.

    It is the channel's roll, so its card is posted there, where its help and retries are.
    """
    in_thread = state.state_of(ctx, pending.actor)
    with ctx.visiting(lookup.channel_holding(ctx, group)) as there:
        entrant, prepared = _prepare(there, pending, in_thread.effects)
        question = prepared.question()
        if question:
            return prompts.ask_roller(ctx, question, pending)
        campaigns.bring(ctx, pending.actor)  # here first, so that a newcomer is welcomed in private
        group, record = entries.roll_in(there, group, entrant, prepared)
        pipeline.spend_effects(ctx, in_thread, record)
        shown = kind_of(group).show_roll(there, group, record)
        if shown:
            there.outbox.add(shown)
        lifecycle.save(there, group)
    if not isinstance(shown, Card):
        return lookup.entered(ctx, group, pending.notes)
    ctx.outbox.add(lookup.entered(ctx, group))
    return replace(shown, is_copy=True)


def _prepare(
    ctx: Context, pending: PendingEntry, effects: tuple[Effect, ...] = ()
) -> tuple[Entrant, PreparedCheck]:
    """Find an entry's slot and its numbers, or refuse it. `effects` count besides the table's."""
    group = lookup.load_open(ctx, pending.group_id)
    entrant = entries.require_slot(group, pending.actor)
    origin = kind_of(group).origin_for(ctx, group, entrant)
    notes = (*origin.notes, *pending.notes)
    origin = replace(origin, notes=notes, boosts=(*effects, *origin.boosts))
    return entrant, pipeline.prepare(ctx, pending.actor, pending.check, origin)


def enter_check(ctx: Context, group: GroupRoll, actor: Actor, check: Check) -> Reply | None:
    """Enter a check that needs no notes."""
    return enter(ctx, PendingEntry(kind="entry", actor=actor, check=check, group_id=group.id))


# By button


def press_roll(ctx: Context, button: Roll) -> Reply | None:
    """Roll at once, or open a form if the skill or the character's number is not known."""
    group, actor, check = callers_entry(ctx, button.group_id)
    number_box = _request_for(check).FORM[0]
    if not check.skill:
        stat_box = _request_for(check).form(check)[0]
        return Form("Which stat do you roll?", button, (stat_box, number_box))
    if not has_number(ctx, actor, check):
        hint = f"{number_box.hint}. It is saved for next time"
        return Form(f"Your {check.skill}", button, (number_box._replace(required=True, hint=hint),))
    return enter_check(ctx, group, actor, check)


def submit_number(ctx: Context, button: Roll, boxes: Mapping[str, str]) -> Reply | None:
    """Roll with the number that was missing, and save it so that nobody is asked twice."""
    group, actor, check = callers_entry(ctx, button.group_id)
    check = _adjusted(check, boxes)
    if check.modifier is not None and not _is_on_sheet(ctx, actor, check):
        sheets.save_number(ctx, actor, check.GAME, check.skill, check.modifier.value)
        if _is_on_sheet(ctx, actor, check):
            check = replace(check, modifier=None)  # so that the working names the sheet
    return enter_check(ctx, group, actor, check)


def press_adjust(ctx: Context, button: AdjustAndRoll) -> Form:
    """Open the form with everything that a roller may change."""
    _, _, check = callers_entry(ctx, button.group_id)
    return Form(f"Adjust & roll {check.skill}".strip(), button, _request_for(check).form(check))


def submit_adjusted(ctx: Context, button: AdjustAndRoll, boxes: Mapping[str, str]) -> Reply | None:
    """Roll with what was typed in the form."""
    group, actor, check = callers_entry(ctx, button.group_id)
    return enter_check(ctx, group, actor, _adjusted(check, boxes))


def callers_entry(ctx: Context, group_id: str) -> tuple[GroupRoll, Actor, Check]:
    """Return the group roll, whom the caller's press is for, and what they roll."""
    group = lookup.load_open(ctx, group_id)
    actor = _pressed_for(ctx, group)
    actors.require_not_deleted(ctx, actor, group.check.GAME)
    return group, actor, entries.check_for(group, entries.require_slot(group, actor))


def waits_for(ctx: Context, group: GroupRoll, actor: Actor) -> bool:
    """Say whether a group roll waits for the caller to press `Roll`, for this character."""
    if not group.invited_only and (ctx.is_gm or not kind_of(group).IS_FOR_EVERYONE):
        return False
    try:
        return callers_entry(ctx, group.id)[1].key == actor.key
    except Refusal:
        return False


def _pressed_for(ctx: Context, group: GroupRoll) -> Actor:
    """A press is for the character that was asked, or else for the one being played."""
    playing = actors.played_by(ctx, ctx.person, group.check.GAME)
    callers = [entrant for entrant in group.entrants if entrant.actor.user_id == ctx.user]
    callers.sort(key=lambda entrant: actors.is_deleted(ctx, entrant.actor, group.check.GAME))
    for entrant in callers:
        if not entrant.has_yet_to_roll:
            continue
        if entrant.any_character and entries.slot_for(group, playing) == entrant:
            return playing
        return actors.with_current_name(ctx, entrant.actor)
    if any(not entrant.actor.npc for entrant in callers):
        # Changing characters must not buy a second press.
        raise entries.no_slot(group, playing)
    return playing


def _request_for(check: Check) -> type[CheckRequest[Check]]:
    return game_of(check).checks[type(check)]


def _adjusted(check: Check, boxes: Mapping[str, str]) -> Check:
    return _request_for(check).from_form(boxes).laid_over(check)


def has_number(ctx: Context, actor: Actor, check: Check) -> bool:
    """Say whether a roller's number is given, on the sheet, or found by the game's question."""
    if check.modifier is not None or _is_on_sheet(ctx, actor, check):
        return True
    situation = situations.situation_of(ctx, actor, check.GAME)
    return check.in_situation(situation).question() is not None


def _is_on_sheet(ctx: Context, actor: Actor, check: Check) -> bool:
    sheet = actors.sheet_of(ctx, actor)
    skill = check.SKILLS.find(check.skill, sheet.values).name
    return sheet.number(skill, check.SKILLS) is not None


# By typing a check


@dataclass(frozen=True)
class TypedCheck:
    """A check that someone typed, and the names of the fields that they gave."""

    actor: Actor
    check: Check
    given: Set[str]


def group_answered(ctx: Context, typed: TypedCheck) -> GroupRoll | None:
    """Find the open roll that waits for this skill: at this table, or else in its channel."""
    here = _best_fit(ctx, lookup.known_open(ctx), typed)
    return here or _best_fit(ctx, lookup.known_open_in_channel(ctx), typed)


def _best_fit(ctx: Context, groups: list[GroupRoll], typed: TypedCheck) -> GroupRoll | None:
    """A check with another purpose answers none."""
    waiting = [group for group in groups if _waits_for(ctx, group, typed)]
    if not waiting:
        return None
    check = typed.check
    on_sheet = actors.sheet_of(ctx, typed.actor).values
    skill = read_skill(check.skill, check.SKILLS, on_sheet, has_number=True).name
    fitting = []
    for group in waiting:
        asked = _asked_of(group, typed.actor)
        has_other_purpose = check.purpose and asked.purpose and not _same_purpose(group, check)
        is_any_stat = not asked.skill and skill in check.SKILLS.attributes
        if (is_any_stat or key(asked.skill) == key(skill)) and not has_other_purpose:
            fitting.append(group)
    # Among equals, `min` gives the oldest.
    return min(
        fitting,
        key=lambda group: (not _same_purpose(group, check), is_in_doubt(ctx, group, typed)),
        default=None,
    )


def answer_or_ask(ctx: Context, group: GroupRoll, typed: TypedCheck) -> Reply | None:
    """Roll a typed check in the group roll, or ask first if it may be meant as another check."""
    asked = _asked_of(group, typed.actor)
    check = typed.check.answering(asked)
    if check.modifier is None:
        check = replace(check, modifier=asked.modifier)
    known = secrecy.check_as_seen(group, PUBLIC)
    notes = notes_on_terms(kind_of(group).NAME, known, typed.check, typed.given)
    entry = PendingEntry(
        kind="entry", actor=typed.actor, check=check, group_id=group.id, notes=notes
    )
    if is_in_doubt(ctx, group, typed):
        own = PendingCheck(kind="check", actor=typed.actor, check=typed.check)
        where = " in this thread's channel" if lookup.is_elsewhere(ctx, group) else ""
        text = (
            f"The {lookup.title(group)} is open{where}. Is this your roll for it, or another check?"
        )
        answers: dict[str, Pending] = {
            f"Roll for the {kind_of(group).NAME}": entry,
            "Another check": own,
        }
        return prompts.ask(ctx, text, answers)
    return enter(ctx, entry) or lookup.entered(ctx, group, notes)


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
    return (f"The {setter} sets the {options}, so what was typed there is not used.",)


def _waits_for(ctx: Context, group: GroupRoll, typed: TypedCheck) -> bool:
    """One that is open to all is not for its GM, nor for a player's second character."""
    actor = typed.actor
    joins_a_party = group.check.role == "party" and not typed.check.goal
    takes_it = kind_of(group).TAKES_TYPED_CHECKS or joins_a_party
    if not takes_it or type(group.check) is not type(typed.check):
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
    """Say whether a typed check may be meant as another check, and not as an answer.

    It may if it names a purpose or a difficulty that the table can't see to be the group's own.
    Comparing it with a secret one would let a player guess until the question stopped.
    In a thread it always may, since that can be another scene than its channel's.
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
