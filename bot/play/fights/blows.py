"""What follows from an attack: the target's defence, and the harm to each side.

`settle` brings all of that in line with the rolls as they now stand, so it runs after the attack,
after the defence, and after either is amended or voided. It then does the same for each later
blow to those whom it harmed, which may now land differently. An NPC defends at once and unseen. A
hero is called on, as they are for a roll that decides only their own health.
"""

from collections.abc import Sequence

from bot.play.characters import actors, counters, health, history, homes, roster
from bot.play.core import secrecy
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.groups import boards, lifecycle
from bot.play.groups.board_parts import Board
from bot.play.groups.call import Call
from bot.play.rolls import pipeline
from bot.play.rolls.origins import Origin
from bot.store.people import Actor
from bot.store.rolls import Aim, Entrant, GroupRoll, Injury, Record, Visibility
from bot.store.tables import Posted, Table
from rules.base.check import Check
from rules.base.fighting import Attack, Blows
from rules.base.health import Harm
from rules.frozen import replace


class Defence(Call):
    """A call that the rules make: for a hero's defence, or for a roll for their own health."""

    KEY = "defence"
    CAN_BE_REVEALED = False
    IS_OWED = True

    def after_result(self, ctx: Context, group: GroupRoll, record: Record) -> Record:
        """Tie a new defence to its attack, and work out the harm."""
        attack = ctx.store.get(Record, group.attack_id)
        if attack and attack.aim and record.attack_id is None:
            record = ctx.store.put(replace(record, attack_id=attack.id))
            ctx.store.put(replace(attack, aim=replace(attack.aim, defence_id=record.id)))
            _uncover(ctx, attack.id)
        return settle(ctx, record)

    def settle(self, ctx: Context, group: GroupRoll) -> GroupRoll:
        """Show the attack's dice, even if nobody rolled against them."""
        _uncover(ctx, group.attack_id)
        return group

    def describe(self, ctx: Context, group: GroupRoll, board: Board) -> Board:
        """Say whose attack it answers."""
        attack = ctx.store.get(Record, group.attack_id)
        return replace(board, terms=[["Against ", attack.actor, "'s attack."]] if attack else [])

    def buttons(self, ctx: Context, group: GroupRoll, for_rolling: list[Button]) -> list[Button]:
        """Nobody can help with it."""
        return for_rolling


def settle(ctx: Context, record: Record) -> Record:
    """Work out all that an entry does to anyone's health, and return it as that leaves it."""
    cause = ctx.store.get(Record, record.attack_id) or record
    if cause.aim:
        cause = _ask_for_or_update_defence(ctx, cause)
    for sufferer in _work_out(ctx, cause):
        for later_id in history.harms_after(ctx, sufferer, cause.id):
            if later := ctx.store.get(Record, later_id):
                with ctx.visiting(ctx.store.get(Table, later.table_id) or ctx.own_table) as there:
                    _work_out(there, later, is_later=True)
    return ctx.store.get(Record, record.id) or record


def trusting_only_keepers(ctx: Context, record: Record, actor: Actor) -> Record:
    """Return a secret roll that shows an NPC's numbers, kept from GMs who may not see those."""
    keepers = actors.keepers(ctx, actor) if actor.npc else record.trusted_gms
    return replace(record, trusted_gms=tuple(gm for gm in record.trusted_gms if gm in keepers))


def defence_of(ctx: Context, attack: Record) -> Record | None:
    """Return the target's roll against an attack, if they have made one and it stands."""
    defence = ctx.store.get(Record, attack.aim.defence_id) if attack.aim else None
    return defence if defence and not defence.voided else None


def harmed_by(ctx: Context, record: Record) -> list[tuple[Actor, str]]:
    """Return those whose health depends on a roll and can still change, each with their game."""
    attack = ctx.store.get(Record, record.attack_id) or record
    defence = defence_of(ctx, attack)
    injuries = (*attack.injuries, *(defence.injuries if defence else ()))
    return [
        (injury.actor, attack.game)
        for injury in injuries
        if attack.game and _can_be_harmed(ctx, attack, injury.actor)
    ]


# The defence


