"""From a file's bytes to its characters."""

import re
from collections.abc import Iterable

from bot.play.characters.files import csv_files, json_files, limits, workbooks
from bot.play.characters.files.decoding import decode
from bot.play.characters.files.entries import Entry, Imported, is_summary, read_entry
from rules.errors import Refusal
from rules.reading.sheet_values import BadValue
from rules.reading.stat_blocks import without_table_rules
from rules.text import counted, key, quoted

# Text copied from a Discord message may still have its code block's marks.
_CODE_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")


def read_file(data: bytes, game: str | None, npc: bool | None) -> tuple[list[Imported], list[str]]:
    """Return every character in a file, and notes on how it was read. A fault refuses them all."""
    limits.check_bytes(len(data))
    file_notes: list[str] = []
    try:
        if workbooks.is_workbook(data):
            entries, file_notes = workbooks.read_workbook(data)
        else:
            text, file_notes = decode(data)
            entries = _read_text(text)
        characters, notes = _read_entries(entries, game, npc)
    except Refusal as refusal:
        # The tab or the encoding that was assumed may be the cause.
        reason = " ".join([refusal.reason, "Nothing was imported.", *file_notes])
        raise Refusal(reason, refusal.example) from None
    return characters, [*file_notes, *notes]


def _read_text(text: str) -> list[Entry]:
    text = _CODE_FENCE.sub("", text.lstrip("\ufeff"))
    if json_files.looks_like_json(text):
        return json_files.read_json(text)
    return csv_files.read_csv(without_table_rules(text))


def _read_entries(
    entries: list[Entry], game: str | None, npc: bool | None
) -> tuple[list[Imported], list[str]]:
    found: dict[tuple[str, str], Imported] = {}
    notes: dict[str, None] = {}  # in order, and each only once
    for entry in entries:
        if is_summary(entry):
            notes[f"Left out {entry.where.lower()}, which sums up the others."] = None
            continue
        if entry.is_caption:
            _, words = entry.cells[0]
            notes[f"Left out {quoted(words)}, which stands alone after an empty row."] = None
            continue
        try:
            character, entry_notes = read_entry(entry, game, npc)
        except Refusal as refusal:
            raise Refusal(f"{entry.where}: {refusal.reason}", refusal.example) from None
        identity = (character.game, key(character.name))
        if identity in found:
            raise Refusal(f"{entry.where}: {character.name} is in the file twice.")
        found[identity] = character
        notes.update(dict.fromkeys(entry_notes))

    characters = list(found.values())
    limits.check_characters(len(characters))
    if notes and not any(map(_has_anything, characters)):
        reason = " ".join(["I found no skill with a number in that file.", *list(notes)[:3]])
        raise Refusal(reason, "name,Stealth")
    return characters, _one_for_each_heading(notes)


def _one_for_each_heading(notes: Iterable[str]) -> list[str]:
    """Merge the notes on a column such as Player, which has one for every character."""
    by_subject: dict[str, list[str]] = {}
    for note in notes:
        subject = note.name if isinstance(note, BadValue) else note
        by_subject.setdefault(subject, []).append(note)
    merged = []
    for first, *others in by_subject.values():
        if others:
            first += f" Likewise {counted(len(others), 'other value')} under that heading."
        merged.append(first)
    return merged


def _has_anything(character: Imported) -> bool:
    return bool(character.sheet.values or character.sheet.start or character.counters)
