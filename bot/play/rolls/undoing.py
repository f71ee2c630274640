"""Taking back what a roll did to its character. Everything that it touched names it by id."""

from dataclasses import replace

from bot.play.characters import state
from bot.play.core.context import Context
from bot.play.rolls import tasks
from bot.store.rolls import Record


def undo(ctx: Context, record: Record) -> None:
    """Remove what a character's latest roll earned or locked, and give back what it used up."""
    carried = state.state_of(ctx, record.actor)

    effects = []
    for effect in carried.effects:
        if effect.spent_by == record.id:
            effect = replace(effect, spent_by=None)
        if effect.granted_by != record.id:
            effects.append(effect)

    uses = [use for use in carried.uses if use.record_id != record.id]

    waiting_help = carried.help
    if record.scene == carried.scene:
        waiting_help = (*(used.help for used in record.helps), *waiting_help)

    latest_ids = _latest_without(ctx, record, carried.latest_ids)
    ctx.outbox.update_buttons(*latest_ids, record.previous_attempt_id)
    ctx.store.put(
        replace(
            carried,
            latest_ids=latest_ids,
            effects=tuple(effects),
            uses=tuple(uses),
            help=waiting_help,
        )
    )
    tasks.take_back_attempt(ctx, record)


def _latest_without(ctx: Context, record: Record, latest_ids: tuple[str, ...]) -> tuple[str, ...]:
    """Of two tasks made at once, the other is still the latest. Else it is the roll before."""
    others = tuple(one for one in latest_ids if one != record.id)
    if others:
        return others
    first_of_card = ctx.store.get(Record, record.card_id) or record
    return first_of_card.previous_ids
