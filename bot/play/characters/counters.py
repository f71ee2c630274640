"""Reading and storing an actor's counters. Changes in play go through the `history` module."""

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
    """Return an actor's stored counters: those that have been changed from what the sheet gives."""
    sheet = actors.sheet_of(ctx, actor)
    return tuple(counter.on_sheet(sheet) for counter in stored(ctx, actor).counters)


def stored(ctx: Context, actor: Actor) -> Counters:
    """Return the document that holds an actor's counters and their history."""
    actor_key, table_id = place_of(ctx, actor)
    return ctx.store.get(Counters, ctx.server_id, actor_key) or Counters(
        server_id=ctx.server_id, actor_key=actor_key, user_id=actor.user_id, table_id=table_id
    )


def place_of(ctx: Context, actor: Actor) -> tuple[str, int | None]:
    """Return the key under which an actor's counters are stored, and the id of any owning table.

    A character's counters belong to its sheet, and to no table. Those of a numbered copy in a fight
    belong to that fight. Those of any other NPC belong to the campaign.
    """
    fight = ctx.store.get(Fight, ctx.table_id) if actor.copy_of else None
    if fight and fight.has_held(actor):
        return f"{fight.id}:{actor.key}", ctx.table_id
    if actor.npc and (actor.copy_of or actors.character_of(ctx, actor) is None):
        return f"{ctx.campaign_id}:{actor.key}", ctx.campaign_id
    return actor.key, None


def put(ctx: Context, counters: Counters) -> None:
    """Store an actor's changed counters, and make sure that any table they belong to is stored.

    An erasure finds the counters through that table.
    """
    if counters.table_id is not None:
        ctx.register_table()
        if ctx.store.get(Table, counters.table_id) is None:
            ctx.store.put(Table(table_id=counters.table_id, server_id=ctx.server_id))
    ctx.store.put(counters)


def replace_all(ctx: Context, actor: Actor, counters: Iterable[Counter]) -> None:
    """Replace all of an actor's counters and clear their history, as importing a sheet does."""
    sheet = actors.sheet_of(ctx, actor)
    held = []
    for counter in counters:
        has_sheets_most = counter.most is not None and counter.most == sheet.value_of(counter.name)
        held.append(replace(counter, follows_sheet=has_sheets_most))
    put(ctx, replace(stored(ctx, actor), counters=tuple(held), history=()))


def follow_sheet(ctx: Context, character: Character, old: Sheet) -> None:
    """Make each counter take its maximum from the sheet, if the sheet's number for it has changed.

    `old` is the sheet before the change. A counter that has no maximum is left alone.
    """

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
    """Return a warning for each sheet value that has a counter's name but does not affect it."""
    notes = []
    for rule in game.counters:
        if sheet.value_of(rule.NAME) is None:
            continue
        others = {name: one for name, one in sheet.values.items() if key(name) != key(rule.NAME)}
        if rule.start(sheet) == rule.start(replace(sheet, values=others)):
            notes.append(
                f"{rule.NAME} is a counter, so listing it with your skills does nothing. Set it "
                "with /counter."
            )
    return notes
