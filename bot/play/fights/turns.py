"""Whose turn it is. Fighters of one rank share a turn, as a side or as copies of one NPC."""

from collections.abc import Sequence

from bot.play.characters import actors, health, roster
from bot.play.core.context import Context
from bot.play.fights import blows
from bot.play.groups import entries, lookup
from bot.store.fights import Fight
from bot.store.people import Actor
from bot.store.rolls import Record
from rules.base.check import Check
from rules.base.fighting import Rank
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.who_lists import MAX_ENTRANTS

MOST_ATTACKS_NOTED = 200


def ranks_of(fight: Fight) -> list[Rank]:
    """Return each turn of a round, in order."""
    return sorted({fighter.rank for fighter in fight.fighters}, reverse=True)


def of_rank(fight: Fight, rank: Rank) -> list[Actor]:
    """Return those who share a turn."""
    return [fighter.actor for fighter in fight.fighters if fighter.rank == rank]


def can_act(ctx: Context, fight: Fight, actor: Actor) -> bool:
    """Say whether a fighter is up, or fell in this round of a game where they still act in it."""
    if not health.is_down(ctx, actor, fight.game):
        return True
    fell_just_now = actor.key not in fight.down_as_round_began
    return fell_just_now and health.rules_of(fight.game).FALLEN_STILL_ACT


def who_is_up(ctx: Context, fight: Fight) -> list[Actor]:
    """Return those whose turn it is, and who have something to do in it."""
    return [actor for actor in of_rank(fight, fight.turn) if _has_a_turn(ctx, fight, actor)]


def yet_to_attack(ctx: Context, fight: Fight) -> list[Actor]:
    """Return those of them who have made no attack in it."""
    return [actor for actor in who_is_up(ctx, fight) if actor.key not in fight.attacks.values()]


def note_attack(ctx: Context, attack: Record) -> None:
    """Tick off an attacker whose turn it is, or untick one whose only attack in it is now void."""
    fight = roster.fight(ctx)
    if fight is None:
        return
    attacks = {one: who for one, who in fight.attacks.items() if one != attack.id}
    is_up = any(actor.key == attack.actor.key for actor in of_rank(fight, fight.turn))
    if is_up and not attack.voided and len(attacks) < MOST_ATTACKS_NOTED:
        attacks[attack.id] = attack.actor.key
    if attacks != fight.attacks:
        ctx.store.put(replace(fight, attacks=attacks))
    if set(attacks.values()) != set(fight.attacks.values()):
        ctx.outbox.redraw(fight.id)


def is_won(ctx: Context, fight: Fight) -> bool:
    """Say whether there are foes, and none of them can act."""
    foes = [one.actor for one in fight.fighters if one.actor.npc]
    return bool(foes) and not any(can_act(ctx, fight, foe) for foe in foes)


def _has_a_turn(ctx: Context, fight: Fight, actor: Actor) -> bool:
    """A dying hero has one. A dying NPC's would show that it is not dead."""
    return can_act(ctx, fight, actor) or (not actor.npc and bool(_check_due(ctx, fight, actor)))


def _check_due(ctx: Context, fight: Fight, actor: Actor) -> Check | None:
    return health.rules_of(fight.game).check_on_turn(health.body_of(ctx, actor, fight.game))


def first_turn(ctx: Context, fight: Fight) -> Rank:
    """Return the first turn of a round in which anyone can act."""
    able = [one.rank for one in fight.fighters if can_act(ctx, fight, one.actor)]
    return max(able, default=())


def require_may_pass(ctx: Context, fight: Fight) -> None:
    """Refuse anyone but a referee, or a player whose turn it is."""
    if not (
        ctx.may_referee or any(actors.is_caller(ctx, one) for one in of_rank(fight, fight.turn))
    ):
        raise Refusal("Only the GM, or a player whose turn it is, can pass the turn.")


def pass_on(ctx: Context, fight: Fight) -> Fight | None:
    """Give the turn to whoever is next in this round. Return `None` if nobody is."""
    return _give_turn(ctx, fight, [rank for rank in ranks_of(fight) if rank < fight.turn])


def begin_round(ctx: Context, fight: Fight) -> Fight:
    """Give the turn to whoever is first."""
    down = [one.actor.key for one in fight.fighters if health.is_down(ctx, one.actor, fight.game)]
    fight = replace(fight, down_as_round_began=tuple(down))
    return _give_turn(ctx, fight, ranks_of(fight)) or _store_turn(ctx, fight, ())


def _give_turn(ctx: Context, fight: Fight, ranks: Sequence[Rank]) -> Fight | None:
    for rank in ranks:
        sharing = of_rank(fight, rank)
        for actor in sharing:
            if check := _check_due(ctx, fight, actor):
                roll_for_health(ctx, [actor], check)
        if any(_has_a_turn(ctx, fight, actor) for actor in sharing):
            return _store_turn(ctx, fight, rank)
    return None


def _store_turn(ctx: Context, fight: Fight, rank: Rank) -> Fight:
    ctx.outbox.redraw(fight.id)
    passed = replace(fight, turn=rank, turns_passed=fight.turns_passed + 1, attacks={})
    return ctx.store.put(passed)


def roll_for_health(ctx: Context, sufferers: Sequence[Actor], check: Check) -> None:
    """Have NPCs roll for their health unseen, and call on heroes who owe no such roll already."""
    owed = [one for one in lookup.known_open_of(ctx, blows.Defence) if one.check == check]
    heroes = []
    for actor in sufferers:
        if actor.npc:
            blows.settle(ctx, blows.roll_unseen(ctx, actor, check))
        elif not any(entries.slot_for(call, actor) for call in owed):
            heroes.append(actor)
    for start in range(0, len(heroes), MAX_ENTRANTS):
        blows.call_on(ctx, heroes[start : start + MAX_ENTRANTS], check)
