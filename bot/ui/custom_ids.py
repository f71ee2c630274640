"""Writing a button as the id that Discord keeps, `cw:ID:field:field`, and reading it back.

One that acts at another table than its message's has `at:TABLE` before its `ID`.
"""

import re
from collections.abc import Mapping
from dataclasses import fields, replace

from bot.play.core.buttons import Button
from bot.store.documents import adapter_for

PATTERN = re.compile(r"cw:.+")

# Messages from the first release name these two amendments directly.
_OLD_SPELLINGS = {"correct": ["amend", "correct"], "stunt": ["amend", "stunt"]}


def write(button: Button) -> str:
    """Return a button's id. A last field that is `None` is left off."""
    values = [getattr(button, name) for name in _field_names(type(button))]
    start = ["cw", "at", str(button.table_id)] if button.table_id else ["cw"]
    return ":".join([*start, button.ID, *(str(value) for value in values if value is not None)])


def read(custom_id: str, kinds: Mapping[str, type[Button]]) -> Button:
    """Return the button that an id stands for, given each kind of button by its `ID`."""
    _, first, *rest = custom_id.split(":")
    if first == "at":
        table_id, *own_id = rest
        return replace(read(":".join(["cw", *own_id]), kinds), table_id=int(table_id))
    kind_id, *values = _OLD_SPELLINGS.get(first, [first]) + rest
    kind = kinds[kind_id]
    return adapter_for(kind).validate_python(dict(zip(_field_names(kind), values, strict=False)))


def _field_names(kind: type[Button]) -> list[str]:
    """The keyword-only fields, which every button has, are not among its own."""
    return [field.name for field in fields(kind) if not field.kw_only]
