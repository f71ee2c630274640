"""The steps that every check takes, except a hidden one, which must leave no trace.

`prepare` finds a check's numbers and may refuse it. `roll` throws the dice, spends what the check
uses, and stores it with all that follows from its verdict. If the verdict changes later,
`apply_verdict` stores it again and works out afresh what follows.
"""

from collections.abc import Callable
from dataclasses import dataclass

from bot.play.characters import history, homes, sheets, state, which_game
from bot.play.core import questions, secrecy
from bot.play.core.context import Context
from bot.play.rolls import records, retries, situations, waiting_help
from bot.play.rolls.origins import Origin
from bot.store.people import Actor
from bot.store.rolls import Record, UsedHelp
from bot.store.tables import CharacterState, Task, Use
from rules.base.check import Check
from rules.base.effects import Effect, Until
from rules.frozen import replace
from rules.text import key


@dataclass(frozen=True, kw_only=True)
class PreparedCheck:
    """A check that has all its numbers, and that nothing forbids."""

    record_id: str
    actor: Actor
    check: Check
    origin: Origin
    notes: tuple[str, ...]
    helps: tuple[UsedHelp, ...]
    task: Task | None
    """The task that the check is an attempt at, as any earlier attempts left it."""


def prepare(
    ctx: Context,
    actor: Actor,
    typed: Check,
    origin: Origin,
    *,
    absent: bool = False,
    alongside_id: str | None = None,
) -> PreparedCheck:
    """Fill in a check's numbers, ask its game's question, or refuse it. This writes nothing.

    With `absent`, the player is not there to be asked anything. `alongside_id` names a roll that
    is made at the same time, so that what it earns comes too late for this one.
    """
    check, notes = situations.fill_in(
        ctx,
        actor,
        typed,
        origin.visibility,
        absent=absent,
        alongside_id=alongside_id,
        boosts=origin.boosts,
        was_asked_for=origin.task_root_id is not None,
    )
    record_id = ctx.new_id()
    task_root_id = origin.task_root_id or record_id

    task = retries.require_may_try(ctx, actor, check, origin)

    helps = waiting_help.usable(ctx, actor, check, task_root_id, origin.helper_limit(ctx))
    check = waiting_help.with_bonus(ctx, check, helps)

    choice = secrecy.check_as_players_know_it(check, origin.visibility).question()
    if choice and not absent:
        labels = {label: label for label in choice.answers}
        decided = choice.answers[questions.choose(ctx, choice.text, choice.text, labels)](typed)
        return prepare(ctx, actor, decided, origin, alongside_id=alongside_id)
    return PreparedCheck(
        record_id=record_id,
        actor=actor,
        check=check,
        origin=origin,
        notes=(*notes, *origin.notes),
        helps=helps,
        task=task,
    )


def roll(
    ctx: Context, prepared: PreparedCheck, complete: Callable[[Record], Record] = lambda one: one
) -> Record:
    """Roll a prepared check, spend the help, effects and counters that it uses, and log it.

    `complete` adds to the record what only its kind of roll has, such as an ally or a target.
    """
    actor, check, origin, task = prepared.actor, prepared.check, prepared.origin, prepared.task
    homes.bring(ctx, actor)

    which_game.note_game(ctx, check.game)
    before = state.state_of(ctx, actor)
    faces = check.roll(ctx.dice)
    check = check.with_more_dice(faces, ctx.dice)
    result = check.judge(faces)
    aftermath = check.aftermath(result)
    history.charge(ctx, actor, check.game, prepared.record_id, aftermath.spends)
    if aftermath.attribute:
        sheets.save_stat(ctx, actor, check.skill, aftermath.attribute)
    record = replace(
        records.new_record(ctx, actor, result, origin.visibility),
        id=prepared.record_id,
        check=check,
        notes=prepared.notes,
        group_id=origin.group_id,
        retry_in_id=retries.group_it_began_in(ctx, task, check, origin),
        is_observer=origin.is_observer,
        helps=prepared.helps,
        task_root_id=origin.task_root_id or prepared.record_id,
        attempt=retries.next_attempt_number(task, check),
        previous_attempt_id=task.last_attempt_id if task else None,
        ruling_used=task.ruling if task else None,
        previous_ids=before.latest_ids,
        previous_with_skill_id=before.latest_by_skill.get(key(check.skill)),
    )
    record = complete(record)

    latest_ids = record.together_ids or (record.id,)
    after = replace(before, actor=actor, game=check.game, latest_ids=latest_ids)
    after = state.with_latest_of_skill(after, check.skill, record.id)
    after = waiting_help.use_up(after, prepared.helps)
    after = state.with_effects(after, _after_spending(after, check, record))
    for in_channel in state.state_in_channel(ctx, actor):
        spend_effects(ctx, in_channel, record)
    return _store_with_aftermath(ctx, record, check, after)


def spend_effects(ctx: Context, holder: CharacterState, record: Record) -> None:
    """Spend the one-roll effects that a roll took from its character's state at another table."""
    assert record.check is not None
    state.put_effects(ctx, holder, _after_spending(holder, record.check, record))


def apply_verdict(ctx: Context, record: Record) -> Record:
    """Store a roll that has been judged afresh, and work out again what follows from it."""
    assert record.check is not None
    is_forgotten = record.user_id is None
    if is_forgotten or record.scene != ctx.table.scene:
        return ctx.store.put(record)  # there is no state or task left to bring in line
    return _store_with_aftermath(ctx, record, record.check, state.state_of(ctx, record.actor))


def _store_with_aftermath(
    ctx: Context, record: Record, check: Check, carried: CharacterState
) -> Record:
    """Store a roll, and update its actor's state and task with what the roll earns and uses.

    This replaces whatever an earlier verdict of the same roll earned and used.
    """
    aftermath = check.aftermath(record.result)
    effects = _with_grants(carried.effects, aftermath.grants, record.id)

    uses = [use for use in carried.uses if use.record_id != record.id]
    for name, until in aftermath.uses.items():
        if until is not Until.ROUND or record.round == carried.round:
            uses.append(Use(name=name, until=until, record_id=record.id))

    state.save(ctx, state.with_uses(state.with_effects(carried, effects), uses))
    retries.note_attempt(ctx, record, check)
    return ctx.store.put(record)


def _with_grants(
    carried: tuple[Effect, ...], granted: tuple[Effect, ...], record_id: str
) -> list[Effect]:
    """Return the carried effects, with `granted` in place of what this roll granted before.

    An effect that the roll grants again is left as it is, since it may have been spent.
    """
    to_add = {effect.name: effect for effect in granted}
    effects = []
    for effect in carried:
        if effect.granted_by != record_id:
            effects.append(effect)
        elif effect.name in to_add:
            effects.append(effect)
            del to_add[effect.name]
    return effects + [replace(effect, granted_by=record_id) for effect in to_add.values()]


def _after_spending(carried: CharacterState, check: Check, record: Record) -> list[Effect]:
    """Return a state's effects, with the one-roll effects that a check used marked as spent.

    Older effects of the same names are marked as spent too.
    """
    used = [effect for effect in check.effects if effect in carried.effects]
    spent_names = {effect.name for effect in used if effect.until is Until.NEXT_ROLL}
    effects = []
    for effect in carried.effects:
        came_too_late = effect.granted_by in record.together_ids
        if effect.name in spent_names and effect.spent_by is None and not came_too_late:
            effect = replace(effect, spent_by=record.id)
        effects.append(effect)
    return effects
