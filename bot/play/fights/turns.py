"""Whose turn it is. Fighters of one rank share a turn, as a side or as copies of one NPC."""

from collections.abc import Sequence

from bot.play.characters import health, history, homes, roster, state
from bot.play.core.context import Context
from bot.play.fights import blows
from bot.play.groups import entries, lookup
from bot.store.fights import Fight, News
from bot.store.people import Actor, Event
from bot.store.rolls import Record
from rules.base.check import Check
from rules.base.conditions import LOSES_NEXT_TURN, NO_TURN
from rules.base.fighting import Rank
from rules.base.health import TURN_COMES, Harm
from rules.frozen import replace
from rules.reading.who_lists import MAX_ENTRANTS

MOST_ATTACKS_NOTED = 200


def ranks_of(fight: Fight) -> list[Rank]:
    """Return the rank of each turn in a round, from the first turn to the last."""
    return sorted({fighter.rank for fighter in fight.fighters}, reverse=True)


def of_rank(fight: Fight, rank: Rank) -> list[Actor]:
    """Return the fighters who have this rank, and so share a turn."""
    return [fighter.actor for fighter in fight.fighters if fighter.rank == rank]


def can_act(ctx: Context, fight: Fight, actor: Actor) -> bool:
    """Say whether a fighter can take a turn. In some games, an NPC who has just fallen can."""
    rules, body = ctx.game(fight.game).fight_rules, health.body_of(ctx, actor, fight.game)
    if body.has(NO_TURN) or _has_lost_this_turn(ctx, fight, actor):
        return False
    if rules.standing(body).state != "down":
        return True
    return actor.npc and rules.FALLEN_STILL_ACT and actor.key not in fight.down_as_round_began


def _has_lost_this_turn(ctx: Context, fight: Fight, actor: Actor) -> bool:
    """Say whether a wound costs a fighter the present turn. Voiding the wound gives it back."""
    if actor.key not in fight.sitting_out:
        return False
    then = history.before_latest(ctx, actor, fight.game, Harm(TURN_COMES))
    return then is not None and then.body().has(LOSES_NEXT_TURN)


def owed_rolls(ctx: Context) -> list[tuple[Actor, str]]:
    """Return each hero who still owes a defence or a roll for their health, with its skill."""
    calls = lookup.known_open_of(ctx, blows.Defence)
    return [(one.actor, call.check.skill) for call in calls for one in call.yet_to_roll]


def why_unable(ctx: Context, actor: Actor, game: str) -> str | None:
    """Return a sentence that says why an actor can't act now, or `None` if they can.

    It works in a fight or outside one, and is meant for whoever rolls for the actor.
    """
    fight, body = roster.fight(ctx), health.body_of(ctx, actor, game)
    fighter = fight.fighter_for(actor) if fight and fight.game == game else None
    is_down = health.is_down(ctx, actor, game)
    if fight and fighter:
        waits_to_lose_a_turn = body.has(LOSES_NEXT_TURN) and fighter.rank != fight.turn
        if can_act(ctx, fight, actor) and not waits_to_lose_a_turn:
            return None
    elif not (is_down or body.has(NO_TURN)):
        return None
    if is_down:
        return f"{actor} is down."
    names = [condition.name for condition in body.conditions if NO_TURN in condition.traits]
    return f"{actor} is {names[0]}, and can't act." if names else f"{actor} has lost a turn."


def who_is_up(ctx: Context, fight: Fight) -> list[Actor]:
    """Return those whose turn it is, and who have something to do in it."""
    return [actor for actor in of_rank(fight, fight.turn) if _has_a_turn(ctx, fight, actor)]


def yet_to_finish(ctx: Context, fight: Fight) -> list[Actor]:
    """Return the fighters whom the current turn still waits for.

    It waits for a hero until `Next` is pressed, and for an NPC until it attacks.
    """
    return [
        actor
        for actor in who_is_up(ctx, fight)
        if actor.key not in (fight.attacks.values() if actor.npc else fight.done)
    ]


def yet_to_attack(ctx: Context, fight: Fight) -> list[Actor]:
    """Return those whose turn it is, and who have neither attacked in it nor ended it."""
    finished = {*fight.attacks.values(), *fight.done}
    return [actor for actor in who_is_up(ctx, fight) if actor.key not in finished]


