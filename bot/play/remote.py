"""Finding the table that a GM means, when they write from a DM."""

from bot.play import suggestions
from bot.play.suggestions import Suggestion
from bot.play.turn import Turn
from bot.store.rolls import GroupRoll
from bot.store.tables import GmPost, Table
from rules.errors import Refusal

THREADS_OFFERED = 25


def tables_run(turn: Turn) -> list[Table]:
    """The tables where the caller is GM, each followed by its threads that take its GMs."""
    found: list[Table] = []
    for post in turn.store.find(GmPost, user_id=turn.user):
        table = turn.store.get(Table, post.table_id)
        if table and not table.direct:
            threads = turn.store.find(Table, parent_id=table.table_id, newest=THREADS_OFFERED)
            found += [table, *(thread for thread in threads if thread.gms is None)]
    return found


def table_suggestions(turn: Turn) -> list[Suggestion]:
    return [
        Suggestion(
            str(t.table_id), t.label or "A table", (f"<#{t.table_id}>", t.label.split(" · ")[0])
        )
        for t in tables_run(turn)
    ]


def table_meant(turn: Turn, typed: str | None) -> Table:
    tables = {str(table.table_id): table for table in tables_run(turn)}
    if not tables:
        raise Refusal(
            "You are not the GM of any table, and only a GM can make a hidden check. "
            "Become one in the channel where you play.",
            "/table gm",
        )
    return tables[suggestions.pick(typed, table_suggestions(turn), "table")]


def table_of(turn: Turn, group_id: str) -> Table:
    """Where the group roll behind a button in a DM took place."""
    group = turn.store.get(GroupRoll, group_id)
    table = turn.store.get(Table, group.table_id) if group else None
    if table is None:
        raise Refusal("That check is no longer in its table's log: the table was reset.")
    return table
