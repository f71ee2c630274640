"""Logging that holds no token, database password or hidden text."""

import logging
import re
import sys
import traceback
from collections.abc import Iterable
from typing import Any

# These errors' messages name code. Any other's may quote the data that it was handling.
_SAFE_TO_QUOTE = (AttributeError, ImportError, NameError, TypeError, ZeroDivisionError)
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")


class SafeFormatter(logging.Formatter):
    """A log formatter that masks tokens and passwords, and leaves out most errors' messages."""

    def __init__(self, secrets: Iterable[str | None]) -> None:
        """Take the strings to mask. Any that are empty or `None` are ignored."""
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        """Format a record, with `***` for each secret and interaction token."""
        record.exc_text = None  # another handler may have cached the full text
        text = _INTERACTION_TOKEN.sub(r"\1***", super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text

    def formatException(self, ei: Any) -> str:
        """Format the traceback of an error, and then of each error that led to it."""
        error: BaseException | None = ei[1]
        tracebacks = []
        while error is not None:
            tracebacks.append(_safe_traceback(error))
            error = _earlier_error(error)
        return "\n\nwhich came from:\n\n".join(tracebacks)


def _safe_traceback(error: BaseException) -> str:
    """Format one error's frames and type, with its message only if that is safe to quote."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    summary = type(error).__name__
    if isinstance(error, _SAFE_TO_QUOTE):
        summary += f": {error}"
    return f"Traceback (most recent call last):\n{frames}{summary}"


def _earlier_error(error: BaseException) -> BaseException | None:
    """Return the error that led to this one, unless `raise ... from None` hid it."""
    if error.__cause__:
        return error.__cause__
    if error.__suppress_context__:
        return None
    return error.__context__


def start_logging(level: str, secrets: Iterable[str | None]) -> None:
    """Send all logging, and any crash, to standard error through a `SafeFormatter`."""
    handler = logging.StreamHandler()
    handler.setFormatter(SafeFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # Python's own report of a crash would quote the error's message.
    sys.excepthook = lambda *error: logging.critical("Crashed", exc_info=error)
    logging.getLogger("bot").setLevel(level)
    # At DEBUG, discord.py prints whole events, and with them GMs' secrets.
    logging.getLogger("discord").setLevel("INFO" if level == "DEBUG" else level)
