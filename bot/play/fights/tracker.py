"""`/fight`: starting a fight, and bringing people in and out."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from bot.play.characters import actors, health, homes, roster, seats, sheets, state, which_game, who
from bot.play.characters.likeness import Likeness
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.core.replies import Expired, Line, Mention, Notice, Reply, by_name, joined
from bot.play.fights import board, direct_harm, places, targets, turns
from bot.play.fights.board import Flip, JoinFight, KeepTurn
from bot.play.fights.direct_harm import Dose
from bot.play.fights.places import MAX_FIGHTERS, Arrivals
from bot.store.fights import Fight, News
from bot.store.ids import digest
from bot.store.people import Actor
from rules.base.request import Request
from rules.errors import Refusal, spellings
from rules.frozen import replace
from rules.reading.counter_values import CounterValue
from rules.reading.near_names import stem_of
from rules.reading.who_lists import Item
from rules.text import key, parse_name, quoted

EXAMPLE = "/fight who: everyone, ninja x3"
_BETWEEN_SIDES = re.compile(r" (?:vs\.?|versus|against) ", re.IGNORECASE)


class FightRequest(Request):
    """The options of `/fight`."""

    who: str | None = None
    allies: str | None = None
    remove: str | None = None
    initiative: str | None = None


def start_or_change(ctx: Context, request: FightRequest) -> Reply:
    """Start a fight or change who is in it, and post its board.

    Only a referee may. Anyone else who gives no options is shown the board privately.
    """
    fight, coming = roster.fight(ctx), request.who or request.allies
    if fight is None and coming is None:
        raise Refusal("No fight is on here. The GM starts one by saying who is in it.", EXAMPLE)
    if fight and not request.model_fields_set and not ctx.may_referee:
        return replace(board.board(ctx, fight), private=True)
    ctx.require_referee("start a fight, or change who is in one")
    is_new = fight is None
    fight = fight or _new_fight(ctx, _BETWEEN_SIDES.sub(", ", coming or ""))
    old_board_says = board.as_a_line(ctx, fight)
    were_up = turns.of_rank(fight, fight.turn)
    news = []
    if request.remove:
        leaving = _fighters_in(ctx, fight, request.remove)
        news += [News(actor=actor, text="left the fight") for actor in leaving]
        fight = _without(ctx, fight, leaving)
    if coming:
        fight = _with_those_named(ctx, fight, request)
    if request.initiative:
        fight = _with_initiatives(ctx, fight, request.initiative)
    if news:
        fight = ctx.store.put(replace(fight, news=tuple(news)))
    has_passed = is_new or not set(turns.of_rank(fight, fight.turn)) & set(were_up)
    return board.post(ctx, fight, old_board_says, ping=has_passed)


def _with_those_named(ctx: Context, fight: Fight, request: FightRequest) -> Fight:
    """Add the actors that `who` and `allies` name to a fight.

    An NPC in `allies` that is already in the fight moves to the heroes' side.
    """
    taken = {fighter.actor.key for fighter in fight.fighters}
    typed = _BETWEEN_SIDES.sub(", ", request.who or "")
    arriving, already_in = _read_arrivals(ctx, fight, typed, taken) if typed else ([], [])
    allies, won_over = (
        _read_arrivals(ctx, fight, request.allies, taken) if request.allies else ([], [])
    )
    if fight.fighters and not (arriving or allies or any(one.npc for one in won_over)):
        raise Refusal(
            "They are already in the fight. To add more of an NPC, write it like: ninja x2.",
            "ninja x2",
        )
    if already_in:
        ctx.outbox.add(Notice(*by_name(already_in), ": in the fight already.", private=True))
    which_game.note_game(ctx, fight.game)
    for npc in (one for one in won_over if one.npc):
        fight = places.with_ally(ctx, fight, npc)
    arriving += [together._replace(are_allies=True) for together in allies]
    return places.with_arrivals(ctx, fight, arriving)


def _with_initiatives(ctx: Context, fight: Fight, typed: str) -> Fight:
    """Set fighters' initiatives from a typed list such as `Bruno 25, ninjas 12`."""
    if ctx.game(fight.game).fight_rules.initiative() is None:
        raise Refusal(f"{ctx.game(fight.game).title} has no initiative. Its sides take turns.")
    for item in who.items_in(ctx, fight.game, typed):
        if item.modifier is None or item.copies or "+" in item.text:
            reason = f"{quoted(item.text)} needs a name and then the total, with no plus sign."
            raise Refusal(reason, "initiative: Bruno 25, ninjas 12")
        moving = _fighters_called(ctx, fight, item.name)
        fight = places.with_initiative(ctx, fight, moving, (item.modifier, 0), ctx.new_id())
    return fight


