"""What people see, as lines of text that hold no id or time, so that runs can be compared."""

import hashlib
import json
import re

UNSEEN_FIELDS = {"id", "custom_id", "type", "flags"}
TIME = re.compile(r"(?<=<t:)\d+|\d{4}-\d\d-\d\dT[\d:.+]+")
LONG_ID = re.compile(r"[0-9a-f]{16,}")
SHORT_ID = re.compile(r"(?<=#)[0-9a-f]{6}\b")


def without_ids(text, names):
    """`text` with each id in `names` replaced by its name, and other ids and times blanked."""
    text = TIME.sub("TIME", text)
    text = LONG_ID.sub(lambda match: names.get(match[0], "ID"), text)
    return SHORT_ID.sub("ID", text)


def lines_of(name, payload):
    """Each visible field of an embed, a form or a row of buttons, as `name.field: value`."""
    if isinstance(payload, list):
        for item in payload:
            yield from lines_of(name, item)
    elif isinstance(payload, dict):
        for field in sorted(payload.keys() - UNSEEN_FIELDS):
            if field == "value" and name.endswith(".options"):
                continue  # a menu shows only its options' labels
            yield from lines_of(f"{name}.{field}".removesuffix(".components"), payload[field])
    elif payload is not None:
        for line in str(payload).splitlines():
            yield f"{name}: {line}"


def lines_of_file(name, data):
    """A text file's lines, or a fingerprint of any other."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = hashlib.sha256(data).hexdigest()[:12]
    return lines_of(name, text)


def lines_of_suggestions(choices):
    """Each suggestion's label and value."""
    for choice in choices:
        yield json.dumps([choice["name"], choice["value"]], ensure_ascii=False)
