"""What a sheet file costs: as a party grows, and when the file is past a limit."""

import csv
import io
import json
import statistics
import tracemalloc
from functools import partial

from benchmarks.odds import seconds
from benchmarks.report import Report
from bot.play.characters.files import limits
from bot.play.characters.files.reading import read_file
from rules.errors import Refusal
from rules.games import GAMES
from tests.support.workbooks import ods, ods_cell, ods_row, xlsx, zipped

USUAL_PARTY = 6
SKILLS = GAMES["rise"].skills.names[:30]


def _party(size: int) -> list[list]:
    rows = [[f"Hero {number}", *range(len(SKILLS))] for number in range(size)]
    return [["name", *SKILLS], *rows]


def _as_csv(rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _as_json(rows) -> bytes:
    return json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]).encode()


FORMATS = {
    "CSV": _as_csv,
    "JSON": _as_json,
    "xlsx": lambda rows: xlsx({"Party": rows}),
    "ods": lambda rows: ods({"Party": rows}),
}


def _past_a_limit() -> dict[str, bytes]:
    party = {"Party": _party(USUAL_PARTY)}
    return {
        "bytes": b"x" * (limits.MAX_BYTES + 1),
        "empty rows": b"name,Climb\n" + b",\n" * 130_000,
        "filled rows": b"name,Climb\n" + b"a,1\n" * 65_000,
        "columns": b"name" + b"," * 260_000,
        "characters": b"name,Climb\n" + (b"ab," * 17 + b"\n") * 4900,
        "cells of a character": b"name,Climb\n" + (b"1," * 600 + b"\n") * 200,
        "JSON objects": b"[" + b"{}," * 85_000 + b"{}]",
        "JSON characters": b"[" + b'{"name":"a","Climb":1},' * 9000 + b"{}]",
        "unpacked size": zipped({"content.xml": b" " * 200_000_000}),
        "far-off xlsx cell": xlsx(party, cells={"XFD1048576": 1}),
        "repeated ods cells": ods(party, ods_row(ods_cell(1, 16_000), 1_000_000)),
        "xlsx characters": xlsx({"Party": _party(1000)}),
    }


def _fullest() -> bytes:
    """As many cells as the limits allow, each under a name that has to be looked for."""
    headings = [f"Pastime {number}" for number in range(limits.MAX_CELLS_EACH - 1)]
    characters = limits.MAX_FILLED_CELLS // limits.MAX_CELLS_EACH
    rows = [[f"Hero {n}", *["x"] * (len(headings) - 1), 1] for n in range(characters)]
    return _as_csv([["name", *headings], *rows])


def _median_seconds(*files: bytes) -> list[float]:
    """The files take turns, so that a slow spell of the machine falls on them all."""
    readings = [partial(read_file, data, "rise", None) for data in files]
    rounds = [list(map(seconds, readings)) for _ in range(21)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def _refuse(data: bytes) -> None:
    try:
        read_file(data, "rise", None)
    except Refusal:
        return
    raise AssertionError("A file past a limit was read.")


def _peak_megabytes(data: bytes) -> float:
    tracemalloc.start()
    _refuse(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def run(report: Report) -> None:
    """Time each format at two sizes, and then each refusal."""
    for name, save in FORMATS.items():
        usual, tenfold = _median_seconds(save(_party(USUAL_PARTY)), save(_party(10 * USUAL_PARTY)))
        detail = f"{tenfold * 1000:.1f} against {usual * 1000:.1f} ms"
        report.at_most(f"Ten times a party in {name}, times the cost", tenfold / usual, 12, detail)
    fullest = seconds(partial(read_file, _fullest(), "rise", None))
    report.at_most("Reading the fullest sheet file, s", fullest, 2)
    for name, data in _past_a_limit().items():
        report.at_most(f"Refusing for {name}, s", seconds(partial(_refuse, data)), 0.5)
        report.at_most(f"Refusing for {name}, MB", _peak_megabytes(data), 10)
