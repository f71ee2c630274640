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
    def __init__(self, secrets: Iterable[str | None]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have cached the full text
        text = _INTERACTION_TOKEN.sub(r"\1***", super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text

    def formatException(self, ei: Any) -> str:
        error: BaseException | None = ei[1]
        parts = []
        while error is not None:
            frames = "".join(traceback.format_tb(error.__traceback__))
            message = f": {error}" if isinstance(error, _SAFE_TO_QUOTE) else ""
            parts.append(
                f"Traceback (most recent call last):\n{frames}{type(error).__name__}{message}"
            )
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\n\nwhich came from:\n\n".join(parts)


def start_logging(level: str, secrets: Iterable[str | None]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(SafeFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # Python's own report of a crash would quote the error's message.
    sys.excepthook = lambda *error: logging.critical("Crashed", exc_info=error)
    logging.getLogger("bot").setLevel(level)
    # At DEBUG, discord.py prints whole events, and with them GMs' secrets.
    logging.getLogger("discord").setLevel("INFO" if level == "DEBUG" else level)
