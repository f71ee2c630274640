"""`/fight`: starting a fight, bringing people into it, and ending it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.play.characters import (
    actors,
    counters,
    health,
    history,
    homes,
    roster,
    seats,
    sheets,
    state,
    which_game,
    who,
)
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.core.replies import Line, Mention, Notice, Reply, by_name, joined
from bot.play.fights import blows, board, turns
from bot.play.fights.board import EndFight, Flip, JoinFight
from bot.play.groups import lifecycle, lookup
from bot.play.rolls import pipeline
from bot.play.rolls.origins import Origin
from bot.store.fights import Fight, Fighter
from bot.store.ids import digest
from bot.store.people import Actor, Event
from bot.store.tables import CharacterState
from rules.base.check import Modifier
from rules.base.fighting import Rank, without_ties
from rules.base.health import ROUND_ENDS, Harm
from rules.errors import Refusal, spellings
from rules.frozen import replace
from rules.games import GAMES
from rules.reading.who_lists import Item
from rules.text import key, parse_name, quoted

MAX_FIGHTERS = 25
HEROES_TURN: Rank = (1,)
FOES_TURN: Rank = (0,)
EXAMPLE = "/fight who: everyone, ninja x3"
_BETWEEN_SIDES = re.compile(r" (?:vs\.?|versus|against) ", re.IGNORECASE)


class Arrivals(NamedTuple):
    """Those who come into a fight on one roll of initiative: one fighter, or copies of one NPC."""

    actors: Sequence[Actor]
    initiative_bonus: int | None = None
    were_named: bool = True


def start_or_add(ctx: Context, typed: str | None) -> Reply:
    """Start a fight or add to it, and post its board. A player is only shown the board."""
    fight = roster.fight(ctx)
    if typed is None:
        if fight is None:
            raise Refusal("No fight is on here. The GM starts one by saying who is in it.", EXAMPLE)
        return replace(board.board(ctx, fight), private=not ctx.may_referee)
    ctx.require_referee("start a fight, or add to one")
    typed = _BETWEEN_SIDES.sub(", ", typed)
    fight = fight or _new_fight(ctx, typed)
    arriving, already_in = _read_arrivals(ctx, fight, typed)
    if not arriving and fight.fighters:
        raise Refusal(
            "They are in the fight already. For more of an NPC, give a count.", "ninja x2"
        )
    if already_in:
        ctx.outbox.add(Notice(*by_name(already_in), ": in the fight already.", private=True))
    which_game.note_game(ctx, fight.game)
    is_new = not fight.fighters
    fight = _with_arrivals(ctx, fight, arriving)
    if fight.id in ctx.outbox.redraws:
        ctx.outbox.redraws.remove(fight.id)  # its message is this reply
    return board.board(ctx, fight, ping=is_new)


def press_join(ctx: Context, button: JoinFight) -> Notice:
    """Bring in whomever the presser plays, and make this their home."""
    fight = board.load(ctx, button)
    actor = roster.played_by(ctx, ctx.person, fight.game)
    character = actors.character_of(ctx, actor)
    if ctx.is_gm and character is None:
        raise Refusal("Join is for players. Bring in NPCs by name.", "/fight who: ninja x3")
    if fight.fighter_for(actor) and homes.is_in_play(ctx, actor):
        raise Refusal(f"{actor} is in this fight already.")
    seats.sit(ctx)
    moved = homes.choose(ctx, character) if character else []
    homes.require_in_play(ctx, actor)
    if not fight.fighter_for(actor):
        fight = _with_arrivals(ctx, fight, [Arrivals([actor])])
    ctx.outbox.redraw(fight.id)
    joined_as = fight.fighter_for(actor)
    has_rolled = joined_as and health.rules_of(fight.game).initiative()
    initiative = f", with initiative {joined_as.rank[0]}" if joined_as and has_rolled else ""
    return Notice("⚔️ ", actor, " ".join([f" joins the fight{initiative}.", *moved]))


def press_flip(ctx: Context, button: Flip) -> Notice:
    """Turn the game's switch on or off, as from day to night."""
    fight = board.load(ctx, button)
    switch = health.rules_of(fight.game).SWITCH
    assert switch is not None
    now = switch.on if button.on else switch.off
    ctx.require_referee(f"make it {now.lower()}")
    if bool(fight.switches) == button.on:
        raise Refusal(f"It is {now.lower()} already.")
    fight = ctx.store.put(replace(fight, switches=(switch.on,) if button.on else ()))
    ctx.outbox.redraw(fight.id)
    return board.call_the_turn(ctx, fight, ping=False)


