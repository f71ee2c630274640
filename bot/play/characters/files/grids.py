"""Finding the characters in a grid of cells: its header, and which way it runs."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.play.characters.files import limits
from bot.play.characters.files.entries import NO, YES, Entry, tidy_cell
from bot.play.characters.files.headings import heading_key, is_heading, is_skill
from bot.play.core.spreadsheets import from_cell
from rules.errors import Refusal
from rules.reading.notes import Note
from rules.text import MAX_NAME, quoted, tidy

HEADER_DEPTH = 50
NAME_HEADINGS = ("charactername", "name", "character")
CHARACTER_HEADINGS = ("charactername", "charname", "heroname", "pcname", "character", "hero", "pc")
"""Headings for a character's name. Beside one of these, a plain Name is the player's name."""
SKILL_HEADINGS = ("skill", "skills", "skillname", "stat", "stats", "attribute")
VALUE_HEADINGS = ("value", "modifier", "mod", "bonus", "score", "total", "points", "rank", "ranks")
WORKING_HEADINGS = ("misc", "trained", "ability")

Row = Sequence[str]
Grid = Sequence[Row]


class Corner(NamedTuple):
    """The cell where the names and the skills meet, and how many cells its row fills."""

    row: int
    column: int
    width: int
    is_a_guess: bool = False
    """Whether the corner's text, such as `Hero`, could be a character's name and not a heading."""


def no_header() -> Refusal:
    """Return the refusal for a file in which no header was found."""
    return Refusal(
        "I couldn't find a header row. Add one, with the word “name” at the top of the column of "
        "character names.",
        "name,Stealth",
    )


def find_corner(grid: Grid) -> Corner | None:
    """Find the header's corner near the top of a grid, under any titles."""
    top = grid[:HEADER_DEPTH]
    named = []
    for number, row in enumerate(top):
        column = _name_column(row)
        if column is not None:
            named.append(Corner(number, column, _count_filled(row)))
    # A title such as "Character" stands alone on its row; a header seldom does.
    for corner in named:
        if corner.width > 1:
            return corner
    return _first_of(_loosely_named_corner(top), _blank_corner(top)) or next(iter(named), None)


def _first_of(loose: Corner | None, blank: Corner | None) -> Corner | None:
    """Choose between a corner with a loose heading, such as `Hero`, and a blank corner.

    The loose one wins, unless it is a guess and lies beside or under the blank one. There, `Hero`
    is somebody's name.
    """
    if loose and blank and loose.is_a_guess and blank.row <= loose.row:
        return blank
    return loose or blank


def read_grid(grid: Grid, corner: Corner) -> list[Entry]:
    """Return an entry for each character, whether they are in rows or in columns."""
    across = grid[corner.row]
    down = [_cell(row, corner.column) for row in grid[corner.row :]]
    skills_run_down = _count_headings(down) > _count_headings(across)
    if skills_run_down or heading_key(across[corner.column]) in SKILL_HEADINGS:
        return _read_columns(grid, corner)
    return _read_rows(grid, corner)


def _read_rows(grid: Grid, corner: Corner) -> list[Entry]:
    rows = {}
    captions = set()
    table_has_begun = False
    is_after_a_gap = False
    for number, row in enumerate(grid[corner.row + 1 :], corner.row + 2):
        if not any(row):
            is_after_a_gap = table_has_begun
            continue
        where = f"Row {number}"
        rows[where] = row
        if _count_filled(row) > 1:
            table_has_begun = True
            is_after_a_gap = False
        elif is_after_a_gap and any(row[: corner.column + 1]):
            captions.add(where)
    limits.check_characters(len(rows) - len(captions))
    entries = _with_headings(rows, grid[corner.row], corner.column)
    return [_as_caption(entry) if entry.where in captions else entry for entry in entries]


def _as_caption(entry: Entry) -> Entry:
    _, words = entry.cells[0]
    note = Note(
        "I skipped {}: it is alone below an empty row, so it looks like a caption.", quoted(words)
    )
    return entry._replace(left_out=note)


def _read_columns(grid: Grid, corner: Corner) -> list[Entry]:
    not_names = (*VALUE_HEADINGS, *WORKING_HEADINGS)
    if any(heading_key(cell) in not_names for cell in grid[corner.row]):
        raise Refusal(
            f"Row {corner.row + 1}: Head each column with its character's name, "
            "and keep one column of numbers for each.",
            "Skill,Rina,Kael",
        )
    rows = [row for row in grid[corner.row :] if any(row)]
    filled: set[int] = set()
    for row in rows:
        filled.update(n for n, cell in enumerate(row) if cell and n > corner.column)
    limits.check_characters(len(filled))
    columns = {}
    for column in sorted(filled):
        where = f"Column {column + 1}"
        columns[where] = [_cell(row, column) for row in rows]
        limits.check_cells(where, _count_filled(columns[where]))
    headings = [_cell(row, corner.column) for row in rows]
    for where, cells in columns.items():
        _check_is_a_character(where, cells, headings)
    return _with_headings(columns, headings, name_position=0)


