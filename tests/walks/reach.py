"""How much of the bot some walks have met, and how much of that they got to work."""

from collections import Counter

from tests.walks.steps import (
    ANNEX,
    DM,
    EVERYONE,
    GM,
    STRANGER,
    THREAD,
    Command,
    Press,
    Restart,
    Submit,
)
from tests.walks.values import SKILLS


class Reach:
    """Counts steps. Every kind of event has a count, so one that never happened shows as 0."""

    def __init__(self):
        self.commands, self.commands_used = set(), set()
        self.buttons, self.buttons_used = set(), set()
        self.forms_sent = set()
        """The buttons whose forms were sent and accepted."""
        self.events = Counter()
        self.deeds, self.public_deeds = set(), set()
        """What was accepted, as `deed` names it, and what of that showed the table something."""

    def begin(self, commands):
        """Start counting another walk, at a bot with these commands."""
        self.commands.update(commands)
        self._presses = set()
        self._last_use = Counter()
        self._button_of_step = {}

    def note(self, step, outcome):
        """Count one step."""
        for post in outcome.posts:
            self.buttons.update(map(_kind_of_button, post.controls))
        self.events["step"] += 1
        self.events["refusal"] += outcome.refused
        self.events["restart"] += isinstance(step, Restart)
        self.events["suggestions"] += any(outcome.suggestions.values())
        self.events["form"] += isinstance(step, Submit) and outcome.accepted
        if done := deed(step, outcome):
            self.deeds.add(done)
            if any(post.address.audience == EVERYONE for post in outcome.posts):
                self.public_deeds.add(done)
        if isinstance(step, Restart):
            self._last_use["restart"] = step.number
        if isinstance(step, Submit) and outcome.accepted and step.form in self._button_of_step:
            self.forms_sent.add(self._button_of_step[step.form])
        if isinstance(step, Press):
            self._note_press(step, outcome)
        if isinstance(step, Command) and outcome.accepted:
            self.commands_used.add(step.name)
            self._last_use[step.verb] = step.number
            self.events["command in a thread"] += step.place == THREAD
            self.events["command in the annex"] += step.place == ANNEX
            self.events["stranger's command"] += step.who == STRANGER
            self.events["unlinking"] += step.verb == "link" and bool(step.options.get("remove"))
            self.events["command in a DM"] += step.place == DM
            is_players_dm = step.place == DM and step.who != GM
            self.events["player's /me in a DM"] += is_players_dm and step.name == "me"

    def _note_press(self, step, outcome):
        press = (step.who, step.message, step.label)
        self.events["second press"] += press in self._presses
        self._presses.add(press)
        self._button_of_step[step.number] = _kind_of_button(step.label)
        self.events["press of a removed button"] += outcome.was_stale
        self.events["stranger's press"] += step.who == STRANGER
        for upheaval in ("void", "scene", "fight", "link", "restart"):
            self.events[f"press after a {upheaval}"] += step.message.step < self._last_use[upheaval]
        if outcome.accepted:
            self.buttons_used.add(_kind_of_button(step.label))


def deed(step, outcome):
    """What a command or a press did, in any game: `hidden save from afar`. None if nothing."""
    if not outcome.accepted or not isinstance(step, Command | Press):
        return None
    if isinstance(step, Press):
        words = [_kind_of_button(step.label)]
    else:
        words = [word for word in step.name.split() if word not in SKILLS]
        words += step.options.keys() & {"save"}
        if step.name == "prep":
            words.append("run" if "name" in step.options else "list")
    return " ".join(words) + (" from afar" if outcome.from_afar else "")


def _kind_of_button(label):
    """A label without what tells it from its like: `Help: Climb` and `Help (2)` are `Help`."""
    return label.split(":")[0].split(" (")[0]
