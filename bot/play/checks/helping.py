"""Rolling help for an ally, by command or by button.

The helper rolls first. Their roll then waits in the ally's state, until the ally makes a check
that fits its target. `bot.play.rolls.waiting_help` uses it up, and the game says what it is worth.
"""

from collections.abc import Mapping

from bot.play.characters import actors, names, state
from bot.play.core import prompts, secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Form, Notice, Reply
from bot.play.groups import answering, entries, lifecycle, lookup
from bot.play.groups.call import Call
from bot.play.rolls import cards, origins, pipeline, records, retries, waiting_help
from bot.play.rolls.origins import Origin
from bot.play.rolls.waiting_help import Help
from bot.store.people import Actor, Person
from bot.store.prompts import PendingHelp
from bot.store.rolls import Entrant, GroupRoll, Record
from bot.store.tables import HelpTarget, WaitingHelp
from rules.base.check import C, Check
from rules.base.effects import Until
from rules.base.game import Helping
from rules.base.request import Box, CheckRequest
from rules.errors import Refusal
from rules.frozen import replace
from rules.games import game_of
from rules.reading import who_lists
from rules.reading.typed_skills import read_skill
from rules.text import counted, quoted

# Offering help


def typed_help(
    ctx: Context,
    request: CheckRequest[C],
    helped: Person,
    for_skill: str | None,
    character: str | None,
) -> Reply:
    """Help by command. What the helper left out comes from the ally's open call or failed task."""
    typed = request.to_check()
    rule = _rule_for(typed)
    helper = names.roller_of(ctx, typed, character)
    ally = helped if isinstance(helped, Actor) else actors.played_by(ctx, helped, typed.GAME)

    if rule.SAME_SKILL:
        for_skill = typed.skill
    if for_skill:
        on_sheets = [*actors.sheet_of(ctx, helper).values, *actors.sheet_of(ctx, ally).values]
        has_number = typed.modifier is not None
        for_skill = read_skill(
            for_skill, typed.SKILLS, dict.fromkeys(on_sheets), has_number=has_number
        ).name
    target = HelpTarget(skill=for_skill, purpose=typed.purpose)
    pending = PendingHelp(kind="help", actor=helper, check=typed, ally=ally, target=target)

    pending, allys_check = _tie_to_call_or_failure(ctx, pending)
    helpers_check = rule.helpers_check(allys_check or typed)
    assert isinstance(helpers_check, type(typed))
    check = request.laid_over(helpers_check)
    if allys_check:
        # Its card is headed with the ally's task, so that is the task that it goes to.
        target = HelpTarget(skill=allys_check.skill, purpose=allys_check.purpose or typed.purpose)
        check = check.with_terms_of(helpers_check)
        visibility = _origin(ctx, pending).visibility
        known = secrecy.check_as_players_know_it(allys_check, visibility)
        setter = "call" if pending.call_id else "task"
        notes = answering.notes_on_terms(setter, known, typed, request.model_fields_set)
        pending = replace(pending, target=target, notes=notes)
        ctx.outbox.options_are_secret = bool(notes) and not secrecy.is_public(visibility)
    return roll_or_ask(ctx, replace(pending, check=check))


def press_help(ctx: Context, button: Help) -> Reply:
    """Help with a failed check, a call or a contest. If it waits for several allies, ask which."""
    if ctx.store.get(GroupRoll, button.subject_id) is None:
        failed, check = records.load_from_this_scene(ctx, button.subject_id)
        retries.require_unfinished(ctx, failed)
        pending = _help_with(ctx, check, failed.actor)
        return roll_or_ask(ctx, replace(pending, failed_id=failed.id))

    group = lookup.load_open(ctx, button.subject_id)
    allies = _allies_to_help(ctx, group, button.ally_key)
    if len(allies) > 1:
        choices = [Help(group.id, one.actor.key, label=str(one.actor)) for one in allies]
        return Notice("Whom do you help?", private=True, buttons=choices)
    ally = allies[0].actor
    pending = _help_in(ctx, group, allies[0])
    if group.check.role == "opposed" and _rule_for(group.check).NEEDS_DIFFICULTY:
        name = game_of(group.check).difficulty_name
        box = Box("difficulty", name, f"A contest has no {name}, so ask the GM for one", True)
        return Form(f"Help {ally}", Help(group.id, ally.key), (box,))
    if button.ally_key:
        ctx.outbox.replacement = Notice("You help ", ally, ".", private=True)
    return roll_or_ask(ctx, pending)


