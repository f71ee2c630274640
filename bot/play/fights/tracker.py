"""`/fight`: starting a fight, bringing people into it, and ending it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.play.characters import actors, campaigns, fighters, health, names, sheets, which_game, who
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Line, Mention, Notice, Reply, by_name, joined
from bot.play.fights import board, turns
from bot.play.fights.board import EndFight, Flip, JoinFight
from bot.play.rolls import pipeline
from bot.play.rolls.origins import Origin
from bot.store.fights import Fight, Fighter
from bot.store.people import Actor
from bot.store.prompts import PendingAttack, PendingChoice, Prompt
from bot.store.tables import CharacterState
from rules.base.check import Modifier
from rules.base.fighting import Rank, without_ties
from rules.base.health import ROUND_ENDS
from rules.errors import Meaning, Refusal
from rules.frozen import replace
from rules.games import GAMES
from rules.reading.near_names import near_names
from rules.reading.who_lists import Item
from rules.text import key, parse_name, quoted

MAX_FIGHTERS = 25
MOST_COPIES = 99
HEROES_TURN: Rank = (1,)
FOES_TURN: Rank = (0,)
EXAMPLE = "/fight who: everyone, ninja x3"
_BETWEEN_SIDES = re.compile(r" (?:vs\.?|versus|against) ", re.IGNORECASE)


class Arrivals(NamedTuple):
    """Those who come into a fight on one roll of initiative: one fighter, or copies of one NPC."""

    actors: Sequence[Actor]
    initiative_bonus: int | None = None


def start_or_add(ctx: Context, typed: str | None) -> Reply:
    """Start a fight or add to it, and post its board. A player is only shown the board."""
    fight = fighters.current_fight(ctx)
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
    """Bring in whomever the presser plays."""
    fight = board.load(ctx, button)
    actor = actors.played_by(ctx, ctx.person, fight.game)
    if ctx.is_gm and actors.character_of(ctx, actor) is None:
        raise Refusal("Join is for players. Bring in NPCs by name.", "/fight who: ninja x3")
    if fighters.fighter_for(fight, actor):
        raise Refusal(f"{actor} is in this fight already.")
    campaigns.bring(ctx, actor)
    fight = _with_arrivals(ctx, fight, [Arrivals([actor])])
    ctx.outbox.redraw(fight.id)
    joined_as = fighters.fighter_for(fight, actor)
    has_rolled = joined_as and health.rules_of(fight.game).initiative()
    initiative = f", with initiative {joined_as.rank[0]}" if joined_as and has_rolled else ""
    return Notice("⚔️ ", actor, f" joins the fight{initiative}.")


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
    ctx.register_table()
    return Fight(id=ctx.new_id(), table_id=ctx.table_id, campaign_id=ctx.campaign_id, game=game)


# Reading who comes in


def _read_arrivals(ctx: Context, fight: Fight, typed: str) -> tuple[list[Arrivals], list[Actor]]:
    """Return those whom a list brings in, and those that it names who are in already."""
    arriving: list[Arrivals] = []
    taken = {fighter.actor.key for fighter in fight.fighters}
    already_in = []
    for item in who.items_in(ctx, fight.game, typed):
        _require_a_plain_number(fight.game, item)
        for together in _named_by(ctx, fight, item, taken):
            new = [actor for actor in together if actor.key not in taken]
            if not who.means_everyone(ctx, fight.game, item):
                already_in += [actor for actor in together if fighters.fighter_for(fight, actor)]
            if not new and together[0].npc and not fighters.fighter_for(fight, together[0]):
                raise Refusal(f"{together[0]} is listed twice. Give a count.", "who: ninja x3")
            taken |= {actor.key for actor in new}
            arriving += [Arrivals(new, item.modifier)] if new else []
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
        return [[hero] for hero in _party_within_reach(ctx, game)]
    if item.copies is None and (foes := fighters.foes_called(ctx, game, item.name)):
        return [foes]
    name = who.name_in(ctx, game, item._replace(counted_name=item.name) if item.copies else item)
    match = names.find(ctx, game, name)
    actor = (
        match.actor if match else _sheet_in_the_fight(ctx, game, name) or _new_npc(ctx, game, name)
    )
    campaigns.require_within_reach(ctx, actor)
    if actor.made_up:
        actor = _new_npc(ctx, game, name)
    if item.copies is None:
        return [[actor]]
    if not actor.npc or actor.copy_of:
        raise Refusal(f"There is only one {quoted(item.name)}: a count is for an NPC's sheet.")
    return [list(islice(_unused_copies(ctx, game, actor, taken), item.copies))]


def _party_within_reach(ctx: Context, game: str) -> list[Actor]:
    """Return the party, less anyone who is yet to be played here. Their player is asked."""
    party = actors.the_party(ctx, game)
    if not party:
        ctx.outbox.add(Notice("No player has a seat yet. They can press Join.", private=True))
    absent = [hero for hero in party if not campaigns.is_within_reach(ctx, hero)]
    lines: list[Line] = [
        [Mention(hero.user_id or 0, ping=True), " Press Join on the board to bring ", hero, " in."]
        for hero in absent
    ]
    if lines:
        ctx.outbox.add(Notice(*joined(lines)))
    return [hero for hero in party if hero not in absent]


def _sheet_in_the_fight(ctx: Context, game: str, name: str) -> Actor | None:
    """Return the NPC whose copies are so called, which may be another GM's."""
    for copy in fighters.foes_called(ctx, game, name):
        if character := actors.character_of(ctx, copy):
            return character.actor
    return None


