"""The table that a GM runs from a DM: choosing it, finding it, and what they may do from there."""

from collections.abc import Sequence
from contextlib import suppress

from bot.play.characters import seats, which_game
from bot.play.checks import one_line
from bot.play.core import links, questions, suggestions
from bot.play.core.buttons import Button, Menu
from bot.play.core.context import Context
from bot.play.core.replies import Notice, Reply, TableName
from bot.play.core.suggestions import Suggestion
from bot.play.groups.hidden import TellThem
from bot.store.people import Actor, Character, Setting, name_key
from bot.store.rolls import GroupRoll
from bot.store.tables import GmPost, Table
from rules.errors import Refusal
from rules.text import key, listed

WAY_OUT = "In a DM with me, use /table use to pick a different table or to stop controlling one."
THREADS_OFFERED = 25
MOST_TABLES = 75
"""How many tables Discord is asked about for one command."""
THIS_DM = Suggestion("dm", "This DM")


class UseTable(Button):
    """Make the presser's DM run the button's table. With no table, make the DM its own table."""

    ID = "use"


# Choosing it


def means_the_dm(typed: str | None) -> bool:
    """Say whether a `table` option picks the DM itself."""
    return key(typed or "") in (key(THIS_DM.value), key(THIS_DM.label))


def use(ctx: Context) -> Notice:
    """Make the caller's commands in a DM be for this table."""
    ctx.require_gm("run a table from a DM")
    ctx.register_table()
    ctx.store.put(Setting(owner_id=ctx.user, name=seats.TABLE_IN_USE, value=str(ctx.table_id)))
    return Notice(
        "Your DM with me now runs ",
        TableName(ctx.table.channel_id),
        ": calls, contests, hidden and saved checks, NPCs' rolls, sheets, effects, counters, the "
        "log, rounds and scenes. I post what is public in its channel. Your own rolls stay in "
        "the DM.",
        private=True,
    )


def stop_using(ctx: Context) -> Notice:
    """Make the caller's DM a table of its own, as it is to begin with."""
    ctx.store.discard(Setting(owner_id=ctx.user, name=seats.TABLE_IN_USE))
    return Notice(
        "This DM no longer controls a server table. Commands here only affect this DM.",
        private=True,
    )


def press_use(ctx: Context, button: UseTable) -> None:
    """Make the caller's DM run the button's table. With no table, make the DM its own table."""
    ctx.outbox.replacement = use(ctx) if button.table_id else stop_using(ctx)


def offer(ctx: Context, tables: Sequence[Table]) -> Notice:
    """Ask which of these tables the DM is to be for, and say which it is for now."""
    choices = [UseTable(table_id=one.table_id, label=one.label or "A table") for one in tables]
    menus = Menu.for_all("Choose a table", [UseTable(label=THIS_DM.label), *choices])
    setting = ctx.store.get(Setting, ctx.user, seats.TABLE_IN_USE)
    if setting is None and not tables:
        raise _not_a_gm()
    if setting is None:
        return Notice(
            "This DM isn't linked to a server table. Commands here only affect this DM.",
            private=True,
            rows=menus,
        )
    in_use = next((table for table in tables if table.table_id == int(setting.value)), None)
    if in_use is None:
        return Notice("This DM is set to a table that you no longer run.", private=True, rows=menus)
    return Notice("This DM runs ", TableName(in_use.channel_id), ".", private=True, rows=menus)


def tables_run(ctx: Context) -> list[Table]:
    """Return the tables where the caller is GM, and then those of their threads that have no GMs.

    The table that their DM runs comes first, so that cutting the list short never leaves it out.
    """
    posts = ctx.store.find(GmPost, user_id=ctx.user)
    stored = [ctx.store.get(Table, post.table_id) for post in posts]
    tables = [table for table in stored if table and not table.direct]
    for table in list(tables):
        threads = ctx.store.find(Table, parent_id=table.table_id, newest=THREADS_OFFERED)
        tables += [thread for thread in threads if not thread.gms]
    tables = [table for table in tables if not links.is_set_aside(ctx.store, table)]
    with suppress(Refusal):
        if in_use := table_in_use(ctx):
            return [in_use, *(table for table in tables if table.table_id != in_use.table_id)]
    return tables


def tables_to_suggest(ctx: Context, typed: str) -> list[Table]:
    """Return those of the caller's tables whose names hold what has been typed so far."""
    tables = {str(table.table_id): table for table in tables_run(ctx)}
    fitting = suggestions.matching(typed, map(as_suggestion, tables.values()))
    return [tables[one.value] for one in fitting]


def tables_to_pick_from(ctx: Context, typed: str | None) -> list[Table]:
    """Return the caller's tables that `typed` may mean, or else a few to give as examples."""
    tables = {str(table.table_id): table for table in tables_run(ctx)}
    if not tables:
        raise _not_a_gm()
    if typed is None:
        return list(tables.values())[:MOST_TABLES]
    meant = suggestions.meant_by(typed, [as_suggestion(table) for table in tables.values()])
    fitting = [tables[one.value] for one in meant[:MOST_TABLES]]
    return fitting or list(tables.values())[: suggestions.NAMED_IN_A_REFUSAL]