def _new_fight(ctx: Context, typed: str) -> Fight:
    game = which_game.game_meant(ctx, typed)
    if GAMES[game].fighting is None:
        raise Refusal(f"I have no rules for fights in {GAMES[game].title}.")
    state.count_rounds_from_one(ctx, fight_is_over=False)
    campaign_id = ctx.campaign_id if ctx.gms else None
    return Fight(id=ctx.new_id(), table_id=ctx.table_id, campaign_id=campaign_id, game=game)


# Reading who comes in


def _read_arrivals(ctx: Context, fight: Fight, typed: str) -> tuple[list[Arrivals], list[Actor]]:
    """Return those whom a list brings in, and those that it names who are in already."""
    arriving: list[Arrivals] = []
    taken = {fighter.actor.key for fighter in fight.fighters}
    already_in = []
    for item in who.items_in(ctx, fight.game, typed):
        _require_a_plain_number(fight.game, item)
        were_named = not who.means_everyone(ctx, fight.game, item)
        for together in _named_by(ctx, fight, item, taken):
            new = [actor for actor in together if actor.key not in taken]
            if were_named:
                already_in += [actor for actor in together if fight.fighter_for(actor)]
            if not new and together[0].npc and not fight.fighter_for(together[0]):
                raise Refusal(f"{together[0]} is listed twice. Give a count.", "who: ninja x3")
            taken |= {actor.key for actor in new}
            arriving += [Arrivals(new, item.modifier, were_named)] if new else []
    return arriving, already_in


def _require_a_plain_number(game: str, item: Item) -> None:
    """Refuse a number that is not surely an initiative bonus, as the 3 of `ninja 3` is not."""
    if item.modifier is None:
        return
    if health.rules_of(game).initiative() is None:
        raise Refusal(
            f"{GAMES[game].title} has no initiative, so I can't use the number in "
            f"{quoted(item.text)}. A count has an x.",
            "who: ninja x3",
        )
    if not item.has_a_sign:
        raise Refusal(
            f"I can't tell what the number in {quoted(item.text)} is. "
            "A count has an x, and an initiative bonus has a + or a -.",
            "who: ninja x3 +2",
        )


def _named_by(ctx: Context, fight: Fight, item: Item, taken: set[str]) -> list[list[Actor]]:
    """Return whom one item names, in a list for each roll of initiative."""
    game = fight.game
    if who.means_everyone(ctx, game, item):
        return [[hero] for hero in _party_in_play(ctx, game)]
    matches = _known_or_new(ctx, game, who.name_in(ctx, game, item))
    if item.copies is None:
        for match in matches:
            homes.bring(ctx, match.actor)
            homes.require_in_play(ctx, match.actor)
        return [[match.actor for match in matches]]
    original = who.original_of(ctx, game, matches[0], item)
    if not original.npc or original.copy_of or original.made_up:
        raise Refusal(f"There is only one {quoted(item.name)}: a count is for an NPC's sheet.")
    roster.require_may_roll_for(ctx, matches[0].actor)
    return [list(islice(_new_copies(ctx, fight, original, taken), item.copies))]


