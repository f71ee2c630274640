"""Each fighter's place in the order of turns: by their side, or by their initiative."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.play.characters import actors, health, history, homes, roster, state
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.fights import turns
from bot.play.rolls import pipeline
from bot.play.rolls.origins import Origin
from bot.store.fights import Fight, Fighter, News
from bot.store.people import Actor, Event
from bot.store.rolls import Record
from rules.base.check import Modifier
from rules.base.fighting import Rank, without_ties
from rules.base.health import FIGHT_STARTS, Harm
from rules.errors import Refusal
from rules.frozen import replace

MAX_FIGHTERS = 25
HEROES_TURN: Rank = (1,)
FOES_TURN: Rank = (0,)


class Arrivals(NamedTuple):
    """Those who come into a fight on one roll of initiative: one fighter, or copies of one NPC."""

    actors: Sequence[Actor]
    initiative_bonus: int | None = None
    were_named: bool = True
    are_allies: bool = False


def with_arrivals(ctx: Context, fight: Fight, arriving: Sequence[Arrivals]) -> Fight:
    """Add the arriving fighters to a fight's order of turns, then store and return the fight."""
    count = len(fight.fighters) + sum(len(together.actors) for together in arriving)
    if count > MAX_FIGHTERS:
        raise Refusal(f"A fight holds at most {MAX_FIGHTERS}, and that would make {count}.")
    groups = [_placed(ctx, fight, together) for together in arriving]
    newcomers = [fighter.actor for group in groups for fighter in group]
    arrived = {actor.key for actor in newcomers}
    first_timers = [actor for actor in newcomers if not fight.has_held(actor)]
    fight = replace(
        fight,
        absent=tuple(one for one in fight.absent if one.actor.key not in arrived),
        news=tuple(one for one in fight.news if one.actor.key not in arrived),
    )
    fight = ctx.store.put(_in_order(ctx, fight, groups))
    state.load(ctx, {ctx.table_id: newcomers})
    for actor in first_timers:
        history.apply(ctx, actor, fight.game, Event(harm=Harm(FIGHT_STARTS)))
    down = [actor.key for actor in newcomers if health.is_down(ctx, actor, fight.game)]
    fight = replace(
        fight,
        yet_to_act=(*fight.yet_to_act, *(actor.key for actor in first_timers)),
        down_as_round_began=(*fight.down_as_round_began, *down),
    )
    return _stored(ctx, fight)


def with_initiative(
    ctx: Context, fight: Fight, moving: Sequence[Actor], rank: Rank, placed_by: str
) -> Fight:
    """Move some fighters to one shared rank in the order, then store and return the fight."""
    keys = {actor.key for actor in moving}
    moved = [
        replace(one, rank=rank, placed_by=placed_by)
        for one in fight.fighters
        if one.actor.key in keys
    ]
    others = tuple(one for one in fight.fighters if one.actor.key not in keys)
    after = _stored(ctx, _in_order(ctx, replace(fight, fighters=others), [moved]))
    for actor in moving:
        if _is_still_to_act(fight, actor) != _is_still_to_act(after, actor):
            when = "in this round again" if _is_still_to_act(after, actor) else "in the next round"
            news = News(actor=actor, text=f"has a new initiative, and so next acts {when}")
            after = ctx.store.put(replace(after, news=(*after.news, news)[-MAX_FIGHTERS:]))
    return after


def _is_still_to_act(fight: Fight, actor: Actor) -> bool:
    """Say whether a fighter's turn in this round is under way or still to come."""
    fighter = fight.fighter_for(actor)
    return fighter is not None and fighter.rank <= fight.turn


def with_ally(ctx: Context, fight: Fight, npc: Actor) -> Fight:
    """Move one of a fight's NPCs to the heroes' side, then store and return the fight."""
    fighters = list(fight.fighters)
    for index, fighter in enumerate(fighters):
        if fighter.actor.key == npc.key:
            rank = fighter.rank if ctx.game(fight.game).fight_rules.initiative() else HEROES_TURN
            fighters[index] = replace(fighter, is_ally=True, rank=rank)
    return _stored(ctx, replace(fight, fighters=tuple(fighters)))


def _stored(ctx: Context, fight: Fight) -> Fight:
    """Store a fight whose order has changed. Until anyone has acted, whoever is first is up."""
    if not (fight.turns_passed or fight.attacks or fight.done):
        fight = replace(fight, turn=turns.first_turn(ctx, fight))
    return ctx.store.put(fight)


def _placed(ctx: Context, fight: Fight, together: Arrivals) -> list[Fighter]:
    rank, placed_by = _rank_of(ctx, fight, together)
    return [
        Fighter(
            actor=actor,
            rank=rank,
            was_named=together.were_named,
            is_ally=together.are_allies and actor.npc,
            placed_by=placed_by,
        )
        for actor in together.actors
    ]


