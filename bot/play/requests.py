"""Requests that may have to wait, stored in a prompt, for their user to confirm them."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from bot.store.people import Actor
from rules.games import AnyCheck
from rules.model import Model
from rules.text import Name


class RollRequest(Model):
    kind: Literal["roll"] = "roll"
    actor: Actor
    check: AnyCheck
    second: AnyCheck | None = None
    """A second task, made at the same time."""
    group_id: str | None = None
    retry_of: str | None = None


class HelpRequest(Model):
    kind: Literal["help"] = "help"
    actor: Actor
    check: AnyCheck
    ally: Actor
    for_skill: str | None = None
    for_purpose: str | None = None
    call_id: str | None = None
    failed_id: str | None = None


class SceneRequest(Model):
    kind: Literal["scene"] = "scene"
    name: Name | None = None
    confirmed: bool = False


class Confirmed(Model):
    kind: Literal["reset", "forget", "nothing"]


Request = RollRequest | HelpRequest | SceneRequest | Confirmed
ANY_REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="kind")])