def _party_in_play(ctx: Context, game: str) -> list[Actor]:
    """Return the party, less anyone who is not in play here. Their player is asked to join."""
    party = roster.party(ctx, game)
    if not party:
        ctx.outbox.add(Notice("No player has a seat yet. They can press Join.", private=True))
    absent = [hero for hero in party if not homes.is_in_play(ctx, hero)]
    lines: list[Line] = [
        [Mention(hero.user_id or 0, ping=True), " Press Join on the board to bring ", hero, " in."]
        for hero in absent
        if seats.is_present(ctx, hero.user_id)
    ]
    if lines:
        ctx.outbox.add(Notice(*joined(lines)))
    return [hero for hero in party if hero not in absent]


def _new_copies(ctx: Context, fight: Fight, npc: Actor, taken: set[str]) -> Iterator[Actor]:
    """Yield copies that belong to this fight alone, with numbers that nobody's name has yet."""
    in_use = {key(str(match.actor)) for match in roster.names_here(ctx, fight.game)}
    for copy in who.numbered_copies(ctx, fight.game, npc, len(in_use) + len(taken) + MAX_FIGHTERS):
        copy = replace(copy, key=digest(fight.id, copy.key))
        if copy.key not in taken and key(str(copy)) not in in_use:
            yield copy


def _known_or_new(ctx: Context, game: str, name: str) -> list[roster.Match]:
    """Return whom a name means. A new NPC gets an empty sheet for its numbers, after a question."""
    found = roster.find(ctx, game, name)
    if found.is_sure and not found.matches[0].actor.made_up:
        return roster.meant_by(ctx, game, name, several=True)
    question = (
        f"You have no sheet called {quoted(name)}. I can start an empty one, "
        "and ask for each number when it is first needed."
    )
    near = spellings(list(dict.fromkeys(one.name for one in found.matches if not found.is_sure)))
    questions.confirm(ctx, f"new npc {key(name)}", question, f"New NPC: {name}", *near, typed=name)
    npc = ctx.store.put(sheets.named_or_new(ctx, game, parse_name(name), npc=True))
    return [roster.Match(name, npc.actor)]


# Giving them their places


def _with_arrivals(ctx: Context, fight: Fight, arriving: Sequence[Arrivals]) -> Fight:
    """Store the fight with these in it. Until a turn has passed, whoever is first is up."""
    count = len(fight.fighters) + sum(len(together.actors) for together in arriving)
    if count > MAX_FIGHTERS:
        raise Refusal(f"A fight holds at most {MAX_FIGHTERS}, and that would make {count}.")
    new_ranks = [_rank_of(ctx, fight, together) for together in arriving]
    if health.rules_of(fight.game).initiative():
        old_ranks = turns.ranks_of(fight)
        settled = without_ties([*old_ranks, *new_ranks], ctx.dice)
        fight = _with_ranks(fight, dict(zip(old_ranks, settled, strict=False)))
        new_ranks = settled[len(old_ranks) :]
    newcomers = [
        Fighter(actor=actor, rank=rank, was_named=together.were_named)
        for together, rank in zip(arriving, new_ranks, strict=True)
        for actor in together.actors
    ]
    arrived = {one.actor.key for one in newcomers}
    down = [one.actor.key for one in newcomers if health.is_down(ctx, one.actor, fight.game)]
    fight = replace(
        fight,
        fighters=(*fight.fighters, *newcomers),
        absent=tuple(one for one in fight.absent if one.actor.key not in arrived),
        down_as_round_began=(*fight.down_as_round_began, *down),
    )
    if not fight.turns_passed:
        fight = replace(fight, turn=turns.first_turn(ctx, fight))
    return ctx.store.put(fight)


def _with_ranks(fight: Fight, changed: dict[Rank, Rank]) -> Fight:
    ranked = [replace(fighter, rank=changed[fighter.rank]) for fighter in fight.fighters]
    return replace(fight, fighters=tuple(ranked), turn=changed.get(fight.turn, fight.turn))