def submit_help(ctx: Context, button: Help, boxes: Mapping[str, str]) -> Reply:
    """Help in a contest, against the difficulty that was typed in the form."""
    group = lookup.load_open(ctx, button.subject_id)
    (ally,) = _allies_to_help(ctx, group, button.ally_key)
    pending = _help_in(ctx, group, ally)
    game = game_of(group.check)
    if not boxes:
        raise Refusal(f"Give the {game.difficulty_name} to help against.")
    request = game.checks[type(pending.check)].typed(**boxes)
    return roll_or_ask(ctx, replace(pending, check=request.laid_over(pending.check)))


def _help_in(ctx: Context, group: GroupRoll, ally: Entrant) -> PendingHelp:
    pending = _help_with(ctx, entries.check_for(group, ally), ally.actor)
    return replace(pending, call_id=group.id)


def _rule_for(check: Check) -> Helping:
    game = game_of(check)
    if game.helping is None:
        raise Refusal(f"{game.title} has no rule for helping.")
    return game.helping


def _help_with(ctx: Context, allys_check: Check, ally: Actor) -> PendingHelp:
    return PendingHelp(
        kind="help",
        actor=actors.played_by(ctx, ctx.person, allys_check.GAME),
        check=_rule_for(allys_check).helpers_check(allys_check),
        ally=actors.with_current_name(ctx, ally),
        target=HelpTarget(skill=allys_check.skill, purpose=allys_check.purpose),
    )


def _allies_to_help(ctx: Context, group: GroupRoll, chosen_key: str | None) -> list[Entrant]:
    allies = [one for one in entries.still_to_come(ctx, group) if one.actor.user_id != ctx.user]
    allies = [one for one in allies if chosen_key in (None, one.actor.key)][: entries.MOST_CHOICES]
    if not allies:
        raise Refusal(
            "Nobody that you could help is still to roll. Help comes before the roll, and is "
            "never for your own characters."
        )
    return allies


# Finding what typed help is for


def _tie_to_call_or_failure(ctx: Context, pending: PendingHelp) -> tuple[PendingHelp, Check | None]:
    """Tie typed help to the ally's open call or failed task. Return it, and the ally's check."""
    for call in lookup.known_open_of(ctx, Call):
        called = _called_character(call, pending.ally)
        if called and call.check.GAME == pending.check.GAME and _fits(pending.target, call.check):
            return replace(pending, ally=called, call_id=call.id), call.check
    failed = _last_failure(ctx, pending)
    if failed and failed.check:
        return replace(pending, failed_id=failed.id), failed.check
    return pending, None


def _fits(target: HelpTarget, check: Check) -> bool:
    return waiting_help.could_match(target, waiting_help.target_of(check))


def _called_character(call: GroupRoll, playing: Actor) -> Actor | None:
    """The call may have named another of that player's characters than the one they play."""
    if entries.slot_for(call, playing):
        return playing
    for entrant in call.yet_to_roll:
        if entrant.actor.user_id == playing.user_id:
            return entrant.actor
    return None


def _last_failure(ctx: Context, pending: PendingHelp) -> Record | None:
    """Return the ally's last attempt, if the table saw it fail and they may try again."""
    record = _last_attempt(ctx, pending)
    if record is None or record.check is None or record.voided:
        return None
    seen_to_fail = secrecy.verdict_is_public(record.visibility) and record.result.failed
    if not (seen_to_fail and record.check.is_repeatable and _fits(pending.target, record.check)):
        return None
    task = retries.task_of(ctx, record)
    if task and task.blocked in ("close", "information"):
        return None
    return record


