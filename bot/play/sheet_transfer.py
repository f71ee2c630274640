"""Sheets into and out of files."""

import csv
import io
import json
from collections.abc import Sequence

from bot.play import seats, sheets
from bot.play.sheet_files import MAX_BYTES, Imported
from bot.play.spreadsheets import as_cell
from bot.play.turn import Turn
from bot.play.views import Download, Listing
from bot.store.people import Character
from rules.errors import Refusal
from rules.symbols import in_words
from rules.text import counted, quoted

NOTES_SHOWN = 10


def import_sheets(turn: Turn, imported: Sequence[Imported], notes: Sequence[str]) -> Listing:
    """A sheet in the file replaces the caller's sheet of the same name and game."""
    replaced = 0
    for one in imported:
        character = sheets.named_or_new(turn, one.game, one.name, npc=one.npc)
        replaced += turn.store.get(Character, turn.server_id, character.key) is not None
        turn.store.put(character.but(name=one.name, npc=one.npc, sheet=one.sheet))
        if len(imported) == 1 and not one.npc:
            seats.sit(turn, {one.game: character.key})
    summary = f"Imported {counted(len(imported), 'character')}"
    summary += f", replacing {counted(replaced, 'sheet')}." if replaced else "."
    return sheets.list_sheets(turn, notes=[summary, *notes[:NOTES_SHOWN]])


def export_sheets(turn: Turn, file_format: str, name: str | None, game: str | None) -> Download:
    characters = sheets.mine(turn, name, game)
    if not characters:
        called = f" called {quoted(name)}" if name else ""
        raise Refusal(f"You have no character{called} to export. /sheet list shows yours.")
    data = _as_json(characters) if file_format == "json" else _as_csv(characters)
    text = f"Here {'is' if len(characters) == 1 else 'are'} {counted(len(characters), 'sheet')}."
    if len(data) > MAX_BYTES:
        text += " The file is too large to import in one go: export by name or game for that."
    return Download(text, f"sheets.{file_format}", data)


def delete(turn: Turn, name: str, game: str | None) -> Download:
    """The reply carries a copy, so that a slip can be undone."""
    character = sheets.own(turn, name, game)
    turn.store.discard(character)
    text = f"Deleted {character.name}. To undo that, give this file to /sheet import."
    return Download(text, "deleted-sheet.json", _as_json([character]))


def _as_json(characters: Sequence[Character]) -> bytes:
    sheets = [
        {"name": c.name, "game": c.game, "npc": c.npc, **c.sheet.model_dump(mode="json")}
        for c in characters
    ]
    return json.dumps({"format": 1, "characters": sheets}, ensure_ascii=False, indent=1).encode()


def _as_csv(characters: Sequence[Character]) -> bytes:
    skills = list(dict.fromkeys(skill for c in characters for skill in c.sheet.values))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["name", "game", "npc", "start", *map(as_cell, skills)])
    for c in characters:
        start = in_words(c.sheet.start) if c.sheet.start else ""
        values = (c.sheet.values.get(skill) for skill in skills)
        writer.writerow([as_cell(c.name), c.game, "yes" if c.npc else "no", start, *values])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents
