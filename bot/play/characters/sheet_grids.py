"""Finding the characters in a CSV file: its delimiter, its header, and which way it runs."""

import csv
import io
from itertools import pairwise
from typing import NamedTuple

from bot.play.core.spreadsheets import from_cell
from rules.errors import Refusal
from rules.games import GAMES
from rules.sheet import RESERVED
from rules.text import key, tidy

HEADER_DEPTH = 50
MAX_COLUMNS = 2000
NAME_HEADINGS = ("character", "charactername")
SKILL_HEADINGS = ("skill", "skills", "stat", "stats", "attribute")
VALUE_HEADINGS = ("value", "modifier", "bonus", "score", "total", "points")
_KNOWN = {key(name)[:n] for g in GAMES.values() for name in g.skills.names for n in (3, 64)}
_LAST_LINE = "end of the file"

Grid = list[list[str]]


class Entry(NamedTuple):
    """One character's cells, each with its heading, and where they are in the file."""

    place: str
    cells: list[tuple[str, str]]


class Corner(NamedTuple):
    """The cell where the names and the skills meet."""

    width: int
    row: int
    column: int


def is_heading(cell: str) -> bool:
    return key(cell) in _KNOWN or key(cell) in RESERVED


def from_csv(text: str) -> list[Entry]:
    grids = (_grid(text, delimiter) for delimiter in ",;\t|")
    found = [(corner, grid) for grid in grids if (corner := _corner(grid))]
    if not found:
        raise Refusal("I found no header. One cell of it must say name.", "name,Climb,Awareness")
    # The right delimiter is the one that gives the widest header.
    corner, (*grid, last) = max(found, key=lambda pair: pair[0].width)
    if last != [_LAST_LINE]:
        raise Refusal(f"Row {len(grid) + 1}: A quotation mark opens here and never closes.")
    if max(map(len, grid)) > MAX_COLUMNS:
        raise Refusal(f"A sheet file can have at most {MAX_COLUMNS:,} columns.")
    across = grid[corner.row]
    down = [_cell(row, corner.column) for row in grid[corner.row :]]
    in_rows = sum(map(is_heading, across)) >= sum(map(is_heading, down))
    if in_rows and key(across[corner.column]) not in SKILL_HEADINGS:
        return _by_rows(grid, corner)
    return _by_columns(grid, corner)


def _by_rows(grid: Grid, corner: Corner) -> list[Entry]:
    headings = list(grid[corner.row])
    headings[corner.column] = "name"
    return [
        Entry(f"Row {number}", [(_cell(headings, n), cell) for n, cell in enumerate(row) if cell])
        for number, row in enumerate(grid[corner.row + 1 :], corner.row + 2)
        if any(row)
    ]


def _by_columns(grid: Grid, corner: Corner) -> list[Entry]:
    if any(key(cell) in VALUE_HEADINGS for cell in grid[corner.row]):
        raise Refusal(f"Row {corner.row + 1}: Head each column with its character's name.")
    columns: dict[int, Entry] = {}
    for number, row in enumerate(grid[corner.row :]):
        heading = _cell(row, corner.column) if number else "name"
        for n, cell in enumerate(row[corner.column + 1 :], corner.column + 2):
            if cell:
                columns.setdefault(n, Entry(f"Column {n}", [])).cells.append((heading, cell))
    return list(columns.values())


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _grid(text: str, delimiter: str) -> Grid:
    """An open quotation swallows the rest of a file, which a known last line shows up."""
    lines = io.StringIO(f"{text}\n{_LAST_LINE}", newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        return [[cell and from_cell(tidy(cell)) for cell in row] for row in reader]
    except csv.Error:
        raise Refusal(f"Row {reader.line_num}: A cell is too long to read.") from None


def _corner(grid: Grid) -> Corner | None:
    top = grid[: min(HEADER_DEPTH, len(grid) - 1)]
    named = [
        Corner(sum(map(bool, row)), number, column)
        for number, row in enumerate(top)
        if (column := _named_corner(row)) is not None
    ]
    # A title such as "Character" stands alone on its row; a header seldom does.
    return (
        next((c for c in named if c.width > 1), None)
        or _blank_corner(top)
        or next(iter(named), None)
    )


def _named_corner(row: list[str]) -> int | None:
    keys = [key(cell) for cell in row]
    wanted = ("name", *NAME_HEADINGS, *SKILL_HEADINGS)
    return next((keys.index(heading) for heading in wanted if heading in keys), None)


def _blank_corner(grid: Grid) -> Corner | None:
    """An empty cell with a skill beside it and a name below, or the other way about."""
    for number, (row, below) in enumerate(pairwise(grid)):
        column = next((n for n, cell in enumerate(row) if cell), 0) - 1
        under = _cell(below, column) if column >= 0 else ""
        if under and is_heading(under) != is_heading(row[column + 1]):
            return Corner(sum(map(bool, row)) + 1, number, column)
    return None
