"""Following a blow through: the target's defence, the harm, and the blows that came after it.

A blow is an attack, or damage or healing with no attack. `settle` updates everything that follows
from a blow to match the rolls as they now stand. So it runs after the defence, and after either
roll is amended or voided. It then updates each later blow that involved anyone whom this one
harmed.

An NPC defends at once and unseen. A hero is asked to defend with a call. The same kind of call asks
a hero for a roll that decides only their own health.
"""

from collections.abc import Iterable, Sequence

from bot.play.characters import actors, history, state
from bot.play.core import secrecy
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Mention, Notice, Reply
from bot.play.fights import blow_cards, harms, rejudging
from bot.play.groups import boards, lifecycle
from bot.play.groups.board_parts import Board
from bot.play.groups.call import Call
from bot.play.rolls import pipeline
from bot.play.rolls.origins import Origin
from bot.store.people import Actor, Event
from bot.store.rolls import Aim, Entrant, GroupRoll, Record, Visibility
from bot.store.tables import Posted, Table
from rules.base.check import Check
from rules.base.health import ROUND_ENDS, Harm
from rules.frozen import replace


class Defence(Call):
    """A call that the rules make: for a hero's defence, or for a roll for their own health."""

    KEY = "defence"
    CAN_BE_REVEALED = False
    IS_OWED = True

    def after_result(self, ctx: Context, group: GroupRoll, record: Record) -> Record:
        """Tie a new defence to its blow, and work out the harm."""
        blow = ctx.store.get(Record, group.attack_id)
        if blow and blow.aim and record.attack_id is None:
            record = replace(record, attack_id=blow.id, shown_on_id=group.shown_on_id)
            ctx.store.put(record)
            ctx.store.put(replace(blow, aim=replace(blow.aim, defence_id=record.id)))
            _uncover(ctx, blow.id)
        state.redraw_board(ctx, record.actor)
        return settle(ctx, record)

    def show_roll(self, ctx: Context, group: GroupRoll, record: Record) -> Reply | None:
        """Return the reply for a hero's roll, or `None` if they pressed on the blow's own card.

        A defence is shown on its blow's card, so whoever rolls it from elsewhere gets a private
        copy of that card. A roll that answers no blow gets a card of its own.
        """
        blow, posted = (
            ctx.store.get(Record, group.shown_on_id),
            ctx.store.get(Posted, group.card_id),
        )
        if blow is None:
            return super().show_roll(ctx, group, record)
        if posted and posted.message_id == ctx.caller.pressed_message_id:
            return None
        return replace(blow_cards.card(ctx, blow), private=True, rows=())

    def settle(self, ctx: Context, group: GroupRoll) -> GroupRoll:
        """Uncover the attack's dice when its defence ends, even if nobody rolled against them."""
        _uncover(ctx, group.attack_id)
        _redraw_who_owes(ctx, group)
        return group

    def describe(self, ctx: Context, group: GroupRoll, board: Board) -> Board:
        """Add to a defence call's board whose attack the hero is rolling against."""
        attack = ctx.store.get(Record, group.attack_id)
        return replace(board, terms=[["Against ", attack.actor, "'s attack."]] if attack else [])

    def buttons(self, ctx: Context, group: GroupRoll, for_rolling: list[Button]) -> list[Button]:
        """Return only the buttons for rolling, since nobody can help with a defence."""
        return for_rolling


def land(ctx: Context, blow: Record) -> None:
    """Work out what a new blow does. Its card is yet to be posted."""
    assert blow.target and blow.game
    if state.fight_with(ctx, blow.target) is None:  # so that each blow is a round of its own
        history.apply(ctx, blow.target, blow.game, Event(harm=Harm(ROUND_ENDS)))
    blow = _ask_for_or_update_defence(ctx, blow, is_new=True)
    harms.apply_harm(ctx, blow, is_new=True)
    assert blow.target and blow.game
    history.note_roll(ctx, blow.target, blow.game, blow.id)


def settle(ctx: Context, record: Record) -> Record:
    """Work out all that a log entry does to anyone's health, and return the updated record."""
    cause = ctx.store.get(Record, record.attack_id) or record
    settle_later(ctx, harms.apply_harm(ctx, _ask_for_or_update_defence(ctx, cause)))
    return ctx.store.get(Record, record.id) or record


def settle_amended(ctx: Context, record: Record) -> None:
    """Work out again what an amended roll does to each of its targets."""
    rejudging.share_roll(ctx, record)
    for record_id in record.roll_ids:
        settle(ctx, ctx.store.get(Record, record_id) or record)


def settle_later(ctx: Context, record_ids: Iterable[str]) -> None:
    """Work out again the log entries that came after a change, and any that they affect in turn."""
    waiting = dict.fromkeys(record_ids)
    while waiting:
        record_id = next(iter(waiting))
        del waiting[record_id]
        if record := ctx.store.get(Record, record_id):
            with ctx.visiting(ctx.store.get(Table, record.table_id) or ctx.own_table) as there:
                waiting |= dict.fromkeys(_settle_again(there, record))


def _settle_again(ctx: Context, record: Record) -> list[str]:
    """Judge a later log entry again by everyone's health at the time, and update its harm.

    Return the ids of the entries that this affects in turn.
    """
    judged = rejudging.rejudge_attack(ctx, record)
    if judged.result == record.result:
        return harms.apply_harm(ctx, judged, is_later=True)
    affected = []
    for against_one in rejudging.standing_records(ctx, judged):
        affected += harms.apply_harm(
            ctx, _ask_for_or_update_defence(ctx, against_one), is_later=True
        )
    return affected


