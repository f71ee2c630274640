"""What every stored document is, and how it becomes JSON.

A document is a frozen dataclass of plain values. It is changed with `rules.frozen.replace`, whose
field names and types mypy checks. No input limit is applied when one is read back.
"""

from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, PlainSerializer, PlainValidator, TypeAdapter

from rules.base.check import Check
from rules.games import GAMES

T = TypeVar("T")

_ADAPTERS: dict[type, TypeAdapter[Any]] = {}


class Document:
    """The base of everything that has a SQL table of its own."""

    __pydantic_config__ = ConfigDict(
        extra="forbid",
        hide_input_in_errors=True,
        cache_strings="keys",  # caching values would slowly fill memory with ids
    )


def to_json(document: Document) -> str:
    """Write a document, leaving out each field that has its default."""
    return adapter_for(type(document)).dump_json(document, exclude_defaults=True).decode()


def from_json(kind: type[T], body: str) -> T:
    """Read a document back."""
    return adapter_for(kind).validate_json(body)


def adapter_for(kind: type[T]) -> TypeAdapter[T]:
    """Return pydantic's reader and writer for a dataclass. Building one is slow, so it is kept."""
    if kind not in _ADAPTERS:
        _ADAPTERS[kind] = TypeAdapter(kind)
    return _ADAPTERS[kind]


def _write_check(check: Check) -> dict[str, Any]:
    fields = adapter_for(type(check)).dump_python(check, mode="json", exclude_defaults=True)
    return {"stored_as": check.STORED_AS, **fields}


def _read_check(stored: dict[str, Any]) -> Check:
    fields = dict(stored)
    kind = _class_of_check(fields.pop("stored_as"))
    return adapter_for(kind).validate_python(fields, extra="forbid")


@cache
def _class_of_check(name: str) -> type[Check]:
    for game in GAMES.values():
        for kind in (*game.checks, game.fight_rules.ATTACKS):
            if kind and name == kind.STORED_AS:
                return kind
    raise ValueError(f"no game has a check called {name}")


AnyCheck = Annotated[Check, PlainValidator(_read_check), PlainSerializer(_write_check)]
"""A field of this type comes back from JSON as the right game's check."""