def _ask_for_or_update_defence(ctx: Context, attack: Record) -> Record:
    """Have the target defend, or stop asking them to, or judge their roll by new terms."""
    assert attack.aim and isinstance(attack.check, Attack)
    aim = attack.aim
    wanted = None if attack.voided else attack.check.defence(attack.result)
    call, defence = ctx.store.get(GroupRoll, aim.call_id), defence_of(ctx, attack)
    # A defence that has been voided is asked for again.
    was_asked_for = defence or (call and (call.is_open or not aim.defence_id))
    if wanted is None:
        if call and call.is_open:
            lifecycle.end(ctx, call, "cancelled")
            attack = ctx.store.get(Record, attack.id) or attack  # which that has uncovered
            aim = replace(aim, call_id=None)
    elif was_asked_for:
        _change_terms(ctx, call, defence, wanted)
    elif _can_be_harmed(ctx, attack, aim.target):
        aim = _ask_to_defend(ctx, attack, aim, wanted)
    attack = replace(attack, aim=aim)
    return attack if attack == ctx.store.get(Record, attack.id) else ctx.store.put(attack)


def _ask_to_defend(ctx: Context, attack: Record, aim: Aim, check: Check) -> Aim:
    if aim.target.npc:
        return replace(aim, defence_id=roll_unseen(ctx, aim.target, check, attack.id).id)
    lifecycle.require_room(ctx, Visibility.OPEN)
    call = call_on(ctx, [aim.target], check, attack_id=attack.id)
    return replace(aim, call_id=call.id)


def call_on(
    ctx: Context, heroes: Sequence[Actor], check: Check, *, attack_id: str | None = None
) -> GroupRoll:
    """Post a call that asks some heroes to roll for their lives."""
    entrants = [Entrant(actor=hero) for hero in heroes]
    group = lifecycle.new_group(ctx, Defence, check, entrants, Visibility.OPEN)
    group = ctx.store.put(replace(group, invited_only=True, attack_id=attack_id))
    ctx.outbox.add(boards.board(ctx, group, ping=True))
    return group


def roll_unseen(ctx: Context, npc: Actor, check: Check, attack_id: str | None = None) -> Record:
    """Roll for an NPC, as its GM would. Players know that it defends, and of no other such roll."""

    def as_its_gms(record: Record) -> Record:
        return replace(trusting_only_keepers(ctx, record, npc), rolled_by=None, attack_id=attack_id)

    origin = Origin(visibility=Visibility.BLIND if attack_id else Visibility.HIDDEN)
    return pipeline.roll(ctx, pipeline.prepare(ctx, npc, check, origin), as_its_gms)


def _change_terms(
    ctx: Context, call: GroupRoll | None, defence: Record | None, terms: Check
) -> None:
    """Give a defence the terms of an attack that has been amended. Its dice stay."""
    if call and call.check.goal != terms.goal:
        ctx.store.put(replace(call, check=call.check.with_terms_of(terms)))
        ctx.outbox.redraw(call.id)
    if defence and defence.check and defence.check.goal != terms.goal:
        check = defence.check.with_terms_of(terms)
        ctx.store.put(replace(defence, check=check, result=check.judge(defence.result.dice)))
        _redraw(ctx, defence)


def _uncover(ctx: Context, attack_id: str | None) -> None:
    attack = ctx.store.get(Record, attack_id)
    if attack and not secrecy.verdict_is_public(attack.visibility):
        ctx.store.put(replace(attack, visibility=Visibility.OPEN, trusted_gms=()))
        ctx.outbox.redraw(attack.card_id)


# The harm


def _work_out(ctx: Context, cause: Record, *, is_later: bool = False) -> list[Actor]:
    """Give everyone the harm that an entry now does them, and return those whom it has touched."""
    shown_on, harms = _harms_of(ctx, cause)
    injuries = []
    for actor, harm in harms:
        said = next((one for one in shown_on.injuries if one.actor.key == actor.key), None)
        injuries.append(_inflict(ctx, cause, actor, harm, said, is_later=is_later))
    shown_on = ctx.store.get(Record, shown_on.id) or shown_on
    if (standing := tuple(filter(None, injuries))) != shown_on.injuries:
        _redraw(ctx, ctx.store.put(replace(shown_on, injuries=standing)))
    return [actor for actor, _ in harms]


def _harms_of(ctx: Context, cause: Record) -> tuple[Record, list[tuple[Actor, Harm | None]]]:
    """Return the entry whose card tells of a cause's harm, and that harm to each side.

    A hero's own card tells of an attack that they defended against.
    """
    if direct := cause.direct_harm:
        return cause, [(direct.target, None if cause.voided else direct.harm)]
    if cause.aim is None:
        return cause, _harm_to_roller(ctx, cause)
    assert isinstance(cause.check, Attack)
    target, defence = cause.aim.target, defence_of(ctx, cause)
    defence = defence and _as_health_then_stood(ctx, defence, cause)
    blows = Blows()
    if not cause.voided:
        blows = cause.check.blows(cause.result, defence.result if defence else None)
    shown_on = cause if target.npc else ctx.store.get(Record, cause.aim.defence_id) or cause
    return shown_on, [(target, blows.to_target), (cause.actor, blows.to_attacker)]


