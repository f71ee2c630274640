"""The boxes of a form, which rules and play both describe."""

from typing import NamedTuple


class Box(NamedTuple):
    """One box of a form."""

    name: str
    label: str
    hint: str
    required: bool = False
    long: bool = False
    filled: str = ""
    """What it holds when the form opens."""
    most: int | None = None
    """How many characters it takes, if not as many as a purpose or, when long, a secret."""
