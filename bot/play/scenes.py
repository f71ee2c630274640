"""Rounds, scenes and pressure."""

from bot.play import groups, prompts, settling
from bot.play.requests import SceneRequest
from bot.play.turn import Turn
from bot.play.views import Notice
from bot.store.tables import Glance, Prompt, Task
from rules.text import counted


def next_round(turn: Turn) -> Notice:
    turn.require_referee("start the next round")
    turn.change_table(round=turn.table.round + 1)
    return Notice(f"Round {turn.table.round}. Free actions are back.")


def next_scene(turn: Turn, request: SceneRequest) -> Notice:
    turn.require_referee("start a new scene")
    unfinished = [group for group in groups.all_open(turn) if group.kind != "kept"]
    if unfinished and not request.confirmed:
        text = f"A new scene cancels {counted(len(unfinished), 'open roll')} without a result."
        return prompts.confirm(turn, text, "New scene", request.but(confirmed=True))
    for group in unfinished:
        settling.end(turn, group, "cancelled")
    ending = turn.table.scene
    turn.store.delete(Task, table_id=turn.table_id)
    turn.store.delete(Prompt, table_id=turn.table_id)
    turn.store.delete(Glance, table_id=turn.table_id, scene=ending)
    turn.change_table(scene=ending + 1, scene_name=request.name, round=1)
    return Notice(
        f"Scene {ending + 1}: {request.name}." if request.name else f"Scene {ending + 1}.",
        " Tasks, help and stunt counts start afresh.",
        " The pressure is still on." if turn.table.pressure else "",
    )


def set_pressure(turn: Turn, on: bool) -> Notice:
    turn.require_referee("change the pressure")
    turn.change_table(pressure=on)
    return Notice(
        "The pressure is on: nobody takes 10." if on else "The pressure is off: anyone may take 10."
    )
