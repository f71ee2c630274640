"""The log as a file. Its fields are a public format: add to them, and change none."""

import csv
import json
import zipfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from bot.play.secrecy import Seen, see
from bot.play.spreadsheets import as_cell
from bot.play.turn import Turn
from bot.play.views import Download
from bot.store.rolls import Veil
from rules.errors import Refusal
from rules.result import Result

FORMAT = 1
FIELDS = (
    *("id", "at", "game", "type", "user_id", "character", "skill", "purpose"),
    *("dice", "total", "difficulty", "outcome", "hidden", "voided"),
)

Row = dict[str, object]


def export(turn: Turn, file_format: str, max_bytes: int) -> Download:
    """A log too large for Discord is zipped. It goes through disk, so memory stays small."""
    viewer = turn.viewer()
    history = turn.store.history(oldest_first=True, table_id=turn.table_id)
    rows = (_row(seen) for record in history if (seen := see(record, viewer)))
    name, text = f"log.{file_format}", "Here is this table's log, as you may see it."
    encoding, write = ("utf-8-sig", _write_csv) if file_format == "csv" else ("utf-8", _write_json)
    with TemporaryDirectory() as folder:
        path, packed = Path(folder, name), Path(folder, f"{name}.zip")
        with path.open("w", encoding=encoding, newline="") as file:
            write(file, rows)
        if path.stat().st_size > max_bytes:
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(path, name)
            path = packed
        if path.stat().st_size <= max_bytes:
            return Download(text, path.name, path.read_bytes())
    raise Refusal(
        f"Even zipped, this log is over Discord's limit of {max_bytes // 2**20} MiB. "
        "Try CSV, which is smaller, or ask the bot's host for a copy."
    )


def _row(seen: Seen) -> Row:
    result = seen.result or Result()
    values = (
        seen.id,
        seen.at.isoformat(),
        seen.game,
        seen.type,
        str(seen.actor.user_id) if seen.actor.user_id else None,
        seen.actor.name,
        seen.skill,
        seen.purpose,
        list(result.dice),
        result.total,
        result.difficulty,
        result.outcome,
        seen.veil in (Veil.HIDDEN, Veil.PRIVATE),
        seen.voided,
    )
    return dict(zip(FIELDS, values, strict=True))


def _write_json(file: IO[str], rows: Iterable[Row]) -> None:
    file.write(f'{{"format": {FORMAT}, "records": [')
    for number, row in enumerate(rows):
        file.write(f"{',' if number else ''}\n{json.dumps(row, ensure_ascii=False)}")
    file.write("\n]}\n")


def _write_csv(file: IO[str], rows: Iterable[Row]) -> None:
    writer = csv.writer(file)
    writer.writerow(FIELDS)
    writer.writerows(map(_cell, row.values()) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, list):
        return " ".join(map(str, value))
    if isinstance(value, bool):
        return json.dumps(value)
    return as_cell(str(value)) if isinstance(value, str) else value
