"""Identifiers for stored things. None of them counts, so none shows a gap."""

import secrets
from datetime import datetime

from rules.text import digest

__all__ = ["digest", "new_id"]


def new_id(at: datetime) -> str:
    """Random, after a coarse time that keeps new rows together in an index."""
    return f"{int(at.timestamp()) // 256:06x}{secrets.token_hex(7)}"