def _not_a_gm() -> Refusal:
    reason = (
        "You aren't the GM of any table I can access. Use /table gm in your game's channel first."
    )
    return Refusal(reason, "/table gm")


def as_suggestion(table: Table) -> Suggestion:
    """Offer a table by its channel and server. The channel alone picks it too."""
    channel_name = table.label.partition(" · ")[0]
    aliases = (f"<#{table.channel_id}>", channel_name)
    return Suggestion(str(table.table_id), table.label or "A table", aliases)


def table_meant(typed: str | None, tables: Sequence[Table]) -> Table:
    """Return the one of these tables that a `table` option picks."""
    chosen = suggestions.pick(typed, [as_suggestion(table) for table in tables], "table")
    return next(table for table in tables if str(table.table_id) == chosen)


# Finding it


def has_table_in_use(ctx: Context) -> bool:
    """Say whether the caller has chosen a table for their DM."""
    return ctx.store.get(Setting, ctx.user, seats.TABLE_IN_USE) is not None


def table_in_use(ctx: Context) -> Table | None:
    """Return the table that the caller has chosen for their DM, if they have."""
    setting = ctx.store.get(Setting, ctx.user, seats.TABLE_IN_USE)
    return _run_by_caller(ctx, int(setting.value)) if setting else None


def table_of(ctx: Context, button: Button) -> Table:
    """Return the table that a button is for. `Tell them` may name only its hidden check."""
    if button.table_id is None and isinstance(button, TellThem):
        group = ctx.store.get(GroupRoll, button.group_id)
        if group is None:
            raise Refusal("That check is no longer in its table's log: the table was reset.")
        return _run_by_caller(ctx, group.table_id)
    return _run_by_caller(ctx, button.table_id or 0)


def _run_by_caller(ctx: Context, table_id: int) -> Table:
    table = ctx.store.get(Table, table_id)
    if table is None or ctx.user not in ctx.gms_at(table_id):
        raise _no_longer_gm()
    if links.is_set_aside(ctx.store, table):
        raise Refusal(
            f"That channel is now linked to a different table, so I did nothing. {WAY_OUT}"
        )
    return table


# Which rolls leave the DM


def character_is_at_the_table(ctx: Context, name: str) -> bool:
    """Say whether a roll that is typed in a DM, for this character, is for the table in use.

    It is, unless the caller has a sheet of that name in the DM itself. If that sheet is an NPC's
    and the caller also has one of that name at the table, the roll is for the table.
    """
    table = _table_still_run(ctx)
    if table is None:
        return False
    in_the_dm = _callers_own(ctx, name)
    if not in_the_dm:
        return True
    with ctx.visiting(table) as there:
        return all(actor.npc for actor in in_the_dm) and bool(_callers_own(there, name))


def line_is_for_the_table(ctx: Context, text: str) -> bool:
    """Say whether a line typed in a DM rolls as someone at the table in use, or involves others."""
    table = _table_still_run(ctx)
    if table is None:
        return False
    with ctx.visiting(table) as there:
        people = one_line.people_in(there, text)
    if "character" in people:
        return character_is_at_the_table(ctx, people["character"])
    return bool(people)


def _table_still_run(ctx: Context) -> Table | None:
    """Return the table that the caller's DM runs, or `None` if there is none they can still run.

    This never refuses, so that a GM who has lost their table can still roll in the DM.
    """
    with suppress(Refusal):
        return table_in_use(ctx)
    return None


def _callers_own(ctx: Context, name: str) -> list[Actor]:
    named = ctx.store.find(Character, server_id=ctx.server_id, name_key=name_key(name))
    return [character.actor for character in named if character.user_id == ctx.user]


# What may be done from there


def ask_if_for_another_game(ctx: Context, game: str | None) -> None:
    """Ask a GM who is away to confirm a command for a game that the table does not play.

    They may think that their DM runs another campaign, and a secret can't be taken back.
    """
    if game is None or not ctx.caller.is_away:
        return
    played = _games_played(ctx)
    if not played or game in played:
        return
    title = ctx.game(game).title
    question = (
        f"This command is for {title}, but {ctx.table.label or 'that table'} plays "
        f"{listed(ctx.game(one).title for one in played)}. Run it there anyway? To switch "
        "tables, use /table use."
    )
    questions.confirm(ctx, "another game", question, "Do it at this table")


def _games_played(ctx: Context) -> list[str]:
    """Return the table's game, or before its first check those that its players have sheets for."""
    for known in (ctx.table.game, ctx.table.latest_game):
        if known and known in ctx.games:
            return [known]
    return which_game.games_of_the_party(ctx)


def require_still_gm(ctx: Context) -> None:
    """Refuse anyone but a GM, who alone may act at a table from elsewhere."""
    if not ctx.is_gm:
        raise _no_longer_gm()


def _no_longer_gm() -> Refusal:
    return Refusal(f"You are no longer a GM of that table, so I did nothing. {WAY_OUT}")


def require_a_way_to_post(ctx: Context, reply: Reply | None) -> None:
    """Refuse, and so undo, a command with a public message that can't be posted at its table."""
    is_public = any(one and not one.private for one in (reply, *ctx.outbox.extras))
    if is_public and ctx.caller.why_not_post:
        raise Refusal(ctx.caller.why_not_post)
