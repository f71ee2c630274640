"""Carrying out the answer to a prompt."""

from bot.play import checks, helping, privacy, prompts, scenes, tables
from bot.play.requests import Confirmed, HelpRequest, RollRequest, SceneRequest
from bot.play.turn import Turn
from bot.play.views import Notice, View


def answer(turn: Turn, prompt_id: str, number: str) -> View | None:
    turn.replace(Notice("Done.", private=True))
    match prompts.take_answer(turn, prompt_id, int(number)):
        case RollRequest() as roll:
            return checks.perform(turn, roll)
        case HelpRequest() as offer:
            return helping.give(turn, offer)
        case SceneRequest() as scene:
            return scenes.next_scene(turn, scene)
        case Confirmed(kind="reset"):
            return tables.reset(turn)
        case Confirmed(kind="forget"):
            turn.replace(privacy.forget(turn))
        case _:
            turn.replace(Notice("Nothing was changed.", private=True))
    return None
