"""Judging a roll afresh, with its own dice, when something that it depended on has changed.

That is a wound which its roller or its target had at the time, or an amendment to the same roll
against another of its targets.
"""

from bot.play.characters import health, history, roster
from bot.play.core.context import Context
from bot.play.rolls import situations
from bot.store.people import Actor
from bot.store.rolls import AsTheyStood, Record, Revision
from bot.store.tables import Posted
from rules.base.amendments import Judging
from rules.base.check import C, Check
from rules.base.counter_set import CounterSet
from rules.base.fighting import Attack
from rules.base.health import Body
from rules.frozen import replace


def as_they_stand(ctx: Context, target: Actor, game: str) -> AsTheyStood:
    """Return a target's present effects and wounds, and the fight's switches.

    An attack stores these so that it can be judged again later.
    """
    fight = roster.fight(ctx)
    return AsTheyStood(
        effects=tuple(replace(one, giver=None) for one in health.effects_on(ctx, target, game)),
        wounds=_wounds_of(ctx, health.body_of(ctx, target, game), game),
        switches=fight.switches if fight else (),
    )


def _wounds_of(ctx: Context, body: Body, game: str) -> tuple[str, ...]:
    return tuple(wound.meaning for wound in ctx.game(game).fight_rules.wounds(body))


def rejudge_attack(ctx: Context, attack: Record) -> Record:
    """Judge an attack again, if the wounds that either side had when it was made have changed."""
    check, aim = attack.check, attack.aim
    if attack.voided or not (aim and isinstance(check, Attack)):
        return attack
    if then := history.before_roll(ctx, attack.actor, check.game, attack.roll_ids[0]):
        check = _with_health(ctx, attack.actor, check, then)
    then = history.before_roll(ctx, aim.target, check.game, attack.id)
    gm_set_the_defence = any(one.amendment == Judging.KEY for one in attack.revisions)
    if then and aim.stood and not gm_set_the_defence:
        body = then.body(aim.stood.effects)
        wounds = _wounds_of(ctx, body, check.game)
        if wounds != aim.stood.wounds and not check.unknown_of_target(body):
            check = check.aimed_at(body, set(aim.stood.switches))
            attack = replace(attack, aim=replace(aim, stood=replace(aim.stood, wounds=wounds)))
            ctx.store.put(attack)
    if check == attack.check:
        return attack
    share_roll(ctx, judged_as(ctx, attack, check))
    return ctx.store.get(Record, attack.id) or attack


def save_as_health_stood(ctx: Context, save: Record, cause: Record) -> Record:
    """Judge a save again, if the wounds that its roller had when they made it have changed."""
    assert save.check is not None
    then = history.before_harm(ctx, save.actor, save.check.game, cause.id)
    check = _with_health(ctx, save.actor, save.check, then) if then else save.check
    return save if check == save.check else judged_as(ctx, save, check)


def _with_health(ctx: Context, roller: Actor, check: C, then: CounterSet) -> C:
    body = then.body()
    now = situations.situation_of(ctx, roller, check.game)
    return check.with_health(replace(now, effects=body.effects, counters=body.counters))


def standing_records(ctx: Context, record: Record) -> list[Record]:
    """Return the records that hold a roll's dice and are not void: one for each of its targets."""
    found = (ctx.store.get(Record, one) for one in record.roll_ids)
    return [one for one in found if one and not one.voided]


def share_roll(ctx: Context, record: Record) -> None:
    """Copy an attack's dice and numbers from one record to each of its targets' records.

    Judge and store each record against its own target. Do nothing for a roll with only one record.
    """
    check, faces = record.check, record.result.dice
    if len(record.roll_ids) == 1 or not isinstance(check, Attack):
        return
    aimed = [(one, one.check) for one in standing_records(ctx, record) if one.check]
    for _, aim in aimed:  # any of them may be the first to need the damage rolled
        check = check.with_aim_of(aim).with_more_dice(faces, ctx.dice)
    for other, aim in aimed:
        new = record.revisions[len(other.revisions) :]
        missed = [Revision(amendment=one.amendment, check=aim, result=other.result) for one in new]
        own = check.with_aim_of(aim)
        other = replace(other, revisions=(*other.revisions, *missed), notes=record.notes)
        ctx.store.put(replace(other, check=own, result=own.judge(faces)))


def judged_as(ctx: Context, record: Record, check: Check) -> Record:
    """Judge a roll's dice again with another check, then store and redraw the roll."""
    faces = record.result.dice
    check = check.with_more_dice(faces, ctx.dice)
    record = ctx.store.put(replace(record, check=check, result=check.judge(faces)))
    redraw(ctx, record)
    return record


def redraw(ctx: Context, record: Record) -> None:
    """Redraw a roll's card and any board that shows it, unless they have yet to be posted."""
    for subject_id in filter(None, (record.card_id, record.group_id)):
        if ctx.store.get(Posted, subject_id):
            ctx.outbox.redraw(subject_id)
