"""Damage and healing with no attack, such as a trap or a potion.

The game's rules apply it as they do an attack's harm. The log gets a record for each target.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.play.characters import actors, health, homes, roster, seats
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice, Reply, joined
from bot.play.fights import blow_cards, blows, board, targets
from bot.play.rolls import records
from bot.store.people import Actor
from bot.store.rolls import Aim, DirectHarm, Record, Visibility
from rules.base.health import Harm
from rules.base.result import SumResult
from rules.frozen import replace
from rules.reading.counter_values import CounterValue


@dataclass(frozen=True, kw_only=True)
class Dose:
    """The damage or healing that one command deals, as the log will record it."""

    game: str
    name: str
    """What the log calls this damage or healing, such as `damage 7` or `HP −5`."""
    is_healing: bool
    amount: CounterValue
    """The amount of damage or healing, with any dice in it already rolled."""
    purpose: str | None = None


def require_may_harm_or_heal(
    ctx: Context, target: Actor, game: str, what: str, *, is_healing: bool
) -> None:
    """Check that the caller may harm or heal a target. If not, refuse or wait for consent.

    A GM may do either to anyone in play, except an NPC outside the fight whose numbers they may not
    see. A player may harm a foe and heal a friend.
    """
    fight = roster.fight(ctx)
    fighter = fight.fighter_for(target) if fight else None
    if target.user_id == ctx.user:
        return seats.sit(ctx) if actors.is_caller(ctx, target) else None
    if (target.npc and not fighter) or (is_healing and not target.npc):
        return homes.require_may_change_counters(ctx, target, only_heals=is_healing)
    homes.require_in_play(ctx, target)
    if ctx.is_gm:
        return None
    doer = roster.played_by(ctx, ctx.person, game)
    homes.bring(ctx, doer)
    if not fighter or fighter.is_a_foe == is_healing:
        targets.ask_consent(ctx, target, f"{doer} gives {target} {what}")
    return None


def deal(ctx: Context, dose: Dose, harms: Mapping[Actor, Harm], secret: Sequence[Actor]) -> Reply:
    """Apply and log each target's damage or healing, and show it all on one card.

    Targets in `secret` are left off the card, and only the caller is told about them.
    """
    entries = [_entry(ctx, dose, target, harm) for target, harm in harms.items()]
    on_card = tuple(one.id for one in entries if one.target not in secret)
    private: list[Line] = []
    for entry in entries:
        if entry.id in on_card:
            blows.land(ctx, ctx.store.put(replace(entry, together_ids=on_card)))
            continue
        entry = replace(entry, visibility=Visibility.PRIVATE, trusted_gms=(ctx.user,))
        blows.land(ctx, ctx.store.put(entry))
        for injury in records.load(ctx, entry.id).injuries:
            numbers = health.standing_of(ctx, injury.actor, dose.game).details
            private.append(
                [injury.actor, f" {injury.what}: {', '.join([injury.standing, *numbers])}."]
            )
    if not on_card:
        return Notice(
            *joined([*private, *([f"🎲 {one}"] for one in entries[0].notes)]), private=True
        )
    card = blow_cards.new_card(ctx, on_card[0])
    if not private:
        board.show_foes_to_a_gm_who_is_away(ctx)
        return card
    ctx.outbox.add(card)
    return Notice(*joined(private), private=True)


def _entry(ctx: Context, dose: Dose, target: Actor, harm: Harm) -> Record:
    doer, fight = roster.played_by(ctx, ctx.person, dose.game), roster.fight(ctx)
    result = SumResult(dice=dose.amount.faces, total=dose.amount.amount)
    return replace(
        records.new_record(ctx, doer, result, Visibility.OPEN),
        formula=dose.name,
        purpose=dose.purpose,
        aim=Aim(target=target, fight_id=fight.id if fight else None),
        direct_harm=DirectHarm(
            game=dose.game, target=target, harm=harm, is_healing=dose.is_healing
        ),
        notes=(dose.amount.working,) if dose.amount.working else (),
    )
