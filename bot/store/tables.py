"""Stored documents about a table and what is under way at it."""

from typing import Literal

from pydantic import Field, JsonValue

from bot.store.people import Actor
from rules.check import Lock, Marks
from rules.model import Model


class Table(Model):
    """In a thread, the fields that are `None` come from the parent channel."""

    table_id: int
    server_id: int
    parent_id: int | None = None
    direct: bool = False
    label: str = ""
    """Only for suggestions, which cannot show a channel mention."""
    gms: tuple[int, ...] | None = None
    max_helpers: int | None = None
    wide_interaction: bool | None = None
    scene: int = 1
    scene_name: str | None = None
    round: int = 1
    pressure: bool = False


class GmPost(Model):
    """An index of `Table.gms`, for finding a GM's tables from a DM."""

    user_id: int
    table_id: int


class Help(Model):
    """A helper's roll, and which of the ally's checks it is for. `None` matches any."""

    record_id: str
    skill: str | None = None
    purpose: str | None = None
    anchor: str | None = None


class SkillHistory(Model):
    modifier: int | None = None
    looks: tuple[str, ...] = ()
    """This scene's latest information checks."""
    failed: str | None = None
    """This scene's last check, if the table saw it fail."""


class Standing(Model):
    """Where one character stands at one table. Every list in it is bounded."""

    table_id: int
    actor: Actor
    scene: int
    round: int
    latest: tuple[str, ...] = ()
    marks: Marks = Field(default_factory=Marks)
    free_actions: tuple[str, ...] = ()
    help: tuple[Help, ...] = ()
    skills: dict[str, SkillHistory] = Field(default_factory=dict)

    @property
    def actor_key(self) -> str:
        return self.actor.key


class Task(Model):
    """A character, a skill and a purpose: what the retry rules bind."""

    id: str
    table_id: int
    actor: Actor
    skill: str
    purpose: str | None = None
    anchor: str
    last: str
    attempts: int
    done: bool = False
    lock: Lock | None = None
    ruling: Literal["allow", "close"] | None = None
    asked: str | None = None
    """The reason for a plea that the GM has yet to answer."""

    @property
    def blocked(self) -> Lock | Literal["close"] | None:
        return None if self.ruling == "allow" else self.ruling or self.lock

    @property
    def listed(self) -> bool:
        """An information check with no purpose blocks only its own buttons, so is not listed."""
        return self.blocked is not None and (self.blocked != "information" or bool(self.purpose))


class Glance(Model):
    """That a hidden information check was made. Kept apart from anything that players see."""

    id: str
    table_id: int
    scene: int
    """0 for a look at a kept total, which outlasts the scene."""


class Prompt(Model):
    """A question put to one user. Each answer is a request, ready to carry out."""

    id: str
    table_id: int
    user_id: int
    answers: tuple[JsonValue, ...]


class Posted(Model):
    """The Discord message that shows a record or a group roll."""

    id: str
    table_id: int
    message_id: int