def trusting_only_keepers(ctx: Context, record: Record, actor: Actor) -> Record:
    """Return a record with its trusted GMs narrowed to the keepers of `actor`, if that is an NPC.

    This keeps a secret roll that shows the NPC's numbers from GMs who may not see them.
    """
    keepers = actors.keepers(ctx, actor) if actor.npc else record.trusted_gms
    return replace(record, trusted_gms=tuple(gm for gm in record.trusted_gms if gm in keepers))


# The defence


def _ask_for_or_update_defence(ctx: Context, blow: Record, *, is_new: bool = False) -> Record:
    """Bring a blow's defence in line with the blow as it now stands, and return the blow.

    Ask for a defence that is needed, cancel the call for one that is not, or give one that was
    already asked for the blow's new terms.
    """
    aim, wanted = blow.aim, harms.defence_wanted(ctx, blow)
    if aim is None:
        return blow
    call, defence = ctx.store.get(GroupRoll, aim.call_id), harms.defence_of(ctx, blow)
    # A defence that has been voided is asked for again.
    was_asked_for = defence or (call and (call.is_open or not aim.defence_id))
    if wanted is None:
        if call and call.is_open:
            lifecycle.end(ctx, call, "cancelled")
            blow = ctx.store.get(Record, blow.id) or blow  # which that has uncovered
            aim = replace(aim, call_id=None)
    elif was_asked_for:
        _change_terms(ctx, call, defence, wanted)
    elif _can_still_defend(ctx, blow, aim.target):
        aim = _ask_to_defend(ctx, blow, aim, wanted)
        if not (is_new or aim.target.npc):
            _remind(ctx, blow, aim.target, wanted)
    blow = replace(blow, aim=aim)
    return blow if is_new or blow == ctx.store.get(Record, blow.id) else ctx.store.put(blow)


def _can_still_defend(ctx: Context, blow: Record, target: Actor) -> bool:
    """Say whether a blow's target can still be asked to defend against it.

    A hero is not called back to a fight or a scene that has ended.
    """
    is_over = blow.scene != ctx.table.scene or harms.is_from_a_finished_fight(ctx, blow)
    return harms.can_be_harmed(ctx, blow, target) and (target.npc or not is_over)


def _ask_to_defend(ctx: Context, blow: Record, aim: Aim, check: Check) -> Aim:
    if aim.target.npc:
        return replace(aim, defence_id=roll_unseen(ctx, aim.target, check, blow).id)
    lifecycle.require_room(ctx, Visibility.OPEN)
    call = replace(_new_call(ctx, [aim.target], check), attack_id=blow.id, shown_on_id=blow.card_id)
    return replace(aim, call_id=ctx.store.put(call).id)


def _remind(ctx: Context, blow: Record, hero: Actor, check: Check) -> None:
    """Ping a hero who must roll against an older blow, since an edit notifies nobody."""
    ctx.outbox.redraw(blow.card_id)
    link = ctx.link(blow.card_id, "that blow")
    ping = Mention(hero.user_id or 0, ping=True)
    ctx.outbox.add(Notice(ping, " ", hero, f" must now roll {check.skill} against ", link, "."))


def call_on(ctx: Context, heroes: Sequence[Actor], check: Check) -> GroupRoll:
    """Post a call that asks some heroes to roll a check for their own health."""
    call = ctx.store.put(_new_call(ctx, heroes, check))
    ctx.outbox.add(boards.board(ctx, call, ping=True))
    return call


def _new_call(ctx: Context, heroes: Sequence[Actor], check: Check) -> GroupRoll:
    entrants = [Entrant(actor=hero) for hero in heroes]
    call = lifecycle.new_group(ctx, Defence, check, entrants, Visibility.OPEN)
    _redraw_who_owes(ctx, call)
    return replace(call, invited_only=True)


def _redraw_who_owes(ctx: Context, call: GroupRoll) -> None:
    for entrant in call.yet_to_roll:
        state.redraw_board(ctx, entrant.actor)


def roll_unseen(ctx: Context, npc: Actor, check: Check, blow: Record | None = None) -> Record:
    """Roll for an NPC, as its GM would. Players know of it only if they saw the blow."""

    def as_its_gms(record: Record) -> Record:
        record = trusting_only_keepers(ctx, record, npc)
        return replace(record, rolled_by=None, attack_id=blow.id if blow else None)

    is_known = blow is not None and secrecy.knows_of(blow, secrecy.PUBLIC)
    origin = Origin(visibility=Visibility.BLIND if is_known else Visibility.HIDDEN)
    return pipeline.roll(ctx, pipeline.prepare(ctx, npc, check, origin), as_its_gms)


def _change_terms(
    ctx: Context, call: GroupRoll | None, defence: Record | None, terms: Check
) -> None:
    """Give a defence the terms of an attack that has been amended. Its dice stay."""
    if call and call.check.goal != terms.goal:
        ctx.store.put(replace(call, check=call.check.with_terms_of(terms)))
        ctx.outbox.redraw(call.card_id)
    if defence and defence.check and defence.check.goal != terms.goal:
        rejudging.judged_as(ctx, defence, defence.check.with_terms_of(terms))


def _uncover(ctx: Context, attack_id: str | None) -> None:
    """Show an attack's covered dice, unless another of its targets has yet to roll against them."""
    attack = ctx.store.get(Record, attack_id)
    if attack is None or not secrecy.is_covered(attack.visibility):
        return
    records = list(filter(None, (ctx.store.get(Record, one) for one in attack.roll_ids)))
    others = [one.aim for one in records if one.aim and one.id != attack.id]
    calls = [ctx.store.get(GroupRoll, aim.call_id) for aim in others]
    if not any(call and call.is_open for call in calls):
        for record in records:
            ctx.store.put(replace(record, visibility=Visibility.OPEN, trusted_gms=()))
        ctx.outbox.redraw(attack.card_id)
