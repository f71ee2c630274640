"""What an entry in the log does to each side's health, and what its card says of that."""

from bot.play.characters import actors, counters, health, history, homes, roster
from bot.play.core import secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.fights import rejudging
from bot.store.people import Actor
from bot.store.rolls import Injury, Record
from rules.base.check import Check
from rules.base.fighting import Attack, Blows
from rules.base.health import Harm
from rules.frozen import replace


def defence_wanted(ctx: Context, blow: Record) -> Check | None:
    """Return the check that a blow, as it now stands, makes its target roll, if there is one."""
    if blow.voided:
        return None
    if direct := blow.direct_harm:
        return ctx.game(direct.game).fight_rules.save_against(direct.harm)
    return blow.check.defence(blow.result) if isinstance(blow.check, Attack) else None


def defence_of(ctx: Context, blow: Record) -> Record | None:
    """Return the target's roll against a blow, if they have made one and it stands."""
    defence = ctx.store.get(Record, blow.aim.defence_id) if blow.aim else None
    return defence if defence and not defence.voided else None


def harmed_by(ctx: Context, record: Record) -> list[Actor]:
    """Return those whose health depends on a roll, and can still change."""
    blow = ctx.store.get(Record, record.attack_id) or record
    defence = defence_of(ctx, blow)
    injuries = (*blow.injuries, *(defence.injuries if defence else ()))
    return [injury.actor for injury in injuries if can_be_harmed(ctx, blow, injury.actor)]


def apply_harm(
    ctx: Context, cause: Record, *, is_later: bool = False, is_new: bool = False
) -> list[str]:
    """Apply the harm that a log entry now does to each actor, in place of any that it did before.

    Return the ids of the later entries that involve anyone whose health this changes. `is_later`
    says that the entry is worked out only because an earlier one has changed. `is_new` says that it
    has no card yet, and is to be stored as it is passed in.
    """
    shown_on = _record_with_injuries(ctx, cause)
    injuries, after_it = [], []
    for actor, harm in _harms_of(ctx, cause):
        said = next((one for one in shown_on.injuries if one.actor.key == actor.key), None)
        before = counters.stored(ctx, actor)
        injuries.append(_inflict(ctx, cause, actor, harm, said, is_later=is_later))
        if counters.stored(ctx, actor) != before:
            after_it += history.entries_after(ctx, actor, cause.id)
    stored = ctx.store.get(Record, shown_on.id) or shown_on
    shown_on = replace(shown_on if is_new else stored, injuries=tuple(filter(None, injuries)))
    if shown_on != stored:
        ctx.store.put(shown_on)
        if not is_new:
            rejudging.redraw(ctx, shown_on)
    return after_it


def _record_with_injuries(ctx: Context, cause: Record) -> Record:
    """Return the record that lists the injuries which `cause` does.

    That is a hero's defence if it has a card of its own, and otherwise `cause` itself.
    """
    defence = ctx.store.get(Record, cause.aim.defence_id) if cause.aim else None
    return defence if defence and not (defence.actor.npc or defence.shown_on_id) else cause


def _harms_of(ctx: Context, cause: Record) -> list[tuple[Actor, Harm | None]]:
    """Return the harm that an entry does to each side."""
    if cause.target is None:
        return _harm_to_roller(ctx, cause)
    defence = defence_of(ctx, cause)
    if defence:
        defence = rejudging.save_as_health_stood(ctx, defence, cause)
    if direct := cause.direct_harm:
        harm: Harm | None = direct.harm
        if defence_wanted(ctx, cause):
            rules = ctx.game(direct.game).fight_rules
            harm = rules.after_save(direct.harm, defence.result) if defence else None
        return [(direct.target, None if cause.voided else harm)]
    assert isinstance(cause.check, Attack)
    blows = cause.check.blows(cause.result, defence.result if defence else None)
    if cause.voided:
        blows = Blows()
    return [(cause.target, blows.to_target), (cause.actor, blows.to_attacker)]


