"""Identifiers for stored things. None of them counts, so none shows a gap."""

import secrets
from base64 import b32hexencode
from datetime import datetime
from hashlib import blake2b


def _spell(raw: bytes) -> str:
    return b32hexencode(raw).decode().lower()


def new_id(at: datetime) -> str:
    """Random, after a coarse time that keeps new rows together in an index."""
    return _spell((int(at.timestamp()) // 256).to_bytes(3) + secrets.token_bytes(7))


def digest(*parts: object) -> str:
    """The same id whenever the parts are the same, and short enough for a button."""
    return _spell(blake2b("\0".join(map(str, parts)).encode(), digest_size=10).digest())