def _harm_to_roller(ctx: Context, record: Record) -> list[tuple[Actor, Harm | None]]:
    """Return what a roll for the roller's own health does, unless they were mended before it."""
    if not (record.check and record.check.aftermath(record.result).harm):
        return []
    if record.voided:
        return [(record.actor, None)]
    game = record.check.GAME
    record = _as_health_then_stood(ctx, record, record)
    assert record.check is not None
    harm, rules = record.check.aftermath(record.result).harm, health.rules_of(game)
    then = history.before_harm(ctx, record.actor, game, record.id)
    body = (then or counters.of(ctx, record.actor, game)).body()
    owed = filter(None, [rules.check_on_turn(body), rules.check_after_scene(body)])
    if any(check.aftermath(record.result).harm == harm for check in owed):
        return [(record.actor, harm)]
    if not (then or record.injuries):
        text = " no longer needed that roll, so it changes nothing."
        ctx.outbox.add(Notice(record.actor, text, private=record.actor.npc))
    return [(record.actor, None)]


def _as_health_then_stood(ctx: Context, roll: Record, cause: Record) -> Record:
    """Judge a save again, if the wounds that its roller had when they made it have changed."""
    assert roll.check is not None
    then = history.before_harm(ctx, roll.actor, roll.check.GAME, cause.id)
    check = roll.check.with_counters(then.values) if then else roll.check
    if check == roll.check:
        return roll
    roll = ctx.store.put(replace(roll, check=check, result=check.judge(roll.result.dice)))
    _redraw(ctx, roll)
    return roll


def _inflict(
    ctx: Context,
    cause: Record,
    actor: Actor,
    harm: Harm | None,
    said: Injury | None,
    *,
    is_later: bool,
) -> Injury | None:
    """Give someone a harm, in place of the one that a card has `said`. Return what it is to say."""
    game = cause.game or ""
    if not (harm or said) or _is_gone(ctx, cause, actor):
        return said
    is_too_far_back = said and history.before_harm(ctx, actor, game, cause.id) is None
    if is_too_far_back or not (is_later or _can_be_harmed(ctx, cause, actor)):
        if said and not is_later:
            why = (
                "it is too far back for me to change"
                if is_too_far_back
                else "they are not in play here"
            )
            text = f" keeps the harm from that entry, since {why}. /counter can change it."
            is_secret = secrecy.is_unannounced(cause.visibility)
            ctx.outbox.add(Notice(actor, text, private=is_secret))
        return said
    outcome = history.set_harm(ctx, actor, game, cause.id, harm)
    if harm is None:
        return None
    news = [one for one in outcome.remarks if one not in (said.remarks if said else ())]
    if is_later and news:
        ctx.outbox.add(Notice("A later blow to ", actor, " changes. ", " ".join(news)))
    rules = health.rules_of(game)
    if cause.direct_harm and cause.direct_harm.is_healing:  # which stops at full health
        before, after = (one.values.get(harm.cause, 0) for one in (outcome.before, outcome.after))
        harm = Harm(harm.cause, min(harm.amount, after - before, key=abs))
    return Injury(
        actor=actor,
        what=rules.describe(harm, actor.npc),
        is_harm=rules.hurts(harm),
        standing=health.standing(outcome.after.body(), game),
        remarks=outcome.remarks,
    )


def _can_be_harmed(ctx: Context, cause: Record, actor: Actor) -> bool:
    """Say whether an entry may change someone now. Their owner may do that outside their home."""
    is_owners_doing = cause.direct_harm is not None and actor.user_id == ctx.user
    return not _is_gone(ctx, cause, actor) and (is_owners_doing or homes.is_in_play(ctx, actor))


def _is_gone(ctx: Context, cause: Record, actor: Actor) -> bool:
    """Say whether someone has been deleted, or was a numbered copy in a fight that is over."""
    if actor.user_id is None or actors.is_deleted(ctx, actor, cause.game or ""):
        return True
    fight = roster.fight(ctx)
    fought_in = cause.aim.fight_id if cause.aim and actor.copy_of else None
    return fought_in is not None and (fight is None or fight.id != fought_in)


def _redraw(ctx: Context, record: Record) -> None:
    """Redraw a roll's card and any board that shows it, unless they have yet to be posted."""
    for subject_id in filter(None, (record.card_id, record.group_id)):
        if ctx.store.get(Posted, subject_id):
            ctx.outbox.redraw(subject_id)
