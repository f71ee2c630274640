"""Where an actor's counters are stored. `history` makes every change to them."""

from collections.abc import Iterable

from bot.play.characters import actors
from bot.play.core.context import Context
from bot.store.fights import Fight
from bot.store.people import Actor, Character, Counters
from bot.store.tables import Table
from rules.base.counter_set import CounterSet
from rules.base.counters import Counter
from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.frozen import replace
from rules.text import key


def of(ctx: Context, actor: Actor, game: str) -> CounterSet:
    """Return an actor's counters as they stand."""
    return CounterSet(
        game=ctx.game(game),
        sheet=actors.sheet_of(ctx, actor),
        house_rules=ctx.table.house_rules,
        is_npc=actor.npc,
        changed=stored(ctx, actor).counters,
    )


def changed(ctx: Context, actor: Actor) -> tuple[Counter, ...]:
    """Return those of an actor's counters that their sheet alone would not give."""
    sheet = actors.sheet_of(ctx, actor)
    return tuple(counter.on_sheet(sheet) for counter in stored(ctx, actor).counters)


def stored(ctx: Context, actor: Actor) -> Counters:
    """Return the document that holds an actor's counters and their history."""
    actor_key, table_id = place_of(ctx, actor)
    return ctx.store.get(Counters, ctx.server_id, actor_key) or Counters(
        server_id=ctx.server_id, actor_key=actor_key, user_id=actor.user_id, table_id=table_id
    )


def place_of(ctx: Context, actor: Actor) -> tuple[str, int | None]:
    """Return the key that an actor's counters are stored under, and any table that they go with.

    A sheet's go with the sheet, a fighting copy's with its fight, and any other NPC's with its
    campaign.
    """
    fight = ctx.store.get(Fight, ctx.table_id) if actor.copy_of else None
    if fight and fight.has_held(actor):
        return f"{fight.id}:{actor.key}", ctx.table_id
    if actor.npc and (actor.copy_of or actors.character_of(ctx, actor) is None):
        return f"{ctx.campaign_id}:{actor.key}", ctx.campaign_id
    return actor.key, None


def put(ctx: Context, counters: Counters) -> None:
    """Store a changed document, and the table that it goes with, by which an erasure finds it."""
    if counters.table_id is not None:
        ctx.register_table()
        if ctx.store.get(Table, counters.table_id) is None:
            ctx.store.put(Table(table_id=counters.table_id, server_id=ctx.server_id))
    ctx.store.put(counters)


def replace_all(ctx: Context, actor: Actor, counters: Iterable[Counter]) -> None:
    """Give an actor these counters and no others, as importing their sheet does."""
    sheet = actors.sheet_of(ctx, actor)
    held = []
    for counter in counters:
        has_sheets_most = counter.most is not None and counter.most == sheet.value_of(counter.name)
        held.append(replace(counter, follows_sheet=has_sheets_most))
    put(ctx, replace(stored(ctx, actor), counters=tuple(held), history=()))


def follow_sheet(ctx: Context, character: Character, old: Sheet) -> None:
    """Give each counter the sheet's number as its maximum, if that number has just changed."""

    def following(counters: tuple[Counter, ...]) -> tuple[Counter, ...]:
        return tuple(
            replace(one, follows_sheet=True)
            if one.most is not None and character.sheet.value_of(one.name) != old.value_of(one.name)
            else one
            for one in counters
        )

    before = stored(ctx, character.actor)
    history = tuple(replace(event, before=following(event.before)) for event in before.history)
    if following(before.counters) != before.counters:
        put(ctx, replace(before, counters=following(before.counters), history=history))


def notes_on_sheet(game: Game, sheet: Sheet) -> list[str]:
    """Warn of each value on a sheet that is named like one of the game's counters, to no effect."""
    notes = []
    for rule in game.counters:
        if sheet.value_of(rule.NAME) is None:
            continue
        others = {name: one for name, one in sheet.values.items() if key(name) != key(rule.NAME)}
        if rule.start(sheet) == rule.start(replace(sheet, values=others)):
            notes.append(f"{rule.NAME} among the values changes no check. Set it with /counter.")
    return notes
