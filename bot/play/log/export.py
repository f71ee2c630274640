"""The log as a file. Its fields are a public format: add to them, and change none."""

import csv
import json
import logging
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.play.core import secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Download
from bot.play.core.secrecy import VisibleRoll
from bot.play.core.spreadsheets import as_cell
from bot.play.rolls import records
from rules.base.result import Result, SumResult
from rules.errors import Refusal

log = logging.getLogger(__name__)

FORMAT = 1
MOST_IN_ONE_REQUEST = 24 * 2**20


class Row(NamedTuple):
    """One roll in an exported log. The file uses these field names, in this order."""

    id: str
    at: str
    game: str | None
    type: str
    user_id: str | None
    character: str | None
    skill: str | None
    purpose: str | None
    dice: list[int | str]
    total: int | None
    difficulty: int | None
    outcome: str | None
    hidden: bool
    voided: bool
    earlier: list[dict[str, object]]
    target: str | None
    verdict: str | None


def export(ctx: Context, file_format: str, max_bytes: int) -> Download:
    """Give the caller the log as they may see it, zipped if it is too large for Discord.

    It goes through a file on disk, so that memory stays small.
    """
    try:
        return _export(ctx, file_format, min(max_bytes, MOST_IN_ONE_REQUEST))
    except OSError as error:
        log.warning("Could not write an export to the temporary folder: %s", error.strerror)
        raise Refusal(
            f"I could not write the file on my own machine: {error.strerror}. "
            "Nothing is lost. Tell whoever hosts me."
        ) from None


def _export(ctx: Context, file_format: str, max_bytes: int) -> Download:
    write = _write_csv if file_format == "csv" else _write_json
    with TemporaryDirectory() as folder:
        path = Path(folder, f"log.{file_format}")
        write(path, _rows(ctx))
        if path.stat().st_size > max_bytes:
            path = _zipped(path)
        if path.stat().st_size > max_bytes:
            raise Refusal(
                f"Even zipped, this log is over Discord's limit of {max_bytes // 2**20} MiB. "
                "Try CSV, which is smaller, or ask the bot's host for a copy."
            )
        text = "Here is this table's log, with only the rolls you are allowed to see."
        return Download(text, path.name, path.read_bytes())


def _rows(ctx: Context) -> Iterator[Row]:
    viewer = ctx.viewer()
    for record in records.log_for_caller(ctx, oldest_first=True):
        roll = secrecy.see(record, viewer)
        if roll:
            yield _row(roll)


def _row(roll: VisibleRoll) -> Row:
    result = roll.result or SumResult()
    return Row(
        id=roll.id,
        at=roll.at.isoformat(),
        game=roll.game,
        type=roll.type,
        user_id=str(roll.actor.user_id) if roll.actor.user_id else None,
        character=roll.actor.name,
        skill=roll.skill,
        purpose=roll.purpose,
        dice=list(result.dice),
        total=result.total,
        difficulty=result.difficulty,
        outcome=result.outcome,
        hidden=roll.is_unannounced,
        voided=roll.voided,
        earlier=[_earlier(amendment, replaced) for amendment, replaced in roll.earlier],
        target=roll.target.name if roll.target else None,
        verdict=result.verdict.word if result.verdict else None,
    )


def _earlier(amendment: str, result: Result) -> dict[str, object]:
    return {
        "replaced_by": amendment,
        "dice": list(result.dice),
        "total": result.total,
        "difficulty": result.difficulty,
        "outcome": result.outcome,
    }


def _write_json(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(f'{{"format": {FORMAT}, "records": [')
        separator = "\n"
        for row in rows:
            file.write(separator + json.dumps(row._asdict(), ensure_ascii=False))
            separator = ",\n"
        file.write("\n]}\n")


def _write_csv(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(Row._fields)
        for row in rows:
            writer.writerow(map(_cell, row))


def _cell(value: object) -> object:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return json.dumps(value)
    if isinstance(value, list):
        return " ".join(map(str, value))
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str):
        return as_cell(str(value))
    return value


def _zipped(path: Path) -> Path:
    packed = path.with_name(f"{path.name}.zip")
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(path, path.name)
    return packed