def _rank_of(ctx: Context, fight: Fight, together: Arrivals) -> Rank:
    """Return a side's turn, or roll initiative: its total, and then its modifier for a tie."""
    actor = together.actors[0]
    for fighter in fight.absent:
        if fighter.actor.key == actor.key:
            return fighter.rank
    check = health.rules_of(fight.game).initiative()
    if check is None:
        return FOES_TURN if actor.npc else HEROES_TURN
    if together.initiative_bonus is not None:
        check = replace(check, modifier=Modifier(together.initiative_bonus))
    record = pipeline.roll(ctx, pipeline.prepare(ctx, actor, check, Origin(), absent=True))
    assert record.check is not None
    return record.result.total or 0, record.check.total_modifier


# Leaving it, and ending it


def take_out(ctx: Context, user: int, *, is_forgotten: bool = False) -> None:
    """Take a user's heroes out of this table's fight. Forgetting takes their NPCs too."""
    fight = ctx.store.get(Fight, ctx.table_id)
    if fight is None or user not in fight.users_named():
        return
    theirs = [one for one in (*fight.fighters, *fight.absent) if one.actor.user_id == user]
    leaving = [one for one in theirs if is_forgotten or not one.actor.npc]
    absent = [one for one in fight.absent if one not in leaving]
    fight = replace(
        fight,
        fighters=tuple(one for one in fight.fighters if one not in leaving),
        absent=(*absent, *([] if is_forgotten else leaving))[-MAX_FIGHTERS:],
    )
    if is_forgotten:
        keys = {one.actor.key for one in leaving}
        fight = replace(
            fight,
            attacks={attack: one for attack, one in fight.attacks.items() if one not in keys},
            down_as_round_began=tuple(one for one in fight.down_as_round_began if one not in keys),
        )
    ctx.outbox.redraw(ctx.store.put(fight).id)


def press_end(ctx: Context, button: EndFight) -> Notice:
    """End the fight, after confirming."""
    fight = board.load(ctx, button)
    ctx.require_referee("end the fight")
    questions.confirm(ctx, "end the fight", warning(fight), "End the fight")
    return end(ctx, fight)


def warning(fight: Fight) -> str:
    """Say what ending a fight does."""
    if any(fighter.actor.copy_of for fighter in fight.fighters):
        return (
            "This ends the fight. Its numbered NPCs are dropped, and all others keep their wounds."
        )
    return "This ends the fight. Everyone keeps their wounds."


def end(ctx: Context, fight: Fight) -> Notice:
    """End a fight and say how everyone stands. Its copies, rounds and unrolled saves go with it."""
    standings: dict[str, list[Actor]] = {}
    for actor in health.fighters(ctx, fight.game):
        if homes.is_in_play(ctx, actor):
            history.apply(ctx, actor, fight.game, Event(harm=Harm(ROUND_ENDS)))
        standings.setdefault(health.as_players_see(ctx, actor, fight.game), []).append(actor)
    lines: list[Line] = [[*by_name(alike), f": {how}"] for how, alike in standings.items()]
    for call in lookup.known_open_of(ctx, blows.Defence):
        owing = [entrant.actor for entrant in call.yet_to_roll]
        lines.append([*by_name(owing), f" no longer rolls {call.check.skill}."])
        lifecycle.end(ctx, call, "cancelled")
    state.count_rounds_from_one(ctx, fight_is_over=True)

    stored = ctx.store.get(Fight, ctx.table_id) or fight  # with those whose sheets are deleted
    copies = [fighter.actor for fighter in stored.fighters if fighter.actor.copy_of]
    for of_copy in [counters.stored(ctx, copy) for copy in copies]:
        ctx.store.discard(of_copy)
    for copy in copies:
        ctx.store.delete(CharacterState, table_id=ctx.table_id, actor_key=copy.key)
    ctx.store.put(Fight(id=fight.id, table_id=fight.table_id, game=fight.game, is_over=True))
    ctx.outbox.redraw(fight.id)
    return Notice(*joined([["⚔️ The fight is over."], *lines]))
