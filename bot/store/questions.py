"""A stored question, and the commands and presses that its answers stand for."""

import re
from dataclasses import dataclass, field
from typing import Literal

from bot.store.documents import Document
from bot.store.people import Person
from rules.boxes import Box

_MENTION = re.compile(r"<@!?([0-9]{1,19})>")


@dataclass(frozen=True)
class AttachedFile:
    """A file that came with a command. Discord keeps it, for a day or so."""

    url: str
    size: int


@dataclass(frozen=True, kw_only=True)
class Action:
    """A command or a press, with all that is needed to carry it out again."""

    command: str | None = None
    options: dict[str, str | int | bool | AttachedFile | Person | None] = field(
        default_factory=dict
    )
    """The command's options, by their fields' names."""
    button_id: str | None = None
    boxes: dict[str, str] | None = None
    """What was typed in the button's form, if it is a form that was sent."""
    answers: dict[str, str] = field(default_factory=dict)
    """What has been answered to each doubt about it so far, by the doubt's name."""


@dataclass(frozen=True, kw_only=True)
class PossibleAnswer:
    """One answer to a question: what it carries out, and any form that is filled in first."""

    action: Action
    form_title: str = ""
    boxes: tuple[Box, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Circumstances:
    """What was going on when a question was asked. An answer counts only while that is so."""

    scene: int
    fight_id: str | None = None
    open_roll_ids: tuple[str, ...] = ()
    """The open rolls that the asker could still roll in."""
    gms: tuple[int, ...] = ()
    playing: dict[str, str] = field(default_factory=dict)
    """The key of the character that the asker has chosen, for each game."""


@dataclass(frozen=True, kw_only=True)
class Question(Document):
    """A question about one user's command or press."""

    id: str
    table_id: int
    asker: Person
    """The user whose command or press it is about."""
    asked_of: tuple[int, ...]
    """The ids of those who may answer it."""
    answers: tuple[PossibleAnswer, ...]
    circumstances: Circumstances
    shown: Literal["in private", "in public", "as a form"] = "in private"

    @property
    def user_id(self) -> int | None:
        """The column that finds one user's."""
        return self.asker.user_id

    def users_named(self) -> set[int | None]:
        """Return everyone whom it names, for erasing them."""
        users = {self.user_id, *self.asked_of}
        for answer in self.answers:
            for value in answer.action.options.values():
                if isinstance(value, Person):
                    users.add(value.user_id)
                elif isinstance(value, str):
                    mentioned = map(int, _MENTION.findall(value))
                    users.update(user for user in mentioned if user.bit_length() < 64)
        return users
