"""Reading CSV text, whichever delimiter it has."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from bot.play.characters.files import grids, limits
from bot.play.characters.files.entries import Entry
from rules.errors import Refusal

DELIMITERS = ",;\t|"
# This is added after the text. An open quotation swallows it with the rest, and so shows up.
_LAST_LINE = "end of the file"


def read_csv(text: str) -> list[Entry]:
    """Return an entry for each character in CSV text."""
    delimiter, corner = _find_header(text)
    grid = list(_rows(f"{text}\n{_LAST_LINE}", delimiter, spare_rows=2))
    if grid.pop() != [_LAST_LINE]:
        raise Refusal(f"Row {len(grid) + 1}: A quotation mark opens here and never closes.")
    return grids.read_grid(grid, corner)


def _find_header(text: str) -> tuple[str, grids.Corner]:
    """Return the delimiter of CSV text, and the corner of its header.

    Each delimiter is tried on the first rows, and the one that gives the widest header wins.
    """
    corners = {}
    for delimiter in DELIMITERS:
        top = list(islice(_rows(text, delimiter), grids.HEADER_DEPTH))
        if corner := grids.find_corner(top):
            corners[delimiter] = corner
    if not corners:
        raise grids.no_header()
    best = max(corners, key=lambda delimiter: corners[delimiter].width)
    return best, corners[best]


def _rows(text: str, delimiter: str, spare_rows: int = 0) -> Iterator[list[str]]:
    """Yield each row, and stop with a refusal at the first that is past a limit."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, row in enumerate(reader, 1):
            limits.check_grid(number - spare_rows, len(row))
            yield [cell.strip() for cell in row]
    except csv.Error:
        raise Refusal(f"Row {reader.line_num}: A cell is too long to read.") from None
