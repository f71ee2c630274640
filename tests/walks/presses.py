"""What must hold of a press: it does nothing twice, and nothing to a later fight or scene.

Buttons are known by their kind, which their ids give.
"""

import json
from typing import NamedTuple

from tests.walks.controls import ids_of, kind_of
from tests.walks.steps import DM, GM

REPEATABLE = {
    "skill": "a skill on /me",
    "myline": "a saved roll on /me",
    "step": "a counter's step on /me",
    "harm": "Damage or Heal on /me",
    "run": "running a saved check",
}
"""The buttons that are meant to do their work again at every press."""
REPEATABLE_BY_THE_GM = {"roll": "Roll, for another NPC"}
ANSWERS = {"meant"}
FIGHT_BUTTONS = {"next", "attack", "joinfight", "endfight", "flip", "back", "keepturn"}
START_AGAIN = "Start again"
"""The answer that runs a command afresh, in whatever fight and scene there is by then."""
QUESTION_TABLES = {"questions"}
NOT_PLAY = {*QUESTION_TABLES, "namings"}
"""The SQL tables that asking a question writes to. `namings` is an index of who is named where."""


class Moment(NamedTuple):
    """A table's scene, and the id of any fight that is on there."""

    table_id: int
    scene: int
    fight_id: str | None


def is_for_one_moment(button_id):
    """Whether a button belongs to the fight and the scene in which it was first shown."""
    return kind_of(button_id) in ANSWERS | FIGHT_BUTTONS


class PressRules:
    """Finds the faults of presses, given the `game_state` before and after each."""

    def __init__(self, stage):
        self._stage = stage
        self._first_shown = {}
        """The `Moment` of each answer and fight's button, by its message and its id."""
        self._answers_used = set()

    def note_buttons(self, posts, state):
        """Remember when the buttons on these new or edited messages were first shown."""
        for post in posts:
            for control in post.controls.values():
                for button_id in filter(is_for_one_moment, ids_of(control)):
                    if table_id := self._table_of(post, button_id, state):
                        moment = _moment_at(table_id, state)
                        self._first_shown.setdefault((post.address, button_id), moment)

    def of_first_press(self, step, button_id, before, after):
        """The faults of a press, which may come long after its button was shown."""
        changes = _changes_to_play(before, after)
        if not changes:
            return
        then = self._first_shown.get((step.message, button_id))
        if then and then != _moment_at(then.table_id, before) and step.label != START_AGAIN:
            yield f"a button from an earlier fight or scene changed this one\n{changes}"
        if button_id in self._answers_used:
            yield f"an answer worked again\n{changes}"
        if kind_of(button_id) in ANSWERS:
            self._answers_used.add(button_id)

    def of_second_press(self, step, button_id, before, after):
        """The faults of the same press, sent again at once."""
        kind = kind_of(button_id)
        if kind in REPEATABLE or (step.who == GM and kind in REPEATABLE_BY_THE_GM):
            return
        if changes := _changes_to_play(before, after):
            yield f"a second press changed the game\n{changes}"

    def _table_of(self, post, button_id, state):
        """The table of the question or fight that a button names, or else of its channel."""
        for document in _documents(state, "fights", *QUESTION_TABLES):
            if document["id"] in button_id:
                return document["table_id"]
        return None if post.place == DM else self._stage.id_of(post.place)


def _moment_at(table_id, state):
    scene, fight_id = 1, None
    for table in _documents(state, "tables"):
        if table["table_id"] == table_id:
            scene = table.get("scene", 1)
    for fight in _documents(state, "fights"):
        if fight["table_id"] == table_id and not fight.get("is_over"):
            fight_id = fight["id"]
    return Moment(table_id, scene, fight_id)


def _documents(state, *names):
    """The JSON documents in some SQL tables, whichever column holds them."""
    for name in names:
        for row in state.get(name, ()):
            yield from (json.loads(column) for column in row if str(column).startswith("{"))


def _changes_to_play(before, after):
    """The rows that differ, by their SQL table, leaving out the questions that wait."""
    changes = {name: after[name] ^ before[name] for name in after.keys() - NOT_PLAY}
    return {name: rows for name, rows in changes.items() if rows}
