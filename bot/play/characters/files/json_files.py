"""Reading JSON text: the bot's own exports, and characters written by hand."""

import json
import re
from typing import Any

from bot.play.characters.files import limits
from bot.play.characters.files.entries import Entry
from bot.play.characters.files.headings import heading_key, holds_values, is_aside, is_heading
from rules.errors import Refusal
from rules.text import quoted, tidy

ABOUT_THE_FILE = ("format", "version", "schemaversion")
_NESTED = "{…}"
# Comments may come first. JSON allows none, but the refusal can then name their line.
_START = re.compile(r'\s*+(?:(?://|/\*|#).*+\s*+){0,20}(?:\{|\[\s*(?:[{\]]|\[\s*"))')


def looks_like_json(text: str) -> bool:
    """Tell JSON from CSV, whose title may also start with a square bracket."""
    return bool(_START.match(text))


def read_json(text: str) -> list[Entry]:
    """Return an entry for each character in JSON text."""
    loaded = _load(text)
    if isinstance(loaded, dict):
        version = str(loaded.get("format", 1))
        if version != "1":
            raise Refusal(f"This bot reads format 1, and that file says {quoted(version)}.")
        loaded = loaded.get("characters", [loaded])
    if not isinstance(loaded, list) or not all(isinstance(one, dict) for one in loaded):
        raise Refusal("The JSON must hold one character or a list of them.", '{"name": "Rina"}')
    limits.check_characters(len(loaded))
    entries = [_entry(f"Character {number}", one) for number, one in enumerate(loaded, 1)]
    limits.check_filled_cells(sum(len(entry.cells) for entry in entries))
    return entries


def _load(text: str) -> object:
    if text.count("{") + text.count("[") > limits.MAX_JSON_GROUPS:
        raise Refusal(f"A JSON file can have at most {limits.MAX_JSON_GROUPS:,} objects and lists.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That JSON file is malformed at line {error.lineno}. "
            "Look for a comment, or a comma or quotation mark too many or too few."
        ) from None
    except (ValueError, RecursionError):
        raise Refusal("That JSON file is nested too deeply, or has an endless number.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    unique: dict[str, object] = {}
    for name, value in pairs:
        if name in unique:
            raise Refusal(f"That JSON file gives {quoted(name)} twice.")
        unique[name] = value
    return unique


def _entry(place: str, character: dict[str, Any]) -> Entry:
    limits.check_cells(place, len(character))
    has_name = "name" in map(heading_key, character)
    fields: list[tuple[str, object]] = []
    for heading, value in character.items():
        if isinstance(value, dict):
            limits.check_cells(place, len(value))
        if isinstance(value, dict) and (not has_name or _is_group_of_values(heading, value)):
            fields += value.items()
        else:
            fields.append((heading, value))
    limits.check_cells(place, len(fields))

    cells = []
    for heading, value in fields:
        cell = _as_text(value, ", " if holds_values(heading) else " ")
        is_about_the_file = heading in character and heading_key(heading) in ABOUT_THE_FILE
        if cell and not is_about_the_file:
            cells.append((tidy(heading), cell))
    return Entry(place, cells)


def _is_group_of_values(heading: str, group: dict[str, object]) -> bool:
    """Tell `"skills": {"climb": 4}` from `"speed": {"climb": 30}`."""
    if is_aside(heading):
        return False
    return holds_values(heading) or any(map(is_heading, group.keys() - {"name"}))


def _as_text(value: object, between_items: str) -> str:
    """Write a field as a spreadsheet's cell would hold it."""
    if value is None or value == {}:
        return ""
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        return _NESTED
    return tidy(between_items.join(map(str, items)))