def _fighters_in(ctx: Context, fight: Fight, typed: str) -> list[Actor]:
    """Return the fighters that a typed list names. Any number is read as part of a name."""
    names: list[str] = []
    for name in (one.text for one in who.items_in(ctx, fight.game, typed)):
        stem = stem_of(names[-1]) if names and name.isdecimal() else None  # as in `goblin 1, 2`
        names.append(f"{stem} {name}" if stem else name)
    return list(dict.fromkeys(one for name in names for one in _fighters_called(ctx, fight, name)))


def _fighters_called(ctx: Context, fight: Fight, name: str) -> list[Actor]:
    """Return the fighter that a name means, or all that a plural means. Ask if in doubt."""
    found = roster.find(ctx, fight.game, name)
    named = [match.actor for match in found.matches if fight.fighter_for(match.actor)]
    if found.is_sure and named and (len(named) == 1 or found.likeness is Likeness.PLURAL):
        return named
    among = named or [fighter.actor for fighter in fight.fighters]
    return targets.chosen_from(ctx, fight.game, f"Who in the fight is {quoted(name)}?", among)


def press_join(ctx: Context, button: JoinFight) -> Notice:
    """Add the presser's character to the fight, and make this campaign the character's home."""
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
        fight = places.with_arrivals(ctx, fight, [Arrivals([actor])])
    ctx.outbox.redraw(fight.id)
    joined_as = fight.fighter_for(actor)
    has_rolled = joined_as and ctx.game(fight.game).fight_rules.initiative()
    initiative = f", with initiative {joined_as.rank[0]}" if joined_as and has_rolled else ""
    return Notice("⚔️ ", actor, " ".join([f" joins the fight{initiative}.", *moved]))


def press_flip(ctx: Context, button: Flip) -> Notice:
    """Turn the game's switch on or off, as from day to night."""
    fight = board.load(ctx, button)
    switch = ctx.game(fight.game).fight_rules.SWITCH
    assert switch is not None
    now = switch.on if button.on else switch.off
    ctx.require_referee(f"make it {now.lower()}")
    if bool(fight.switches) == button.on:
        raise Refusal(f"It is {now.lower()} already.")
    ctx.store.put(replace(fight, switches=(switch.on,) if button.on else ()))
    ctx.outbox.redraw(fight.id)
    return Notice(f"⚔️ It is {now.lower()} now.")


def _new_fight(ctx: Context, typed: str) -> Fight:
    game = which_game.game_meant(ctx, typed)
    if ctx.game(game).fighting is None:
        raise Refusal(
            f"{ctx.game(game).title} has no rules for fights. A game's file can add them."
        )
    state.count_rounds_from_one(ctx, fight_is_over=False)
    campaign_id = ctx.campaign_id if ctx.gms else None
    return Fight(id=ctx.new_id(), table_id=ctx.table_id, campaign_id=campaign_id, game=game)


# Reading who comes in


def _read_arrivals(
    ctx: Context, fight: Fight, typed: str, taken: set[str]
) -> tuple[list[Arrivals], list[Actor]]:
    """Return those whom a list brings in, and those that it names who are in already.

    `taken` holds the keys of the fighters, and gains those of the newcomers.
    """
    arriving: list[Arrivals] = []
    already_in = []
    gone = {key(str(one.actor)): one.actor for one in fight.absent if one.actor.copy_of}
    for item in who.items_in(ctx, fight.game, typed):
        if returning := gone.pop(key(item.text), None):
            arriving.append(Arrivals([returning]))
            continue
        _require_a_plain_number(ctx, fight.game, item)
        were_named = not who.means_everyone(ctx, fight.game, item)
        for together in _named_by(ctx, fight, item, taken):
            new = [actor for actor in together if actor.key not in taken]
            if were_named:
                already_in += [actor for actor in together if fight.fighter_for(actor)]
            if not new and together[0].npc and not fight.fighter_for(together[0]):
                raise Refusal(
                    f"{together[0]} is listed twice. For two of them, write {together[0]} x2.",
                    "who: ninja x3",
                )
            taken |= {actor.key for actor in new}
            arriving += [Arrivals(new, item.modifier, were_named)] if new else []
    return arriving, already_in