def _unused_copies(ctx: Context, game: str, npc: Actor, taken: set[str]) -> Iterator[Actor]:
    """Yield the copies that no fight of this campaign has, since those would share their wounds."""
    elsewhere = ctx.store.find(Fight, campaign_id=ctx.campaign_id)
    in_use = taken | {one.actor.key for fight in elsewhere for one in fight.fighters}
    copies = who.numbered_copies(ctx, game, npc, MOST_COPIES)
    return (copy for copy in copies if copy.key not in in_use)


def _new_npc(ctx: Context, game: str, name: str) -> Actor:
    """Give a new name an empty sheet, to keep its numbers as they are asked for. Ask first."""
    known = names.known_names(ctx, game, with_party=True)
    near = [one for one in known if near_names(name, [one]) or names.resembles(name, one)]
    question = (
        f"You have no sheet called {quoted(name)}. I can start an empty one, "
        "and ask for each number when it is first needed."
    )
    meanings = [Meaning(one, spelling=one) for one in near]
    ctx.confirm(f"new npc {key(name)}", question, f"New NPC: {name}", *meanings, typed=name)
    return ctx.store.put(sheets.named_or_new(ctx, game, parse_name(name), npc=True)).actor


# Giving them their places


def _with_arrivals(ctx: Context, fight: Fight, arriving: Sequence[Arrivals]) -> Fight:
    """Store the fight with these in it. Until a turn has passed, whoever is first is up."""
    count = len(fight.fighters) + sum(len(together.actors) for together in arriving)
    if count > MAX_FIGHTERS:
        raise Refusal(f"A fight holds at most {MAX_FIGHTERS}, and that would make {count}.")
    new_ranks = [_rank_of(ctx, fight.game, together) for together in arriving]
    if health.rules_of(fight.game).initiative():
        old_ranks = turns.ranks_of(fight)
        settled = without_ties([*old_ranks, *new_ranks], ctx.dice)
        fight = _with_ranks(fight, dict(zip(old_ranks, settled, strict=False)))
        new_ranks = settled[len(old_ranks) :]
    newcomers = [
        Fighter(actor=actor, rank=rank)
        for together, rank in zip(arriving, new_ranks, strict=True)
        for actor in together.actors
    ]
    down = [one.actor.key for one in newcomers if health.is_down(ctx, one.actor, fight.game)]
    fight = replace(
        fight,
        fighters=(*fight.fighters, *newcomers),
        down_as_round_began=(*fight.down_as_round_began, *down),
    )
    if not fight.turns_passed:
        fight = replace(fight, turn=turns.first_turn(ctx, fight))
    return ctx.store.put(fight)


