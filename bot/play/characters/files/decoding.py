"""Turning a file's bytes into text."""

import chardet

from rules.errors import Refusal

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
LEGACY_NOTE = (
    "The file is not UTF-8, so I assumed the Windows-1252 encoding. "
    "If a name looks wrong, save it as CSV UTF-8 and import it again."
)


def decode(data: bytes) -> tuple[str, list[str]]:
    """Return a file's text, with a note if a legacy encoding had to be assumed."""
    detected = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    encoding = detected["encoding"]
    if encoding is None:
        raise Refusal("That file is not text or a workbook. Save it as CSV UTF-8, xlsx or ods.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(
            "That file's encoding is not UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8."
        ) from None
    is_unicode = encoding.lower().startswith("utf")
    if is_unicode or data.isascii():
        return text, []
    return text, [LEGACY_NOTE]
