"""`/table show`: everything under way that the asker may know of."""

from bot.play import actors, groups, seats, standings, tables, tasks, waiting_help
from bot.play.turn import Turn
from bot.play.views import Action, Listing, Offer, Piece
from bot.store.people import Person
from bot.store.rolls import GroupRoll, Veil
from bot.store.tables import Standing, Task
from rules.games import GAMES
from rules.text import quoted

LOCKED_SHOWN = 500
KEPT_BUTTONS = 5
LOCKS = {"information": "already tried", "mishap": "mishap", "close": "closed by the GM"}

Line = list[Piece]


def show(turn: Turn, page: str = "0") -> Listing:
    table, known = turn.table, groups.known_open(turn)
    scene = f"Scene {table.scene}" + (f": {table.scene_name}" if table.scene_name else "")
    pressure = "on" if table.pressure else "off"
    stored = turn.store.find(Standing, table_id=turn.table_id)
    current = [standings.standing(turn, one.actor) for one in stored]
    locked = turn.store.find(Task, table_id=turn.table_id, listed=True, newest=LOCKED_SHOWN)
    nobody: list[Line] = [["None yet: /table gm names one."]]
    sections: dict[str, list[Line]] = {
        "Now": [[f"{scene} · round {table.round} · pressure {pressure}"]],
        "GMs": [[actors.mentioned(turn, gm)] for gm in turn.gms] or nobody,
        "Players": [_player(turn, player) for player in seats.players(turn)],
        "Open rolls": [_open_roll(turn, group) for group in known],
        "Locked tasks": [_locked(turn, task) for task in locked],
        "Waiting help": [line for one in current for line in _help(turn, one)],
        "Waiting bonuses": [[s.actor, f": {name}"] for s in current for name in s.marks.waiting],
        "House rules": [[tables.describe_rules(table)]],
    }
    # A kept total's own message may be weeks old, or in another thread.
    kept = [g for g in known if g.kind == "kept" and g.veil is not Veil.HIDDEN][-KEPT_BUTTONS:]
    offers = tuple(Offer(Action.ROLL, (g.id,), f"Roll: {g.check.purpose}") for g in kept)
    return Listing("This table", sections, Offer(Action.TABLE_PAGE), int(page), offers)


def _player(turn: Turn, player: Person) -> Line:
    playing = (actors.active(turn, player, game) for game in GAMES)
    names = dict.fromkeys(str(actor) for actor in playing if actor.name != player.name)
    return [player, f" as {', '.join(names)}" if names else ""]


def _open_roll(turn: Turn, group: GroupRoll) -> Line:
    state = f" · waiting for {len(group.awaited)}" if group.awaited else ""
    return [
        turn.link(group.id, groups.title(group)),
        " · secret" * (group.veil is Veil.HIDDEN),
        state,
    ]


def _locked(turn: Turn, task: Task) -> Line:
    why = LOCKS[task.blocked or "close"] + ("; asked the GM" if task.asked is not None else "")
    return [task.actor, ": ", turn.link(task.last, tasks.title(task)), f" · {why}"]


def _help(turn: Turn, ally: Standing) -> list[Line]:
    return [
        [
            record.actor,
            " for ",
            ally.actor,
            ": ",
            turn.link(record.id, offered.skill or "their next check"),
            f" for {quoted(offered.purpose)}" if offered.purpose else "",
        ]
        for offered, record in waiting_help.waiting(turn, ally)
    ]
