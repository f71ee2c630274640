"""Copying a frozen dataclass with some of its fields changed, as every change of state does.

mypy is shown `dataclasses.replace`, whose field names and types it checks. What runs is a copy
several times as fast, which skips `__init__`. So such a class must compute nothing from its fields
that it keeps, in `__post_init__` or in a `cached_property`.
"""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        """Return a copy of a dataclass, with other values in some of its fields."""
        if unknown := [name for name in changes if name not in original.__dataclass_fields__]:
            raise TypeError(f"{type(original).__name__} has no field {unknown[0]}")
        copy = object.__new__(type(original))
        copy.__dict__.update(original.__dict__, **changes)
        return copy