def _with_ranks(fight: Fight, changed: dict[Rank, Rank]) -> Fight:
    ranked = [replace(fighter, rank=changed[fighter.rank]) for fighter in fight.fighters]
    return replace(fight, fighters=tuple(ranked), turn=changed.get(fight.turn, fight.turn))


def _rank_of(ctx: Context, game: str, together: Arrivals) -> Rank:
    """Return a side's turn, or roll initiative: its total, and then its modifier for a tie."""
    actor = together.actors[0]
    check = health.rules_of(game).initiative()
    if check is None:
        return FOES_TURN if actor.npc else HEROES_TURN
    if together.initiative_bonus is not None:
        check = replace(check, modifier=Modifier(together.initiative_bonus))
    record = pipeline.roll(ctx, pipeline.prepare(ctx, actor, check, Origin(), absent=True))
    assert record.check is not None
    return record.result.total or 0, record.check.total_modifier


# Leaving it, and ending it


def take_out(ctx: Context, user: int, *, npcs_too: bool) -> None:
    """Take a user's characters out of this table's fight."""
    fight = ctx.store.get(Fight, ctx.table_id)
    if fight is None:
        return
    leaving = [one for one in fight.fighters if one.actor.user_id == user]
    leaving = [one for one in leaving if npcs_too or not one.actor.npc]
    if leaving:
        keys = {one.actor.key for one in leaving}
        fight = replace(
            fight,
            fighters=tuple(one for one in fight.fighters if one not in leaving),
            have_attacked=tuple(one for one in fight.have_attacked if one not in keys),
            down_as_round_began=tuple(one for one in fight.down_as_round_began if one not in keys),
        )
        ctx.outbox.redraw(ctx.store.put(fight).id)


def press_end(ctx: Context, button: EndFight) -> Notice:
    """Ask whether to end the fight."""
    fight = board.load(ctx, button)
    ctx.require_referee("end the fight")
    return prompts.confirm(ctx, warning(fight), "End the fight", PendingChoice(kind="end fight"))


def warning(fight: Fight) -> str:
    """Say what ending a fight does."""
    if any(fighter.actor.copy_of for fighter in fight.fighters):
        return (
            "This ends the fight. Its numbered NPCs are dropped, and all others keep their wounds."
        )
    return "This ends the fight. Everyone keeps their wounds."


def end(ctx: Context) -> Notice:
    """End the fight, say how everyone stands, and drop its numbered copies."""
    ctx.require_referee("end the fight")
    fight = fighters.current_fight(ctx)
    if fight is None:
        raise Refusal("That fight is over already.")
    standings: dict[str, list[Actor]] = {}
    for actor in (fighter.actor for fighter in fight.fighters):
        health.let_time_pass(ctx, actor, fight.game, ROUND_ENDS)
        standings.setdefault(health.as_players_see(ctx, actor, fight.game), []).append(actor)
    lines: list[Line] = [[*by_name(alike), f": {how}"] for how, alike in standings.items()]

    stored = ctx.store.get(Fight, ctx.table_id) or fight  # with those whose sheets are deleted
    for copy in (fighter.actor for fighter in stored.fighters if fighter.actor.copy_of):
        ctx.store.discard(campaigns.stored_counters(ctx, copy))
        ctx.store.delete(CharacterState, table_id=ctx.table_id, actor_key=copy.key)
    for prompt in ctx.store.find(Prompt, table_id=ctx.table_id):
        if _is_about_the_fight(prompt):
            ctx.store.discard(prompt)
    ctx.store.put(
        replace(fight, is_over=True, fighters=(), have_attacked=(), down_as_round_began=())
    )
    ctx.outbox.redraw(fight.id)
    return Notice(*joined([["⚔️ The fight is over."], *lines]))


def _is_about_the_fight(prompt: Prompt) -> bool:
    """Say whether a question, if answered late, could act on the next fight."""
    first = prompt.answers[0]
    return isinstance(first, PendingAttack) or first == PendingChoice(kind="end fight")
