"""Rolling help for an ally, by command or by button.

The helper rolls first. Their roll then waits in the ally's state, until the ally makes a check
that fits its target. `bot.play.rolls.waiting_help` uses it up, and the game says what it is worth.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.play.characters import actors, roster, state
from bot.play.core import secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Form, Notice, Reply
from bot.play.groups import answering, entries, lifecycle, lookup
from bot.play.groups.call import Call
from bot.play.rolls import cards, origins, pipeline, records, retries, waiting_help
from bot.play.rolls.origins import Origin
from bot.play.rolls.waiting_help import Help
from bot.store.people import Actor, Person
from bot.store.rolls import Entrant, GroupRoll, Record
from bot.store.tables import HelpTarget, Posted, WaitingHelp
from rules.base.check import C, Check
from rules.base.effects import Until
from rules.base.game import Helping
from rules.base.request import CheckRequest
from rules.boxes import Box
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading import who_lists
from rules.reading.typed_skills import read_skill
from rules.text import counted, quoted


@dataclass(frozen=True, kw_only=True)
class Offer:
    """A helper's roll that is about to be made."""

    actor: Actor
    check: Check
    ally: Actor
    target: HelpTarget
    call_id: str | None = None
    """The call or contest that the ally has yet to roll in."""
    failed_id: str | None = None
    """The ally's failed attempt, which they will try again."""
    notes: tuple[str, ...] = ()


# Offering help


def typed_help(
    ctx: Context,
    request: CheckRequest[C],
    helped: Person,
    for_skill: str | None,
    character: str | None,
) -> Reply:
    """Roll help, from a game's own command, for the character that `helped` plays."""
    typed = request.to_check()
    helper = roster.roller_of(ctx, typed, character)
    return give(ctx, request, helper, roster.played_by(ctx, helped, typed.game), for_skill)


def give(
    ctx: Context, request: CheckRequest[C], helper: Actor, ally: Actor, for_skill: str | None
) -> Reply:
    """Roll typed help. What the helper left out comes from the ally's open call or failed task."""
    typed = request.to_check()
    rule = _rule_for(ctx, typed)
    if rule.SAME_SKILL:
        for_skill = typed.skill
    if for_skill:
        on_sheets = [*actors.sheet_of(ctx, helper).values, *actors.sheet_of(ctx, ally).values]
        has_number = typed.modifier is not None
        for_skill = read_skill(
            for_skill, ctx.game(typed.game).skills, dict.fromkeys(on_sheets), has_number=has_number
        ).name
    target = HelpTarget(skill=for_skill, purpose=typed.purpose)
    offer = Offer(actor=helper, check=typed, ally=ally, target=target)

    offer, allys_check = _tie_to_call_or_failure(ctx, offer)
    helpers_check = rule.helpers_check(allys_check or typed)
    assert isinstance(helpers_check, type(typed))
    check = request.laid_over(helpers_check)
    hides_options = False
    if allys_check:
        # Its card is headed with the ally's task, so that is the task that it goes to.
        target = HelpTarget(skill=allys_check.skill, purpose=allys_check.purpose or typed.purpose)
        check = check.with_terms_of(helpers_check)
        visibility = _origin(ctx, offer).visibility
        known = secrecy.check_as_players_know_it(allys_check, visibility)
        setter = "call" if offer.call_id else "task"
        notes = answering.notes_on_terms(setter, known, typed, request.model_fields_set)
        offer = replace(offer, target=target, notes=notes)
        hides_options = bool(notes) and not secrecy.is_public(visibility)
    card = _roll(ctx, replace(offer, check=check))
    return replace(card, hides_options=hides_options or card.hides_options)


def press_help(ctx: Context, button: Help) -> Reply:
    """Roll help for a failed check, a call or a contest. Ask which ally if there are several."""
    if ctx.store.get(GroupRoll, button.subject_id) is None:
        failed, check = records.load_from_this_scene(ctx, button.subject_id)
        retries.require_unfinished(ctx, failed)
        offer = _help_with(ctx, check, failed.actor)
        return _roll(ctx, replace(offer, failed_id=failed.id))

    group = lookup.load_open(ctx, button.subject_id)
    allies = _allies_to_help(ctx, group, button.ally_key)
    if len(allies) > 1:
        choices = [Help(group.id, one.actor.key, label=str(one.actor)) for one in allies]
        return Notice("Whom do you help?", private=True, buttons=choices)
    ally = allies[0].actor
    offer = _help_in(ctx, group, allies[0])
    if group.check.role == "opposed" and _rule_for(ctx, group.check).NEEDS_DIFFICULTY:
        name = ctx.game_of(group.check).difficulty_name
        box = Box(
            "difficulty",
            name,
            f"A contest has no {name} for your help roll to beat. Ask the GM what to roll against",
            True,
        )
        return Form(f"Help {ally}", Help(group.id, ally.key), (box,))
    if button.ally_key:
        ctx.outbox.replacement = Notice("You help ", ally, ".", private=True)
    return _roll(ctx, offer)