def note_attack(ctx: Context, attack: Record) -> None:
    """Record that an attacker has attacked in their turn, or remove an attack that is now void.

    The board ticks off a fighter while any of their attacks in this turn stands.
    """
    fight = roster.fight(ctx)
    if fight is None or attack.aim is None or attack.direct_harm:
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
    """Say whether there are foes, and all of them are down for good."""
    foes = [one.actor for one in fight.fighters if one.is_a_foe]
    return bool(foes) and all(
        health.is_down(ctx, foe, fight.game) and not can_act(ctx, fight, foe) for foe in foes
    )


def _has_a_turn(ctx: Context, fight: Fight, actor: Actor) -> bool:
    """Say whether a fighter has anything to do in their turn: act, or roll for their health.

    A dying hero has a turn. A dying NPC does not, since that would show that it is not dead.
    """
    return can_act(ctx, fight, actor) or (not actor.npc and bool(_check_due(ctx, fight, actor)))


def _check_due(ctx: Context, fight: Fight, actor: Actor) -> Check | None:
    return ctx.game(fight.game).fight_rules.check_on_turn(health.body_of(ctx, actor, fight.game))


def first_turn(ctx: Context, fight: Fight) -> Rank:
    """Return the first turn of a round in which anyone can act."""
    able = [one.rank for one in fight.fighters if can_act(ctx, fight, one.actor)]
    return max(able, default=())


# Passing the turn


def give_turn(ctx: Context, fight: Fight, ranks: Sequence[Rank], news: list[News]) -> Fight:
    """Begin the turn of each rank in order, and stop at the first that has someone to take it.

    Anything that happens on the way is appended to `news`.
    """
    for rank in ranks:
        fight = _begin_turn(ctx, fight, rank, news)
        if who_is_up(ctx, fight):
            break
    return fight


def _begin_turn(ctx: Context, fight: Fight, rank: Rank, news: list[News]) -> Fight:
    """Begin the turn of one rank, and store the fight.

    End the effects that run out now, skip fighters who have lost this turn, and make or call for
    any roll for health that is due.
    """
    before = fight.before
    assert before is not None
    have_acted = {actor.key for actor in of_rank(fight, fight.turn)}
    yet_to_act = tuple(one for one in fight.yet_to_act if one not in have_acted)
    fight = replace(fight, turn=rank, attacks={}, done=(), sitting_out=(), yet_to_act=yet_to_act)
    fight = ctx.store.put(replace(fight, nudged_at=None))
    news += state.end_effects(ctx, before.id, rank)
    owing = {hero.key for hero, _ in owed_rolls(ctx)}
    for actor in of_rank(fight, rank):
        loses_it = health.body_of(ctx, actor, fight.game).has(LOSES_NEXT_TURN)
        # A save that is still owed may cost a turn. This one has begun, so that will be the next.
        if homes.is_in_play(ctx, actor) and (loses_it or actor.key not in owing):
            history.apply(ctx, actor, fight.game, Event(harm=Harm(TURN_COMES), turn_id=before.id))
            if loses_it:
                fight = replace(fight, sitting_out=(*fight.sitting_out, actor.key))
        if check := _check_due(ctx, fight, actor):
            roll_ids = roll_for_health(ctx, [actor], check)
            before = replace(before, roll_ids=(*before.roll_ids, *roll_ids))
        if not (can_act(ctx, fight, actor) or health.is_down(ctx, actor, fight.game)):
            news.append(News(actor=actor, text="can't act, so the turn is skipped"))
    return ctx.store.put(replace(fight, before=before))


def roll_for_health(ctx: Context, sufferers: Sequence[Actor], check: Check) -> list[str]:
    """Have each actor roll a check for their health, and return the ids of the rolls and calls.

    NPCs roll at once, unseen. Heroes get a call, unless they already owe the same roll.
    """
    owed = [one for one in lookup.known_open_of(ctx, blows.Defence) if one.check == check]
    heroes, made = [], []
    for actor in sufferers:
        if actor.npc:
            made.append(blows.settle(ctx, blows.roll_unseen(ctx, actor, check)).id)
        elif not any(entries.slot_for(call, actor) for call in owed):
            heroes.append(actor)
    for start in range(0, len(heroes), MAX_ENTRANTS):
        made.append(blows.call_on(ctx, heroes[start : start + MAX_ENTRANTS], check).id)
    return made
