"""`/table show`: everything under way that the asker may know of."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.play.characters import counters, effects, roster, seats, state, which_game
from bot.play.core import replies, secrecy
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Line, Listing, Piece
from bot.play.fights import board
from bot.play.groups import entries, lookup, nudging
from bot.play.groups.answering import Roll
from bot.play.groups.standing_roll import StandingRoll
from bot.play.rolls import retries, waiting_help
from bot.play.table import house_rules, linking, scenes
from bot.store.people import Person
from bot.store.rolls import GroupRoll
from bot.store.tables import CharacterState, Task
from rules.frozen import replace
from rules.text import quoted

LOCKED_SHOWN = 500
MOST_BUTTONS = 5


@dataclass(frozen=True)
class TablePage(Button):
    """Show a page of `/table show`."""

    ID = "table"

    page: int = 0


def show(ctx: Context) -> Listing:
    """Show the first page of `/table show`."""
    return show_page(ctx, TablePage())


def show_page(ctx: Context, button: TablePage) -> Listing:
    """Show the page of `/table show` that a button asks for."""
    state.everyone_at(ctx, [*filter(None, [ctx.channel]), ctx.own_table])
    known = state.visible_bearers(ctx)
    open_rolls = lookup.known_open(ctx)
    locked = ctx.store.find(Task, table_id=ctx.table_id, listed=True, newest=LOCKED_SHOWN)
    gms: list[Line] = [[roster.person_with_id(ctx, gm)] for gm in ctx.gms]
    sections: dict[str, list[Line]] = {
        "Now": [[_now(ctx)]],
        "GMs": gms or [["None yet: /table gm names one."]],
        "Players": [_player(ctx, player) for player in seats.players(ctx)],
        "Open rolls": [_open_roll(ctx, group) for group in open_rolls],
        "Locked tasks": [retries.describe_lock(ctx, task) for task in locked],
        "Waiting help": list(_waiting_help(ctx, state.in_play(ctx))),
        "Effects": list(_effects(ctx, known)),
        "Counters": list(counter_lines(ctx, known)),
        "Linked channels": linking.describe(ctx),
        "House rules": [[house_rules.describe(ctx)]],
    }
    buttons = [*board.nudge_button(ctx), *_nudges(ctx, open_rolls), *_standing_roll_buttons(ctx)]
    return Listing("This table", sections, button.page, TablePage, buttons)


def _now(ctx: Context) -> str:
    table = ctx.table
    facts = [scenes.describe_scene(ctx), f"round {table.round}"]
    facts += [f"{switch.noun} on" for switch in scenes.switches_on(ctx)]
    if roster.fight(ctx):
        facts.append("a fight is on, and /fight shows it")
    return " · ".join(facts)


def _player(ctx: Context, player: Person) -> Line:
    playing = [roster.played_by(ctx, player, game) for game in ctx.games]
    characters = dict.fromkeys(str(actor) for actor in playing if actor.name != player.name)
    if not characters:
        return [player]
    return [player, f" as {', '.join(characters)}"]


def _open_roll(ctx: Context, group: GroupRoll) -> Line:
    line: list[Piece] = [ctx.link(group.card_id, lookup.title(group))]
    if secrecy.is_unannounced(group.visibility):
        line.append(" · secret")
    waited_for = [entrant.actor for entrant in entries.waited_for(ctx, group)]
    if waited_for:
        line += [" · waiting for ", *replies.by_name(waited_for)]
    return line


def _waiting_help(ctx: Context, states: list[CharacterState]) -> Iterator[Line]:
    for ally in states:
        for waiting, record in waiting_help.waiting_for(ctx, ally.actor):
            target = waiting.target
            link = ctx.link(record.id, target.skill or "their next check")
            purpose = f" for {quoted(target.purpose)}" if target.purpose else ""
            yield [record.actor, " for ", ally.actor, ": ", link, purpose]


def _effects(ctx: Context, states: list[CharacterState]) -> Iterator[Line]:
    for carried in states:
        for described in effects.described(ctx, carried.actor):
            yield [carried.actor, f": {described}"]


def counter_lines(ctx: Context, states: list[CharacterState]) -> Iterator[Line]:
    """Yield a line of counters for each party member, and for each NPC in `states`."""
    in_play = which_game.game_in_play(ctx)
    shown = {one.actor.key: (one.actor, one.game) for one in states if one.actor.npc}
    for game in ctx.games:
        for actor in roster.party(ctx, game):
            if in_play in (None, game) or counters.changed(ctx, actor):
                shown[actor.key] = (actor, game)
    for actor, game in shown.values():
        described = counters.of(ctx, actor, game).worth_showing() if game else []
        if described:
            yield [actor, f": {', '.join(described)}"]


def _nudges(ctx: Context, open_rolls: list[GroupRoll]) -> list[Button]:
    """Return `Nudge` buttons for the latest open rolls that the caller may nudge.

    A roll's own message may be far above, or in a channel where its GM is not typing.
    """
    buttons: list[Button] = []
    for group in open_rolls:
        label = f"Nudge: {lookup.title(group)}"
        buttons += [replace(one, label=label) for one in nudging.button_for(ctx, group)]
    return buttons[-MOST_BUTTONS:]


def _standing_roll_buttons(ctx: Context) -> list[Roll]:
    """Return a `Roll` button for each of the latest open standing rolls that are not secret.

    A standing roll's own message may be weeks old, or in another thread.
    """
    known = lookup.known_open_of(ctx, StandingRoll)
    public = [kept for kept in known if not secrecy.is_unannounced(kept.visibility)]
    return [Roll(kept.id, label=f"Roll: {kept.check.purpose}") for kept in public[-MOST_BUTTONS:]]
