"""Importing sheets that have been read from a file, and writing sheets to one."""

import csv
import io
import json
from collections.abc import Sequence

from bot.play.characters import (
    actors,
    counters,
    health,
    seats,
    sheet_doubts,
    sheet_pages,
    sheets,
    state,
)
from bot.play.characters.files.entries import Imported
from bot.play.characters.files.headings import SAVED_ROLL
from bot.play.characters.files.limits import MAX_BYTES
from bot.play.core.context import Context
from bot.play.core.replies import Download, Listing
from bot.play.core.spreadsheets import as_cell
from bot.store.people import Character, Counters, UnsentCopy
from rules.base.counters import NO_COUNTERS, Counter
from rules.base.sheet import Sheet
from rules.base.symbols import in_words
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import counted, quoted, some_listed

NAMES_SHOWN = 10
REPLACED_FILE = "replaced-sheets.json"


def import_sheets(ctx: Context, imported: Sequence[Imported], notes: Sequence[str]) -> Listing:
    """Store a file's sheets. Each replaces the caller's sheet of the same name and game.

    An empty sheet replaces nothing, and the reply carries a copy of whatever was replaced.
    """
    kept = []
    copies = []
    for one in imported:
        character = sheets.named_or_new(ctx, one.game, one.name, npc=one.npc)
        if would_empty(character.sheet, one.sheet):
            kept.append(character.name)
            continue
        if ctx.store.get(Character, ctx.server_id, character.key):
            copies.append(json_entry(ctx, character))
        character = replace(character, name=one.name, npc=one.npc)
        sheet = sheet_doubts.with_scores_settled(ctx, one.game, character.sheet, one.sheet)
        store_numbers(ctx, character, sheet, one.counters)
        if len(imported) == 1 and not one.npc:
            seats.sit(ctx, playing={character.game: character.key})

    if len(kept) == len(imported):
        raise Refusal(f"{describe_kept(kept)} Nothing was imported.")
    lines = [_describe_import(len(imported) - len(kept), len(copies))]
    if kept:
        lines.append(describe_kept(kept))
    listing = sheet_pages.all_sheets(ctx, notes=[*lines, *notes])
    if copies:
        text = "These are the sheets that an import replaced."
        return replace(listing, download=copy_of_replaced(ctx, text, copies))
    return listing


def store_numbers(
    ctx: Context, character: Character, sheet: Sheet, held: Sequence[Counter] | None
) -> None:
    """Store a character with a file's sheet, and with its counters if the file gives any."""
    sheet = replace(sheet, stats=character.sheet.stats | sheet.stats)  # no file holds these
    with health.keeping_the_board_true(ctx, character.actor, character.game):
        sheets.put_sheet(ctx, character, keeping_saved_rolls(character.sheet, sheet))
        if held is not None:
            counters.replace_all(ctx, character.actor, held)


def keeping_saved_rolls(old: Sheet, new: Sheet) -> Sheet:
    """Return the `new` sheet, with the `old` sheet's saved rolls if it has none of its own."""
    return replace(new, saved_rolls=new.saved_rolls or old.saved_rolls)


def would_empty(old: Sheet, new: Sheet) -> bool:
    """Say whether an imported sheet is empty where the one that it would replace is not."""
    if new.values or new.trained:
        return False
    return bool(old.values or old.trained or (old.start and not new.start))


def _describe_import(imported: int, replaced: int) -> str:
    summary = f"Imported {counted(imported, 'character')}"
    if not replaced:
        return f"{summary}."
    return (
        f"{summary}, replacing {counted(replaced, 'sheet')}. "
        "To get back what was replaced, give the attached file to /sheet import."
    )


def copy_of_replaced(ctx: Context, text: str, entries: list[dict[str, object]]) -> Download:
    """Give back sheets that are being replaced, as a file that `/sheet import` reads."""
    return _only_copy(ctx, text, REPLACED_FILE, _json_file(entries))


def _only_copy(ctx: Context, text: str, filename: str, data: bytes) -> Download:
    """Return a file of sheets that exist nowhere else. It is stored until it has been delivered."""
    copy = UnsentCopy(
        id=ctx.new_id(),
        user_id=ctx.user,
        server_id=ctx.server_id,
        text=text,
        filename=filename,
        contents=data.decode(),
    )
    ctx.store.put(copy)
    return Download(text, filename, data, copy.id)


def unsent_copies(ctx: Context) -> list[Download]:
    """Return the copies of deleted or replaced sheets that may never have reached the caller."""
    return [
        Download(
            f"My earlier reply may not have reached you, so here it is again. {one.text}",
            one.filename,
            one.contents.encode(),
            one.id,
        )
        for one in ctx.store.find(UnsentCopy, user_id=ctx.user)
    ]


def describe_kept(names: list[str]) -> str:
    """Say which sheets an import left alone, since the file had nothing for them."""
    shown = some_listed(names, NAMES_SHOWN, "or")
    return f"The file has no values for {shown}, so I kept what you had."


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


def delete(ctx: Context, character: Character) -> Download:
    """Delete a character. The reply carries a copy, so that a slip can be undone."""
    copy = _as_json(ctx, [character])
    with health.keeping_the_board_true(ctx, character.actor, character.game):
        ctx.store.discard(character)
        ctx.store.delete(Counters, server_id=ctx.server_id, actor_key=character.key)
        state.end_effects_everywhere(ctx, character.actor)
        actors.retire_key(ctx, character)
    text = f"Deleted {character.name}. To undo that, give this file to /sheet import."
    return _only_copy(ctx, text, "deleted-sheet.json", copy)


def _counters_as_text(ctx: Context, character: Character) -> str:
    return (
        "; ".join(one.as_in_a_file for one in counters.changed(ctx, character.actor)) or NO_COUNTERS
    )


def _as_json(ctx: Context, characters: Sequence[Character]) -> bytes:
    return _json_file([json_entry(ctx, character) for character in characters])


def json_entry(ctx: Context, character: Character) -> dict[str, object]:
    """Return a character as a JSON file holds it."""
    return {
        "name": character.name,
        "game": character.game,
        "npc": character.npc,
        "values": character.sheet.values,
        "start": character.sheet.start,
        "counters": _counters_as_text(ctx, character),
        "saved_rolls": character.sheet.saved_rolls,
        "trained": character.sheet.trained,
    }


def _json_file(entries: list[dict[str, object]]) -> bytes:
    return json.dumps({"format": 1, "characters": entries}, ensure_ascii=False, indent=1).encode()


def _as_csv(ctx: Context, characters: Sequence[Character]) -> bytes:
    skills: dict[str, int] = {}
    rolls: dict[str, str] = {}
    for character in characters:
        skills.update(character.sheet.values)
        rolls.update(character.sheet.saved_rolls)
    roll_headings = [as_cell(f"{SAVED_ROLL} {name}") for name in rolls]
    has_training = any(character.sheet.trained for character in characters)
    last_headings = [*roll_headings, "trained"] if has_training else roll_headings
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        ["name", "game", "npc", "start", *map(as_cell, skills), "counters", *last_headings]
    )
    for character in characters:
        sheet = character.sheet
        npc = "yes" if character.npc else "no"
        start = in_words(sheet.start) if sheet.start else ""
        values = map(sheet.values.get, skills)
        trained = [", ".join(sheet.trained)] if has_training else []
        writer.writerow(
            [
                as_cell(character.name),
                character.game,
                npc,
                start,
                *values,
                as_cell(_counters_as_text(ctx, character)),
                *(as_cell(sheet.saved_rolls.get(name, "")) for name in rolls),
                *trained,
            ]
        )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents
