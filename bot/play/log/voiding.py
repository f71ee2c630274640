"""Voiding: striking out a mistaken roll.

The roll stays in the log, marked as void. If it is the character's latest, it is also undone: it
loses what it earned or locked, and gives back what it used up. An older roll gives back only what
it took from counters, since later rolls have built on it. Any harm that a void roll did is taken
back, and a defence is void along with its attack.
"""

from collections.abc import Iterator

from bot.play.characters import health, history, homes, state
from bot.play.core import questions, secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice, Piece, by_name
from bot.play.fights import blows, harms, rejudging, turns
from bot.play.groups import lifecycle
from bot.play.log import pages
from bot.play.rolls import retries
from bot.store.rolls import Record
from bot.store.tables import CharacterState
from rules.base.effects import Effect
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import listed


def void(ctx: Context, entry: str) -> Notice:
    """Void the entry that `entry` picks, and say what follows from that."""
    ctx.require_referee("void a roll")
    record = pages.pick_roll(ctx, entry)
    if record.voided:
        raise Refusal("That roll is already void.")
    chosen = _with_others_meant(ctx, record)
    name = record.check.skill if record.check else record.formula if record.direct_harm else "free"
    rollers = by_name(list(dict.fromkeys(one.actor for one in chosen)))
    said: list[Piece] = [*rollers, "'s ", ctx.link(record.card_id, name or "")]
    said.append(" is void" if record.direct_harm else " roll is void")
    is_partly = record.target and len(chosen) == 1 and len(record.together_ids) > 1
    said += [", against ", record.target, "."] if record.target and is_partly else ["."]
    if record.ally:
        said.append(" If a check has used this help, that result stands.")
    defences = list(filter(None, (harms.defence_of(ctx, one) for one in chosen)))
    harmed = {actor.key: actor for one in chosen for actor in harms.harmed_by(ctx, one)}
    endings = [strike_out(ctx, one) for one in reversed((*defences, *chosen))]
    said += endings[len(chosen) - 1]
    if defences:
        said.append(" The roll against it is void too.")
    for actor in harmed.values():
        now = health.as_players_see(ctx, actor, record.game or "")
        said += ["\n" if len(harmed) > 2 else " ", actor, f" now: {now}."]
    return Notice(
        *said,
        private=secrecy.is_unannounced(secrecy.visibility_now(record)),
        # The option may hold a suggestion's label, which shows a GM the secret total.
        hides_options=not secrecy.is_public(record.visibility),
    )


def _with_others_meant(ctx: Context, record: Record) -> list[Record]:
    """Return the records to void: the chosen one, or all that stand on its blow's card.

    If several stand, ask the caller which they mean.
    """
    on_card = [ctx.store.get(Record, one) for one in record.together_ids if record.target]
    standing = [one for one in on_card if one and not one.voided]
    if len(standing) < 2:
        return [record]
    only = (
        record.target if record.actor == standing[-1].actor == standing[0].actor else record.actor
    )
    labels = {"all": f"All {len(standing)}", "one": f"Only {only}"}
    question = f"That message has {len(standing)} rolls. Which one do you want to void?"
    return standing if questions.choose(ctx, "which", question, labels) == "all" else [record]


def strike_out(ctx: Context, record: Record) -> Line:
    """Void one record, and return words on what it gives back and what its group roll does next."""
    record = ctx.store.put(replace(ctx.store.get(Record, record.id) or record, voided=True))
    ctx.outbox.redraw(record.card_id)
    if rejudging.standing_records(ctx, record):  # its dice still stand against another target
        blows.settle(ctx, record)
        return []
    first = ctx.store.get(Record, record.roll_ids[0]) or record
    is_latest = state.is_latest(ctx, first)
    if is_latest:
        _undo(ctx, first)
    blows.settle(ctx, record)
    turns.note_attack(ctx, first)
    said = (
        [" Anything that it used up is back, and the check can be made again."] if is_latest else []
    )
    paid_for = [one for one in record.roll_ids if history.costs_of(ctx, record.actor, one)]
    for record_id in paid_for:
        if record.user_id == ctx.user or homes.is_in_play(ctx, record.actor):
            refunded = history.refund(ctx, record.actor, record.game or "", record_id)
            said += [f" Now {listed(refunded)}."] if refunded and not record.actor.npc else []
        else:
            said = [
                " That character is not part of this campaign, so I did not restore their counters."
            ]
    if record.attack_id:
        attack = ctx.store.get(Record, record.attack_id)
        return [
            *said,
            " The target must now roll their defence again."
            if attack and not attack.voided
            else "",
        ]
    return [*said, *lifecycle.withdraw_roll(ctx, record, was_undone=is_latest)]


def _undo(ctx: Context, record: Record) -> None:
    """Remove what a character's latest roll earned or locked, and give back what it used up."""
    for holder in (*state.states_that_count(ctx, record.actor), *_states_in_threads(ctx, record)):
        state.put_effects(ctx, holder, _effects_without(record, holder.effects))
    carried = state.state_of(ctx, record.actor)

    uses = [use for use in carried.uses if use.record_id != record.id]

    waiting_help = carried.help
    if record.scene == carried.scene:
        waiting_help = (*(used.help for used in record.helps), *waiting_help)

    latest_ids = _latest_without(ctx, record, carried.latest_ids)
    _give_buttons_back(ctx, *latest_ids, record.previous_attempt_id)
    state.save(ctx, replace(carried, latest_ids=latest_ids, uses=tuple(uses), help=waiting_help))
    retries.take_back_attempt(ctx, record)


def _states_in_threads(ctx: Context, record: Record) -> Iterator[CharacterState]:
    """Yield the roller's state in each thread from which they may have answered a group roll."""
    for thread in ctx.threads if record.group_id else ():
        with ctx.visiting(thread) as there:
            yield state.state_of(there, record.actor)


def _effects_without(record: Record, effects: tuple[Effect, ...]) -> list[Effect]:
    """Return the effects as they would be if a roll had granted none and spent none."""
    kept = []
    for effect in effects:
        if effect.spent_by == record.id:
            effect = replace(effect, spent_by=None)
        if effect.granted_by != record.id:
            kept.append(effect)
    return kept


def _give_buttons_back(ctx: Context, *record_ids: str | None) -> None:
    """Redraw the cards of rolls that can be changed again, to restore their buttons.

    An earlier press may have taken the buttons off.
    """
    for record_id in filter(None, record_ids):
        record = ctx.store.get(Record, record_id)
        if record and record.scene == ctx.table.scene:
            ctx.outbox.redraw(record.card_id)


def _latest_without(ctx: Context, record: Record, latest_ids: tuple[str, ...]) -> tuple[str, ...]:
    """Return the ids of an actor's latest rolls once `record` is undone.

    If it was one of two tasks made at once, the other is still the latest. Otherwise the rolls that
    were the latest before it are again.
    """
    undone = (record.id, *record.together_ids) if record.target else (record.id,)
    others = tuple(one for one in latest_ids if one not in undone)
    if others or record.target:
        return others or record.previous_ids
    first_of_card = ctx.store.get(Record, (*record.together_ids, record.id)[0]) or record
    return first_of_card.previous_ids
