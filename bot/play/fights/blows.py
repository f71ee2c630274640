"""What follows from an attack: the target's defence, and the harm to each side.

`settle` brings all of that in line with the rolls as they now stand, so it runs after the attack,
after the defence, and after either is amended or voided. An NPC defends at once and unseen. A hero
is called on, as they are for a roll that decides only their own health.
"""

from collections.abc import Sequence

from bot.play.characters import actors, campaigns, fighters, health
from bot.play.core import secrecy
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.groups import boards, lifecycle
from bot.play.groups.call import Call
from bot.play.rolls import pipeline
from bot.play.rolls.origins import Origin
from bot.store.people import Actor
from bot.store.rolls import Aim, Entrant, GroupRoll, Injury, Record, Visibility
from bot.store.tables import Posted
from rules.base.check import Check
from rules.base.fighting import Attack, Blows
from rules.base.health import Harm
from rules.frozen import replace


class Defence(Call):
    """A call that the rules make: for a hero's defence, or for a roll for their own health."""

    KEY = "defence"
    CAN_BE_REVEALED = False
    ANNOUNCES_COMPLETION = False

    def after_result(self, ctx: Context, group: GroupRoll, record: Record) -> Record:
        """Tie a new defence to its attack, and work out the harm."""
        attack = ctx.store.get(Record, group.attack_id or "")
        if attack and attack.aim and record.attack_id is None:
            record = ctx.store.put(replace(record, attack_id=attack.id))
            ctx.store.put(replace(attack, aim=replace(attack.aim, defence_id=record.id)))
            _uncover(ctx, attack.id)
        return settle(ctx, record)

    def settle(self, ctx: Context, group: GroupRoll) -> GroupRoll:
        """Show the attack's dice, even if nobody rolled against them."""
        _uncover(ctx, group.attack_id)
        return group

    def after_void(
        self, ctx: Context, group: GroupRoll, entrant: Entrant, *, may_roll_again: bool
    ) -> GroupRoll:
        """Let them roll again, unless the attack is void too."""
        attack = ctx.store.get(Record, group.attack_id or "")
        still_stands = not (attack and attack.voided)
        return super().after_void(
            ctx, group, entrant, may_roll_again=may_roll_again and still_stands
        )

    def describe(self, ctx: Context, group: GroupRoll, board: boards.Board) -> boards.Board:
        """Say whose attack it answers."""
        attack = ctx.store.get(Record, group.attack_id or "")
        return replace(board, terms=[["Against ", attack.actor, "'s attack."]] if attack else [])

    def buttons(self, ctx: Context, group: GroupRoll, for_rolling: list[Button]) -> list[Button]:
        """Nobody can help with it."""
        return for_rolling


def settle(ctx: Context, record: Record) -> Record:
    """Work out all that a roll does to anyone's health, and return its record as that leaves it."""
    if record.aim:
        _settle_attack(ctx, _with_defence_in_line(ctx, record))
    elif record.attack_id:
        if attack := ctx.store.get(Record, record.attack_id):
            _settle_attack(ctx, attack)
    elif record.check and (own_harm := record.check.aftermath(record.result).harm):
        _settle_own_roll(ctx, record, own_harm)
    return ctx.store.get(Record, record.id) or record


def defence_of(ctx: Context, attack: Record) -> Record | None:
    """Return the target's roll against an attack, if they have made one and it stands."""
    defence = ctx.store.get(Record, attack.aim.defence_id or "") if attack.aim else None
    return defence if defence and not defence.voided else None


def harmed_by(ctx: Context, record: Record) -> list[tuple[Actor, str]]:
    """Return those whose health depends on a roll and can still change, each with their game."""
    attack = ctx.store.get(Record, record.attack_id or "") or record
    defence = defence_of(ctx, attack)
    injuries = (*attack.injuries, *(defence.injuries if defence else ()))
    return [
        (injury.actor, attack.check.GAME)
        for injury in injuries
        if attack.check and _can_be_harmed(ctx, attack, injury.actor)
    ]


# The defence


def _with_defence_in_line(ctx: Context, attack: Record) -> Record:
    """Have the target defend, or stop asking them to, or judge their roll by new terms."""
    assert attack.aim and isinstance(attack.check, Attack)
    aim = attack.aim
    wanted = None if attack.voided else attack.check.defence(attack.result)
    call = ctx.store.get(GroupRoll, aim.call_id or "")
    if wanted is None:
        if call and call.is_open:
            lifecycle.end(ctx, call, "cancelled")
            aim = replace(aim, call_id=None)
    elif call or aim.defence_id:
        _change_terms(ctx, call, defence_of(ctx, attack), wanted)
    elif _can_be_harmed(ctx, attack, aim.target):
        aim = _ask_to_defend(ctx, attack, aim, wanted)
    attack = ctx.store.get(Record, attack.id) or attack  # ending its call may have uncovered it
    return ctx.store.put(replace(attack, aim=aim))


def _ask_to_defend(ctx: Context, attack: Record, aim: Aim, check: Check) -> Aim:
    if aim.target.npc:
        defence = roll_unseen(ctx, aim.target, check, Visibility.BLIND)
        return replace(aim, defence_id=ctx.store.put(replace(defence, attack_id=attack.id)).id)
    lifecycle.require_room(ctx, Visibility.OPEN)
    return replace(aim, call_id=call_on(ctx, [aim.target], check, attack_id=attack.id).id)


