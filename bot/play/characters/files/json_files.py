"""Reading JSON text: the bot's own exports, and characters written by hand."""

import json
import re
from collections.abc import Callable
from typing import Any

from bot.play.characters.files import limits
from bot.play.characters.files.entries import Entry, tidy_cell
from bot.play.characters.files.grids import VALUE_HEADINGS
from bot.play.characters.files.headings import (
    SAVED_ROLL,
    heading_key,
    holds_a_list,
    holds_values,
    is_aside,
    is_heading,
    is_skill,
)
from rules.errors import Refusal
from rules.reading.notes import Note
from rules.text import quoted, tidy

ABOUT_THE_FILE = ("format", "version", "schemaversion")
SHARED_BY_A_PARTY = ("game", "npc")
PARTY_DEPTH = 3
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
        if version not in ("1", "1.0"):
            raise Refusal(f"This bot reads format 1, and that file says {quoted(version)}.")
        loaded = _characters_in(loaded)
    if not isinstance(loaded, list) or not all(isinstance(one, dict) for one in loaded):
        raise Refusal("The JSON must hold one character or a list of them.", '{"name": "Rina"}')
    limits.check_characters(len(loaded))
    parties: list[Entry] = []
    characters = [one for found in loaded for one in _members_or_itself(found, parties)]
    limits.check_characters(len(characters))
    entries = [_entry(f"Character {number}", one) for number, one in enumerate(characters, 1)]
    limits.check_filled_cells(sum(len(entry.cells) for entry in entries))
    return parties + entries


def _characters_in(top: dict[str, Any]) -> object:
    """Find the characters in a JSON file's outer object.

    They may be in a list or under their names, or the object may itself be one character.
    """
    if "characters" in top:
        characters = top["characters"]
        return _under_their_keys(characters, _is_an_object) or characters
    limits.check_cells("Character 1", len(top))
    if any(map(is_heading, top)):
        return [top]
    if len(top) > 1 and all(map(_has_name, top.values())):
        return list(top.values())
    if any(map(_has_name, top.values())):
        return [top]
    lists = [value for value in top.values() if isinstance(value, list)]
    if len(lists) == 1 and any(map(_has_name, lists[0])):
        return lists[0]
    return _under_their_keys(top, _is_an_object if _are_alike(top) else _has_a_heading) or [top]


def _are_alike(group: dict[str, Any]) -> bool:
    """Say whether a group's members are objects with a key in common, as characters would be."""
    keys = [set(one) if isinstance(one, dict) else set() for one in group.values()]
    return len(keys) > 1 and bool(set.intersection(*keys))


def _under_their_keys(
    group: object, is_a_character: Callable[[object], bool]
) -> list[dict[str, Any]]:
    """Return the characters of a JSON object that has one under each key, or else an empty list.

    A character with no name takes its key as its name.
    """
    if not isinstance(group, dict) or not all(map(is_a_character, group.values())):
        return []
    return [one if _has_name(one) else {"name": name, **one} for name, one in group.items()]


def _members_or_itself(
    found: dict[str, Any], parties: list[Entry], depth: int = PARTY_DEPTH
) -> list[dict[str, Any]]:
    """Return the members of a JSON object that is a party, or else a list of just that object.

    A party has no skills of its own, and holds characters. Each party that has a name is added to
    `parties`, so that the reply can say what became of it.
    """
    limits.check_cells("Character 1", len(found))
    if depth == 0 or _has_skills(found):
        return [found]
    inner_parties: list[Entry] = []
    inside = [
        member
        for one in _named_objects_in(found)
        for member in _members_or_itself(one, inner_parties, depth - 1)
    ]
    is_named_in_a_part = not _has_name(found) and any(map(_has_name, found.values()))
    is_one_sheet_in_parts = is_named_in_a_part and len(inside) == 1 and not inner_parties
    if is_one_sheet_in_parts or not any(map(_has_skills, inside)):
        return [found]
    parties += inner_parties
    for heading, value in found.items():
        if heading_key(heading) == "name":
            note = Note(
                "I treated {} as a party and imported only the characters in it.",
                quoted(str(value)),
            )
            parties.append(Entry("The party", [], note))
    shared = {one: value for one, value in found.items() if one in SHARED_BY_A_PARTY}
    return [shared | member for member in inside]


