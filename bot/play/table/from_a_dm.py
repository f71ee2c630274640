"""Finding the table that a GM means, when they write from a DM."""

from bot.play.core import suggestions
from bot.play.core.context import Context
from bot.play.core.suggestions import Suggestion
from bot.store.rolls import GroupRoll
from bot.store.tables import GmPost, Table
from rules.errors import Refusal

THREADS_OFFERED = 25


def tables_run(ctx: Context) -> list[Table]:
    """Return the tables where the caller is GM, each followed by its threads that take its GMs."""
    found = []
    for post in ctx.store.find(GmPost, user_id=ctx.user):
        table = ctx.store.get(Table, post.table_id)
        if table and not table.direct:
            threads = ctx.store.find(Table, parent_id=table.table_id, newest=THREADS_OFFERED)
            found.append(table)
            found += [thread for thread in threads if not thread.gms]
    return found


def suggest(ctx: Context) -> list[Suggestion]:
    """Suggest the tables that the caller runs."""
    return [_as_suggestion(table) for table in tables_run(ctx)]


def _as_suggestion(table: Table) -> Suggestion:
    channel_name = table.label.partition(" · ")[0]
    aliases = (f"<#{table.table_id}>", channel_name)
    return Suggestion(str(table.table_id), table.label or "A table", aliases)


def table_meant(ctx: Context, typed: str | None) -> Table:
    """Return the table that the `table` option picks. A GM of just one may leave it out."""
    tables = {str(table.table_id): table for table in tables_run(ctx)}
    if not tables:
        raise Refusal(
            "You are not the GM of any table, and only a GM can make a hidden check. "
            "Become one in the channel where you play.",
            "/table gm",
        )
    offered = [_as_suggestion(table) for table in tables.values()]
    return tables[suggestions.pick(typed, offered, "table")]


def table_of(ctx: Context, group_id: str) -> Table:
    """Return the table of the group roll behind a button in a DM."""
    group = ctx.store.get(GroupRoll, group_id)
    table = ctx.store.get(Table, group.table_id) if group else None
    if table is None:
        raise Refusal("That check is no longer in its table's log: the table was reset.")
    return table