def _harm_to_roller(ctx: Context, record: Record) -> list[tuple[Actor, Harm | None]]:
    """Return the harm that a roll for the roller's own health does to them.

    It does none if it is void, or if they had recovered and no longer needed to roll.
    """
    if not (record.check and record.check.aftermath(record.result).harm):
        return []
    if record.voided:
        return [(record.actor, None)]
    game = record.check.game
    record = rejudging.save_as_health_stood(ctx, record, record)
    assert record.check is not None
    harm, rules = record.check.aftermath(record.result).harm, ctx.game(game).fight_rules
    then = history.before_harm(ctx, record.actor, game, record.id)
    body = (then or counters.of(ctx, record.actor, game)).body()
    owed = filter(None, [rules.check_on_turn(body), rules.check_after_scene(body)])
    if any(check.aftermath(record.result).harm == harm for check in owed):
        return [(record.actor, harm)]
    if not (then or record.injuries):
        text = " no longer needed that roll, so it changes nothing."
        ctx.outbox.add(Notice(record.actor, text, private=record.actor.npc))
    return [(record.actor, None)]


def _inflict(
    ctx: Context,
    cause: Record,
    actor: Actor,
    harm: Harm | None,
    said: Injury | None,
    *,
    is_later: bool,
) -> Injury | None:
    """Apply a log entry's harm to an actor, in place of any that it did them before.

    `said` is the injury that the card now shows. Return the injury that it should show.
    """
    game = cause.game or ""
    if not (harm or said) or _is_gone(ctx, cause, actor):
        return said
    is_too_far_back = said and history.before_harm(ctx, actor, game, cause.id) is None
    if is_too_far_back or not (is_later or can_be_harmed(ctx, cause, actor)):
        if said and not is_later:
            why = (
                "it is too far back for me to change"
                if is_too_far_back
                else "they are not in play here"
            )
            text = f" still has the damage from that roll, because {why}. Use /counter to fix it."
            is_secret = secrecy.is_unannounced(cause.visibility)
            ctx.outbox.add(Notice(actor, text, private=is_secret))
        return said
    outcome = history.set_harm(ctx, actor, game, cause.id, harm, is_later=is_later)
    if harm is None:
        return None
    news = [one for one in outcome.remarks if one not in (said.remarks if said else ())]
    if is_later and news:
        ctx.outbox.add(
            Notice("This also changes the result of a later hit on ", actor, ". ", " ".join(news))
        )
    rules = ctx.game(game).fight_rules
    what = rules.describe(harm, actor.npc)
    if cause.direct_harm and cause.direct_harm.is_healing:
        what = _describe_healing(ctx, cause, actor, harm, outcome)
    return Injury(
        actor=actor,
        what=what,
        is_harm=rules.hurts(harm),
        standing=health.describe_for_players(outcome.after),
        remarks=outcome.remarks,
    )


def _describe_healing(
    ctx: Context, cause: Record, actor: Actor, harm: Harm, outcome: history.Outcome
) -> str:
    """Say how much an actor was healed, counting only what they gained up to full health.

    A public entry says only that an NPC is healed, since the table must not learn its numbers.
    """
    rules = ctx.game(cause.game or "").fight_rules
    if actor.npc and secrecy.is_public(cause.visibility):
        return "is healed"
    before, after = outcome.before.values, outcome.after.values
    if harm.cause in before or harm.cause in after:
        gain = after.get(harm.cause, 0) - before.get(harm.cause, 0)
        return rules.describe(Harm(harm.cause, min(harm.amount, gain, key=abs)), actor.npc)
    return rules.describe(harm, actor.npc) if before != after else "recovers nothing"


def can_be_harmed(ctx: Context, cause: Record, actor: Actor) -> bool:
    """Say whether a log entry may still change an actor's health.

    The actor must still exist and be in play here. But their owner may damage or heal them by hand
    even outside their home.
    """
    is_owners_doing = cause.direct_harm is not None and actor.user_id == ctx.user
    return not _is_gone(ctx, cause, actor) and (is_owners_doing or homes.is_in_play(ctx, actor))


def _is_gone(ctx: Context, cause: Record, actor: Actor) -> bool:
    """Say whether someone has been deleted, or was a numbered copy in a fight that is over."""
    if actor.user_id is None or actors.is_deleted(ctx, actor, cause.game or ""):
        return True
    return actor.copy_of is not None and is_from_a_finished_fight(ctx, cause)


def is_from_a_finished_fight(ctx: Context, blow: Record) -> bool:
    """Say whether a blow was struck in a fight that has ended since."""
    fight = roster.fight(ctx)
    fought_in = blow.aim.fight_id if blow.aim else None
    return fought_in is not None and (fight is None or fight.id != fought_in)