def _require_a_plain_number(ctx: Context, game: str, item: Item) -> None:
    """Refuse a number beside a fighter's name unless it is clearly an initiative bonus.

    It must have a sign, so `ninja 3` is refused, and the game must have initiative.
    """
    if item.modifier is None:
        return
    if ctx.game(game).fight_rules.initiative() is None:
        raise Refusal(
            f"{ctx.game(game).title} has no initiative, so I can't use the number in "
            f"{quoted(item.text)}. For several NPCs, write it like: ninja x3.",
            "who: ninja x3",
        )
    if not item.has_a_sign:
        raise Refusal(
            f"What does the number in {quoted(item.text)} mean? Write x3 for three of them, or +3 "
            "for an initiative bonus.",
            "who: ninja x3 +2",
        )


def _named_by(ctx: Context, fight: Fight, item: Item, taken: set[str]) -> list[list[Actor]]:
    """Return the actors that one item in a list names, grouped by who shares an initiative roll."""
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
        raise Refusal(
            f"There is only one {quoted(item.name)}. You can only use x2, x3 and so on with NPCs."
        )
    roster.require_may_roll_for(ctx, matches[0].actor)
    return [list(islice(_new_copies(ctx, fight, original, taken), item.copies))]


def _party_in_play(ctx: Context, game: str) -> list[Actor]:
    """Return the party members who are in play here, and ask the others' players to press Join."""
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
    """Yield numbered copies of an NPC for this fight alone, skipping names that are in use."""
    in_use = {key(str(match.actor)) for match in roster.names_here(ctx, fight.game)}
    for copy in who.numbered_copies(
        ctx, fight.game, npc, len(in_use) + len(taken) + 2 * MAX_FIGHTERS
    ):
        copy = replace(copy, key=digest(fight.id, copy.key))
        if copy.key not in taken and not fight.has_held(copy) and key(str(copy)) not in in_use:
            yield copy


def _known_or_new(ctx: Context, game: str, name: str) -> list[roster.Match]:
    """Return the actors that a name means, or else a new NPC if the caller confirms that.

    The new NPC gets an empty sheet to keep its numbers on.
    """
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


# Leaving it


def _without(ctx: Context, fight: Fight, leaving: Sequence[Actor]) -> Fight:
    """Store the fight without some fighters. It keeps their places, in case they come back."""
    keys = {actor.key for actor in leaving}
    gone = [one for one in fight.fighters if one.actor.key in keys]
    staying = tuple(one for one in fight.fighters if one.actor.key not in keys)
    ctx.outbox.redraw(fight.id)
    return ctx.store.put(
        replace(fight, fighters=staying, absent=(*fight.absent, *gone)[-MAX_FIGHTERS:])
    )


def take_out(ctx: Context, user: int, *, is_forgotten: bool = False) -> None:
    """Take a user's heroes out of this table's fight.

    If the user `is_forgotten`, take their NPCs out too, and erase the fight's notes of them all.
    """
    fight = ctx.store.get(Fight, ctx.table_id)
    if fight is None or user not in fight.users_named():
        return
    theirs = [one.actor for one in (*fight.fighters, *fight.absent) if one.actor.user_id == user]
    fight = _without(ctx, fight, [one for one in theirs if is_forgotten or not one.npc])
    if is_forgotten:
        keys = {actor.key for actor in theirs}

        def others(some: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(one for one in some if one not in keys)

        forgotten = replace(
            fight,
            absent=tuple(one for one in fight.absent if one.actor.key not in keys),
            attacks={attack: one for attack, one in fight.attacks.items() if one not in keys},
            done=others(fight.done),
            sitting_out=others(fight.sitting_out),
            yet_to_act=others(fight.yet_to_act),
            down_as_round_began=others(fight.down_as_round_began),
            before=None,
            news=(),
        )
        ctx.store.put(forgotten)


def press_keep_turn(ctx: Context, button: KeepTurn) -> Reply:
    """Have a hero pay to keep a turn that they are about to lose, and log the payment."""
    fight = board.load(ctx, button)
    rules = ctx.game(fight.game).fight_rules
    for hero in (one.actor for one in fight.fighters if one.actor.key == button.actor_key):
        roster.require_may_roll_for(ctx, hero)
        if offer := rules.way_to_keep_turn(health.body_of(ctx, hero, fight.game)):
            dose = Dose(
                game=fight.game, name=offer.label, is_healing=True, amount=CounterValue("roll")
            )
            return direct_harm.deal(ctx, dose, {hero: offer.harm}, secret=())
    raise Expired("That character is not about to lose a turn, or has no points left to spend.")