def submit_help(ctx: Context, button: Help, boxes: Mapping[str, str]) -> Reply:
    """Help in a contest, against the difficulty that was typed in the form."""
    group = lookup.load_open(ctx, button.subject_id)
    (ally,) = _allies_to_help(ctx, group, button.ally_key)
    offer = _help_in(ctx, group, ally)
    game = ctx.game_of(group.check)
    if not boxes:
        raise Refusal(f"Enter the {game.difficulty_name} of the check you are helping with.")
    request = game.checks[type(offer.check)].typed(**boxes)
    return _roll(ctx, replace(offer, check=request.laid_over(offer.check)))


def _help_in(ctx: Context, group: GroupRoll, ally: Entrant) -> Offer:
    offer = _help_with(ctx, entries.check_for(group, ally), ally.actor)
    return replace(offer, call_id=group.id)


def _rule_for(ctx: Context, check: Check) -> Helping:
    game = ctx.game_of(check)
    if game.helping is None:
        raise Refusal(f"{game.title} has no rule for helping.")
    return game.helping


def _help_with(ctx: Context, allys_check: Check, ally: Actor) -> Offer:
    return Offer(
        actor=roster.played_by(ctx, ctx.person, allys_check.game),
        check=_rule_for(ctx, allys_check).helpers_check(allys_check),
        ally=roster.named_now(ctx, ally),
        target=HelpTarget(skill=allys_check.skill, purpose=allys_check.purpose),
    )


def _allies_to_help(ctx: Context, group: GroupRoll, chosen_key: str | None) -> list[Entrant]:
    allies = [one for one in entries.still_to_come(ctx, group) if one.actor.user_id != ctx.user]
    allies = [one for one in allies if chosen_key in (None, one.actor.key)][: entries.MOST_CHOICES]
    if not allies:
        raise Refusal(
            "There is no one left to help. You must help before they roll, and you can't help "
            "your own characters."
        )
    return allies


# Finding what typed help is for


def skill_needed_by(ctx: Context, game: str, ally: Actor) -> str | None:
    """Return the skill of an ally's open call or failed check, whichever is the later."""
    calls = [one for one in _calls_for(ctx, game) if entries.slot_for(one, ally)]
    latest = filter(
        None, (ctx.store.get(Record, one) for one in state.state_of(ctx, ally).latest_ids)
    )
    failed = next((one for one in latest if _was_seen_to_fail(ctx, one)), None)
    if calls and not _came_after(ctx, failed, calls[0]):
        return calls[0].check.skill
    return failed.check.skill if failed and failed.check else None


def _tie_to_call_or_failure(ctx: Context, offer: Offer) -> tuple[Offer, Check | None]:
    """Tie typed help to the ally's open call or failed task, whichever is the later.

    Return the updated offer and the ally's check. With no such call or task, the check is `None`.
    """
    failed = _last_failure(ctx, offer)
    for call in _calls_for(ctx, offer.check.game):
        called = _called_character(call, offer.ally)
        if called and _fits(offer.target, call.check) and not _came_after(ctx, failed, call):
            return replace(offer, ally=called, call_id=call.id), call.check
    if failed and failed.check:
        return replace(offer, failed_id=failed.id), failed.check
    return offer, None


def _calls_for(ctx: Context, game: str) -> list[GroupRoll]:
    """Return one game's open calls, newest first."""
    return [one for one in reversed(lookup.known_open_of(ctx, Call)) if game == one.check.game]


def _came_after(ctx: Context, failed: Record | None, call: GroupRoll) -> bool:
    """Say whether a failed check's card is below a call's board. Discord's ids grow with time."""
    card = ctx.store.get(Posted, failed.card_id) if failed else None
    board = ctx.store.get(Posted, call.id)
    return card is not None and (board is None or card.message_id > board.message_id)


def _was_seen_to_fail(ctx: Context, record: Record) -> bool:
    is_current = record.scene == ctx.table.scene and not record.voided
    return is_current and secrecy.verdict_is_public(record.visibility) and record.result.failed


def _fits(target: HelpTarget, check: Check) -> bool:
    return waiting_help.could_match(target, waiting_help.target_of(check))


def _called_character(call: GroupRoll, playing: Actor) -> Actor | None:
    """Return which of a player's characters a call waits for, if any.

    It may be a different character from `playing`, the one that they play now.
    """
    if entries.slot_for(call, playing):
        return playing
    for entrant in call.yet_to_roll:
        if entrant.actor.user_id == playing.user_id:
            return entrant.actor
    return None


def _last_failure(ctx: Context, offer: Offer) -> Record | None:
    """Return the ally's last attempt, if the table saw it fail and they may try again."""
    record = _last_attempt(ctx, offer)
    if record is None or record.check is None or not _was_seen_to_fail(ctx, record):
        return None
    if not (record.check.is_repeatable and _fits(offer.target, record.check)):
        return None
    task = retries.task_of(ctx, record)
    if task and task.blocked in ("close", "information"):
        return None
    return record