def _check_is_a_character(where: str, column: Row, headings: Row) -> None:
    """Refuse a column that is not one character's: it has no name, or has skills beside skills.

    Such columns come from the layout of a printed sheet.
    """
    side_by_side = (
        is_skill(cell) and is_skill(heading)
        for heading, cell in zip(headings[1:], column[1:], strict=True)
        if cell
    )
    if not column[0] or any(side_by_side):
        raise Refusal(
            f"{where}: I can't tell which character this column belongs to. Use one row or column "
            "per character, starting with their name, and one number per skill.",
            "Skill,Rina,Kael",
        )


def _with_headings(lines: Mapping[str, Row], header: Row, name_position: int) -> list[Entry]:
    """Pair the filled cells of each character's row or column with their headings."""
    for where, line in lines.items():
        limits.check_cells(where, _count_filled(line))
    limits.check_filled_cells(sum(map(_count_filled, lines.values())))
    headings = [_clean(cell) for cell in header]
    if heading_key(headings[name_position]) == "name":
        name_position = _position_of_characters(lines, headings, name_position)
    if heading_key(headings[name_position]) in CHARACTER_HEADINGS:
        headings = ["Player" if heading_key(one) == "name" else one for one in headings]
    headings[name_position] = "name"
    entries = []
    for where, line in lines.items():
        _check_width(where, line, len(headings))
        cells = []
        for heading, cell in zip(headings, line, strict=False):
            if text := cell and from_cell(tidy_cell(heading, cell)):
                cells.append((heading, text))
        if cells:
            entries.append(Entry(where, cells))
    return entries


def _position_of_characters(lines: Mapping[str, Row], headings: Row, otherwise: int) -> int:
    """Return the index of a heading such as `Hero` that stands over names, or else `otherwise`.

    A heading that stands over points or ticks does not count.
    """
    for position, heading in enumerate(headings):
        if heading_key(heading) in CHARACTER_HEADINGS:
            cells = [cell for line in lines.values() if (cell := _cell(line, position))]
            if cells and all(map(_could_be_a_name, cells)):
                return position
    return otherwise


def _could_be_a_name(cell: str) -> bool:
    is_a_word = len(cell) <= MAX_NAME and cell[0].isalpha()
    return is_a_word and heading_key(cell) not in (*YES, *NO)


def _check_width(where: str, line: Row, width: int) -> None:
    """Refuse a row that is longer than the header, since a stray comma may have moved its cells."""
    for cell in line[width:]:
        if _clean(cell):
            raise Refusal(f"{where}: {quoted(cell)} has no heading. Give it one, or delete it.")


def _name_column(row: Row) -> int | None:
    keys = [heading_key(cell) for cell in row]
    for heading in (*NAME_HEADINGS, *SKILL_HEADINGS):
        if heading not in keys:
            continue
        # In `Hero name,Skills` the skills are a stat block, and the names are beside it.
        column = _loose_name_column(row) if heading in SKILL_HEADINGS else None
        # In `Skill,Hero,Kael`, Hero is one of the characters.
        if column is not None and (keys[column].endswith("name") or column < keys.index(heading)):
            return column
        return keys.index(heading)
    return None


def _loose_name_column(row: Row) -> int | None:
    """Find a heading such as `charName` or `Hero`. A player's name is the last choice."""
    keys = [heading_key(cell) for cell in row]
    columns = [n for n, one in enumerate(keys) if one.endswith("name") or one in CHARACTER_HEADINGS]
    columns.sort(key=lambda n: (keys[n] in ("playername", "username"), keys[n][-4:] != "name"))
    return next(iter(columns), None)


def _loosely_named_corner(grid: Grid) -> Corner | None:
    for number, row in enumerate(grid):
        column = _loose_name_column(row)
        if column is not None and _count_filled(row) > 1:
            is_a_guess = not heading_key(row[column]).endswith("name")
            return Corner(number, column, _count_filled(row), is_a_guess)
    return None


def _blank_corner(grid: Grid) -> Corner | None:
    """Find an empty cell with a skill beside it and a name below, or the other way about."""
    for number, (row, below) in enumerate(pairwise(grid)):
        first_filled = next((n for n, cell in enumerate(row) if cell), 0)
        if first_filled == 0:
            continue
        column = first_filled - 1
        under = _cell(below, column)
        if under and is_heading(under) != is_heading(row[first_filled]):
            return Corner(number, column, _count_filled(row) + 1)
    return None


def _count_headings(cells: Row) -> int:
    return sum(is_heading(cell) for cell in cells if cell)


def _count_filled(cells: Row) -> int:
    return len(cells) - cells.count("")


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _clean(cell: str) -> str:
    return cell and from_cell(tidy(cell))