def _named_objects_in(found: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the named objects inside a JSON object, which may be characters.

    Those in its lists and groups are included.
    """
    named: list[dict[str, Any]] = []
    for heading, value in found.items():
        if is_aside(heading):
            continue
        if isinstance(value, list):
            named += filter(_has_name, value)
        elif _has_name(value):
            named.append(value)
        else:
            named += _under_their_keys(value, _has_a_heading)
    return named


def _has_skills(found: dict[str, Any]) -> bool:
    """Tell whether an object has skills of its own, in itself or in a group such as `combat`."""
    headings = list(found)
    for heading, value in found.items():
        if isinstance(value, dict) and not _has_name(value) and not is_aside(heading):
            headings += value
    return any(is_skill(heading) or holds_values(heading) for heading in headings)


def _is_an_object(value: object) -> bool:
    return isinstance(value, dict)


def _has_name(value: object) -> bool:
    return isinstance(value, dict) and "name" in map(heading_key, value)


def _has_a_heading(value: object) -> bool:
    return isinstance(value, dict) and any(map(is_heading, value))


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
        raise Refusal(
            "That JSON file is nested too deeply, or has a number too large to read."
        ) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    unique: dict[str, object] = {}
    for name, value in pairs:
        if name in unique:
            raise Refusal(f"That JSON file gives {quoted(name)} twice.")
        unique[name] = value
    return unique


def _entry(where: str, character: dict[str, Any]) -> Entry:
    limits.check_cells(where, len(character))
    has_name = _has_name(character)
    fields: list[tuple[str, object]] = []
    for heading, value in character.items():
        if isinstance(value, list) and holds_values(heading):
            limits.check_cells(where, len(value))
            if named_values := _named_values(value):
                fields += named_values
                continue
        if isinstance(value, dict):
            limits.check_cells(where, len(value))
        if isinstance(value, dict) and heading_key(heading) == "savedrolls":
            fields += [(f"{SAVED_ROLL} {name}", line) for name, line in value.items()]
        elif isinstance(value, dict) and (not has_name or _is_group_of_values(heading, value)):
            fields += _flattened(value)
        else:
            fields.append((heading, value))
    limits.check_cells(where, len(fields))

    cells = []
    for heading, value in fields:
        cell = _as_text(heading, value)
        is_about_the_file = heading in character and heading_key(heading) in ABOUT_THE_FILE
        if cell and not is_about_the_file:
            cells.append((tidy(heading), cell))
    return Entry(where, cells)


def _named_values(items: list[object]) -> list[tuple[str, object]]:
    """Read `[{"name": "Climb", "value": 4}]`. Return nothing for a list of any other shape."""
    pairs = []
    for item in items:
        if not isinstance(item, dict):
            return []
        fields = {heading_key(heading): value for heading, value in item.items()}
        numbers = [fields[heading] for heading in VALUE_HEADINGS if heading in fields]
        if len(numbers) != 1 or not isinstance(fields.get("name"), str):
            return []
        pairs.append((fields["name"], numbers[0]))
    return pairs


def _flattened(group: dict[str, object]) -> list[tuple[str, object]]:
    """Return a JSON object's fields, unpacking any inner group of values such as `skills`."""
    fields: list[tuple[str, object]] = []
    for heading, value in group.items():
        if isinstance(value, dict) and holds_values(heading):
            fields += value.items()
        else:
            fields.append((heading, value))
    return fields


def _is_group_of_values(heading: str, group: dict[str, object]) -> bool:
    """Say whether a JSON object holds a character's values.

    `"skills": {"climb": 4}` does, and `"speed": {"climb": 30}` does not.
    """
    if is_aside(heading):
        return False
    return holds_values(heading) or any(map(is_heading, group.keys() - {"name"}))


def _as_text(heading: str, value: object) -> str:
    """Write a field as a spreadsheet's cell would hold it."""
    if value is None or value == {}:
        return ""
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        return _NESTED
    between_items = ", " if len(items) > 1 and holds_a_list(heading) else " "
    return tidy_cell(heading, between_items.join(map(str, items)))
