"""Identifiers for stored things. None is sequential, so no gap gives away a hidden roll."""

import secrets
from datetime import datetime

from rules.text import digest

__all__ = ["digest", "new_id"]


def new_id(at: datetime) -> str:
    """Return a coarse time, which keeps new rows together in an index, and then random digits."""
    return f"{int(at.timestamp()) // 256:06x}{secrets.token_hex(7)}"
