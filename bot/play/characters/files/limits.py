"""How much a sheet file may hold. Each limit is checked before the work that it limits."""

from rules.errors import Refusal

MAX_BYTES = 256 * 1024
MAX_CHARACTERS = 200
MAX_ROWS = 5000
MAX_COLUMNS = 2000
MAX_CELLS_EACH = 250
"""The most filled cells that one character may have, whether they are used or not."""
MAX_FILLED_CELLS = 25_000
"""The most filled cells that all of a file's characters may have together.

It has room for the most characters with the fullest sheets.
"""
MAX_CELL_LENGTH = 6000
"""The longest that a cell may be if it is used. A command's option can hold just as much."""
MAX_JSON_GROUPS = 10_000
MAX_UNPACKED_BYTES = 4 * 1024 * 1024
MAX_WORKBOOK_PARTS = 500
MAX_WORKBOOK_CELLS = 100_000
"""The most cells that a workbook's tabs may span together.

Each tab counts from its first cell to its last filled row and column.
"""


def check_bytes(size: int) -> None:
    """Refuse a file that is too large."""
    if size > MAX_BYTES:
        raise Refusal(f"A sheet file can be at most {MAX_BYTES // 1024} KiB. Split it in two.")


def check_grid(rows: int, columns: int) -> None:
    """Refuse a grid that is too long or too wide."""
    if rows > MAX_ROWS:
        raise Refusal(f"A sheet file can have at most {MAX_ROWS:,} rows.")
    if columns > MAX_COLUMNS:
        raise Refusal(f"A sheet file can have at most {MAX_COLUMNS:,} columns.")


def check_characters(count: int) -> None:
    """Refuse a file with no characters, or too many."""
    if not 0 < count <= MAX_CHARACTERS:
        raise Refusal(f"A file holds from 1 to {MAX_CHARACTERS} characters, not {count:,}.")


def check_filled_cells(count: int) -> None:
    """Refuse a file whose characters have too many filled cells between them."""
    if count > MAX_FILLED_CELLS:
        raise Refusal(f"A sheet file can have at most {MAX_FILLED_CELLS:,} filled cells.")


def check_cells(where: str, count: int) -> None:
    """Refuse a character who has too many filled cells."""
    if count > MAX_CELLS_EACH:
        raise Refusal(f"{where}: A character can have at most {MAX_CELLS_EACH} filled cells.")
