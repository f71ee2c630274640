"""What a character carries at a table between checks."""

from bot.play.turn import Turn
from bot.store.people import Actor
from bot.store.rolls import Record
from bot.store.tables import SkillHistory, Standing
from rules.check import Marks
from rules.sheet import MAX_VALUES
from rules.text import key


def standing(turn: Turn, actor: Actor) -> Standing:
    """A new scene or round takes effect here, so that starting one touches a single row."""
    table = turn.table
    stored = turn.store.get(Standing, turn.table_id, actor.key)
    if stored and stored.scene == table.scene:
        same_round = stored.round == table.round
        return stored if same_round else stored.but(round=table.round, free_actions=())
    fresh = Standing(table_id=turn.table_id, actor=actor, scene=table.scene, round=table.round)
    if stored is None:
        return fresh
    numbers = {name: SkillHistory(modifier=old.modifier) for name, old in stored.skills.items()}
    return fresh.but(marks=Marks(waiting=stored.marks.waiting), skills=numbers)


def history(of: Standing, skill: str) -> SkillHistory:
    return of.skills.get(key(skill)) or SkillHistory()


def with_history(of: Standing, skill: str, new: SkillHistory) -> Standing:
    """The skills used longest ago make room."""
    others = [item for item in of.skills.items() if item[0] != key(skill)]
    return of.but(skills=dict([*others[1 - MAX_VALUES :], (key(skill), new)]))


def is_latest(turn: Turn, record: Record) -> bool:
    return record.id in standing(turn, record.actor).latest