def call_on(
    ctx: Context, heroes: Sequence[Actor], check: Check, *, attack_id: str | None = None
) -> GroupRoll:
    """Post a call that asks some heroes to roll for their lives."""
    entrants = [Entrant(actor=hero) for hero in heroes]
    group = lifecycle.new_group(ctx, Defence, check, entrants, Visibility.OPEN)
    group = ctx.store.put(replace(group, invited_only=True, attack_id=attack_id))
    ctx.outbox.add(boards.board(ctx, group, ping=True))
    return group


def roll_unseen(ctx: Context, npc: Actor, check: Check, visibility: Visibility) -> Record:
    """Roll for an NPC, as its GM would. Its total would give its numbers away."""
    options_were_secret = ctx.outbox.options_are_secret
    prepared = pipeline.prepare(ctx, npc, check, Origin(visibility=visibility))
    record = ctx.store.put(replace(pipeline.roll(ctx, prepared), rolled_by=None))
    ctx.outbox.options_are_secret = options_were_secret  # none of them was for this roll
    return record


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
    attack = ctx.store.get(Record, attack_id or "")
    if attack and not secrecy.verdict_is_public(attack.visibility):
        ctx.store.put(replace(attack, visibility=Visibility.OPEN, trusted_gms=()))
        ctx.outbox.redraw(attack.card_id)


# The harm


def _settle_attack(ctx: Context, attack: Record) -> None:
    """Harm each side. A hero's card tells of it if they defended, and else the attack's does."""
    assert attack.aim and isinstance(attack.check, Attack)
    defence = defence_of(ctx, attack)
    blows = Blows()
    if not attack.voided:
        blows = attack.check.blows(attack.result, defence.result if defence else None)
    teller = attack
    if not attack.aim.target.npc:
        teller = ctx.store.get(Record, attack.aim.defence_id or "") or attack
    injuries = _inflict(ctx, attack, teller, attack.aim.target, blows.to_target)
    if blows.to_attacker or _was_harmed(teller, attack.actor):
        injuries += _inflict(ctx, attack, teller, attack.actor, blows.to_attacker)
    _put_injuries(ctx, teller, injuries)


def _settle_own_roll(ctx: Context, record: Record, harm: Harm) -> None:
    """Apply a roll for the roller's own health, unless they were mended before they made it."""
    if record.voided or record.injuries or _is_still_owed(ctx, record, harm):
        injuries = _inflict(ctx, record, record, record.actor, None if record.voided else harm)
        _put_injuries(ctx, record, injuries)
    else:
        ctx.outbox.add(Notice(record.actor, " no longer needed that roll, so it changes nothing."))


def _is_still_owed(ctx: Context, record: Record, harm: Harm) -> bool:
    assert record.check is not None
    rules = health.rules_of(record.check.GAME)
    body = health.body_of(ctx, record.actor, record.check.GAME)
    owed = filter(None, [rules.check_on_turn(body), rules.check_after_scene(body)])
    return any(check.aftermath(record.result).harm == harm for check in owed)


def _inflict(
    ctx: Context, cause: Record, teller: Record, actor: Actor, harm: Harm | None
) -> list[Injury]:
    """Give someone the harm that a roll now does them, and return what its card is to say."""
    assert cause.check is not None
    game = cause.check.GAME
    told = [injury for injury in teller.injuries if injury.actor.key == actor.key]
    if not _can_be_harmed(ctx, cause, actor):
        return told
    if told and not health.remembers(ctx, actor, cause.id):
        warning = "'s harm from that roll is too far back for me to change. Use /counter."
        ctx.outbox.add(Notice(actor, warning, private=True))
        return told
    after = health.set_harm(ctx, actor, game, cause.id, harm)
    if after.later_remarks:
        ctx.outbox.add(
            Notice("A later blow to ", actor, " changes. ", " ".join(after.later_remarks))
        )
    if harm is None:
        return []
    rules = health.rules_of(game)
    injury = Injury(
        actor=actor,
        what=rules.describe(harm),
        is_harm=rules.hurts(harm),
        standing=after.standing,
        remarks=after.remarks,
    )
    return [injury]


def _was_harmed(teller: Record, actor: Actor) -> bool:
    return any(injury.actor.key == actor.key for injury in teller.injuries)


def _can_be_harmed(ctx: Context, cause: Record, actor: Actor) -> bool:
    """Say whether someone is still there. The `ninja 1` of the next fight is another ninja."""
    assert cause.check is not None
    if actor.user_id is None or actors.is_deleted(ctx, actor, cause.check.GAME):
        return False
    if actor.copy_of and cause.aim and cause.aim.fight_id:
        fight = fighters.current_fight(ctx)
        return fight is not None and fight.id == cause.aim.fight_id
    return campaigns.is_within_reach(ctx, actor)


def _put_injuries(ctx: Context, record: Record, injuries: Sequence[Injury]) -> None:
    record = ctx.store.get(Record, record.id) or record
    if tuple(injuries) != record.injuries:
        _redraw(ctx, ctx.store.put(replace(record, injuries=tuple(injuries))))


def _redraw(ctx: Context, record: Record) -> None:
    """Redraw a roll's card, unless it has yet to be posted."""
    if ctx.store.get(Posted, record.card_id):
        ctx.outbox.redraw(record.card_id)
