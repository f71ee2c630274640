"""From a file's bytes to its characters."""

import re

from bot.play.characters.files import csv_files, json_files, limits, workbooks
from bot.play.characters.files.decoding import decode
from bot.play.characters.files.entries import Entry, Imported, is_summary, read_entry
from rules.base.sheet import Sheet
from rules.errors import Refusal
from rules.games import GAMES, Games
from rules.reading.notes import Note, summed_up
from rules.reading.stat_blocks import TABLE_RULE
from rules.text import key, quoted

# Text copied from a Discord message may still have its code block's marks.
_CODE_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")


def read_file(
    data: bytes, game: str | None, npc: bool | None, games: Games = GAMES
) -> tuple[list[Imported], list[str]]:
    """Return every character in a file, and notes on how it was read.

    A fault in any one character refuses the whole file.
    """
    limits.check_bytes(len(data))
    if game is not None and game not in games:
        raise Refusal(
            "That game is no longer available in this server, so nothing was imported.",
            "/game show",
        )
    file_notes: list[str] = []
    try:
        if workbooks.is_workbook(data):
            entries, file_notes = workbooks.read_workbook(data)
        else:
            text, file_notes = decode(data)
            entries = _read_text(text)
        characters, notes = _read_entries(entries, game, npc, games)
    except Refusal as refusal:
        # The tab or the encoding that was assumed may be the cause.
        reason = " ".join([refusal.reason, "Nothing was imported.", *file_notes])
        raise Refusal(reason, refusal.example) from None
    return characters, [*file_notes, *notes]


def _read_text(text: str) -> list[Entry]:
    text = _CODE_FENCE.sub("", text.lstrip("\ufeff"))
    if json_files.looks_like_json(text):
        return json_files.read_json(text)
    return csv_files.read_csv(TABLE_RULE.sub("", text))


def _read_entries(
    entries: list[Entry], game: str | None, npc: bool | None, games: Games
) -> tuple[list[Imported], list[str]]:
    found: dict[tuple[str, str], Imported] = {}
    notes: list[Note] = []
    for entry in entries:
        if is_summary(entry):
            notes.append(
                Note(
                    "I skipped {}: it looks like a totals row, not a character.",
                    entry.where.lower(),
                )
            )
            continue
        if entry.left_out:
            notes.append(entry.left_out)
            continue
        try:
            character, entry_notes = read_entry(entry, game, npc, games)
        except Refusal as refusal:
            raise Refusal(f"{entry.where}: {refusal.reason}", refusal.example) from None
        identity = (character.game, key(character.name))
        if identity in found:
            raise Refusal(f"{entry.where}: {_twice(found[identity].name, character.name)}")
        found[identity] = character
        notes += entry_notes

    characters = list(found.values())
    limits.check_characters(len(characters))
    if notes and not any(map(_has_anything, characters)):
        reason = " ".join(["I found no skill with a number in that file.", *summed_up(notes)[:3]])
        raise Refusal(reason, "name,Stealth")
    return characters, summed_up(notes)


def _twice(first: str, second: str) -> str:
    if first.casefold() == second.casefold():
        return f"{second} is in the file twice."
    return (
        f"{quoted(first)} and {quoted(second)} count as one name, "
        "since spaces and punctuation are ignored. Rename one of them."
    )


def _has_anything(character: Imported) -> bool:
    sheet = character.sheet
    return sheet != Sheet() or bool(character.counters)