def _in_order(ctx: Context, fight: Fight, groups: Sequence[Sequence[Fighter]]) -> Fight:
    """Return the fight with some groups added, each of which shares a turn. Dice break any tie."""
    old_ranks = turns.ranks_of(fight)
    ranks = [*old_ranks, *(group[0].rank for group in groups)]
    if ctx.game(fight.game).fight_rules.initiative():
        ranks = without_ties(ranks, ctx.dice)
    changed = dict(zip(old_ranks, ranks, strict=False))
    fighters = [replace(fighter, rank=changed[fighter.rank]) for fighter in fight.fighters]
    for group, rank in zip(groups, ranks[len(old_ranks) :], strict=True):
        fighters += [replace(fighter, rank=rank) for fighter in group]
    before = fight.before and replace(
        fight.before, turn=changed.get(fight.before.turn, fight.before.turn)
    )
    return replace(
        fight, fighters=tuple(fighters), turn=changed.get(fight.turn, fight.turn), before=before
    )


def _rank_of(ctx: Context, fight: Fight, together: Arrivals) -> tuple[Rank, str | None]:
    """Return the rank for some arriving fighters: their side's, or one from their initiative.

    One who rejoins keeps their old initiative. Roll for the others if need be. Also return the id
    of the roll or GM's command that gave the rank, or `None` if the bot did.
    """
    actor = together.actors[0]
    check = ctx.game(fight.game).fight_rules.initiative()
    if check is None:
        return FOES_TURN if actor.npc and not together.are_allies else HEROES_TURN, None
    for fighter in fight.absent:
        if fighter.actor.key == actor.key:
            return fighter.rank, fighter.placed_by
    if together.initiative_bonus is not None:
        check = replace(check, modifier=Modifier(together.initiative_bonus))
    else:
        for record_id in state.state_of(ctx, actor).latest_ids:
            record = ctx.store.get(Record, record_id)
            if record and _is_a_fresh_initiative(ctx, fight, record):
                return _rank_in(
                    ctx, ctx.store.put(replace(record, initiative_in=fight.id))
                ), record.id
    prepared = pipeline.prepare(ctx, actor, check, Origin(), absent=True)
    record = pipeline.roll(ctx, prepared, lambda rolled: replace(rolled, initiative_in=fight.id))
    return _rank_in(ctx, record), None


def _rank_in(ctx: Context, initiative: Record) -> Rank:
    """Return the place that a roll of initiative gives."""
    check = initiative.check
    assert check is not None
    return ctx.game(check.game).fight_rules.rank_for(check, initiative.result)


def _is_a_fresh_initiative(ctx: Context, fight: Fight, record: Record) -> bool:
    wanted, check = ctx.game(fight.game).fight_rules.initiative(), record.check
    if wanted is None or check is None or record.voided or record.scene != ctx.table.scene:
        return False
    is_alike = (check.game, check.skill, check.role) == (wanted.game, wanted.skill, wanted.role)
    return is_alike and record.initiative_in in (None, fight.id)


def note_initiative(ctx: Context, record: Record) -> None:
    """Place an actor in the fight by the initiative that they have just rolled.

    Add them to the fight if need be. For a fighter who is already in it, the roll replaces only the
    bot's own roll for them, and only until they have acted. It never replaces a number that the GM
    gave.
    """
    fight, actor = roster.fight(ctx), record.actor
    if fight is None or not _is_a_fresh_initiative(ctx, fight, record):
        return
    ctx.store.put(replace(record, initiative_in=fight.id))
    fighter = fight.fighter_for(actor)
    has_no_sheet = actors.character_of(ctx, actor) is None
    if fighter is None:
        if (has_no_sheet and (actor.npc or ctx.is_gm)) or actor.copy_of:
            return
        is_full = len(fight.fighters) >= MAX_FIGHTERS
        if is_full or not homes.is_in_play(ctx, actor):
            why = "the fight is full" if is_full else "they are not in play here. Press Join"
            ctx.outbox.add(Notice(actor, f" has not joined, since {why}.", private=True))
            return
        is_returning = fight.has_held(actor)
        fight, text = with_arrivals(ctx, fight, [Arrivals([actor])]), "joins the fight, with"
        if is_returning:
            fight = with_initiative(ctx, fight, [actor], _rank_in(ctx, record), record.id)
    elif _may_be_replaced(fight, fighter, record):
        fight, text = (
            with_initiative(ctx, fight, [actor], _rank_in(ctx, record), record.id),
            "now has",
        )
    else:
        text = f" keeps initiative {fighter.rank[0]}. The GM can change it with /fight initiative."
        ctx.outbox.add(Notice(actor, text, private=True))
        return
    ctx.outbox.redraw(fight.id)
    rank = next(one.rank for one in fight.fighters if one.actor.key == actor.key)
    ctx.outbox.add(Notice("⚔️ ", actor, f" {text} initiative {rank[0]}."))


def _may_be_replaced(fight: Fight, fighter: Fighter, record: Record) -> bool:
    key = fighter.actor.key
    has_acted = key not in fight.yet_to_act or key in fight.attacks.values()
    return fighter.placed_by in (None, record.id) and not has_acted