def _last_attempt(ctx: Context, pending: PendingHelp) -> Record | None:
    skill = pending.target.skill or ""
    if pending.target.purpose:
        task = retries.find_task(
            ctx, pending.ally, replace(pending.check, skill=skill), root_id=None
        )
        if task:
            return ctx.store.get(Record, task.last_attempt_id)
    for record in state.rolls_with_skill(ctx, pending.ally, skill):
        if record.scene == ctx.table.scene and record.check and record.check.role == "check":
            return record
    return None


# Rolling it


def roll_or_ask(ctx: Context, pending: PendingHelp) -> Reply:
    """Roll the helper's check and leave it waiting, or first ask the game's question."""
    origin = _origin(ctx, pending)
    helped = replace(pending.check, skill=pending.target.skill or "")
    if not _rule_for(helped).can_help_with(helped):
        raise Refusal(f"Nobody can help with {helped.skill}.")
    target = pending.target
    if not secrecy.is_public(origin.visibility):
        # On any other check, this help's worth would give the secret difficulty away.
        target = replace(target, task_root_id=origin.task_root_id)
    _require_room(ctx, pending.actor, pending.ally, target, origin.helper_limit(ctx))

    prepared = pipeline.prepare(ctx, pending.actor, pending.check, origin)
    question = prepared.question()
    if question:
        return prompts.ask_roller(ctx, question, pending)
    notes = (*prepared.notes, *pending.notes, _describe(target, prepared.check))
    prepared = replace(prepared, notes=notes)
    record = pipeline.roll(ctx, prepared, ally=pending.ally)
    waiting_help.add(ctx, pending.ally, WaitingHelp(record_id=record.id, target=target))

    is_once_a_round = Until.ROUND in prepared.check.aftermath(record.result).uses.values()
    if pending.call_id and (retries.gets_one_try(prepared.check) or is_once_a_round):
        _excuse_from(ctx, lookup.load_open(ctx, pending.call_id), record.actor)
    return cards.card(ctx, record)


def _origin(ctx: Context, pending: PendingHelp) -> Origin:
    """Help is as secret as the check that it is for, and has that check's limit on helpers."""
    if pending.call_id:
        call = lookup.load_open(ctx, pending.call_id)
        visibility = secrecy.visibility_of_help(call.visibility)
        return Origin(visibility=visibility, task_root_id=call.id, max_helpers=call.max_helpers)
    if pending.failed_id is None:
        return Origin()
    failed, check = records.load_from_this_scene(ctx, pending.failed_id)
    actors.require_not_deleted(ctx, failed.actor, check.GAME)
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
        raise Refusal(f"The GM allows {counted(limit, 'helper')} on one attempt, and no more.")
    if len(all_waiting) >= who_lists.MAX_ENTRANTS:
        raise Refusal(f"At most {who_lists.MAX_ENTRANTS} rolls of help can wait for one character.")


def _describe(target: HelpTarget, helpers_check: Check) -> str:
    """Say which of the ally's checks this help waits for."""
    text = "This goes to their next "
    text += f"{target.skill} check" if target.skill else "check"
    if target.purpose:
        text += f" for {quoted(target.purpose)}"
    if target.task_root_id:
        return f"{text} on this call."
    if not helpers_check.goal:
        return f"{text} that has a {game_of(helpers_check).difficulty_name}, to be judged by it."
    return f"{text}."


def _excuse_from(ctx: Context, call: GroupRoll, helper: Actor) -> None:
    """The call must not wait for someone who can no longer answer it."""
    entrant = entries.slot_for(call, helper)
    if entrant and entrant in call.entrants:
        excused = replace(entrant, actor=helper, excused=True)
        lifecycle.save(ctx, entries.with_entrant(call, entrant, excused))