def _last_attempt(ctx: Context, offer: Offer) -> Record | None:
    skill = offer.target.skill or ""
    if offer.target.purpose:
        task = retries.find_task(ctx, offer.ally, replace(offer.check, skill=skill), root_id=None)
        if task:
            return ctx.store.get(Record, task.last_attempt_id)
    for record in state.rolls_with_skill(ctx, offer.ally, skill):
        if record.scene == ctx.table.scene and record.check and record.check.role == "check":
            return record
    return None


# Rolling it


def _roll(ctx: Context, offer: Offer) -> cards.Card:
    """Roll the helper's check, and leave it waiting for the ally's."""
    origin = _origin(ctx, offer)
    helped = replace(offer.check, skill=offer.target.skill or "")
    if not _rule_for(ctx, helped).can_help_with(helped):
        raise Refusal(f"Nobody can help with {helped.skill}.")
    target = offer.target
    if not secrecy.is_public(origin.visibility):
        # On any other check, this help's worth would give the secret difficulty away.
        target = replace(target, task_root_id=origin.task_root_id)
    is_for_a_known_check = offer.call_id or offer.failed_id
    shared = replace(target, purpose=target.purpose or "") if is_for_a_known_check else target
    limit = _rule_for(ctx, helped).limit(origin.helper_limit(ctx))
    _require_room(ctx, offer.actor, offer.ally, shared, limit)

    prepared = pipeline.prepare(ctx, offer.actor, offer.check, origin)
    notes = (*prepared.notes, *offer.notes, _describe(ctx, target, prepared.check))
    prepared = replace(prepared, notes=notes)
    record = pipeline.roll(ctx, prepared, lambda one: replace(one, ally=offer.ally))
    waiting_help.add(ctx, offer.ally, WaitingHelp(record_id=record.id, target=target))

    is_once_a_round = Until.ROUND in prepared.check.aftermath(record.result).uses.values()
    if offer.call_id and (retries.gets_one_try(prepared.check) or is_once_a_round):
        _excuse_from(ctx, lookup.load_open(ctx, offer.call_id), record.actor)
    return cards.card(ctx, record)


def _origin(ctx: Context, offer: Offer) -> Origin:
    """Return a help roll's origin, with the secrecy and helper limit of the ally's check."""
    if offer.call_id:
        call = lookup.load_open(ctx, offer.call_id)
        visibility = secrecy.visibility_of_help(call.visibility)
        return Origin(visibility=visibility, task_root_id=call.id, max_helpers=call.max_helpers)
    if offer.failed_id is None:
        return Origin()
    failed, check = records.load_from_this_scene(ctx, offer.failed_id)
    actors.require_not_deleted(ctx, failed.actor, check.game)
    task = retries.task_of(ctx, failed)
    if task and task.blocked == "close":
        retries.require_unblocked(task)
    return origins.following(ctx, failed)


def _require_room(
    ctx: Context, helper: Actor, ally: Actor, target: HelpTarget, limit: int | None
) -> None:
    """Refuse help for oneself, a second roll by one helper, and one helper too many."""
    if helper.key == ally.key or (helper.user_id == ally.user_id and not helper.npc):
        raise Refusal("Nobody can help themselves, or another of their own characters.")
    all_waiting = waiting_help.waiting_for(ctx, ally)
    fellow_helpers = []
    for waiting, record in all_waiting:
        is_for_this_task = waiting.target.task_root_id in (None, target.task_root_id)
        if is_for_this_task and waiting_help.could_match(waiting.target, target):
            fellow_helpers.append(record.actor)
    for fellow in fellow_helpers:
        if waiting_help.is_same_helper(fellow, helper):
            raise Refusal(
                f"{fellow} has already rolled help for {ally}'s next attempt. "
                "Each helper rolls once for each attempt."
            )
    if limit is not None and len(fellow_helpers) >= limit:
        raise Refusal(f"One attempt can have {counted(limit, 'helper')} here, and no more.")
    if len(all_waiting) >= who_lists.MAX_ENTRANTS:
        raise Refusal(f"A character can have at most {who_lists.MAX_ENTRANTS} unused help rolls.")


def _describe(ctx: Context, target: HelpTarget, helpers_check: Check) -> str:
    """Say which of the ally's checks this help waits for."""
    text = "This goes to their next "
    text += f"{target.skill} check" if target.skill else "check"
    if target.purpose:
        text += f" for {quoted(target.purpose)}"
    if target.task_root_id:
        return f"{text} on this call."
    if _rule_for(ctx, helpers_check).NEEDS_DIFFICULTY and not helpers_check.goal:
        return (
            f"{text} that has a {ctx.game_of(helpers_check).difficulty_name}. That "
            f"{ctx.game_of(helpers_check).difficulty_name} decides whether your help succeeds."
        )
    return f"{text}."


def _excuse_from(ctx: Context, call: GroupRoll, helper: Actor) -> None:
    """Excuse a helper from a call, so that it does not wait for a roll they can no longer make."""
    entrant = entries.slot_for(call, helper)
    if entrant and entrant in call.entrants:
        excused = replace(entrant, actor=helper, excused=True)
        lifecycle.save(ctx, entries.with_entrant(call, entrant, excused))
