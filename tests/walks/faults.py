"""What must hold of every step, whatever it was."""

import asyncio
import logging
import sqlite3
import traceback
from contextlib import closing, contextmanager

from tests.walks import limits
from tests.walks.presses import PressRules
from tests.walks.steps import DM, EVERYONE, SecondPress

BOOKKEEPING = {"interactions", "servers", "messages"}
"""The tables that hold no game state, and so may change on a refusal."""
LATE_SAVE_SECONDS = 0.2


class Complaints(logging.Handler):
    """Collects every error, and the bot's warnings, which is how it reports a failed edit."""

    def __init__(self):
        super().__init__(logging.WARNING)
        self.faults = []

    def emit(self, record):
        is_library = record.name.startswith(("asyncio", "discord"))
        if record.levelno >= logging.ERROR or not is_library:
            self.faults.append(f"{record.name} logged {record.levelname}\n{self.format(record)}")


@contextmanager
def inspecting(stage):
    """An inspector for a stage, who listens to the log meanwhile."""
    complaints = Complaints()
    logging.getLogger().addHandler(complaints)
    try:
        yield Inspector(stage, complaints)
    finally:
        logging.getLogger().removeHandler(complaints)


class Inspector:
    """Plays steps and finds their faults. A fault's first line says what kind it is."""

    def __init__(self, stage, complaints):
        self._stage = stage
        self._complaints = complaints
        self._rules = PressRules(stage)
        self._state = game_state(stage.database)

    async def play(self, step):
        """A step's outcome, and its faults. Every press is made twice."""
        before = self._state
        outcome, faults = await self._play_once(step)
        if faults or not outcome.pressed_id:
            return outcome, faults
        between = self._state
        faults += self._rules.of_first_press(step, outcome.pressed_id, before, between)
        _, faults_again = await self._play_once(SecondPress(step.number, step.who))
        faults += [f"on a second press, {fault}" for fault in faults_again]
        faults += self._rules.of_second_press(step, outcome.pressed_id, between, self._state)
        return outcome, faults

    async def _play_once(self, step):
        env = self._stage.env
        errors_before = env.error_cursor
        state_before = self._state
        try:
            outcome = await self._stage.play(step)
        except Exception:
            return None, [f"the step could not be played\n{traceback.format_exc()}"]

        faults = self._complaints.faults
        self._complaints.faults = []
        for error in env.errors_since(errors_before):
            faults.append("the bot raised\n" + "".join(traceback.format_exception(error)))
        faults += _faults_of_answer(outcome)
        if _wrote_to_another(step, outcome):
            # A DM channel's id is saved a moment later, and the next step must not get the blame.
            await asyncio.sleep(LATE_SAVE_SECONDS)
        self._state = game_state(self._stage.database)
        self._rules.note_buttons(outcome.posts, self._state)
        if outcome.refused:
            faults += _changes(state_before, self._state)
        return outcome, faults


def game_state(database):
    """The rows of each table in a SQLite file, whatever its schema."""
    state = {}
    with closing(sqlite3.connect(database)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        for (name,) in tables.fetchall():
            if name not in BOOKKEEPING:
                state[name] = set(connection.execute(f'SELECT * FROM "{name}"'))
    return state


def _changes(before, after):
    for name, rows in after.items():
        if changed := rows ^ before.get(name, set()):
            yield f"a refusal changed the table {name}\n{changed}"


def _wrote_to_another(step, outcome):
    return any(post.place == DM and post.address.audience != step.who for post in outcome.posts)


def _faults_of_answer(outcome):
    if outcome.result is not None:
        if not outcome.result.acknowledged:
            yield "the step was not answered"
        elif not outcome.posts and not outcome.form and outcome.dice_rolled:
            yield "dice were rolled, and nothing was shown"
    for post in outcome.posts:
        yield from _faults_of_message(post)
    for choices in outcome.suggestions.values():
        yield from limits.of_suggestions(choices)
    if outcome.form:
        yield from limits.of_form(outcome.form)


def _faults_of_message(post):
    stored = post.stored
    if not (stored.content or stored.embeds or stored.attachments or stored.components):
        yield f"a message is empty\n{post.address}"
    if stored.content.startswith("🚫") and post.address.audience == EVERYONE:
        yield f"a refusal is public\n{stored.content}"
    if stored.mention_everyone or stored.ping_role_ids:
        yield f"a message pings a crowd\n{stored.content}"
    yield from limits.of_message(stored)
