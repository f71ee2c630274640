"""A blow as it is shown: one message for all its targets, with each hero's defence and buttons."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.characters import seats
from bot.play.core.buttons import Button, Menu, Row
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.fights import harms
from bot.play.groups import boards
from bot.play.groups.answering import Roll
from bot.play.rolls import cards
from bot.play.rolls.amendable import Amend
from bot.play.rolls.cards import Panel
from bot.store.people import Actor
from bot.store.rolls import GroupRoll, Record
from rules.base.amendments import Judging
from rules.frozen import replace

MOST_BUTTONS = 10
MOST_MENUS = 3


@dataclass(frozen=True)
class Exchange:
    """One record of a blow, and a hero's answer to it."""

    blow: Panel
    defence: Panel | None
    call: GroupRoll | None
    """The call that asks the hero to defend against the blow, if they have not rolled yet."""


@dataclass(frozen=True, kw_only=True)
class Blow(Reply):
    """The message for an attack, damage or healing. It holds nothing that a player may not know."""

    id: str
    exchanges: Sequence[Exchange]
    is_one_roll: bool
    """Whether the blow is one attack roll at several targets, or one amount dealt to each."""
    rows: Sequence[Row]
    pings: Sequence[int]
    hides_options: bool
    private: bool = False


def new_card(ctx: Context, record_id: str) -> Blow:
    """Return the card of a new blow, which pings each hero whom it harms or calls on."""
    record = ctx.store.get(Record, record_id)
    assert record is not None
    ctx.outbox.drop_redraw(record.card_id)
    return card(ctx, record, ping=True)


def card(ctx: Context, record: Record, *, ping: bool = False) -> Blow:
    """Return the card of the blow that a record is a part of."""
    records = [ctx.store.get(Record, one) for one in record.together_ids] or [record]
    exchanges = list(filter(None, (_exchange(ctx, one) for one in records if one)))
    is_one_roll = record.direct_harm is not None or len(record.roll_ids) > 1
    return Blow(
        id=record.card_id,
        exchanges=exchanges,
        is_one_roll=is_one_roll,
        rows=_rows(ctx, exchanges, is_one_roll=is_one_roll),
        pings=_users_to_ping(ctx, exchanges) if ping else [],
        hides_options=any(one.blow.roll.result is None for one in exchanges),  # burned cards
    )


def _exchange(ctx: Context, record: Record) -> Exchange | None:
    blow = cards.panel(ctx, record)
    if blow is None:
        return None
    if record.aim is None or record.aim.target.npc or not harms.defence_wanted(ctx, record):
        return Exchange(blow, None, None)
    defence = harms.defence_of(ctx, record)
    call = None if defence else ctx.store.get(GroupRoll, record.aim.call_id)
    return Exchange(
        blow,
        cards.panel(ctx, defence) if defence and defence.shown_on_id else None,
        call if call and call.shown_on_id else None,
    )


def _users_to_ping(ctx: Context, exchanges: Sequence[Exchange]) -> list[int]:
    owing = [one.blow.roll.target for one in exchanges if one.call]
    injuries = [injury for one in exchanges for injury in one.blow.roll.injuries]
    hurt = [injury.actor for injury in injuries if injury.is_harm]
    users = dict.fromkeys(one.user_id for one in (*owing, *hurt) if one and not one.npc)
    at_the_keyboard = ctx.caller.finished_by or ctx.user
    return [one for one in users if one and one != at_the_keyboard and seats.is_present(ctx, one)]


# Its buttons


def _rows(ctx: Context, exchanges: Sequence[Exchange], *, is_one_roll: bool) -> list[Row]:
    """Lay out a blow's buttons in rows: the heroes' first, and then the attackers'.

    Buttons that would crowd the card go into menus.
    """
    for_heroes = _heroes_buttons(ctx, exchanges)
    for_attackers = _attackers_buttons(exchanges, is_one_roll=is_one_roll)
    defending = {one.blow.roll.target for one in exchanges if one.call or one.defence}
    has_a_defence = any(one.defence and one.defence.buttons for one in exchanges)
    if len(defending) <= 1 and len(for_attackers) <= 1 and not has_a_defence:
        return [_plain(for_heroes), _plain(for_attackers)]
    changes = _labelled(for_attackers, "{}'s attack")
    if len(defending) <= 1:
        return [_plain(for_heroes), *Menu.for_all("Change the attack", changes)[:MOST_MENUS]]
    buttons = _labelled(for_heroes, "{}")
    rolls = [button for button in buttons if isinstance(button, Roll)][:MOST_BUTTONS]
    others = [button for button in buttons if button not in rolls]
    return [
        rolls,
        *Menu.for_all("More: bonuses, corrections and rerolls", [*others, *changes])[:MOST_MENUS],
    ]


def _heroes_buttons(ctx: Context, exchanges: Sequence[Exchange]) -> dict[Actor, list[Button]]:
    """Return each hero's buttons: for the first defence they owe, and for any they have rolled."""
    buttons: dict[Actor, list[Button]] = {}
    for exchange in exchanges:
        hero = exchange.blow.roll.target
        if hero and exchange.call and exchange.call.is_open and hero not in buttons:
            buttons[hero] = boards.public_buttons(ctx, exchange.call)
    for defence in (one.defence for one in exchanges if one.defence and one.defence.buttons):
        buttons.setdefault(defence.roll.actor, []).extend(defence.buttons)
    return buttons


def _attackers_buttons(
    exchanges: Sequence[Exchange], *, is_one_roll: bool
) -> dict[Actor, list[Button]]:
    """Return each attacker's buttons, leaving out `Judge` if one roll covers all the targets."""
    buttons: dict[Actor, dict[str, Button]] = {}
    for panel in (one.blow for one in exchanges):
        for button in panel.buttons:
            if not (is_one_roll and isinstance(button, Amend) and button.amendment == Judging.KEY):
                buttons.setdefault(panel.roll.actor, {}).setdefault(button.text, button)
    return {attacker: list(by_text.values()) for attacker, by_text in buttons.items()}


def _plain(buttons: dict[Actor, list[Button]]) -> list[Button]:
    return [button for theirs in buttons.values() for button in theirs]


def _labelled(buttons: dict[Actor, list[Button]], whose: str) -> list[Button]:
    return [
        replace(button, label=f"{button.text}: {whose.format(actor)}")
        for actor, theirs in buttons.items()
        for button in theirs
    ]
