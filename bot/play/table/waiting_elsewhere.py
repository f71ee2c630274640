"""`/me` in a DM: the rolls that wait for a user at any table."""

from collections.abc import Sequence

from bot.play.characters import which_game
from bot.play.checks import my_character
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice, TableName, joined
from bot.play.groups import lookup, nudging
from bot.store.erasing import Naming
from bot.store.people import Seat
from bot.store.rolls import GroupRoll
from bot.store.tables import GmPost, Table

THREADS_SEARCHED = 25
MOST_TABLES = 25
NOTHING_WAITS = "No roll is waiting for you at any table that we can both see."


def tables_that_wait(ctx: Context) -> list[Table]:
    """Return the tables where a roll waits for the caller, whether or not they can see them."""
    tables = []
    for table in _known_at(ctx):
        with ctx.visiting(table) as there:
            if _waiting_here(there):
                tables.append(table)
    return tables[:MOST_TABLES]


def show(ctx: Context, character: str | None, tables: Sequence[Table]) -> Notice:
    """List what waits at these tables, and then open the caller's panel if they have one here."""
    lines: list[Line] = []
    for table in tables:
        with ctx.visiting(table) as there:
            for group in _waiting_here(there):
                link = there.link(group.id, lookup.title(group))
                lines.append(["⏳ ", link, " in ", TableName(table.table_id)])
    if character or which_game.game_in_play(ctx):
        ctx.outbox.add(my_character.show(ctx, character))
    heading = "Waiting for you:" if lines else NOTHING_WAITS
    return Notice(*joined([[heading], *lines]), private=True)


def _known_at(ctx: Context) -> list[Table]:
    """Return each table where the caller sits, is GM or has been named, with its threads."""
    table_ids: set[int] = set()
    for kind in (Seat, GmPost, Naming):
        table_ids |= ctx.store.ids(kind, "table_id", user_id=ctx.user)
    tables = {}
    for table_id in sorted(table_ids):
        threads = ctx.store.find(Table, parent_id=table_id, newest=THREADS_SEARCHED)
        for table in (ctx.store.get(Table, table_id), *threads):
            if table and not table.direct:
                tables[table.table_id] = table
    return list(tables.values())


def _waiting_here(ctx: Context) -> list[GroupRoll]:
    own = [group for group in lookup.known_open(ctx) if group.table_id == ctx.table_id]
    return [group for group in own if ctx.user in nudging.users_waited_for(ctx, group)]
