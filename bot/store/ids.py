"""Identifiers for stored things. None of them counts, so none shows a gap."""

import secrets
from datetime import datetime
from hashlib import blake2b


def new_id(at: datetime) -> str:
    """Random, after a coarse time that keeps new rows together in an index."""
    return f"{int(at.timestamp()) // 256:06x}{secrets.token_hex(7)}"


def digest(*parts: object) -> str:
    """The same id whenever the parts are the same, and short enough for a button."""
    return blake2b("\0".join(map(str, parts)).encode(), digest_size=10).hexdigest()
