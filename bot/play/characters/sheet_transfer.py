"""Importing sheets that have been read from a file, and writing sheets to one."""

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import replace

from bot.play.characters import actors, counters, seats, sheet_pages, sheets
from bot.play.characters.sheet_files import MAX_BYTES, Imported
from bot.play.core.context import Context
from bot.play.core.replies import Download, Listing
from bot.play.core.spreadsheets import as_cell
from bot.store.counters import Counters
from bot.store.people import Character
from rules.errors import Refusal
from rules.symbols import in_words
from rules.text import counted, quoted


def import_sheets(ctx: Context, imported: Sequence[Imported], notes: Sequence[str]) -> Listing:
    """Store a file's sheets. Each replaces the caller's sheet of the same name and game."""
    replaced = 0
    for one in imported:
        character = sheets.named_or_new(ctx, one.game, one.name, npc=one.npc)
        if ctx.store.get(Character, ctx.server_id, character.key):
            replaced += 1
        character = ctx.store.put(replace(character, name=one.name, npc=one.npc, sheet=one.sheet))
        if one.counters:
            counters.replace_all(ctx, character.actor, one.counters)
        if len(imported) == 1 and not one.npc:
            seats.sit(ctx, playing={one.game: character.key})
    summary = f"Imported {counted(len(imported), 'character')}"
    if replaced:
        summary += f", replacing {counted(replaced, 'sheet')}"
    return sheet_pages.all_sheets(ctx, notes=[f"{summary}.", *notes])


def export_sheets(ctx: Context, file_format: str, name: str | None, game: str | None) -> Download:
    """Give the caller their characters, as a file that `/sheet import` reads."""
    characters = sheets.callers_characters(ctx, name, game)
    if not characters:
        called = f" called {quoted(name)}" if name else ""
        raise Refusal(f"You have no character{called} to export. /sheet list shows yours.")
    data = _as_json(ctx, characters) if file_format == "json" else _as_csv(ctx, characters)
    verb = "is" if len(characters) == 1 else "are"
    text = f"Here {verb} {counted(len(characters), 'sheet')}."
    if len(data) > MAX_BYTES:
        text += " The file is too large to import in one go: export by name or game for that."
    return Download(text, f"sheets.{file_format}", data)


def delete(ctx: Context, name: str, game: str | None) -> Download:
    """Delete a character. The reply carries a copy, so that a slip can be undone."""
    character = sheets.callers_character(ctx, name, game)
    copy = _as_json(ctx, [character])
    ctx.store.discard(character)
    ctx.store.delete(Counters, server_id=ctx.server_id, actor_key=character.key)
    actors.retire_key(ctx, character)
    text = f"Deleted {character.name}. To undo that, give this file to /sheet import."
    return Download(text, "deleted-sheet.json", copy)


def _counters_as_text(ctx: Context, character: Character) -> str:
    return "; ".join(map(str, counters.changed_counters(ctx, character.actor)))


def _as_json(ctx: Context, characters: Sequence[Character]) -> bytes:
    entries = [
        {
            "name": character.name,
            "game": character.game,
            "npc": character.npc,
            "values": character.sheet.values,
            "start": character.sheet.start,
            "counters": _counters_as_text(ctx, character),
        }
        for character in characters
    ]
    return json.dumps({"format": 1, "characters": entries}, ensure_ascii=False, indent=1).encode()


def _as_csv(ctx: Context, characters: Sequence[Character]) -> bytes:
    skills: dict[str, int] = {}
    for character in characters:
        skills.update(character.sheet.values)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["name", "game", "npc", "start", *map(as_cell, skills), "counters"])
    for character in characters:
        sheet = character.sheet
        npc = "yes" if character.npc else "no"
        start = in_words(sheet.start) if sheet.start else ""
        values = map(sheet.values.get, skills)
        writer.writerow(
            [
                as_cell(character.name),
                character.game,
                npc,
                start,
                *values,
                as_cell(_counters_as_text(ctx, character)),
            ]
        )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents
